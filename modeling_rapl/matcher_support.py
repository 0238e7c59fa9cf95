"""Reduces a support set to a task: its examples, statistics of all its pairs, and ridge regressions."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn.functional import normalize, one_hot

from .layout import NUM_DISTANCE_BUCKETS
from .matcher_feature_names import CARDINALITY_FEATURES, LABEL_STATISTICS, STRUCTURE_FEATURES, stack_features
from .matcher_pair_features import ENTITY_VIEWS, PairFeatures
from .matcher_task import EXAMPLE_VIEWS, RIDGE_VIEWS, ROLES, MatcherTask
from .processing_rapl import TokenizedDocument

_NEGATIVES_PER_DOCUMENT, _NEGATIVES_PER_LABEL, _LOCAL_WORD_WIDTH = 32, 12, 64
_LABELS_PER_SEARCH = 256


@dataclass
class SupportSummary:
    """One document's contribution. Its size depends on the examples, not on the pairs, so a support set streams."""

    examples: dict[str, dict[str, Tensor]]  # label -> name -> [examples, ...]
    totals: dict[str, Tensor]  # sums over all pairs or entities
    negative_candidates: Tensor  # [candidates, width]: the semantic vectors of the pairs with the highest relatedness
    candidate_has_label: dict[str, Tensor]  # label -> [candidates]
    types: list[str | None]
    type_totals: Tensor  # [types, types, distance buckets]: pair counts


def build_ridge_inputs(features: PairFeatures) -> dict[str, Tensor]:
    """Return [pairs, width] for each of RIDGE_VIEWS. `local` captures relations that wording and layout determine."""
    buckets = one_hot(features.distance_buckets, NUM_DISTANCE_BUCKETS).float()
    proximity = buckets[:, :2] + buckets[:, 2:4] / 2  # [pairs, 2]: one column for each order
    words = proximity[:, :, None] * features.views["between"][:, None, :_LOCAL_WORD_WIDTH]
    local = torch.cat([1.5 * words.flatten(1), buckets / 2, features.structure / 2], dim=1)
    return {"semantic": features.views["semantic"], "local": local}


def summarize_support(
    tokens: TokenizedDocument, chunks: Iterable[PairFeatures], labels: Sequence[str]
) -> SupportSummary:
    """Reduce one support document.

    Args:
        tokens: The document, on the device of `chunks`.
        chunks: The features of all its pairs.
        labels: The labels whose examples to collect.

    Returns:
        The summary.
    """
    count = tokens.entity_count
    example_keys = {label: p[:, 0] * count + p[:, 1] for label, p in tokens.positives.items() if label in labels}
    type_ids = {name: index for index, name in enumerate(dict.fromkeys(tokens.entity_types))}
    example_rows: dict[str, list[dict[str, Tensor]]] = {label: [] for label in example_keys}
    totals: dict[str, Tensor] = {}
    candidates: list[dict[str, Tensor]] = []
    for chunk in chunks:
        pair_keys, inputs = chunk.pairs[:, 0] * count + chunk.pairs[:, 1], build_ridge_inputs(chunk)
        types = chunk.pairs.new_tensor([type_ids[name] for name in tokens.entity_types])[chunk.pairs]
        buckets = chunk.distance_buckets
        rows = chunk.views | inputs | {"structure": chunk.structure, "buckets": buckets, "types": types}
        for label, keys in example_keys.items():
            indices = torch.isin(pair_keys, keys).nonzero()[:, 0]
            if len(indices) or not example_rows[label]:
                example_rows[label].append(_select_rows(rows | {"pairs": chunk.pairs}, indices))
        bucket_keys = (types[:, 0] * len(type_ids) + types[:, 1]) * NUM_DISTANCE_BUCKETS + buckets
        sums = {
            "types": bucket_keys.bincount(minlength=len(type_ids) ** 2 * NUM_DISTANCE_BUCKETS).float(),
            "buckets": buckets.bincount(minlength=NUM_DISTANCE_BUCKETS).float(),
            "structure": chunk.structure.sum(0),
            **{f"{view}_sum": values.sum(0) for view, values in inputs.items()},
            **{f"{view}_gram": values.T @ values for view, values in inputs.items()},
        }
        totals = {name: totals.get(name, 0) + value for name, value in sums.items()}
        chunk_pairs = {"relatedness": chunk.relatedness.amax(1), "keys": pair_keys, "vectors": chunk.views["semantic"]}
        pool = _concatenate_rows([*candidates, chunk_pairs])
        top_indices = pool["relatedness"].topk(min(_NEGATIVES_PER_DOCUMENT, len(pool["keys"]))).indices
        candidates = [_select_rows(pool, top_indices)]
    entities = chunk.entities
    examples = {
        label: _add_entity_features(_concatenate_rows(label_rows), entities, count)
        for label, label_rows in example_rows.items()
    }
    totals |= {"state_sum": entities["state"].sum(0), "entities": totals["buckets"].new_tensor(count)}
    type_totals = totals.pop("types").view(len(type_ids), len(type_ids), NUM_DISTANCE_BUCKETS)
    has_label = {label: torch.isin(candidates[0]["keys"], keys) for label, keys in example_keys.items()}
    return SupportSummary(examples, totals, candidates[0]["vectors"], has_label, list(type_ids), type_totals)


