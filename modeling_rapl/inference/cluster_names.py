"""Names each cluster by the n-gram around its entities that is most specific to it."""

import re
from collections import Counter
from collections.abc import Sequence

from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from modeling_rapl.document import Document, normalize_name
from modeling_rapl.sentence_pairs import get_mention_span

_WORD = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]{1,2}|[^\W\d_]{2,20}")  # Chinese and Japanese have no spaces
_WINDOW_SIZE, _MAX_PHRASE_LENGTH, _OUTSIDE_WEIGHT = 6, 2, 0.4
_ARTICLES = ("the", "an")


def name_clusters(clusters: Sequence[Sequence[Document]]) -> list[str]:
    """Name clusters of sentences.

    Args:
        clusters: The sentences of each cluster.

    Returns:
        A distinct name for each cluster. One without a usable phrase is named "relation N".
    """
    cluster_frequencies = []
    for sentences in clusters:
        counts: Counter[str] = Counter()
        for sentence in sentences:
            counts.update(_extract_phrases(sentence))
        cluster_frequencies.append({phrase: count / len(sentences) for phrase, count in counts.items()})
    totals: Counter[str] = Counter()
    for frequencies in cluster_frequencies:
        totals.update(frequencies)
    names: list[str] = []
    for rank, frequencies in enumerate(cluster_frequencies, start=1):
        # A longer phrase wins if it is nearly as frequent.
        scores = {
            phrase: frequency * frequency / totals[phrase] * (1 + 0.5 * phrase.count(" "))
            for phrase, frequency in frequencies.items()
            if phrase not in names
        }
        names.append(max(sorted(scores), key=scores.__getitem__, default=f"relation {rank}"))
    return names


def _extract_phrases(sentence: Document) -> dict[str, float]:
    text, (first_span, second_span) = sentence["text"], sorted(get_mention_span(sentence, role) for role in (0, 1))
    before, between, after = (
        _WORD.findall(normalize_name(segment).lower())
        for segment in (text[: first_span[0]], text[first_span[1] : second_span[0]], text[second_span[1] :])
    )
    outer_windows = [(before[-_WINDOW_SIZE // 2 :], _OUTSIDE_WEIGHT), (after[: _WINDOW_SIZE // 2], _OUTSIDE_WEIGHT)]
    return {
        " ".join(words[index : index + length]): weight
        for words, weight in [*outer_windows, (between[:_WINDOW_SIZE], 1), (between[-_WINDOW_SIZE:], 1)]
        for index in range(len(words))
        for length in range(1, _MAX_PHRASE_LENGTH + 1)
        if words[index] not in ENGLISH_STOP_WORDS and words[index : index + length][-1] not in _ARTICLES
    }
