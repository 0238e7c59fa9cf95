import { createElement, createSvgElement, getElement } from "shared/dom.js";
import { drawMap } from "./map.js";

const formatPercent = (value) => (100 * value).toFixed(1);

// `scoresByName` maps each row's name to its scores, of which `metric` and `gold` are shown.
function createBarChart(title, scoresByName, metric) {
  const rows = Object.entries(scoresByName).map(([name, scores]) =>
    createElement(
      "tr",
      {},
      createElement("td", { dir: "auto" }, name),
      createElement("td", {}, createElement("meter", { value: scores[metric] }), ` ${formatPercent(scores[metric])}`),
      createElement("td", {}, String(scores.gold)),
    ),
  );
  const header = createElement("tr", {}, ...["", "F1", "Gold"].map((text) => createElement("th", {}, text)));
  return createElement(
    "article",
    { className: "card" },
    createElement("h2", {}, title),
    createElement("table", {}, header, ...rows),
  );
}

for (const result of JSON.parse(getElement("data").textContent)) {
  const [low, high] = result.macro_f1_interval.map(formatPercent);
  const summary = `Macro F1 ${formatPercent(result.macro_f1)} on ${result.episodes} episodes; 95 % interval ${low} to ${high}.`;
  const charts = [
    createBarChart("By the query's fraction of unrelated pairs", result.by_nota_rate, "macro_f1"),
    createBarChart("By the relation's number of support instances", result.by_support_instances, "macro_f1"),
    createBarChart("By relation", result.per_relation, "f1"),
  ];
  const map = createSvgElement("svg", {
    class: "map",
    viewBox: "0 0 640 640",
    role: "img",
    "aria-label": "The map of the support instances",
  });
  const points = (result.support_map ?? []).map((point) => ({ ...point, title: point.label }));
  drawMap(map, points, [...new Set(points.map((point) => point.label))].sort());
  const aside = createElement(
    "aside",
    { className: "card", hidden: !points.length },
    createElement("h2", {}, "Support instances (t-SNE)"),
    map,
  );
  document.body.append(
    createElement("header", {}, createElement("h1", {}, result.name), createElement("p", {}, summary)),
    createElement("main", {}, createElement("section", {}, ...charts), aside),
  );
}
