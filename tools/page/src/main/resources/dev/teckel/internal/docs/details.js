// What the lower pane says of the pipeline, a node or a column.

const MOST_LINKS = 6;

const pill = (text, tone = "") => html("span", { class: `pill ${tone}` }, text);
const note = (...content) => html("div", { class: "note" }, content);
const card = (title, content) => content && html("section", { class: "card" }, html("h2", {}, title), content);
const table = (rows) => rows.length > 0 && html("table", {}, html("tbody", {}, rows));
const row = (...cells) => html("tr", {}, cells.map((cell) => html("td", {}, cell)));
const joined = (items) => items.flatMap((item, i) => (i ? [", ", item] : [item]));
const nodeLink = (id) => html("a", { class: "name", href: addressOf(id) }, nodes.get(id)?.name ?? id);
const columnLink = (link) => html("a", { href: addressOf(link.asset, link.column) }, html("code", {}, keyOf(link.asset, link.column)));

/** Only a web address becomes a link. */
function webLink(link) {
  return /^https?:\/\//i.test(link.url) ? html("a", { href: link.url, rel: "noreferrer" }, link.label) : link.url;
}

function facts(pairs) {
  const known = pairs.filter(([, value]) => value && value.length !== 0);
  return known.length > 0 && html("dl", {}, known.map(([label, value]) => [html("dt", {}, label), html("dd", {}, value)]));
}

function heading(subject, title, pills, errors) {
  return [
    html("div", { class: "heading" }, html("h1", {}, title), pills, subject.tags.map((tag) => pill(tag, "tag"))),
    subject.description && html("p", { class: "description" }, subject.description),
    errors.map((error) => html("div", { class: "error" }, `${error.code}: ${error.message}`)),
  ];
}

function describedColumn(node, name) {
  const described = node.described ?? [];
  return described.find((column) => column.name === name) ?? described.find((column) => column.name.toLowerCase() === name.toLowerCase());
}

/** A column that is only passed on keeps what was said of it at its input. */
function descriptionOf(node, column) {
  let [asset, current] = [node, column];
  while (current && !describedColumn(asset, current.name) && current.from?.length === 1 && current.from[0].role === "copy") {
    const [link] = current.from;
    asset = nodes.get(link.asset);
    current = asset?.columns?.find((other) => other.name === link.column);
  }
  return current && describedColumn(asset, current.name);
}

function columnRow(asset, column, selected) {
  const said = descriptionOf(asset, column);
  const from = column.from ?? [];
  const computed = from.some((link) => link.role !== "copy" || link.column !== column.name);
  return fill(
    row(
      html("a", { class: "name", href: addressOf(asset.id, column.name) }, column.name),
      html("code", { class: "soft" }, column.type),
      [
        said?.description,
        said?.tags.map((tag) => pill(tag, "tag")),
        computed && note("from ", joined(from.slice(0, MOST_LINKS).map(columnLink)), from.length > MOST_LINKS && ` and ${from.length - MOST_LINKS} more`),
      ],
    ),
    { "aria-current": column.name === selected && "true" },
    [],
  );
}

function columnsCard(asset, selected) {
  if (asset.columns) return card("Columns", table(asset.columns.map((column) => columnRow(asset, column, selected))));
  const described = (asset.described ?? []).map((column) => row(html("span", { class: "name" }, column.name), column.description));
  return card("Columns", [html("p", { class: "soft" }, `Not known${asset.skipped ? `: ${asset.skipped}` : ""}.`), table(described)]);
}

function observed(result) {
  if (result.failing_rows) return `${count(result.failing_rows, "row")} failed`;
  const value = result.observed_value;
  if (value === null || result.failing_rows === 0) return "";
  return `observed ${typeof value === "object" ? Object.entries(value).map((pair) => pair.join(" ")).join(", ") : value}`;
}

function checkRow(check, asset) {
  const remarks = [check.description, `${check.type} in ${check.suite}`, check.result && observed(check.result), check.rejects && `rejects go to ${check.rejects}`].filter(Boolean);
  return html("tr", {},
    html("td", { class: "verdict" }, check.result ? pill(check.result.status, toneOf(check)) : pill(pipeline.run ? "not run" : `else ${check.severity}`)),
    html("td", {}, asset && [nodeLink(asset.id), ": "], html("code", {}, check.text), note(remarks.join(" · "))));
}

