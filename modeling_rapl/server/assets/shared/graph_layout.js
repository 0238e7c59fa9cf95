// A deterministic graph layout. Each connected component is laid out alone, and the components are then packed.
// Input: nodes {width} and edges {head, tail, labelWidth}. Output: each node's centre (x, y) and height, and
// each edge's SVG `path` and `labelPosition`, relative to the (x, y) of its component.

const NODE_HEIGHT = 20,
  SLOT_HEIGHT = 15,
  ROW_GAP = 4,
  COMPONENT_GAP = 14;
const CURVE_WIDTH = 20,
  LOOP_WIDTH = 26,
  ARROW_WIDTH = 10;
const MAX_LAYERED_NODES = 80,
  MAX_LAYERED_EDGES = 160,
  MAX_LAYERED_DEPTH = 9;
const PREFERRED_DEPTH = 4,
  MIN_MIRRORED_LEAVES = 14;
const CELL_WIDTH = 200,
  CELL_HEIGHT = 64,
  CLUSTER_SPACING = 85,
  GOLDEN_ANGLE = 2.39996;

const computeSum = (items, getValue) => items.reduce((sum, item) => sum + getValue(item), 0);
const computeMax = (items, getValue) => items.reduce((max, item) => Math.max(max, getValue(item)), 0);

// Returns the components, and the size of their bounding box, whose aspect ratio is close to `aspectRatio`.
export function layOutGraph(nodes, edges, aspectRatio) {
  const components = findComponents(nodes, edges);
  for (const component of components) {
    const isSmall = component.nodes.length <= MAX_LAYERED_NODES && component.edges.length <= MAX_LAYERED_EDGES;
    if (isSmall) minimizeDepth(component);
    (isSmall && component.nodes.at(-1).depth <= MAX_LAYERED_DEPTH ? layOutTwoSides : layOutClusters)(component);
  }
  return { components, ...packComponents(components, aspectRatio) };
}

// Each component lists its nodes in breadth-first order from its node of highest degree.
function findComponents(nodes, edges) {
  for (const node of nodes) Object.assign(node, { neighbors: [], component: null });
  for (const { head, tail } of edges) {
    head.neighbors.push(tail);
    tail.neighbors.push(head);
  }
  const components = [];
  for (const root of nodes.toSorted((a, b) => b.neighbors.length - a.neighbors.length)) {
    if (root.component) continue;
    const component = { nodes: buildSpanningTree(root), edges: [] };
    for (const node of component.nodes) node.component = component;
    components.push(component);
  }
  for (const edge of edges) edge.head.component.edges.push(edge);
  return components;
}

// Returns the nodes in breadth-first order from `root`, and stores the tree in their `children` and `depth`.
function buildSpanningTree(root) {
  const visited = new Set([root]);
  root.depth = 0;
  for (const node of visited) {
    node.children = [...new Set(node.neighbors).difference(visited)];
    for (const child of node.children) visited.add(Object.assign(child, { depth: node.depth + 1 }));
  }
  return [...visited];
}

// Moves the root to the centre of a deep component, so that it needs fewer columns.
function minimizeDepth(component) {
  const depths = component.nodes.map((node) => Math.max(PREFERRED_DEPTH, buildSpanningTree(node).at(-1).depth));
  component.nodes = buildSpanningTree(component.nodes[depths.indexOf(Math.min(...depths))]);
}

// If the root has many leaves, some are mirrored to its left, which halves the height of a star.
function layOutTwoSides(component) {
  const [root] = component.nodes;
  const leaves = root.children.filter((child) => child.neighbors.every((neighbor) => neighbor === root));
  const mirroredNodes = new Set(
    leaves.length < MIN_MIRRORED_LEAVES ? [] : leaves.slice(0, component.nodes.length >> 1),
  );
  const isMirrored = ({ head, tail }) => mirroredNodes.has(head) || mirroredNodes.has(tail);
  const { children } = root;
  const [left, right] = [true, false].map((isLeft) => {
    root.children = children.filter((child) => mirroredNodes.has(child) === isLeft);
    const nodes = component.nodes.filter((node) => node !== root && mirroredNodes.has(node) === isLeft);
    const edges = component.edges.filter((edge) => isMirrored(edge) === isLeft);
    return { nodes, edges, ...layOutLayers([root, ...nodes], edges), rootX: root.x };
  });
  const rootX = Math.max(left.width - left.rootX, right.rootX),
    height = Math.max(left.height, right.height);
  for (const [side, direction] of [
    [left, -1],
    [right, 1],
  ]) {
    const transformPoint = ([x, y]) => [rootX + direction * (x - side.rootX), y + (height - side.height) / 2];
    for (const node of side.nodes) [node.x, node.y] = transformPoint([node.x, node.y]);
    for (const edge of side.edges) {
      const points = edge.points.map(transformPoint);
      edge.path = `M${points[0]} L${points[1]} C${points[2]} ${points[3]} ${points[4]} L${points[5]}`;
      edge.labelPosition = transformPoint(edge.labelPosition);
    }
  }
  Object.assign(root, { x: rootX, y: height / 2 });
  Object.assign(component, { width: rootX + right.width - right.rootX, height });
}

