"""English-only models reject other languages, and never reject English. The sentences are model-written."""

import sys
import unicodedata

import pytest
from tiny import DOCUMENTS, SCRIPTS, SUPPORT, document
from transformers import AutoTokenizer

from modeling_rapl import DocumentError, RelationExtractionPipeline, language
from modeling_rapl.document import check_document
from modeling_rapl.language import LanguageCheck, identify_foreign_language

GERMAN = "Die Firma Bosch wurde 1886 von Robert Bosch in Stuttgart gegründet."
FOREIGN_TEXTS = [
    ("de", GERMAN),
    ("de", GERMAN.upper()),
    ("de", unicodedata.normalize("NFD", GERMAN)),
    ("de", "Annual report, with a summary in English. " + f"{GERMAN} " * 500),
    ("de", "Robert Bosch wurde in Albeck geboren."),
    ("fr", "La société a été fondée par Louis Renault en 1899."),
    ("es", "La empresa tiene su sede en Madrid y fue fundada en 1924."),
    ("it", "Enzo Ferrari è nato a Modena e ha fondato la Ferrari."),
    ("pl", "Firma została założona w Warszawie przez Jana Kowalskiego."),
    ("id", "Perusahaan ini didirikan oleh Budi di Jakarta."),
    ("ru", "Компания была основана в Москве двумя инженерами."),
]
ENGLISH_TEXTS = [
    "",
    "Lego sells toys.",
    "Clara Duval met David Marsh.",
    "Novartis to buy Alcon stake for $39 billion",
    "José María García founded Banco de la Nación Argentina.",
    "JOSÉ GARCÍA FOUNDED BANCO DE LA NACIÓN ARGENTINA",
    "josé garcía founded banco de la nación argentina",
    "IT STARS SANJAY DUTT, GOVINDA, KARISMA KAPOOR, POOJA BATRA AND PARESH RAWAL.",
    "Ludwig van der Rohe, Juan de la Cruz, Ursula von der Leyen, Piero della Francesca, Maria dos Santos",
    "His best known work is Cérémonies et coutumes religieuses de tous les peuples du monde, printed in 1723.",
    "2-(4-isobutylphenyl)propanoic acid, methyl 3-amino-4-hydroxybenzoate, N,N-dimethylformamide",
    "Cisplatin, doxorubicin, vincristine, prednisolone, etoposide, bleomycin, " * 40,
    "Henry Fox, Barbara Paul, " * 9 + "Diccionario de la lengua española",
    "Sulfasalazine-induced lupus erythematosus.",
    "Escherichia coli Staphylococcus aureus Pseudomonas aeruginosa Candida albicans in vitro",
    "2019\t1,204.5\t33 %\t12 kg\n" * 200,
    "Ren Zhengfei (任正非) founded Huawei (华为) in Shenzhen.",
]


@pytest.mark.parametrize(("expected", "text"), FOREIGN_TEXTS, ids=lambda value: value[:20])
def test_foreign_text_is_identified(expected, text):
    assert identify_foreign_language(text) == expected


@pytest.mark.parametrize("text", ENGLISH_TEXTS, ids=lambda text: text[:20])
def test_english_text_is_accepted(shipped, text):
    assert len(list(shipped.check_documents([text]))) == 1


@pytest.mark.parametrize("text", [GERMAN, *(document(SCRIPTS[name])["text"] for name in ("chinese", "arabic"))])
def test_an_unreadable_document_is_found_before_any_work(shipped, monkeypatch, text):
    monkeypatch.setattr(shipped.model, "score_documents", None)
    documents = [*DOCUMENTS * 20, {"id": "foreign", "text": text}]
    for predict in (shipped.predict, RelationExtractionPipeline(model=shipped.model)):
        with pytest.raises(DocumentError, match=r"id 'foreign'.*rapl train matcher-multilingual"):
            predict(documents, support=SUPPORT)
        with pytest.raises(DocumentError, match="id 'foreign'"):
            predict(DOCUMENTS, support=[*SUPPORT, documents[-1] | {"entities": []}])


def test_a_multilingual_tokenizer_is_not_restricted():
    check = LanguageCheck(AutoTokenizer.from_pretrained("sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"))
    for _, text in FOREIGN_TEXTS:
        check(check_document({"text": text}))
    assert not check.is_english_only


def test_the_script_is_checked_without_the_language_library(shipped, monkeypatch):
    monkeypatch.setitem(sys.modules, "py3langid.langid", None)
    monkeypatch.setattr(language, "_load_identifier", language._load_identifier.__wrapped__)
    check = LanguageCheck(shipped.model.processor.tokenizer)
    with pytest.warns(UserWarning, match="pip install py3langid"):
        check(check_document(DOCUMENTS[0]))
    with pytest.raises(DocumentError, match="cannot represent"):
        check(check_document(document(SCRIPTS["chinese"])))
