from modeling_rapl.evaluation.thresholds import search_thresholds


def test_the_best_threshold_depends_on_the_metric():
    frequent = {(index, 0, "a"): 0.9 for index in range(8)}
    false_positives = {(index, 1, "a"): 0.3 for index in range(4)}
    examples = [(frequent | false_positives, set(frequent)), ({(0, 1, "b"): 0.3}, {(0, 1, "b")})]
    assert search_thresholds(examples, [0.2, 0.5], "micro_f1") == (0.5, 16 / 17)
    assert search_thresholds(examples, [0.2, 0.5], "macro_f1") == (0.2, 0.9)


def test_a_score_must_exceed_the_threshold_and_the_first_candidate_wins_a_tie():
    assert search_thresholds([({(0, 1, "a"): 0.5}, {(0, 1, "a")})], [0.5, 0.1, 0.2], "micro_f1") == (0.1, 1)