// One column for each depth. An edge joins equal or adjacent depths, so it runs in a gap and never under a name.
// Each edge also has its own horizontal slot at the left side of its deeper node, where its label is written.
function layOutLayers(nodes, edges) {
  for (const node of nodes) node.slots = [];
  for (const edge of edges) {
    [edge.source, edge.target] = edge.head.depth > edge.tail.depth ? [edge.tail, edge.head] : [edge.head, edge.tail];
    edge.target.slots.push(edge);
    if (edge.source.depth === edge.target.depth) edge.source.slots.push({ returningEdge: edge, labelWidth: 0 });
  }
  for (const node of nodes.toReversed()) {
    node.height = NODE_HEIGHT + SLOT_HEIGHT * Math.max(0, node.slots.length - 1);
    node.childrenHeight = computeSum(node.children, (child) => child.subtreeHeight);
    node.subtreeHeight = Math.max(node.height + ROW_GAP, node.childrenHeight);
  }
  nodes[0].y = nodes[0].subtreeHeight / 2;
  let right = 0;
  for (const column of Map.groupBy(nodes, (node) => node.depth).values()) {
    const slots = column.flatMap((node) => node.slots);
    const slotWidth = computeMax(slots, (slot) => slot.labelWidth) + ARROW_WIDTH + 2;
    const loopWidth = slots.some((slot) => slot.returningEdge) ? LOOP_WIDTH : 0;
    const curveWidth = CURVE_WIDTH + Math.min(110, 4 * Math.max(0, slots.length - 5));
    const left = slots.length ? right + curveWidth + loopWidth + slotWidth : right;
    const columnRight = left + computeMax(column, (node) => node.width);
    for (const node of column) {
      Object.assign(node, { x: left + node.width / 2, left, columnRight, slotLeft: left - slotWidth, loopWidth });
      let top = node.y - node.childrenHeight / 2;
      for (const child of node.children) {
        child.y = top + child.subtreeHeight / 2;
        top += child.subtreeHeight;
      }
      for (const [index, slot] of node.slots.entries()) {
        slot.slotY = node.y + 3 + SLOT_HEIGHT * (index - (node.slots.length - 1) / 2);
        if (slot.returningEdge) slot.returningEdge.returnY = slot.slotY;
      }
    }
    right = columnRight;
  }
  edges.forEach(routeLayeredEdge);
  return { width: right, height: nodes[0].subtreeHeight };
}

function routeLayeredEdge(edge) {
  const { source, target, slotY } = edge;
  const isInColumn = source.depth === target.depth;
  const sourceY = isInColumn ? edge.returnY : source.y + 3;
  const curveRight = target.slotLeft - (isInColumn ? 0 : target.loopWidth);
  const loopDepth = Math.min(1.3 * LOOP_WIDTH, 10 + Math.abs(slotY - sourceY) / 12);
  const controlX = isInColumn ? curveRight - loopDepth : (source.columnRight + curveRight) / 2;
  edge.points = [
    [isInColumn ? source.left : source.left + source.width, sourceY],
    [isInColumn ? source.slotLeft : source.columnRight + 2, sourceY],
    [controlX, sourceY],
    [controlX, slotY],
    [curveRight, slotY],
    [target.left, slotY],
  ];
  if (source !== edge.head) edge.points.reverse();
  edge.labelPosition = [target.left - ARROW_WIDTH - edge.labelWidth / 2, slotY - 3];
}

