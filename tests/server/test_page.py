"""The annotation page, in headless Chromium."""

import csv
import json
from contextlib import contextmanager

import pytest
from chromium import create_context, launch_browser
from playwright.sync_api import expect
from servers import run_server, wait_until
from tiny import document, read_jsonl, write_jsonl

from modeling_rapl.server.api import create_api_app
from modeling_rapl.server.guards import AccessPolicy

expect.set_options(timeout=20_000)
TEXTS = ["Lego is based in Billund.", "Sony moved from Nagoya to Tokyo."]
# The viewport coordinates of the start and the end of a substring of the displayed text.
LOCATE_SUBSTRING = """(substring) => {
  const container = document.getElementById("text"), start = container.textContent.indexOf(substring);
  return [start, start + substring.length - 1].map((offset, isEnd) => {
    const walker = document.createTreeWalker(container, NodeFilter.SHOW_TEXT), range = new Range();
    while (walker.nextNode().length <= offset) offset -= walker.currentNode.length;
    range.setStart(walker.currentNode, offset);
    range.setEnd(walker.currentNode, offset + 1);
    const box = range.getBoundingClientRect();
    return [isEnd ? box.right - 1 : box.left + 1, box.top + box.height / 2];
  });
}"""


@pytest.fixture(scope="module")
def browser():
    with launch_browser() as browser:
        yield browser


@pytest.fixture
def context(browser):
    with create_context(browser, ("http://127.0.0.1:", "blob:")) as context:
        yield context


@pytest.fixture
def open_page(context, open_annotation_app):
    @contextmanager
    def open_annotation_page(documents, fragment="", **options):
        with open_annotation_app(documents, **options) as app, run_server(app) as url:
            page = context.new_page()
            page.goto(f"{url}/{fragment}")
            expect(page.locator("#text")).not_to_be_empty()
            yield page
            for tab in context.pages:
                tab.close()

    return open_annotation_page


def select_text(page, substring):
    start, end = page.evaluate(LOCATE_SUBSTRING, substring)
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end)
    page.mouse.up()


def type_name(page, name, description=None):
    page.fill("#picker-name", name)
    if description:
        page.fill("#picker-description", description)
    page.keyboard.press("Enter")


def mark_entity(page, substring, entity_type):
    select_text(page, substring)
    type_name(page, entity_type)


def click_entity(page, name, **options):
    page.locator("#text mark").get_by_text(name, exact=True).first.click(**options)


def link_entities(page, head, label, tail, description=None):
    click_entity(page, head)
    click_entity(page, tail)
    type_name(page, label, description)


def wait_until_saved(page):
    expect(page.locator("#save-state")).to_have_text("All edits saved")


def finish_document(page, support_path):
    page.keyboard.press("f")
    expect(page.locator("#complete")).to_be_visible()
    return read_jsonl(support_path)[-1]


def get_mention_texts(source):
    return [[source["text"][m["start"] : m["end"]] for m in entity["mentions"]] for entity in source["entities"]]