def _add_entity_features(rows: dict[str, Tensor], entities: dict[str, Tensor], count: int) -> dict[str, Tensor]:
    heads, tails = rows.pop("pairs").unbind(1)
    for role, indices in zip(ROLES, (heads, tails), strict=True):
        rows |= {f"{role}_{view}": entities[view][indices] for view in ENTITY_VIEWS}
    cardinality = {
        "inverse_tails_per_head": 1 / heads.bincount()[heads],
        "inverse_heads_per_tail": 1 / tails.bincount()[tails],
        "symmetry": torch.isin(tails * count + heads, heads * count + tails).float(),
    }
    return rows | {"cardinality": stack_features(CARDINALITY_FEATURES, cardinality, dim=1)}


def _select_rows(table: dict[str, Tensor], indices: Tensor) -> dict[str, Tensor]:
    return {name: values[indices] for name, values in table.items()}


def _concatenate_rows(tables: Sequence[dict[str, Tensor]]) -> dict[str, Tensor]:
    return {name: torch.cat([table[name] for table in tables]) for name in tables[0]}


def fit_support(
    summaries: Sequence[SupportSummary],
    empty_summary: SupportSummary,
    labels: Sequence[str],
    ridge: float,
    description_embeddings: Tensor,
    projected_description_embeddings: Tensor,
) -> tuple[MatcherTask, list[str]]:
    """Combine the support documents' summaries.

    Args:
        summaries: The output of `summarize_support` for each document.
        empty_summary: That of a document without pairs, which gives the shapes when there are no examples.
        labels: The task's labels, in column order.
        ridge: The penalty of the ridge regressions.
        description_embeddings: [labels, lexicon width].
        projected_description_embeddings: [labels, pair width].

    Returns:
        The task, and the entity type names that its type ids index.
    """
    totals = {name: sum((s.totals[name] for s in summaries), zeros) for name, zeros in empty_summary.totals.items()}
    types = sorted({name for summary in summaries for name in summary.types if name is not None})
    columns = {label: column for column, label in enumerate(labels)}
    examples, label_indices, document_counts = _collect_examples(summaries, empty_summary, columns, types)
    example_counts = label_indices.bincount(minlength=len(labels)).float()
    pair_count, document_total = totals["buckets"].sum(), max(1, len(summaries))

    def average_by_label(values: Tensor) -> Tensor:
        sums = values.new_zeros(len(labels), values.shape[1]).index_add(0, label_indices, values)
        return sums / example_counts.clamp_min(1)[:, None]

    state_centre = totals["state_sum"] / (totals["entities"] + 2)
    for role in ROLES:
        examples[f"{role}_state"] = normalize(examples[f"{role}_state"] - state_centre, dim=-1)
    means = {view: average_by_label(examples[view]) for view in EXAMPLE_VIEWS}
    mean_structure = (totals["structure"] / pair_count.clamp_min(1))[:, None].expand(-1, len(labels))
    statistics = {
        "has_examples": (example_counts > 0).float(),
        "inverse_example_count": 1 / (1 + example_counts).sqrt(),
        "inverse_document_count": 1 / (1 + document_counts).sqrt(),
        "document_fraction": document_counts / document_total,
        "inverse_support_size": torch.full_like(example_counts, document_total**-0.5),
        "examples_per_document": (example_counts / document_counts.clamp_min(1)).log1p() / 2,
        "examples_per_entity": (example_counts / totals["entities"].clamp_min(1) + 1e-3).log() / 3 + 1,
        "similarity_to_mean_pair": means["semantic"] @ totals["semantic_sum"] / pair_count.clamp_min(1),
        **dict(zip(CARDINALITY_FEATURES, average_by_label(examples["cardinality"]).T, strict=True)),
        **{f"support_mean_{name}": row for name, row in zip(STRUCTURE_FEATURES, mean_structure, strict=True)},
    }
    ridge_weights, ridge_biases = {}, {}
    for view in RIDGE_VIEWS:
        centre = totals[f"{view}_sum"] / pair_count.clamp_min(1)
        scatter = totals[f"{view}_gram"] - pair_count * torch.outer(centre, centre)
        offsets = average_by_label(examples[view] - centre).T  # [width, labels]
        weights = torch.linalg.solve(scatter + ridge * torch.eye(len(centre), device=centre.device), offsets)
        # Scaled so that the support's pairs score 0 on average, and a label's examples 1.
        example_scores = (weights * offsets).sum(0)
        ridge_weights[view] = weights / example_scores.clamp_min(1e-6)
        ridge_biases[view] = -centre @ ridge_weights[view]
        statistics[f"{view}_ridge_fit"] = (example_scores * example_counts).clamp(0, 1).sqrt()

    type_pairs, type_pair_indices = examples["types"].unique(dim=0, return_inverse=True)
    type_positives = example_counts.new_zeros(len(type_pairs), NUM_DISTANCE_BUCKETS, len(labels))
    coordinates = (type_pair_indices, examples["buckets"], label_indices)
    task = MatcherTask(
        examples={view: examples[view] for view in EXAMPLE_VIEWS},
        label_indices=label_indices.float(),
        means=means,
        ridge_weights=ridge_weights,
        ridge_biases=ridge_biases,
        hard_negatives=_find_hard_negatives(summaries, columns, means["semantic"]),
        label_statistics=stack_features(LABEL_STATISTICS, statistics, dim=1) * (example_counts > 0)[:, None],
        description_embeddings=description_embeddings,
        projected_description_embeddings=projected_description_embeddings,
        state_centre=state_centre,
        type_pairs=type_pairs.float(),
        type_positives=type_positives.index_put(coordinates, type_positives.new_ones(()), accumulate=True),
        type_totals=_count_type_pairs(summaries, types, type_pairs),
        bucket_totals=totals["buckets"],
    )
    return task, types