// For large or deep components: each node's subtrees form a spiral around it, smallest first.
// Every node then moves to the nearest free cell of a grid, so that no two names overlap.
function layOutClusters(component) {
  const { nodes, edges } = component;
  for (const node of nodes.toReversed()) node.size = 1 + computeSum(node.children, (child) => child.size);
  Object.assign(nodes[0], { x: 0, y: 0, angle: 0 });
  for (const node of nodes) {
    let innerSize = 1;
    for (const [index, child] of node.children.toSorted((a, b) => a.size - b.size).entries()) {
      const radius = CLUSTER_SPACING * Math.sqrt(innerSize + child.size / 2);
      child.angle = node.angle + GOLDEN_ANGLE * (index + 0.25);
      child.x = node.x + radius * Math.cos(child.angle);
      child.y = node.y + radius * Math.sin(child.angle);
      innerSize += child.size;
    }
  }
  const occupiedCells = new Set();
  for (const node of nodes) moveToFreeCell(node, occupiedCells);
  const left = computeMax(nodes, (node) => -node.x) + CELL_WIDTH / 2;
  const top = computeMax(nodes, (node) => -node.y) + CELL_HEIGHT / 2;
  for (const node of nodes) Object.assign(node, { x: node.x + left, y: node.y + top, height: NODE_HEIGHT });
  const edgesByPair = Map.groupBy(edges, ({ head, tail }) => [head.key, tail.key].sort().join("\n"));
  for (const parallelEdges of edgesByPair.values()) parallelEdges.forEach(routeDirectEdge);
  component.width = computeMax(nodes, (node) => node.x) + CELL_WIDTH / 2;
  component.height = computeMax(nodes, (node) => node.y) + CELL_HEIGHT / 2;
}

function moveToFreeCell(node, occupiedCells) {
  for (let step = 0; ; step += 1) {
    const radius = 40 * Math.sqrt(step),
      angle = node.angle + GOLDEN_ANGLE * step;
    const column = Math.round((node.x + radius * Math.cos(angle)) / CELL_WIDTH);
    const row = Math.round((node.y + radius * Math.sin(angle)) / CELL_HEIGHT);
    if (occupiedCells.has(`${column},${row}`)) continue;
    occupiedCells.add(`${column},${row}`);
    Object.assign(node, { x: column * CELL_WIDTH, y: row * CELL_HEIGHT });
    return;
  }
}

// A quadratic curve between the borders of two nodes. Parallel edges curve further out.
function routeDirectEdge(edge, parallelIndex) {
  const { head, tail } = edge;
  const deltaX = head === tail ? 1 : tail.x - head.x,
    deltaY = tail.y - head.y;
  const offset = (30 + 32 * parallelIndex) / Math.hypot(deltaX, deltaY);
  const control = [(head.x + tail.x) / 2 + deltaY * offset, (head.y + tail.y) / 2 - deltaX * offset];
  const [start, end] = [head, tail].map((node) => {
    const [x, y] = [control[0] - node.x, control[1] - node.y];
    const fraction = Math.min(node.width / 2 / Math.abs(x), node.height / 2 / Math.abs(y), 1);
    return [node.x + x * fraction, node.y + y * fraction];
  });
  edge.path = `M${start} Q${control} ${end}`;
  edge.labelPosition = [0, 1].map((axis) => (start[axis] + 2 * control[axis] + end[axis]) / 4);
}

// Shelf packing, tallest first, with the shelf width that gives the largest zoom.
function packComponents(components, aspectRatio) {
  components.sort((a, b) => b.height - a.height || b.width - a.width);
  const area = computeSum(components, ({ width, height }) => (width + COMPONENT_GAP) * (height + COMPONENT_GAP));
  const minWidth = computeMax(components, (component) => component.width);
  const maxWidths = Array.from({ length: 16 }, (_, index) =>
    Math.max(minWidth, Math.sqrt(area * aspectRatio) * (0.8 + 0.05 * index)),
  );
  const costs = maxWidths.map((maxWidth) => {
    const { width, height } = fillShelves(components, maxWidth);
    return Math.max(width, height * aspectRatio);
  });
  return fillShelves(components, maxWidths[costs.indexOf(Math.min(...costs))]);
}

// A shelf is filled with columns, and a column with as many components as fit the shelf's height.
function fillShelves(components, maxWidth) {
  let shelfTop = 0,
    shelfBottom = 0,
    columnLeft = 0,
    columnRight = 0,
    top = Infinity;
  for (const component of components) {
    if (top + component.height > shelfBottom || columnLeft + component.width > maxWidth) {
      [columnLeft, top] = [columnRight + 2 * COMPONENT_GAP, shelfTop];
      if (shelfBottom === 0 || columnLeft + component.width > maxWidth) {
        top = shelfTop = shelfBottom && shelfBottom + COMPONENT_GAP;
        [columnLeft, columnRight, shelfBottom] = [0, 0, shelfTop + component.height];
      }
    }
    Object.assign(component, { x: columnLeft, y: top });
    columnRight = Math.max(columnRight, columnLeft + component.width);
    top += component.height + COMPONENT_GAP;
  }
  return { width: computeMax(components, ({ x, width }) => x + width), height: shelfBottom };
}
