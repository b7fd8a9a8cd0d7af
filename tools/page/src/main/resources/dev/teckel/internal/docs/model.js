// The pipeline, and what lies upstream and downstream in it.

const pipeline = JSON.parse(document.getElementById("data").textContent);
const nodes = new Map(pipeline.nodes.map((node) => [node.id, node]));
const ROLES = ["copy", "derived", "aggregated", "sql"];

for (const node of pipeline.nodes) {
  node.usedBy = [];
  node.checks ??= [];
  node.references ??= [];
  node.referencedBy = [];
}
for (const node of pipeline.nodes) {
  node.dependsOn.forEach((id) => nodes.get(id)?.usedBy.push(node.id));
  node.references.forEach((id) => nodes.get(id)?.referencedBy.push(node.id));
}

const isAsset = (node) => node.kind === "input" || node.kind === "step";
const keyOf = (asset, column) => `${asset}.${column}`;
const stronger = (one, other) => (ROLES.indexOf(one) >= ROLES.indexOf(other) ? one : other);

/** The ids of a node and of all that is reached from it through `dependsOn` or `usedBy`. */
function closure(id, direction) {
  const found = new Set([id]);
  for (const next of found) nodes.get(next)?.[direction].forEach((other) => found.add(other));
  return found;
}

function reach(links, asset, column, role) {
  const key = keyOf(asset, column);
  links.set(key, { asset, column, role: stronger(role, links.get(key)?.role ?? role) });
}

/** The columns that one is computed from, nearest first. Nodes are listed after what they read. */
function sourcesOf(asset, column) {
  const links = new Map([[keyOf(asset, column), { asset, column, role: "copy" }]]);
  for (const node of [...pipeline.nodes].reverse()) {
    for (const own of node.columns ?? []) {
      const reached = links.get(keyOf(node.id, own.name));
      if (reached) own.from?.forEach((link) => reach(links, link.asset, link.column, stronger(reached.role, link.role)));
    }
  }
  return [...links.values()].slice(1);
}

/** The columns computed from one, the steps whose rows it decides, and every node that it affects. */
function effectsOf(asset, column) {
  const links = new Map([[keyOf(asset, column), { asset, column, role: "copy" }]]);
  const conditions = [];
  const touched = new Set([asset]);
  const wholly = new Set();
  for (const node of pipeline.nodes) {
    for (const own of node.columns ?? []) {
      for (const link of own.from ?? []) {
        const reached = links.get(keyOf(link.asset, link.column));
        if (reached) {
          reach(links, node.id, own.name, stronger(reached.role, link.role));
          touched.add(node.id);
        }
      }
    }
    const deciding = (node.rows ?? []).filter((link) => links.has(keyOf(link.asset, link.column)));
    conditions.push(...deciding.map((link) => ({ id: node.id, role: link.role })));
    if (deciding.length || node.dependsOn.some((id) => wholly.has(id) || (!node.rows && touched.has(id)))) {
      wholly.add(node.id);
      touched.add(node.id);
    }
  }
  return { columns: [...links.values()].slice(1), conditions, touched };
}

const TONES = new Map([["pass", "good"], ["warn", "warn"], ["fail", "bad"], ["error", "bad"]]);
const toneOf = (check) => TONES.get(check.result?.status) ?? "";
const errorsOf = (node) => (pipeline.run?.errors ?? []).filter((error) => error.asset === node.id);

/** The worst that the last run said of a node. */
function healthOf(node) {
  const tones = [...node.checks.map(toneOf), ...errorsOf(node).map(() => "bad")];
  return ["bad", "warn", "good"].find((tone) => tones.includes(tone)) ?? "";
}

/** A report counts the rows of outputs, which are those of their assets. */
function rowsOf(node) {
  const outputs = isAsset(node) ? node.usedBy.map((id) => nodes.get(id)).filter((other) => !other.rejects) : [node];
  return outputs.map((output) => output.written?.rows).find((rows) => typeof rows === "number");
}

const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

function addressOf(id, column) {
  return `#${encodeURIComponent(id)}${column === undefined ? "" : `/${encodeURIComponent(column)}`}`;
}

/** Fills an element. Strings become text, so nothing in a pipeline is ever read as HTML. */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) element.setAttribute(name, value);
  }
  element.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
