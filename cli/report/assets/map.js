import { createSvgElement, getColor, truncateText } from "shared/dom.js";

// Draws points {position, label, title}, with positions in the unit square. The index in `labels` sets the colour.
export function drawMap(svg, points, labels) {
  const scaleCoordinate = (value) => 40 + 560 * value;
  const computeMedian = (values) => values.sort((a, b) => a - b)[values.length >> 1];
  svg.replaceChildren();
  for (const { position, label, title } of points) {
    const [cx, cy] = position.map(scaleCoordinate);
    const attributes = { class: "point", cx, cy, r: 4, fill: getColor(labels.indexOf(label), 55), opacity: 0.75 };
    svg.append(createSvgElement("circle", attributes, createSvgElement("title", {}, title)));
  }
  for (const [label, labelPoints] of Map.groupBy(points, (point) => point.label)) {
    const [x, y] = [0, 1].map((axis) =>
      scaleCoordinate(computeMedian(labelPoints.map((point) => point.position[axis]))),
    );
    svg.append(createSvgElement("text", { class: "name", x, y }, truncateText(label)));
  }
}
