"""Discovers the relations in a corpus by clustering its entity pairs."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from sklearn.decomposition import PCA
from sklearn.preprocessing import normalize

from modeling_rapl.batching import iter_batches
from modeling_rapl.document import Document, InputError, check_documents
from modeling_rapl.entity_recognizer import EntityRecognizer
from modeling_rapl.evaluation.clustering import choose_cluster_count, project_sample, run_k_means, sample_indices
from modeling_rapl.evaluation.episodes import create_progress_bar
from modeling_rapl.modeling_base import RelationModel
from modeling_rapl.sentence_pairs import Pair, build_pair_sentences, get_annotated_pairs

from .cluster_names import name_clusters

MAX_PAIRS = 1_000_000
_DOCUMENTS_PER_BATCH, _MAX_EXAMPLES_PER_CLUSTER = 64, 300
_PCA_DIM, _PCA_SAMPLE_SIZE = 64, 20_000


@dataclass
class Cluster:
    """A discovered relation: its `name`, its number of pairs as `size`, and `examples` of it."""

    name: str
    size: int
    examples: list[Document]  # sentences, by decreasing similarity to the centroid


def discover(
    model: RelationModel,
    documents: Iterable[Any],
    entity_recognizer: EntityRecognizer,
    cluster_count: int | None = None,
) -> tuple[list[Document], list[Cluster]]:
    """Cluster the entity pairs of a corpus.

    Args:
        model: A model that implements `compute_pair_vectors`.
        documents: The corpus. If any document has `relations`, the annotated pairs are clustered. Otherwise the model
            selects the pairs that are likely to be related.
        entity_recognizer: Finds the entities of the documents that have no `entities`.
        cluster_count: The number of clusters. None selects it by the silhouette.

    Returns:
        The documents, with each pair labelled by its cluster's name, and the clusters by decreasing size.

    Raises:
        InputError: `cluster_count` is below 1, or there are fewer pairs than clusters or more than `MAX_PAIRS`.
    """
    if cluster_count is not None and cluster_count < 1:
        raise InputError(f"`clusters` must be >= 1, got {cluster_count}.")
    corpus = list(check_documents(documents))
    annotated_pairs = [get_annotated_pairs(document) for document in corpus]
    if annotated_count := sum(map(len, annotated_pairs)):
        _check_pair_limit(annotated_count)
        _check_enough_pairs(annotated_count, cluster_count)
    else:
        corpus = entity_recognizer.add_missing_entities(model, corpus)
    pairs, vectors = _embed_pairs(model, corpus, annotated_pairs if annotated_count else [None] * len(corpus))
    _check_enough_pairs(len(pairs), cluster_count)

    points = _reduce_dimensions(vectors)
    k_means = run_k_means(points, cluster_count or choose_cluster_count(points))
    similarities = (points * normalize(k_means.cluster_centers_)[k_means.labels_]).sum(1).clip(0, 1)
    members = [np.flatnonzero(k_means.labels_ == cluster_id) for cluster_id in np.unique(k_means.labels_)]
    members.sort(key=len, reverse=True)
    members = [indices[np.argsort(-similarities[indices], kind="stable")] for indices in members]
    examples = [
        [next(build_pair_sentences(corpus[pairs[i][0]], [pairs[i][1]])) for i in indices[:_MAX_EXAMPLES_PER_CLUSTER]]
        for indices in members
    ]
    clusters = list(map(Cluster, name_clusters(examples), map(len, members), examples, strict=True))

    labels = {i: cluster.name for cluster, indices in zip(clusters, members, strict=True) for i in indices.tolist()}
    positions = project_sample(points)
    results = [document.replace_fields(relations=[]) for document in corpus]
    for index, (document_index, (head, tail)) in enumerate(pairs):
        relation = {"head": head, "tail": tail, "label": labels[index], "score": round(float(similarities[index]), 4)}
        if index in positions:
            relation["position"] = positions[index]
        results[document_index]["relations"].append(relation)
    return results, clusters


def _check_pair_limit(pair_count: int) -> None:
    if pair_count > MAX_PAIRS:
        raise InputError(f"{pair_count:,} pairs exceed the limit of {MAX_PAIRS:,}. Pass a sample of the documents.")


def _check_enough_pairs(pair_count: int, cluster_count: int | None) -> None:
    if pair_count < (cluster_count or 1):
        problem = f"only {pair_count} pairs for {cluster_count} clusters" if pair_count else "no likely related pair"
        raise InputError(f'The documents have {problem}. Add documents, or list pairs in their "relations".')


@torch.no_grad()
def _embed_pairs(
    model: RelationModel, documents: Sequence[Document], requested_pairs: Sequence[list[Pair] | None]
) -> tuple[list[tuple[int, Pair]], np.ndarray]:
    """Return each (document index, pair), and the [pairs, dimensions] vectors."""
    indices = [i for i, d in enumerate(documents) if requested_pairs[i] != [] and len(d.get("entities", [])) > 1]
    pairs: list[tuple[int, Pair]] = []
    vectors = []
    for batch in iter_batches(create_progress_bar(indices, "Encoding", "document"), _DOCUMENTS_PER_BATCH):
        results = list(model.compute_pair_vectors([documents[i] for i in batch], [requested_pairs[i] for i in batch]))
        pairs += [(index, pair) for index, (selected, _) in zip(batch, results, strict=True) for pair in selected]
        _check_pair_limit(len(pairs))
        if chunks := [chunk for _, chunk in results if len(chunk)]:
            vectors.append(torch.cat(chunks).float().cpu().numpy())
    return pairs, np.concatenate(vectors) if vectors else np.zeros((0, 0))


def _reduce_dimensions(vectors: np.ndarray) -> np.ndarray:
    """Return unit vectors in the principal components of the corpus, which are faster to cluster."""
    vectors = normalize(vectors, copy=False)
    if min(vectors.shape) <= _PCA_DIM or not np.ptp(vectors, axis=0).any():
        return vectors
    pca = PCA(_PCA_DIM, random_state=0).fit(vectors[sample_indices(len(vectors), _PCA_SAMPLE_SIZE)])
    return normalize(pca.transform(vectors))
