import { createButton, createElement, createSvgElement, formatCount, truncateText } from "./dom.js";
import { layOutGraph } from "./graph_layout.js";
import { Viewport } from "./viewport.js";

const MAX_EDGES = 5000,
  MAX_OVERVIEW_NAMES = 40,
  MIN_READABLE_SCALE = 0.5,
  NODE_PADDING = 12;
const NODE_FONT = "12px system-ui, sans-serif",
  EDGE_FONT = "11px system-ui, sans-serif";
const measuringContext = document.createElement("canvas").getContext("2d");

function measureText(text, font) {
  if (measuringContext.font !== font) measuringContext.font = font;
  return Math.ceil(measuringContext.measureText(text).width);
}

// One edge for each distinct (head, label, tail), with its highest score, in descending order of score.
function mergeRelations(relations) {
  const edges = new Map();
  for (const relation of relations.toSorted((a, b) => (b.score ?? 1) - (a.score ?? 1))) {
    const key = JSON.stringify([relation.head.key, relation.tail.key, relation.label]);
    if (!edges.has(key)) edges.set(key, relation);
  }
  return [...edges.values()];
}

// An interactive graph with a legend, zoom, search, and a view of one node's neighbours.
export class GraphView {
  #getTypeColor;
  #onSelectRelation;
  #relations = [];
  #focusedEntity = null;
  #nodesByDegree = [];
  #content = createSvgElement("g");
  #overviewNames = createSvgElement("g", { class: "overview-names" });
  #legend = createElement("ul", { className: "legend", ariaLabel: "Entity types" });
  #note = createElement("p", { className: "graph-note", role: "status" });
  #search = createElement("input", { type: "search", placeholder: "Find an entity", ariaLabel: "Find an entity" });
  #resetButton = createButton("Show all", () => this.#focus(null));
  #svg;
  #viewport;