def test_from_raw_text_to_a_table(open_page, support_path, extractor):
    with open_page(TEXTS) as page:
        expect(page.locator("#extract")).to_be_disabled()
        mark_entity(page, "Lego", "Company")
        mark_entity(page, "illun", "City")  # The selection extends to the whole word.
        link_entities(page, "Lego", "based in", "Billund", "the city of the head office")
        wait_until_saved(page)
        assert not support_path.exists()
        page.keyboard.press("f")

        suggestions = page.locator("#relations .suggested")
        expect(suggestions.locator(".triple")).to_have_text(["Sonybased in→Nagoya", "Sonybased in→Tokyo"])
        expect(suggestions.locator("q").first).to_have_text(TEXTS[1])
        assert extractor.fit_calls[-1][1] == {"based in": "based in: the city of the head office"}
        page.keyboard.press("x")
        wait_until_saved(page)
        page.reload()
        expect(suggestions.locator(".triple")).to_have_text(["Sonybased in→Tokyo"])
        page.keyboard.press("a")
        page.keyboard.press("f")
        expect(page.locator("#finish-question")).to_have_text("Undecided suggestions: 1 entity")
        page.keyboard.press("Enter")
        expect(page.locator("#labels .score")).to_have_text("0.75")
        with page.expect_download() as download:
            page.click("#download-descriptions")
        assert json.loads(download.value.path().read_bytes()) == {"based in": "the city of the head office"}

        page.click("#extract")
        expect(page.locator("#results-title")).to_have_text("2 relations in 2 documents")
        assert page.locator("#graph .node").count() == 4
        with page.expect_download() as download:
            page.click("[data-format=csv]")
        with open(download.value.path(), encoding="utf-8-sig", newline="") as stream:
            triples = [(row["head"], row["label"], row["tail"]) for row in csv.DictReader(stream)]
    assert triples == [("Lego", "based in", "Billund"), ("Sony", "based in", "Tokyo")]
    assert get_mention_texts(read_jsonl(support_path)[1]) == [["Sony"], ["Tokyo"], ["Nagoya"]]
    assert len(extractor.thread_ids) == 1


def test_offsets_after_emoji_and_crlf(open_page, support_path):
    text = "\ufeff🎉👩‍🔬 Hi.\r\n\r\n𝒜 Marie Curie 🇵🇱\r\nleft New\r\nYork. 任正非在深圳. Marie Curie, not Marie Curies."
    with open_page([text]) as page:
        for name in ("Marie Curie", "New\r\nYork", "深圳"):
            mark_entity(page, name, "Name")
        finished = finish_document(page, support_path)
    assert finished["text"] == text
    assert get_mention_texts(finished) == [["Marie Curie", "Marie Curie"], ["New\r\nYork"], ["深圳"]]


def test_merge_split_edit_delete_and_undo(open_page, support_path):
    source = document("[Lego|A] is in [Billund|B]. [It|C] hired [Ole|D].", (2, 3, "hired"), (0, 1, "in"), (0, 2, "is"))
    source["relations"][0]["note"] = source["entities"][2]["note"] = "kept"
    with open_page([source]) as page:
        triples = page.locator("#relations .triple")
        click_entity(page, "Lego")
        click_entity(page, "It", modifiers=["Shift"])
        expect(triples).to_have_text(["Legohired→Ole", "Legoin→Billund"])
        click_entity(page, "It")
        page.get_by_role("button", name="Split off").click()
        expect(page.locator("#entities li")).to_have_count(4)
        page.keyboard.press("Control+z")

        click_entity(page, "Ole")
        page.keyboard.press("Delete")
        expect(triples).to_have_text(["Legoin→Billund"])
        for shortcut in ("Control+z", "Control+Shift+z", "Control+z"):
            page.keyboard.press(shortcut)
        click_entity(page, "Billund")
        page.keyboard.press("e")
        type_name(page, "City")
        page.get_by_role("button", name="Reverse").last.click()
        page.locator("#relations .label").last.click()
        type_name(page, "hosts")
        finished = finish_document(page, support_path)
    assert get_mention_texts(finished) == [["Lego", "It"], ["Billund"], ["Ole"]]
    assert [(e["type"], e.get("note")) for e in finished["entities"]] == [("A", "kept"), ("City", None), ("D", None)]
    assert finished["relations"] == [
        {"head": 0, "tail": 2, "label": "hired", "note": "kept"},
        {"head": 1, "tail": 0, "label": "hosts"},
    ]


def test_predictions_in_the_input_are_suggestions(open_page, support_path):
    source = document("[Lego] is in [Billund].", (0, 1, "in"), (1, 0, "in"))
    source["relations"] = [relation | {"score": 0.5} for relation in source["relations"]]
    with open_page([source]) as page:
        page.locator("#relations .accept").first.click()
        page.keyboard.press("f")
        page.get_by_role("button", name="Reject them and finish").click()
        expect(page.locator("#complete")).to_be_visible()
    assert read_jsonl(support_path)[0]["relations"] == [{"head": 0, "tail": 1, "label": "in"}]


