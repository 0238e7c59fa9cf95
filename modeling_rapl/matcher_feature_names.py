"""The names of the calibrator's inputs. Their order is the column order of its trained weights."""

from collections.abc import Mapping, Sequence

import torch
from torch import Tensor

from .layout import LAYOUT_FEATURE_NAMES
from .matcher_pair_features import ENTITY_VIEWS, PAIR_VIEWS
from .matcher_task import RIDGE_VIEWS, ROLES

STRUCTURE_FEATURES = (*LAYOUT_FEATURE_NAMES, "name_similarity", "relatedness", "reverse_relatedness")

# For each label and pair.
SIMILARITY_FEATURES = (
    *(f"{view}_nearest_example" for view in PAIR_VIEWS),
    *(f"{view}_mean" for view in PAIR_VIEWS),
    "nearest_hard_negative",
    "hard_negative_margin",
    *(f"{view}_ridge" for view in RIDGE_VIEWS),
    "structure_nearest_example",
    *(f"{view}_description" for view in PAIR_VIEWS),
)
RATE_FEATURES = (
    *(f"{group}_{rate}" for group in ("type_and_distance", "type", "distance") for rate in ("coverage", "precision")),
    "type_pair_seen",
    "negative_evidence",
)
MATCH_FEATURES = (*SIMILARITY_FEATURES, *RATE_FEATURES, *(f"{name}_difference" for name in STRUCTURE_FEATURES))

# For each label and entity, as head and as tail.
ENTITY_SIMILARITY_FEATURES = (
    "name_description",
    "neighbours_description",
    *(f"{view}_{target}" for view in ENTITY_VIEWS for target in ("nearest_example", "mean")),
)
TYPE_FEATURES = ("type_fraction", "type_seen", "type_surprise", "type_fraction_in_document")
ENTITY_FEATURES = (
    *ENTITY_SIMILARITY_FEATURES,
    *(f"{name}_minus_document_maximum" for name in ENTITY_SIMILARITY_FEATURES),
    *TYPE_FEATURES,
)

# For each pair.
PAIR_TYPE_FEATURES = ("head_has_type", "tail_has_type", "same_type", "log_entity_count")
PAIR_FEATURES = (*STRUCTURE_FEATURES, *PAIR_TYPE_FEATURES)

# For each label.
LEXICAL_VIEWS = ("between", "context", *(f"{role}_{view}" for role in ROLES for view in ("name", "neighbours")))
CARDINALITY_FEATURES = ("inverse_tails_per_head", "inverse_heads_per_tail", "symmetry")
LABEL_STATISTICS = (
    "has_examples",
    "inverse_example_count",
    "inverse_document_count",
    "document_fraction",
    "inverse_support_size",
    "examples_per_document",
    "examples_per_entity",
    *(f"{view}_ridge_fit" for view in RIDGE_VIEWS),
    "similarity_to_mean_pair",
    *CARDINALITY_FEATURES,
    *(f"support_mean_{name}" for name in STRUCTURE_FEATURES),
)
COHERENCE_FEATURES = (
    *(f"{view}_description_fit" for view in LEXICAL_VIEWS),
    *(f"{view}_coherence" for view in (*LEXICAL_VIEWS, "semantic")),
    "semantic_description_fit",
    "type_pair_concentration",
    "typed_fraction",
)
LABEL_FEATURES = (*LABEL_STATISTICS, *(f"example_mean_{name}" for name in STRUCTURE_FEATURES), *COHERENCE_FEATURES)

# For each label and pair, in the second stage. "head_as_tail" pools the pairs whose tail is this pair's head.
COMPETITION_FEATURES = (
    "pair",
    "reversed_pair",
    "head_as_head",
    "tail_as_tail",
    "head_as_tail",
    "tail_as_head",
    "document",
    "other_labels",
)


def stack_features(names: Sequence[str], features: Mapping[str, Tensor], dim: int = 0) -> Tensor:
    """Stack `features` along a new dimension `dim`, in the order of `names`."""
    return torch.stack([features[name] for name in names], dim)
