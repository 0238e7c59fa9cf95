"""Fixtures, accessors and Hypothesis strategies for the tests of the file formats."""

import io
import json
from pathlib import Path

from hypothesis import strategies as st

from modeling_rapl import read_documents
from modeling_rapl.document import get_entity_name
from modeling_rapl.io.writing import write_documents

FIXTURES = Path(__file__).parent / "fixtures" / "formats"
FOUNDED_BY = {("Norvik Tools", "founded by", "Ada Brenner")}
SAVE_VARIANTS = {
    "clean": lambda text: text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "bom": lambda text: "\ufeff" + text,
    "both": lambda text: "\ufeff" + text.replace("\n", "\r\n") + "\r\n",
}


def get_mention_texts(document):
    return [[document["text"][m["start"] : m["end"]] for m in entity["mentions"]] for entity in document["entities"]]


def get_triples(document):
    return {
        (get_entity_name(document, relation["head"]), relation["label"], get_entity_name(document, relation["tail"]))
        for relation in document["relations"]
    }


def read_document(source, content=None):
    """Read the only document of a path or a record. `content`, a string or a JSON value, is written first."""
    if content is not None:
        source.write_bytes((content if isinstance(content, str) else json.dumps(content)).encode())
    (document,) = read_documents(source)
    return document


def write_bytes(documents, output_format):
    stream = io.BytesIO()
    write_documents(documents, stream, output_format)
    return stream.getvalue()


def create_pair_document(head="Lego", tail="Billund", label="in", relation_fields=None, **fields):
    text = f"{head} {tail}"
    spans = [(0, len(head)), (len(head) + 1, len(text))]
    return {
        "text": text,
        "entities": [{"mentions": [{"start": start, "end": end}]} for start, end in spans],
        "relations": [{"head": 0, "tail": 1, "label": label} | (relation_fields or {})],
        **fields,
    }


TEXTS = st.text(st.characters(codec="utf-8") | st.sampled_from("\"'\\=;,<>&\r\n\t _"), min_size=1, max_size=12)
WORDS = st.lists(st.text("abé😀_|;[]*\\<&", min_size=1, max_size=4), min_size=2, max_size=8)


@st.composite
def generate_documents(draw):
    """Valid documents whose mentions are arbitrary runs of words, in any script."""
    words = draw(st.lists(TEXTS, min_size=2, max_size=6))
    text = " ".join(words)
    starts = [len(" ".join([*words[:index], ""])) for index in range(len(words) + 1)]
    word_spans = st.lists(st.integers(0, len(words)), min_size=2, max_size=2, unique=True).map(sorted)
    spans = word_spans.map(lambda span: (starts[span[0]], starts[span[1]] - 1))
    entities = [
        {"mentions": [{"start": start, "end": end, "text": text[start:end]} for start, end in sorted(entity_spans)]}
        | draw(st.sampled_from([{}, {"type": "PER"}, {"type": "地名"}]))
        for entity_spans in draw(st.lists(st.sets(spans, min_size=1, max_size=3), min_size=1, max_size=4))
    ]
    index = st.integers(0, len(entities) - 1)
    links = draw(st.lists(st.tuples(index, index, st.sampled_from(["a", "=b", "ü"])), unique=True, max_size=6))
    relations = [{"head": head, "tail": tail, "label": label, "score": 0.25} for head, tail, label in links]
    return {"id": draw(st.text(max_size=3)), "text": text, "entities": entities, "relations": relations, "more": [1]}


@st.composite
def generate_token_pairs(draw):
    """Words, two disjoint token spans with exclusive ends, and the triples that a link "r" between them gives."""
    words = draw(WORDS)
    middle = draw(st.integers(1, len(words) - 1))
    head, tail = draw(
        st.permutations(
            [(draw(st.integers(0, middle - 1)), middle), (middle, draw(st.integers(middle + 1, len(words))))]
        )
    )
    return words, head, tail, {(" ".join(words[slice(*head)]), "r", " ".join(words[slice(*tail)]))}


def convert_token_span(words, span, encoding="utf-32-le"):
    """Return the offsets of a token span in the words joined by spaces, in code units of `encoding`."""
    prefixes = (" ".join([*words[: span[0]], ""]), " ".join(words[: span[1]]))
    return tuple(len(prefix.encode(encoding)) // len(" ".encode(encoding)) for prefix in prefixes)