def test_a_marked_entity_gets_suggestions_and_a_busy_model_blocks_nothing(open_page, support_path, extractor):
    write_jsonl(support_path, [document("[Lego|Company] is in [Billund|City].", (0, 1, "in"))])
    extractor.is_unblocked.clear()
    with open_page(["Sony is in tokyo."]) as page:
        mark_entity(page, "tokyo", "City")
        wait_until_saved(page)
        extractor.is_unblocked.set()
        expect(page.locator("#relations .suggested .triple")).to_have_text(["Sonyin→tokyo"])


def test_a_second_tab_overwrites_nothing(open_page, context):
    with open_page(TEXTS) as page:
        second_page = context.new_page()
        second_page.goto(page.url)
        mark_entity(page, "Lego", "Company")
        expect(second_page.locator("#text mark")).to_have_text(["Lego"])

        select_text(second_page, "based")  # A tab with an open dialog does not reload, so its next edit conflicts.
        mark_entity(page, "Billund", "City")
        wait_until_saved(page)
        type_name(second_page, "Verb")
        expect(second_page.locator("#notice")).to_contain_text("Another tab changed this document")
        expect(second_page.locator("#text mark")).to_have_text(["Lego", "Billund"])
        second_page.keyboard.press("Control+z")
        expect(page.locator("#text mark")).to_have_text(["Lego", "based"])


def test_an_edit_made_while_the_server_is_down_is_saved_when_it_returns(context, open_annotation_app, support_path):
    page = context.new_page()
    with open_annotation_app(TEXTS) as app, run_server(app) as url:
        page.goto(url)
        expect(page.locator("#text")).not_to_be_empty()
        mark_entity(page, "Lego", "Company")
        wait_until_saved(page)
    mark_entity(page, "Billund", "City")
    expect(page.locator("#save-state")).to_contain_text("Not saved")
    with open_annotation_app(TEXTS) as app, run_server(app, int(url.rpartition(":")[2])):
        wait_until_saved(page)
        page.keyboard.press("f")
        expect(page.locator("#text")).to_have_text(TEXTS[1])
        page.close()
    assert get_mention_texts(read_jsonl(support_path)[0]) == [["Lego"], ["Billund"]]


def test_text_stays_text_and_the_token_leaves_the_url(open_page, support_path):
    markup = "<img src=x onerror=alert(1)>&amp;"
    source = document(f"[{markup}] and [b]", (0, 1, markup), id=markup)
    source["entities"][0]["type"] = markup
    write_jsonl(support_path, [source])
    with open_page([source, "Other."], "#token=s%26cret", token="s&cret") as page:
        assert "token" not in page.url
        page.locator("#documents a").first.click()
        expect(page.locator("#text")).to_have_text(source["text"])
        expect(page.locator("#labels button")).to_have_text(markup)
        page.click("#extract")
        expect(page.locator("#triples td").first).to_have_text(markup)
        assert page.locator("img").count() == 0


def test_ten_thousand_documents(open_page):
    with open_page([f"Text number {index}." for index in range(10_000)]) as page:
        expect(page.locator("#documents a")).to_have_count(50)
        page.fill("#search", "NUMBER 9999")
        expect(page.locator("#documents a")).to_have_count(1)
        page.locator("#documents a").click()
        expect(page.locator("#text")).to_have_text("Text number 9999.")
        page.keyboard.press("s")
        expect(page.locator("#documents .badge")).to_have_text("skipped")


def test_the_api_documentation_needs_no_network(context, extractor):
    app = create_api_app(extractor.fit([]), AccessPolicy(token="secret"))
    with run_server(app) as url:
        page = context.new_page()
        page.goto(f"{url}/docs")
        expect(page.locator("#operations h2")).to_have_text(["POST /extract", "GET /health"])
        page.fill("#token", "secret")
        page.get_by_role("button", name="Send request").first.click()
        status, _, body = wait_until(lambda: page.locator("pre", has_text="{").first.text_content()).partition("\n")
    assert status == "200" and json.loads(body)["documents"][0]["text"].startswith("Henri")
