// Smoother lines than the library's. Its straight ones pass behind other events, and then seem to start there.
// These keep its lanes, run level through each column of events, and bend only in the gaps between.

const BACKWARD_OFFSET = 9; // keeps B→A apart from A→B
const ARROWHEAD = 6;

export function reroute(nodes, edges) {
  const boxes = new Map([...nodes].map((node) => [node.dataset.nodeId, boxOf(node)]));
  const columns = [...Map.groupBy(boxes.values(), (box) => Math.round(box.x))]
    .map(([x, members]) => ({ x, half: Math.max(...members.map((box) => box.half)) }))
    .sort((a, b) => a.x - b.x);
  for (const edge of edges) {
    const paths = edge.querySelectorAll("path");
    const [from, to] = [boxes.get(edge.dataset.edgeSource), boxes.get(edge.dataset.edgeTarget)];
    const line = route(from, to, columns, pointsOf(paths[0]));
    for (const path of paths) path.setAttribute("d", line);
  }
}

/** An event's centre, and half its width. */
export function boxOf(node) {
  const rect = node.querySelector("rect");
  const [x, y, width, height] = ["x", "y", "width", "height"].map((name) => Number(rect.getAttribute(name)));
  return { x: x + width / 2, y: y + height / 2, half: width / 2 };
}

function pointsOf(path) {
  const pairs = path.getAttribute("d").matchAll(/([-\d.e]+) ([-\d.e]+)/g);
  return [...pairs].map(([, x, y]) => ({ x: Number(x), y: Number(y) }));
}

function route(from, to, columns, points) {
  const way = Math.sign(to.x - from.x);
  const offset = way < 0 ? BACKWARD_OFFSET : 0;
  const laneAt = (x) => points.reduce((a, b) => (Math.abs(b.x - x) < Math.abs(a.x - x) ? b : a)).y;
  const crossed = columns.filter(({ x }) => (x - Math.round(from.x)) * (x - Math.round(to.x)) <= 0);
  const stops = (way < 0 ? crossed.reverse() : crossed).map((column) => ({ ...column, y: laneAt(column.x) }));
  stops[0].y = from.y + offset;
  stops.at(-1).y = to.y + offset;

  const bends = stops.slice(1).map((next, index) => {
    const last = stops[index];
    const [leave, enter] = [last.x + way * last.half, next.x - way * (next.half + 3 * ARROWHEAD)];
    const middle = (leave + enter) / 2;
    return `H ${leave} C ${middle} ${last.y} ${middle} ${next.y} ${enter} ${next.y}`;
  });
  return `M ${from.x + way * from.half} ${stops[0].y} ${bends.join(" ")} H ${to.x - way * (to.half + ARROWHEAD)}`;
}