def _collect_examples(
    summaries: Sequence[SupportSummary], empty_summary: SupportSummary, columns: Mapping[str, int], types: list[str]
) -> tuple[dict[str, Tensor], Tensor, Tensor]:
    """Return all examples with the task's type ids, their [examples] labels, and the [labels] document counts."""
    type_ids: dict[str | None, int] = {name: index for index, name in enumerate(types)}
    (empty_rows,) = empty_summary.examples.values()
    tables, label_indices, document_counts = [empty_rows], [], [0.0] * len(columns)
    create_indices = empty_rows["types"].new_tensor
    for summary in summaries:
        task_type_ids = create_indices([type_ids.get(name, -1) for name in summary.types])
        for label in sorted(filter(columns.__contains__, summary.examples), key=columns.__getitem__):
            rows = summary.examples[label]
            tables.append(rows | {"types": task_type_ids[rows["types"]]})
            label_indices += [columns[label]] * len(rows["types"])
            document_counts[columns[label]] += 1
    return _concatenate_rows(tables), create_indices(label_indices), empty_rows["structure"].new_tensor(document_counts)


def _find_hard_negatives(summaries: Sequence[SupportSummary], columns: Mapping[str, int], means: Tensor) -> Tensor:
    """Return [labels, negatives, width]: the support's pairs that are most similar to a label without having it."""
    padding = means.new_zeros(_NEGATIVES_PER_LABEL, means.shape[1])  # for a support with too few pairs
    candidates = torch.cat([padding, *(summary.negative_candidates for summary in summaries)])
    positives: list[list[tuple[int, Tensor]]] = [[] for _ in columns]  # each label's (offset, mask) in `candidates`
    offset = len(padding)
    for summary in summaries:
        for label in summary.candidate_has_label.keys() & columns.keys():
            positives[columns[label]].append((offset, summary.candidate_has_label[label]))
        offset += len(summary.negative_candidates)
    indices = []
    for start in range(0, len(means), _LABELS_PER_SEARCH):
        similarities = means[start : start + _LABELS_PER_SEARCH] @ candidates.T
        similarities[:, : len(padding)] = -2
        for row, label_positives in enumerate(positives[start : start + _LABELS_PER_SEARCH]):
            for offset, mask in label_positives:
                similarities[row, offset : offset + len(mask)].masked_fill_(mask, -3)
        indices.append(similarities.topk(_NEGATIVES_PER_LABEL).indices)
    return candidates[torch.cat(indices)] * means.any(1)[:, None, None]


def _count_type_pairs(summaries: Sequence[SupportSummary], types: list[str], type_pairs: Tensor) -> Tensor:
    """Return [type pairs, distance buckets]: the number of support pairs with each of `type_pairs`."""
    counts = torch.zeros(len(type_pairs), NUM_DISTANCE_BUCKETS, device=type_pairs.device)
    for summary in summaries:
        summary_ids = [summary.types.index(name) if name in summary.types else -1 for name in [*types, None]]
        local_pairs = type_pairs.new_tensor(summary_ids)[type_pairs]
        is_present = (local_pairs >= 0).all(1)
        counts[is_present] += summary.type_totals[local_pairs[is_present, 0], local_pairs[is_present, 1]]
    return counts
