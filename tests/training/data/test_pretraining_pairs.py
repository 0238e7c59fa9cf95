import random

from modeling_rapl.training.data.pretraining_pairs import sample_same_entity_pairs, sample_same_relation_pairs


def test_cp_pairs_are_disjoint_and_share_a_relation():
    rng = random.Random(0)
    labels = rng.choices(range(4), k=60)
    pairs = sample_same_relation_pairs(labels, rng)
    assert all(labels[first] == labels[second] == label for first, second, label in pairs)
    assert len({index for pair in pairs for index in pair[:2]}) == 2 * len(pairs) >= 56


def test_mtb_pairs_are_balanced_and_negatives_share_one_entity():
    rng = random.Random(0)
    entity_pairs = [(rng.randrange(4), rng.randrange(4, 8)) for _ in range(60)]
    pairs = sample_same_entity_pairs(entity_pairs, rng)
    assert all(len({*entity_pairs[first]} & {*entity_pairs[second]}) == 1 + target for first, second, target in pairs)
    assert 2 * sum(target for _, _, target in pairs) == len(pairs) > 0
