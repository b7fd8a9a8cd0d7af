// The header, the list and its search, and the address, which holds what is selected.

const search = document.getElementById("search");
const GROUPS = [["input", "Inputs"], ["step", "Transformations"], ["output", "Outputs"], ["exposure", "Exposures"]];
const MOST_HITS = 8;

function show(id, ...content) {
  const element = document.getElementById(id);
  element.replaceChildren();
  return fill(element, {}, content);
}

function selection() {
  try {
    const [id, column] = location.hash.slice(1).split("/").map(decodeURIComponent);
    const node = nodes.get(id);
    return { node, column: node?.columns?.find((own) => own.name === column)?.name };
  } catch {
    return {};
  }
}

function showHeader() {
  document.title = pipeline.title;
  show("title", pipeline.title);
  show("subtitle", pipeline.description);
  const run = pipeline.run;
  if (!run) return;
  const results = pipeline.nodes.flatMap((node) => node.checks).filter((check) => check.result);
  const passed = results.filter((check) => toneOf(check) === "good").length;
  show("run",
    html("span", {}, `${run.dryRun ? "Dry run" : "Run"} of ${String(run.startedAt).slice(0, 16).replace("T", " ")} UTC`, run.backend && ` on ${run.backend}`, `, ${(run.elapsedMillis / 1000).toFixed(1)} s`),
    pill(run.status, run.status === "succeeded" ? "good" : "bad"),
    results.length > 0 && pill(`${passed} of ${count(results.length, "check")} passed`, passed === results.length ? "good" : "warn"));
}

/** The nodes that the search finds, each with the columns by which it does. */
function matches() {
  const wanted = search.value.trim().toLowerCase();
  const has = (...texts) => texts.flat().some((text) => text?.toLowerCase().includes(wanted));
  return pipeline.nodes.flatMap((node) => {
    const columns = (wanted ? node.columns ?? [] : []).filter((column) => {
      const said = describedColumn(node, column.name);
      return has(column.name, said?.description, said?.tags) || (wanted.includes(".") && has(keyOf(node.id, column.name)));
    });
    const itself = has(node.name, node.detail, node.description, node.tags, node.facts.map(([, text]) => text));
    return itself || columns.length ? [{ node, columns, itself }] : [];
  });
}

function listEntry({ node, columns }, current) {
  return [
    html("a", { href: addressOf(node.id), class: node.kind, "aria-current": node === current && "true" },
      html("span", { class: "dot" }), html("span", { class: "name" }, node.name), html("span", { class: "soft" }, node.detail)),
    columns.slice(0, MOST_HITS).map((column) =>
      html("a", { href: addressOf(node.id, column.name), class: "hit" }, html("span", { class: "name" }, `.${column.name}`), html("span", { class: "soft" }, column.type))),
  ];
}

function showList() {
  const found = matches();
  const current = selection().node;
  show("list", found.length === 0 && html("p", {}, "Nothing matches."), GROUPS.map(([kind, title]) => {
    const entries = found.filter(({ node }) => node.kind === kind);
    return entries.length > 0 && [html("h2", {}, title), entries.map((entry) => listEntry(entry, current))];
  }));
  return found;
}

function highlightColumn(node, column) {
  const effects = effectsOf(node.id, column);
  const names = new Map();
  for (const link of [{ asset: node.id, column }, ...sourcesOf(node.id, column), ...effects.columns]) {
    names.set(link.asset, [...(names.get(link.asset) ?? []), link.column]);
  }
  const labels = [...names].map(([id, columns]) => [id, columns.length === 1 ? columns[0] : count(columns.length, "column")]);
  highlight(new Set([...names.keys(), ...effects.touched]), node.id, new Map(labels));
}

function showSelection() {
  const { node, column } = selection();
  const details = document.getElementById("details");
  const scrolled = details.dataset.node === node?.id ? details.scrollTop : 0;
  show("details", node ? nodeDetails(node, column) : overview()).scrollTop = scrolled;
  details.dataset.node = node?.id;
  showList();
  if (column !== undefined) highlightColumn(node, column);
  else highlight(node && new Set([...closure(node.id, "dependsOn"), ...closure(node.id, "usedBy"), ...node.references, ...node.referencedBy]), node?.id);
  if (node) reveal(node.id);
}

search.addEventListener("input", () => {
  if (search.value.trim()) highlight(new Set(showList().map(({ node }) => node.id)), undefined, undefined, false);
  else showSelection();
});
search.addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  const found = matches();
  const best = found.find(({ node }) => node.name.toLowerCase() === search.value.trim().toLowerCase()) ?? found[0];
  if (best) location.hash = addressOf(best.node.id, best.itself ? undefined : best.columns[0].name);
});
addEventListener("keydown", (event) => {
  if (event.key === "/" && document.activeElement !== search) {
    event.preventDefault();
    search.select();
    search.focus();
  }
});
addEventListener("hashchange", showSelection);

showHeader();
drawGraph();
showSelection();
