import random

import pytest
from chromium import create_context, launch_browser
from tiny import document, make_random_documents, read_jsonl, write_jsonl

# Counts the pairs of overlapping texts, and the points of edges that lie inside a node.
COUNT_OVERLAPS = """() => {
  const getBoxes = (selector) => [...document.querySelectorAll(selector)].map((e) => e.getBoundingClientRect());
  const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1.5
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1.5;
  const texts = getBoxes(".node rect, .edge text"), nodes = getBoxes(".node rect");
  const points = [...document.querySelectorAll(".edge path")].flatMap((path) => Array.from({ length: 19 }, (_, i) => {
    const { x, y } = path.getPointAtLength((path.getTotalLength() * (i + 1)) / 20).matrixTransform(path.getScreenCTM());
    return { left: x - 1, right: x + 1, top: y - 1, bottom: y + 1 };
  }));
  return texts.filter((a, i) => texts.slice(0, i).some((b) => overlap(a, b))).length
    + points.filter((point) => nodes.some((node) => overlap(point, node))).length;
}"""


@pytest.fixture(scope="module")
def browser():
    with launch_browser() as browser:
        yield browser


@pytest.fixture
def open_report(browser, rapl, tmp_path):
    url = (tmp_path / "report.html").as_uri()
    with create_context(browser, url) as context:
        page = context.new_page()

        def open_documents(documents):
            rapl("report", write_jsonl(tmp_path / "in.jsonl", documents), "-o", tmp_path / "report.html")
            page.goto(url)
            return page

        yield open_documents


def create_graph_documents(relation_count, entity_count, seed=0):
    """One relation in each document, between random entities that recur across documents."""
    rng = random.Random(seed)
    pairs = (rng.sample(range(entity_count), 2) for _ in range(relation_count))
    return [
        document(
            f"[Company {head}.|{'ABC'[head % 3]}] [Company {tail}.|{'ABC'[tail % 3]}]", (0, 1, f"label {index % 7}")
        )
        for index, (head, tail) in enumerate(pairs)
    ]


@pytest.mark.parametrize("entity_count", [25, 60, 200])
def test_no_name_covers_a_name_or_an_edge_at_50_relations(open_report, entity_count):
    page = open_report(create_graph_documents(50, entity_count))
    assert page.locator(".edge").count() == 50
    assert page.locator(".legend li").all_text_contents() == ["A", "B", "C"]
    assert page.locator("svg.overview").count() == 0
    assert page.evaluate(COUNT_OVERLAPS) == 0


def test_a_star_of_50_relations_is_readable(open_report):
    page = open_report(
        [document(f"[Hub|A] [Leaf {index}|B]", (index % 2, 1 - index % 2, "has")) for index in range(50)]
    )
    assert page.locator(".node rect").first.bounding_box()["height"] > 16
    assert page.evaluate(COUNT_OVERLAPS) == 0


def test_zoom_search_and_neighbors_at_2000_relations(open_report):
    documents = create_graph_documents(2000, 1500)
    page = open_report(documents)
    assert page.locator(".edge").count() == 2000 and page.locator(".overview-names text").count() > 10
    initial_width = page.locator(".component").first.bounding_box()["width"]
    page.get_by_label("Zoom in").click()
    assert page.locator(".component").first.bounding_box()["width"] > 1.5 * initial_width

    name = documents[-1]["text"][: documents[-1]["entities"][0]["mentions"][0]["end"]]
    degree = sum(name in source["text"] for source in documents)
    page.get_by_label("Find an entity").fill(name.upper())
    assert page.locator(".edge").count() == degree
    page.locator(".node.match").click()
    assert page.text_content(".graph-note").endswith(f"of {name}.") and page.locator(".edge").count() == degree
    page.locator(".edge text").last.click()
    assert name in page.locator("mark.active").all_text_contents()
    page.get_by_text("Show all").click()
    assert page.locator(".edge").count() == 2000


def test_highlights_graph_threshold_filter_and_evidence(open_report):
    source = document(
        "🎉 [Lego|ORG] is in [Billund|LOC]. [Ole|PER] began it.", (0, 1, "based in"), (0, 2, "founded by")
    )
    source["relations"][0] |= {"score": 0.9, "evidence": {"start": 0, "end": 21}}
    source["relations"][1] |= {"score": 0.3}
    page = open_report([source])
    assert page.locator("mark").all_text_contents() == ["Lego", "Billund", "Ole"]
    assert page.locator(".node").count() == 3
    page.locator("tbody tr").first.click()
    assert "".join(page.locator(".evidence").all_text_contents()) == "🎉 Lego is in Billund."
    page.fill("#threshold", "0.5")
    assert page.locator(".edge text").all_text_contents() == ["based in"]
    page.fill("#threshold", "0")
    page.select_option("#label", "founded by")
    assert page.locator("td").all_text_contents() == ["Lego", "founded by", "Ole", "0.30"]


def test_text_stays_text(open_report):
    markup = "</script><!--<img src=x onerror=alert(1)> $script &amp;"
    source = document(f"[{markup}] and [b]", (0, 1, markup), id=markup)
    source["entities"][0]["type"] = markup
    page = open_report([source])
    assert page.locator(".text").text_content() == source["text"]
    assert page.locator("h2").text_content() == page.locator("option").last.text_content() == markup
    assert page.locator("img").count() == 0


def test_no_documents_and_many(open_report):
    assert "Documents: 0 of 0" in open_report([]).text_content("#summary")
    page = open_report(make_random_documents(40))
    page.click("#more")
    assert page.locator("article").count() == 40
    page.fill("#search", "d39")
    assert page.locator("h2").all_text_contents() == ["d39"]


def test_the_map_of_discovered_relations(rapl, open_report, model_dir, tmp_path):
    corpus = write_jsonl(tmp_path / "corpus.jsonl", make_random_documents(12))
    rapl("discover", corpus, "--model", model_dir, "--clusters", 3, "-o", tmp_path / "out.jsonl")
    predictions = read_jsonl(tmp_path / "out.jsonl")
    page = open_report(predictions)
    assert page.locator(".point").count() == sum(len(source["relations"]) for source in predictions)
    assert page.locator("#map .name").count() == page.locator("#clusters button").count() == 3
    page.locator("#clusters button").first.click()
    assert page.locator("#map .name").count() == 1


def test_the_analyses_of_an_evaluation(rapl, open_report, data_dir, model_dir, tmp_path):
    page = open_report([])
    output = rapl(
        "evaluate", "crossre-1doc", "--model", model_dir, "--episodes", 4, "--report", tmp_path / "report.html"
    )
    assert "By NOTA rate" in output.out
    page.reload()
    assert "on 4 episodes; 95 % interval" in page.text_content("header")
    assert page.locator("article").count() == 3
    assert page.locator("meter").count() > 3 and page.locator(".point").count() > 3
