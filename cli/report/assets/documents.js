import { createElement, getColor, getElement } from "shared/dom.js";
import { GraphView } from "shared/graph.js";
import { renderText } from "shared/highlight.js";
import { drawClusters } from "./clusters.js";

const DOCUMENTS_PER_PAGE = 25;
const documents = JSON.parse(getElement("data").textContent);
const types = [...new Set(documents.flatMap(({ entities }) => entities.map(({ type }) => type)))]
  .filter(Boolean)
  .sort();
const labels = [...new Set(documents.flatMap(({ relations }) => relations.map(({ label }) => label)))].sort();
const hasClusters = documents.some(({ relations }) => relations.some((relation) => relation.position));
const getTypeColor = (type, lightness) => getColor(types.indexOf(type), lightness);
const rowsByRelation = new WeakMap();
let matches = []; // {source, relations} for each document that passes the filters.
let pageCount = 1;

function showEvidence(paragraph, source, relation) {
  const decorate = (mark, mentions) =>
    mark.classList.toggle(
      "active",
      mentions.some(({ entityIndex }) => entityIndex === relation?.head || entityIndex === relation?.tail),
    );
  renderText(paragraph, source, { evidence: relation?.evidence, getTypeColor, decorate });
  const firstSegment = paragraph.querySelector(".evidence, .active");
  if (firstSegment) paragraph.scrollTop = firstSegment.offsetTop - 60;
}

function createCard({ source, relations }) {
  const paragraph = createElement("p", { className: "text", dir: "auto" });
  showEvidence(paragraph, source);
  const body = createElement("tbody");
  for (const relation of relations.toSorted((a, b) => (b.score ?? 1) - (a.score ?? 1))) {
    const { head, tail, label, score } = relation;
    const cells = [source.entities[head].name, label, source.entities[tail].name, score?.toFixed(2) ?? ""];
    const row = createElement(
      "tr",
      { tabIndex: 0, onfocus: () => showEvidence(paragraph, source, relation) },
      ...cells.map((cell) => createElement("td", { dir: "auto" }, cell)),
    );
    rowsByRelation.set(relation, row);
    body.append(row);
  }
  const titles = ["Head", "Relation", "Tail", "Score"].map((title) => createElement("th", {}, title));
  const table = createElement("table", {}, createElement("thead", {}, createElement("tr", {}, ...titles)), body);
  return createElement(
    "article",
    { className: "card" },
    createElement("h2", { dir: "auto" }, source.name),
    paragraph,
    relations.length ? table : "",
  );
}

function renderDocuments() {
  getElement("documents").replaceChildren(...matches.slice(0, pageCount * DOCUMENTS_PER_PAGE).map(createCard));
  getElement("more").hidden = matches.length <= pageCount * DOCUMENTS_PER_PAGE;
}

// Focuses the row of a clicked edge. A document beyond the displayed pages moves to the top first.
function showRelation({ match, relation }) {
  if (!rowsByRelation.get(relation)?.isConnected) {
    matches = [match, ...matches.filter((other) => other !== match)];
    renderDocuments();
  }
  rowsByRelation.get(relation).closest("article").scrollIntoView({ block: "center" });
  rowsByRelation.get(relation).focus();
}

function selectLabel(label) {
  getElement("label").value = label;
  applyFilters();
}

function applyFilters() {
  const threshold = Number(getElement("threshold").value),
    label = getElement("label").value;
  const query = getElement("search").value.toLowerCase();
  const isIncluded = (relation) => (relation.score ?? 1) >= threshold && (!label || relation.label === label);
  matches = documents
    .filter((source) => !query || `${source.name} ${source.text}`.toLowerCase().includes(query))
    .map((source) => ({ source, relations: source.relations.filter(isIncluded) }))
    .filter(({ relations }) => !label || relations.length);
  const relations = matches.flatMap((match) =>
    match.relations.map((relation) => ({
      ...relation,
      head: match.source.entities[relation.head],
      tail: match.source.entities[relation.tail],
      match,
      relation,
    })),
  );
  getElement("threshold-value").textContent = threshold.toFixed(2);
  getElement("summary").textContent =
    `Relations: ${relations.length}. Documents: ${matches.length} of ${documents.length}.`;
  pageCount = 1;
  renderDocuments();
  if (hasClusters) drawClusters(relations, labels, selectLabel);
  else graph.setRelations(relations);
}

getElement(hasClusters ? "graph" : "cluster-view").remove();
const graph = hasClusters ? null : new GraphView(getElement("graph"), { getTypeColor, onSelectRelation: showRelation });
for (const label of labels) getElement("label").append(createElement("option", { value: label }, label));
for (const id of ["threshold", "label", "search"]) getElement(id).oninput = applyFilters;
getElement("more").onclick = () => {
  pageCount += 1;
  renderDocuments();
};
applyFilters();
