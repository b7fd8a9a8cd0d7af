# Pipelines in which an engine can be spared work, and must still give the same answer. Model-written.

- name: nested-fields-read-in-part
  why: "A NULL struct differs from one whose fields are NULL, also where no field is read."
  files:
    t.json: |
      {"a": {"x": 1, "y": {"p": "u", "q": 2}}, "b": {"k": null, "l": 1}, "c": [{"m": 1, "n": "v"}, null], "d": {"e": 1, "f": 2}}
      {"a": {"x": 2, "y": null}, "b": null, "c": [{"n": "w"}], "d": {"f": 3}}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    transformation:
      - {name: e, select: {from: t, columns: ["a.y as y", b, d, "explode(c) as item"]}}
      - {name: s, select: {from: e, columns: ["y.q as q", "b IS NULL as none", "item.n as n", "d.f as f", "to_json(d) as whole"]}}
    output:
      - {name: s, format: json, path: out.json}
  expect:
    out.json:
      columns: [q, none, n, f, whole]
      rows:
        - [2, false, v, 2, '{"e":1,"f":2}']
        - [2, false, null, 2, '{"e":1,"f":2}']
        - [null, true, w, 3, '{"f":3}']
      ordered: true

- name: a-struct-that-is-compared-keeps-its-unread-fields
  why: "§8.3"
  files:
    t.json: |
      {"a": {"x": 1, "y": 1}}
      {"a": {"x": 1, "y": 2}}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    transformation:
      - {name: d, distinct: {from: t}}
      - {name: s, select: {from: d, columns: ["a.x as x"]}}
    output:
      - {name: s, format: json, path: out.json}
  expect:
    out.json: {columns: [x], rows: [[1], [1]]}

- name: windows-of-several-steps-over-one-partitioning
  why: "A window sees the rows that the steps before it leave."
  files:
    t.csv: "k,n\na,1\na,2\na,4\nb,8\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: a, window: {from: t, partitionBy: [k], orderBy: [n], functions: [{expression: "rank()", alias: r}]}}
      - {name: b, addColumns: {from: a, columns: [{name: everything, expression: "max(n) OVER ()"}]}}
      - {name: c, window: {from: b, partitionBy: [k], orderBy: [n], functions: [{expression: "sum(n)", alias: so_far}, {expression: "sum(r)", alias: ranks}]}}
      - {name: d, where: {from: c, filter: "r > 1"}}
      - {name: e, window: {from: d, partitionBy: [k], orderBy: [n], functions: [{expression: "min(n)", alias: least}]}}
    output:
      - {name: e, format: json, path: out.json}
  expect:
    out.json:
      columns: [k, n, r, everything, so_far, ranks, least]
      rows: [[a, 2, 2, 8, 3, 3, 2], [a, 4, 3, 8, 7, 6, 2]]

- name: the-case-of-a-trimmed-text-follows-unicode
  why: "Only some of the rows are ASCII."
  files:
    t.csv: "s\n\" Ab \"\n\" ΟΔΟΣ\"\n\"ßé \"\n\"\"\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}}
    transformation:
      - {name: c, select: {from: t, columns: ["lower(trim(s)) as low", "upper(trim(s)) as up"]}}
    output:
      - {name: c, format: json, path: out.json}
  expect:
    out.json: {columns: [low, up], rows: [[ab, AB], [οδος, ΟΔΟΣ], [ßé, SSÉ], ["", ""]], ordered: true}

- name: an-outer-join-of-large-text-files-adds-no-row
  why: "§8.5"
  files:
    big.json: {text: "", line: "{\"id\": {n}, \"s\": {\"a\": [1], \"b\": \"x\"}}\n", times: 20000}
    other.csv: {text: "ref\n", line: "{n}0\n", times: 20000}
  pipeline: |
    version: "3.0"
    input:
      - {name: big, format: json, path: big.json}
      - {name: other, format: csv, path: other.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: j, join: {left: big, right: [{name: other, type: outer, on: ["id = ref"]}]}}
      - {name: c, select: {from: j, columns: ["count(*) as n", "count(s.a) as nested", "count(ref) as refs"]}}
    output:
      - {name: c, format: json, path: out.json}
  expect:
    out.json: {columns: [n, nested, refs], rows: [[38000, 20000, 20000]]}
