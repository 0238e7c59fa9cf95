import { createButton, createElement, getColor, getElement } from "shared/dom.js";
import { drawMap } from "./map.js";

const EXAMPLES_PER_CLUSTER = 3;

// For the output of `rapl discover`: the map of the pairs, and the highest-scoring pairs of each cluster.
export function drawClusters(relations, labels, onSelectLabel) {
  const points = relations
    .filter((relation) => relation.position)
    .map(({ head, label, tail, position }) => ({ position, label, title: `${head.name} → ${label} → ${tail.name}` }));
  drawMap(getElement("map"), points, labels);
  const clusters = [...Map.groupBy(relations, (relation) => relation.label)].sort((a, b) => b[1].length - a[1].length);
  getElement("clusters").replaceChildren(
    ...clusters.flatMap(([label, members]) => {
      const style = { borderLeft: `8px solid ${getColor(labels.indexOf(label), 55)}` };
      const examples = members.sort((a, b) => b.score - a.score).slice(0, EXAMPLES_PER_CLUSTER);
      return [
        createElement(
          "dt",
          {},
          createButton(label, () => onSelectLabel(label), { dir: "auto", style }),
          ` ${members.length} pairs`,
        ),
        ...examples.map(({ head, tail }) => createElement("dd", { dir: "auto" }, `${head.name} → ${tail.name}`)),
      ];
    }),
  );
}
