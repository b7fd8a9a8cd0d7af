// Draws the graph where the layout put it, and moves the view.

const canvas = document.getElementById("graph");
const svg = (tag, attributes = {}, ...children) => fill(document.createElementNS(canvas.namespaceURI, tag), attributes, children);
const stage = svg("g");
const view = { x: 0, y: 0, scale: 1 };
const boxes = new Map();
const arrows = [];
const MARKS = { good: "✓", warn: "!", bad: "✕" };
const LEGIBLE = 0.6;

const cut = (text, length) => (text.length > length ? `${text.slice(0, length - 1)}…` : text);

/** A path through the points, with round corners and a head. */
function route(points) {
  const toward = (from, to) => {
    const length = Math.hypot(to[0] - from[0], to[1] - from[1]) || 1;
    const share = Math.min(9, length / 2) / length;
    return [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share];
  };
  const corners = points.slice(1, -1).map((corner, i) => `L${toward(corner, points[i])}Q${corner} ${toward(corner, points[i + 2])}`);
  return `M${points[0]}${corners.join("")}L${points.at(-1)}m-6,-4l6,4l-6,4`;
}

function drawBox(box) {
  const node = nodes.get(box.id);
  const rows = node.kind === "output" ? rowsOf(node) : undefined;
  const summary = rows === undefined ? node.detail : count(rows, "row");
  const detail = svg("text", { class: "detail", x: 16, y: 38 });
  const health = healthOf(node);
  const element = svg("a", { href: addressOf(node.id), class: node.kind, "data-id": node.id },
    svg("g", { transform: `translate(${box.x},${box.y})` },
      svg("title", {}, node.name),
      svg("rect", { class: "frame", width: box.width, height: box.height, rx: 8 }),
      svg("rect", { class: "stripe", x: 6, y: 10, width: 3, height: box.height - 20, rx: 1.5 }),
      svg("text", { class: "name", x: 16, y: 21 }, cut(node.name, 28)),
      detail,
      (health || node.checks.length > 0) && svg("g", { class: `badge ${health}`, transform: `translate(${box.width - 4},3)` },
        svg("circle", { r: 10 }), svg("text", { y: 4 }, MARKS[health] ?? node.checks.length))));
  boxes.set(box.id, { ...box, element, detail, summary });
  return element;
}

function drawGraph() {
  for (const arrow of pipeline.layout.arrows) {
    arrows.push({ ...arrow, element: stage.appendChild(svg("path", { class: arrow.reference ? "arrow reference" : "arrow", d: route(arrow.points) })) });
  }
  pipeline.layout.boxes.forEach((box) => stage.append(drawBox(box)));
  canvas.append(stage);
  listenToPointer();
  fit(LEGIBLE);
}

/** Dims all but some nodes, if any are given. `labels` replaces the second line of some. */
function highlight(lit, current, labels = new Map(), traced = true) {
  for (const [id, box] of boxes) {
    box.element.classList.toggle("dim", Boolean(lit) && !lit.has(id));
    box.element.removeAttribute("aria-current");
    box.detail.classList.toggle("lit", labels.has(id));
    box.detail.textContent = cut(labels.get(id) ?? box.summary, Math.floor((box.width - 22) / 6.6));
  }
  boxes.get(current)?.element.setAttribute("aria-current", "true");
  for (const arrow of arrows) {
    const between = Boolean(lit) && lit.has(arrow.from) && lit.has(arrow.to);
    arrow.element.classList.toggle("lit", between && traced);
    arrow.element.classList.toggle("dim", Boolean(lit) && !between);
  }
}

function moveTo(x, y, scale) {
  Object.assign(view, { x, y, scale });
  stage.setAttribute("transform", `translate(${x},${y}) scale(${scale})`);
}

/** Shows all of the graph, or its start where that would make it smaller than `least`. */
function fit(least = 0) {
  const { width, height } = pipeline.layout;
  const scale = Math.max(least, Math.min(1.1, (canvas.clientWidth - 24) / width, (canvas.clientHeight - 16) / height));
  moveTo(Math.max(12, (canvas.clientWidth - width * scale) / 2), (canvas.clientHeight - height * scale) / 2, scale);
}

function zoom(factor, x = canvas.clientWidth / 2, y = canvas.clientHeight / 2) {
  const scale = Math.min(3, Math.max(Math.min(0.05, view.scale), view.scale * factor));
  moveTo(x - ((x - view.x) * scale) / view.scale, y - ((y - view.y) * scale) / view.scale, scale);
}

/** Centres a node that is out of sight, or too small to read. */
function reveal(id) {
  const box = boxes.get(id);
  const left = view.x + box.x * view.scale;
  const top = view.y + box.y * view.scale;
  const inSight = left >= 0 && top >= 0 && left + box.width * view.scale <= canvas.clientWidth && top + box.height * view.scale <= canvas.clientHeight;
  if (!inSight || view.scale < LEGIBLE / 2) {
    const scale = Math.max(view.scale, LEGIBLE);
    moveTo(canvas.clientWidth / 2 - (box.x + box.width / 2) * scale, canvas.clientHeight / 2 - (box.y + box.height / 2) * scale, scale);
  }
}

function listenToPointer() {
  let grip = null;
  let dragged = false;
  canvas.addEventListener("pointerdown", (event) => {
    grip = { x: event.clientX - view.x, y: event.clientY - view.y };
    dragged = false;
  });
  addEventListener("pointermove", (event) => {
    if (!grip) return;
    const [x, y] = [event.clientX - grip.x, event.clientY - grip.y];
    dragged ||= Math.hypot(x - view.x, y - view.y) > 4;
    if (dragged) moveTo(x, y, view.scale);
  });
  ["pointerup", "pointercancel"].forEach((end) => addEventListener(end, () => (grip = null)));
  canvas.addEventListener("dragstart", (event) => event.preventDefault());
  canvas.addEventListener("click", (event) => {
    if (dragged) event.preventDefault();
    else if (event.target === canvas) location.hash = "";
    dragged = false;
  });
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    const corner = canvas.getBoundingClientRect();
    zoom(Math.exp(-event.deltaY / 500), event.clientX - corner.left, event.clientY - corner.top);
  }, { passive: false });
  document.getElementById("zoom-in").addEventListener("click", () => zoom(1.3));
  document.getElementById("zoom-out").addEventListener("click", () => zoom(1 / 1.3));
  document.getElementById("zoom-fit").addEventListener("click", () => fit());
  addEventListener("resize", () => fit(LEGIBLE));
}