  // `getTypeColor(type, lightness)` returns a CSS colour. `onSelectRelation` gets the relation of a clicked edge.
  constructor(container, { getTypeColor, onSelectRelation }) {
    [this.#getTypeColor, this.#onSelectRelation] = [getTypeColor, onSelectRelation];
    const arrow = createSvgElement(
      "marker",
      {
        id: "arrow",
        viewBox: "0 0 8 8",
        refX: 8,
        refY: 4,
        markerWidth: 8,
        markerHeight: 8,
        orient: "auto",
        markerUnits: "userSpaceOnUse",
      },
      createSvgElement("path", { d: "M0,0.5 L8,4 L0,7.5 z" }),
    );
    this.#svg = createSvgElement(
      "svg",
      { tabindex: 0, role: "group", "aria-label": "Graph of the relations" },
      arrow,
      this.#content,
      this.#overviewNames,
    );
    this.#viewport = new Viewport(this.#svg, (transform) => this.#applyTransform(transform));
    this.#search.oninput = () => {
      this.#focusedEntity = null;
      this.#render();
    };
    const expandButton = createButton("Expand", () => {
      expandButton.textContent = container.classList.toggle("expanded") ? "Collapse" : "Expand";
      this.#render();
    });
    const toolbar = createElement(
      "div",
      { className: "graph-toolbar" },
      this.#search,
      this.#resetButton,
      createButton("+", () => this.#viewport.zoom(1.6), { ariaLabel: "Zoom in" }),
      createButton("−", () => this.#viewport.zoom(1 / 1.6), { ariaLabel: "Zoom out" }),
      createButton("Fit", () => this.#viewport.fit()),
      expandButton,
    );
    container.classList.add("graph");
    container.replaceChildren(toolbar, this.#svg, createElement("footer", {}, this.#legend, this.#note));
  }

  // Takes {head, tail, label, score}, where `head` and `tail` are entities: {key, name, type}.
  setRelations(relations) {
    this.#relations = mergeRelations(relations);
    this.#render();
  }

  #focus(entity) {
    [this.#focusedEntity, this.#search.value] = [entity, ""];
    this.#render();
  }

  #render() {
    const query = this.#search.value.trim().toLowerCase();
    const isFiltered = Boolean(query || this.#focusedEntity);
    const isMatch = (entity) =>
      query ? entity.name.toLowerCase().includes(query) : entity.key === this.#focusedEntity?.key;
    const relations = this.#relations.filter(({ head, tail }) => !isFiltered || isMatch(head) || isMatch(tail));
    const nodes = new Map();
    const getNode = ({ key, name, type }) => {
      const text = truncateText(name);
      if (!nodes.has(key))
        nodes.set(key, { key, name, type, text, width: measureText(text, NODE_FONT) + NODE_PADDING });
      return nodes.get(key);
    };
    const edges = relations
      .slice(0, MAX_EDGES)
      .map((relation) => ({
        relation,
        head: getNode(relation.head),
        tail: getNode(relation.tail),
        text: truncateText(relation.label),
      }));
    for (const edge of edges) edge.labelWidth = measureText(edge.text, EDGE_FONT);
    this.#renderLegend([...nodes.values()]);
    this.#renderNote(relations.length, query);
    this.#resetButton.hidden = !isFiltered;

    const layout = layOutGraph([...nodes.values()], edges, this.#svg.clientWidth / this.#svg.clientHeight || 1);
    this.#content.replaceChildren(
      ...layout.components.map((component) =>
        createSvgElement(
          "g",
          { class: "component", transform: `translate(${component.x} ${component.y})` },
          ...component.edges.map((edge) => this.#createEdge(edge)),
          ...component.nodes.map((node) => this.#createNode(node, isMatch(node))),
        ),
      ),
    );
    this.#nodesByDegree = [...nodes.values()].sort((a, b) => b.neighbors.length - a.neighbors.length);
    this.#viewport.fit(layout);
  }

  #renderLegend(nodes) {
    const types = [...new Set(nodes.map((node) => node.type))].sort();
    this.#legend.replaceChildren(
      ...types.map((type) =>
        createElement(
          "li",
          { dir: "auto" },
          createElement("i", {
            style: { background: this.#getTypeColor(type, 88), borderColor: this.#getTypeColor(type, 45) },
          }),
          type || "no type",
        ),
      ),
    );
  }

  #renderNote(edgeCount, query) {
    const count = formatCount(edgeCount, "edge");
    let note = `${count}. Click a name for its neighbours.`;
    if (this.#focusedEntity) note = `${count} of ${this.#focusedEntity.name}.`;
    if (edgeCount > MAX_EDGES) note = `The best ${MAX_EDGES.toLocaleString("en")} of ${count}. Search to see others.`;
    if (!edgeCount) note = query ? "No entity has that name." : "No relations.";
    this.#note.textContent = note;
  }

  #createEdge(edge) {
    const { head, label, tail, score } = edge.relation;
    const title = `${head.name} → ${label} → ${tail.name}${score == null ? "" : ` (${score.toFixed(2)})`}`;
    const [x, y] = edge.labelPosition;
    edge.element = createSvgElement(
      "g",
      { class: "edge" },
      createSvgElement("title", {}, title),
      createSvgElement("path", { d: edge.path }),
      createSvgElement("text", { x, y }, edge.text),
    );
    edge.element.onclick = () => this.#onSelectRelation(edge.relation);
    return edge.element;
  }

  #createNode(node, isMatch) {
    const { x, y, width, height, name, type } = node;
    const colors = { fill: this.#getTypeColor(type, 88), stroke: this.#getTypeColor(type, 45) };
    const element = createSvgElement(
      "g",
      { class: isMatch ? "node match" : "node", tabindex: 0, role: "button" },
      createSvgElement("title", {}, type ? `${name} (${type})` : name),
      createSvgElement("rect", { x: x - width / 2, y: y - height / 2, width, height, rx: 5, ...colors }),
      createSvgElement("text", { x, y: y + 4 }, node.text),
    );
    element.onclick = () => this.#focus(node);
    element.onkeydown = (event) => event.key === "Enter" && this.#focus(node);
    element.onpointerenter = element.onpointerleave = (event) => {
      for (const edge of node.component.edges) {
        if (edge.head === node || edge.tail === node)
          edge.element.classList.toggle("active", event.type === "pointerenter");
      }
    };
    return element;
  }

  #applyTransform({ x, y, scale }) {
    const isOverview = scale < MIN_READABLE_SCALE;
    this.#content.setAttribute("transform", `translate(${x} ${y}) scale(${scale})`);
    this.#svg.classList.toggle("overview", isOverview);
    this.#overviewNames.replaceChildren(...(isOverview ? this.#createOverviewNames(x, y, scale) : []));
  }

  // When names are too small to read, the visible nodes of highest degree get one at full size, without overlap.
  #createOverviewNames(offsetX, offsetY, scale) {
    const { clientWidth, clientHeight } = this.#svg;
    const names = [];
    for (const node of this.#nodesByDegree) {
      const x = offsetX + scale * (node.component.x + node.x),
        y = offsetY + scale * (node.component.y + node.y);
      const isVisible = x > node.width / 2 && x < clientWidth - node.width / 2 && y > 12 && y < clientHeight - 6;
      const isOverlapping = (other) =>
        Math.abs(other.x - x) < (other.node.width + node.width) / 2 + 20 && Math.abs(other.y - y) < 36;
      if (isVisible && !names.some(isOverlapping)) names.push({ node, x, y });
      if (names.length === MAX_OVERVIEW_NAMES) break;
    }
    return names.map(({ node, x, y }) =>
      Object.assign(createSvgElement("text", { x, y: y + 4 }, node.text), { onclick: () => this.#focus(node) }),
    );
  }
}
