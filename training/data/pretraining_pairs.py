"""Samples the sentence pairs of one pre-training epoch."""

import random
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from itertools import combinations

SentencePair = tuple[int, int, int]  # two sentence indices, and the target
_MAX_SENTENCES_PER_ENTITY_PAIR = 8


def _group_indices(keys: Iterable[Hashable]) -> list[list[int]]:
    groups = defaultdict(list)
    for index, key in enumerate(keys):
        groups[key].append(index)
    return list(groups.values())


def sample_same_relation_pairs(label_ids: Sequence[int], rng: random.Random) -> list[SentencePair]:
    """Sample CP's pairs: each relation's sentences are shuffled into disjoint pairs.

    Args:
        label_ids: The relation of each sentence.
        rng: The random generator.

    Returns:
        The pairs in random order. The target is the relation's id.
    """
    pairs = []
    for group in _group_indices(label_ids):
        rng.shuffle(group)
        pairs += [(first, second, label_ids[first]) for first, second in zip(group[::2], group[1::2], strict=False)]
    return rng.sample(pairs, len(pairs))


def sample_same_entity_pairs(entity_pairs: Sequence[tuple[int, int]], rng: random.Random) -> list[SentencePair]:
    """Sample MTB's pairs: those with the same head and tail, and as many that share only one of the two.

    Args:
        entity_pairs: The ids of each sentence's head and tail.
        rng: The random generator.

    Returns:
        The pairs in random order, with target 1 and 0 respectively. It is empty if either class has no pair.
    """
    groups = [
        rng.sample(group, min(len(group), _MAX_SENTENCES_PER_ENTITY_PAIR)) for group in _group_indices(entity_pairs)
    ]
    positives = [(first, second, 1) for group in groups for first, second in combinations(group, 2)]
    buckets = [  # the indices of the groups that share a head, or a tail
        bucket
        for role in (0, 1)
        for bucket in _group_indices(entity_pairs[group[0]][role] for group in groups)
        if len(bucket) > 1
    ]
    negatives = []
    for bucket in rng.choices(buckets, list(map(len, buckets)), k=len(positives)) if buckets else []:
        first, second = (rng.choice(groups[group_index]) for group_index in rng.sample(bucket, 2))
        negatives.append((first, second, 0))
    return rng.sample(positives + negatives, 2 * len(negatives))