function lineageCards(node, column) {
  const effects = effectsOf(node.id, column);
  const role = (text) => html("div", { class: "note role" }, text);
  const links = (all) => {
    const alike = new Map();
    all.forEach((link) => alike.set(`${link.asset} ${link.role}`, [...(alike.get(`${link.asset} ${link.role}`) ?? []), link]));
    return table([...alike.values()].map((group) => row(joined(group.map(columnLink)), role(group[0].role))));
  };
  const consumers = [...effects.touched].filter((id) => !isAsset(nodes.get(id)));
  const held = new Set([keyOf(node.id, column), ...effects.columns.map((link) => keyOf(link.asset, link.column))]);
  const checks = pipeline.nodes.flatMap((other) =>
    other.checks.filter((check) => other !== node && check.reads.some((key) => held.has(key))).map((check) => checkRow(check, other)));
  return [
    card(`${column} comes from`, links(sourcesOf(node.id, column)) || html("p", { class: "soft" }, node.kind === "input" ? "This input." : "No other column.")),
    card("It flows into", links(effects.columns)),
    card("It decides the rows of", table(effects.conditions.map((use) => row(nodeLink(use.id), role(use.role))))),
    card("It is checked in", table(checks)),
    card("A change affects", html("p", {}, consumers.length ? joined(consumers.map(nodeLink)) : "No output or exposure.")),
  ];
}

function nodeDetails(node, column) {
  const asset = node.kind === "output" ? nodes.get(node.dependsOn[0]) : node;
  const rows = rowsOf(node);
  const about = card("About", facts([
    ...node.facts,
    ["Last run", node.written?.status],
    ["Link", node.links?.map(webLink)],
    ["Reads", joined(node.dependsOn.map(nodeLink))],
    ["Used by", joined(node.usedBy.map(nodeLink))],
    ["Checked against", joined(node.references.map(nodeLink))],
    ["Read by checks of", joined(node.referencedBy.map(nodeLink))],
    ["Rows by", joined((node.rows ?? []).filter((link) => link.role !== "sql").map((link) => [columnLink(link), ` (${link.role})`]))],
  ]));
  const checks = card("Checks", table(asset.checks.map((check) => checkRow(check))));
  const logic = card("Logic", node.logic?.length > 0 && html("pre", {}, node.logic.join("\n")));
  return [
    heading(node, node.name, [pill(node.kind === "step" ? node.detail : `${node.detail} ${node.kind}`), rows !== undefined && pill(count(rows, "row"))], errorsOf(node)),
    html("div", { class: "cards" },
      html("div", {}, isAsset(asset) ? [columnsCard(asset, column), logic] : about),
      html("div", {}, column !== undefined && lineageCards(node, column), checks, isAsset(asset) && about)),
  ];
}

function overview() {
  const ofKind = (kind) => pipeline.nodes.filter((node) => node.kind === kind);
  const listed = (kind) => table(ofKind(kind).map((node) => {
    const rows = rowsOf(node);
    return row(nodeLink(node.id), html("span", { class: "soft" }, node.detail, rows !== undefined && `, ${count(rows, "row")}`), node.description);
  }));
  const checks = pipeline.nodes.flatMap((node) => node.checks.map((check) => ({ check, node })));
  const urgency = ({ check }) => ["bad", "warn", "", "good"].indexOf(toneOf(check));
  return [
    heading(pipeline, pipeline.title, pill(count(pipeline.nodes.filter(isAsset).length, "asset")), pipeline.run?.errors ?? []),
    html("div", { class: "cards" },
      html("div", {}, card("Inputs", listed("input")), card("Outputs", listed("output")), card("Exposures", listed("exposure"))),
      html("div", {},
        card("Checks", table(checks.sort((one, other) => urgency(one) - urgency(other)).map(({ check, node }) => checkRow(check, node)))),
        card("About", facts([...pipeline.facts, ["Links", joined(pipeline.links.map(webLink))]])))),
  ];
}
