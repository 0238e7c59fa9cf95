import gzip
import shutil
from pathlib import Path
from types import SimpleNamespace

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from modeling_rapl.document import MAX_CHARACTERS, DocumentError, InputError
from modeling_rapl.io.reading import read_documents

FIXTURES = Path(__file__).parent.parent / "fixtures" / "documents"
SCANNED_PAGE = "q 600 0 0 800 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 80> EI Q"


def draw_lines(*lines):
    return "BT /F 12 Tf 14 TL 50 700 Td " + " ".join(f"({line}) Tj T*" for line in lines) + " ET"


def write_pdf(path, *pages):
    """Each page is a content stream."""
    kids = " ".join(f"{3 + 2 * index} 0 R" for index in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>"]
    resources = "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>"
    for content in pages:
        objects.append(f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]{resources}/Contents {len(objects) + 2} 0 R>>")
        objects.append(f"<</Length {len(content)}>>\nstream\n{content}\nendstream")
    body = "".join(f"{number} 0 obj\n{content}\nendobj\n" for number, content in enumerate(objects, start=1))
    path.write_bytes(f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R>>\n%%EOF".encode())
    return path


def read_skipping_invalid(source):
    errors = []
    return list(read_documents(source, on_invalid=errors.append)), [str(error) for error in errors]


def test_pdf_pages(tmp_path):
    first_page = draw_lines("Lego is a com-", "pany like Rolls-", "Royce.")
    (document,) = read_documents(write_pdf(tmp_path / "a.pdf", first_page, "", draw_lines("It is in", "Billund.")))
    pages = [document["text"][start:end] for start, end in document["page_spans"]]
    assert pages == ["Lego is a company like Rolls-Royce.", "", "It is in\nBillund."]


@pytest.mark.parametrize("stamp", ["", draw_lines("Scanned with a phone")], ids=["image", "stamped image"])
def test_scanned_pdfs(tmp_path, stamp):
    with pytest.raises(DocumentError, match="it is a scanned PDF"):
        list(read_documents(write_pdf(tmp_path / "a.pdf", f"{SCANNED_PAGE} {stamp}")))
    path = write_pdf(tmp_path / "a.pdf", draw_lines("Lego"), f"{SCANNED_PAGE} {stamp}")
    with pytest.raises(DocumentError, match="page 2 is scanned"):
        list(read_documents(path))
    (document,), errors = read_skipping_invalid(path)
    assert (document["text"][:4], len(errors)) == ("Lego", 1)


def test_docx(tmp_path):
    source = docx.Document()
    source.add_heading("Report")
    table = source.add_table(rows=2, cols=2)
    for index, text in enumerate(["Name", "City", "Lego", "Billund"]):
        table.cell(*divmod(index, 2)).text = text
    paragraph = source.add_paragraph("Founded by ")
    paragraph._p.append(parse_xml(f"<w:ins {nsdecls('w')}><w:r><w:t>Ole &lt;O&gt;</w:t></w:r></w:ins>"))
    paragraph._p.append(parse_xml(f"<w:del {nsdecls('w')}><w:r><w:delText>Kai</w:delText></w:r></w:del>"))
    source.save(tmp_path / "a.docx")
    expected = "Report\n\nName\tCity\n\nLego\tBillund\n\nFounded by Ole <O>"
    assert list(read_documents(tmp_path / "a.docx")) == [{"id": "a", "text": expected}]


@pytest.mark.parametrize(("encoding", "meta"), [("utf-8", ""), ("utf-16", ""), ("cp1252", '<meta charset="latin1">')])
def test_html(tmp_path, encoding, meta):
    html = f"""<html><head>{meta}<title>Tab</title><style>p {{}}</style></head><body><h1>Café’s</h1>
        <p>Le<b>go</b> &amp;
        <a href="x">Acme</a><script>x()</script><!-- note --><br>Oslo<p hidden>no</p>
        <ul><li>one<li>two</ul><table><tr><td><p>a</p></td> <td></td> <td> b</td><tr><td>c</table>"""
    (tmp_path / "a.html").write_bytes(html.encode(encoding))
    assert next(read_documents(tmp_path / "a.html"))["text"] == "Café’s\n\nLego & Acme\nOslo\n\none\n\ntwo\n\na\tb\n\nc"


def test_every_file_beside_a_brat_pair_is_read_or_named(tmp_path):
    directory = shutil.copytree(FIXTURES / "brat_beside_other_files", tmp_path / "input")
    for name in ("annotation.conf", ".hidden", "~$open.docx", "Thumbs.db"):
        (directory / name).write_text("not a document")
    with pytest.raises(DocumentError, match=r"b\.pdf is not a readable PDF"):
        list(read_documents(directory))
    documents, errors = read_skipping_invalid(directory)
    assert {Path(document.origin.split(",")[0]).name for document in documents} == {"a.ann", "n.md", "documents.jsonl"}
    assert len(errors) == 1


def test_unreadable_documents_are_listed_and_skipped(tmp_path):
    contents = {
        "a.jsonl": b'{"text": null}\n{"text": "kept"}',
        "b.png": b"\x89PNG\0",
        "c.rtf": b"{\\rtf1}",
        "d.txt": "café".encode("cp1252"),
        "e.txt": b"a" * (MAX_CHARACTERS + 1),
        "f.docx": b"damaged",
        "g.ann": b"",
        "h.html": b"<script>x()</script>",
    }
    for name, content in contents.items():
        (tmp_path / name).write_bytes(content)
    (tmp_path / "i.txt").symlink_to("missing")
    documents, errors = read_skipping_invalid(tmp_path)
    assert documents == [{"text": "kept"}]
    assert [Path(error.split()[0]).stem for error in errors] == list("abcdefghi")
    with pytest.raises(InputError, match="cannot be read"):
        read_skipping_invalid(tmp_path / "missing.pdf")


def test_symbolic_links_and_excluded_paths(tmp_path):
    for name in ("input/real/a.txt", "input/real/a.md", "input/out.jsonl", "outside/b.txt", "unrelated.txt"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("text")
    links = {"input/alias": "input/real", "input/linked": "outside", "outside/loop": "input", "input/parent": "."}
    for link, target in links.items():
        (tmp_path / link).symlink_to(tmp_path / target)
    documents = read_documents(tmp_path / "input", exclude=[tmp_path / "input/real/../out.jsonl"])
    assert [document["id"] for document in documents] == ["linked/b", "real/a.md", "real/a.txt"]


def test_gzip(tmp_path):
    path = tmp_path / "a.jsonl.gz"
    path.write_bytes(gzip.compress(b'{"body": "a"}\n{"body": "b"}\n'))
    assert list(read_documents(path, text_column="body")) == [{"text": "a"}, {"text": "b"}]
    path.write_bytes(path.read_bytes()[:-10])
    with pytest.raises(InputError, match="cannot be read"):
        list(read_documents(path))


def test_spacy_docs():
    spans = [SimpleNamespace(text="Lego", label_="ORG", start_char=start, end_char=start + 4) for start in (0, 6)]
    (document,) = read_documents(SimpleNamespace(text="Lego, Lego", ents=spans))
    assert [(entity["type"], len(entity["mentions"])) for entity in document["entities"]] == [("ORG", 2)]
    docs = [SimpleNamespace(text="a", ents=(), has_annotation=lambda _, value=value: value) for value in (False, True)]
    assert list(read_documents(docs)) == [{"text": "a"}, {"text": "a", "entities": []}]


def test_bionlp_standoff(tmp_path):
    (tmp_path / "d.txt").write_text("Lego in Billund")
    (tmp_path / "d.a1").write_text("T1\tORG 0 4\tLego\nT2\tLOC 8 15\tBillund")
    (tmp_path / "d.a2").write_text("R1\tin Arg1:T1 Arg2:T2\n")
    for source in (tmp_path, tmp_path / "d.txt", tmp_path / "d.a2"):
        assert [d["relations"] for d in read_documents(source)] == [[{"head": 0, "tail": 1, "label": "in"}]]
