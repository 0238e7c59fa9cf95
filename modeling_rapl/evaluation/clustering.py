"""K-means clustering of vectors, and their two-dimensional projection."""

import numpy as np
from sklearn.cluster import KMeans
from sklearn.manifold import TSNE
from sklearn.metrics import pairwise_distances, silhouette_score

MAX_AUTO_CLUSTERS = 40
_SAMPLE_SIZE, _K_MEANS_RESTARTS, _MAX_PROJECTED_POINTS = 3000, 20, 1000


def sample_indices(item_count: int, sample_size: int = _SAMPLE_SIZE) -> np.ndarray:
    """Return at most `sample_size` sorted indices below `item_count`, sampled with a fixed seed."""
    return np.sort(np.random.default_rng(0).permutation(item_count)[:sample_size])


def run_k_means(vectors: np.ndarray, cluster_count: int, seed: int = 0) -> KMeans:
    """Run k-means with restarts on a sample, and refine the best solution on all vectors.

    Args:
        vectors: [items, dimensions].
        cluster_count: The number of clusters.
        seed: The seed of the initialization.

    Returns:
        The estimator, fitted to all vectors.
    """
    sample = sample_indices(len(vectors), max(_SAMPLE_SIZE, 10 * cluster_count))
    k_means = KMeans(cluster_count, n_init=_K_MEANS_RESTARTS, random_state=seed).fit(vectors[sample])
    return k_means if len(sample) == len(vectors) else KMeans(cluster_count, init=k_means.cluster_centers_).fit(vectors)


def choose_cluster_count(vectors: np.ndarray) -> int:
    """Return the number of clusters, up to `MAX_AUTO_CLUSTERS`, with the best silhouette on a sample of `vectors`."""
    sample = vectors[sample_indices(len(vectors))]
    candidates = range(2, min(MAX_AUTO_CLUSTERS, len(np.unique(sample, axis=0)), len(sample) // 2) + 1)
    distances = pairwise_distances(sample)

    def compute_silhouette(cluster_count: int) -> float:
        labels = KMeans(cluster_count, n_init=2, random_state=0).fit_predict(sample)
        return silhouette_score(distances, labels, metric="precomputed")

    return max(candidates, key=compute_silhouette, default=1)


def project_sample(vectors: np.ndarray) -> dict[int, list[float]]:
    """Project a sample of `vectors` with t-SNE, and return each sampled index's coordinates in the unit square."""
    sample = sample_indices(len(vectors), _MAX_PROJECTED_POINTS)
    points = np.eye(len(sample), 2)
    if len(sample) > 2:
        tsne = TSNE(perplexity=min(30, len(sample) / 3), init="random", max_iter=500, random_state=0)
        points = tsne.fit_transform(vectors[sample])
    coordinates = (points - points.min(0)) / np.ptp(points, axis=0).clip(1e-9)
    return dict(zip(sample.tolist(), coordinates.astype(float).round(4).tolist(), strict=True))
