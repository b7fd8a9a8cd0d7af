# Model-written. Functions that give several columns or need a grouping, as pipeline cases. Rows and column names checked against the equivalent queries on Spark 4.1.2 (ANSI mode).
- name: posexplode-counts-from-zero
  why: "§9.13.7"
  files:
    t.json: |
      {"id": 1, "xs": ["a", null, "c"]}
      {"id": 2, "xs": []}
      {"id": 3, "xs": null}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    transformation:
      - {name: out, select: {from: t, columns: [id, "posexplode(xs)"]}}
    output:
      - {name: out, format: json, path: out.json}
  expect:
    out.json: {columns: [id, pos, col], rows: [[1, 0, "a"], [1, 1, null], [1, 2, "c"]]}

- name: explode-of-a-map-gives-key-and-value
  why: "§9.13.7"
  files:
    t.json: |
      {"id": 1, "a": 10, "b": null}
      {"id": 2, "a": 30, "b": 40}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    transformation:
      - {name: out, select: {from: t, columns: [id, "explode(map('a', a, 'b', b))"]}}
    output:
      - {name: out, format: json, path: out.json}
  expect:
    out.json: {columns: [id, key, value], rows: [[1, "a", 10], [1, "b", null], [2, "a", 30], [2, "b", 40]]}

- name: explode-outer-keeps-the-other-columns
  why: "§9.13.7"
  files:
    t.json: |
      {"id": 1, "xs": ["a", "b"]}
      {"id": 2, "xs": []}
      {"id": 3, "xs": null}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    transformation:
      - {name: out, select: {from: t, columns: ["explode_outer(xs) as x", id]}}
    output:
      - {name: out, format: json, path: out.json}
  expect:
    out.json: {columns: [x, id], rows: [["a", 1], ["b", 1], [null, 2], [null, 3]]}

- name: json-tuple-gives-a-column-per-key
  why: "§9.13.10"
  files:
    t.json: |
      {"id": 1, "doc": "{\"a\": 5, \"b\": {\"c\": true}}"}
      {"id": 2, "doc": "{\"b\": \"x\"}"}
      {"id": 3, "doc": null}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    transformation:
      - {name: out, select: {from: t, columns: [id, "json_tuple(doc, 'a', 'b')"]}}
    output:
      - {name: out, format: json, path: out.json}
  expect:
    out.json: {columns: [id, c0, c1], rows: [[1, "5", '{"c":true}'], [2, null, "x"], [3, null, null]]}

- name: grouping-tells-a-total-from-a-null-key
  why: "§9.13.12"
  files:
    t.json: |
      {"team": "a", "n": 1}
      {"team": "a", "n": 2}
      {"team": null, "n": 4}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    transformation:
      - {name: out, rollup: {from: t, by: [team], agg: ["grouping(team) as g", "sum(n) as total"]}}
    output:
      - {name: out, format: json, path: out.json}
  expect:
    out.json: {columns: [team, g, total], rows: [["a", 0, 3], [null, 0, 4], [null, 1, 7]]}

- name: grouping-id-gives-the-first-column-the-highest-bit
  why: "§9.13.12"
  files:
    t.json: |
      {"team": "a", "site": "x"}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    transformation:
      - {name: out, cube: {from: t, by: [team, site], agg: ["grouping_id(team, site) as g", "count(*) as n"]}}
    output:
      - {name: out, format: json, path: out.json}
  expect:
    out.json: {columns: [team, site, g, n], rows: [["a", "x", 0, 1], ["a", null, 1, 1], [null, "x", 2, 1], [null, null, 3, 1]]}
