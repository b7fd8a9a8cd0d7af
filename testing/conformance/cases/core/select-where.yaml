# Model-written. Rows checked against Spark 4.1 (ANSI); names, errors and departures from Spark follow docs/semantics.md and the specification.

- name: select-orders-columns
  why: "§8.1"
  files:
    t.csv: "id,qty,tag\n1,7,red\n2,,blue\n3,0,\n4,-3,red\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: s
        select: {from: t, columns: [tag, id]}
    output:
      - {name: s, format: json, path: out.json}
  expect:
    out.json:
      columns: [tag, id]
      rows: [["red", 1], ["blue", 2], [null, 3], ["red", 4]]
      ordered: true

- name: select-star-and-expression
  why: "§9.1"
  files:
    t.csv: "id,qty,tag\n1,7,red\n2,,blue\n3,0,\n4,-3,red\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: s
        select: {from: t, columns: ["qty / 2 AS half", "*"]}
    output:
      - {name: s, format: json, path: out.json}
  expect:
    out.json:
      columns: [half, id, qty, tag]
      rows:
        - [3.5, 1, 7, "red"]
        - [null, 2, null, "blue"]
        - [0.0, 3, 0, null]
        - [-1.5, 4, -3, "red"]
      ordered: true

- name: select-reads-the-source-not-its-aliases
  why: "§8.1"
  files:
    t.csv: "a,b\n1,2\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: s
        select: {from: t, columns: ["b as a", "a as b", "a * 10 as c"]}
    output:
      - {name: s, format: json, path: out.json}
  expect:
    out.json:
      columns: [a, b, c]
      rows: [[2, 1, 10]]

- name: select-constants-for-every-row
  why: "§8.1"
  files:
    t.csv: "id\n1\n2\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: s
        select: {from: t, columns: ["'it''s' as a", "NULL as b", "typeof(1) as c", 'length(''\n'') as d']}
    output:
      - {name: s, format: json, path: out.json}
  expect:
    out.json:
      columns: [a, b, c, d]
      rows: [["it's", null, "integer", 2], ["it's", null, "integer", 2]]

- name: select-null-spreads-through-concat
  why: "§9.6, §11.1"
  files:
    t.csv: "id,qty,tag\n1,7,red\n2,,blue\n3,0,\n4,-3,red\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: s
        select: {from: t, columns: ["concat(tag, '!') as a", "tag || id as b"]}
    output:
      - {name: s, format: json, path: out.json}
  expect:
    out.json:
      columns: [a, b]
      rows: [["red!", "red1"], ["blue!", "blue2"], [null, null], ["red!", "red4"]]
      ordered: true

- name: select-untaken-branch-raises-nothing
  why: "Types and expressions"
  files:
    t.csv: "id,qty,tag\n1,7,red\n2,,blue\n3,0,\n4,-3,red\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: s
        select: {from: t, columns: ["CASE WHEN qty <> 0 THEN 21 / qty END as v"]}
    output:
      - {name: s, format: json, path: out.json}
  expect:
    out.json:
      columns: [v]
      rows: [[3.0], [null], [null], [-7.0]]
      ordered: true

- name: select-unknown-column
  why: "§8.1"
  files:
    t.csv: "id,qty,tag\n1,7,red\n2,,blue\n3,0,\n4,-3,red\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: picked
        select: {from: t, columns: [id, weight]}
    output:
      - {name: picked, format: json, path: out.json}
  error: E-COL-001
  says: ["weight", "picked"]
  absent: [out.json]

- name: where-drops-null-also-under-not
  why: "§8.2"
  files:
    t.csv: "id,qty,tag\n1,7,red\n2,,blue\n3,0,\n4,-3,red\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: s
        where: {from: t, filter: "NOT qty > 0"}
    output:
      - {name: s, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, qty, tag]
      rows: [[3, 0, null], [4, -3, "red"]]
      ordered: true

- name: where-not-in-with-null
  why: "§11.1: never true"
  files:
    t.csv: "id,qty,tag\n1,7,red\n2,,blue\n3,0,\n4,-3,red\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: s
        where: {from: t, filter: "id NOT IN (1, NULL)"}
    output:
      - {name: s, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, qty, tag]
      rows: []

- name: where-chain-keeps-each-condition-whole
  why: "§9.2: an OR does not leak into the next filter"
  files:
    t.csv: "id,qty,tag\n1,7,red\n2,,blue\n3,0,\n4,-3,red\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: a
        where: {from: t, filter: "id == 1 OR id == 2"}
      - name: b
        where: {from: a, filter: "tag = 'blue' OR qty < 0"}
    output:
      - {name: b, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, qty, tag]
      rows: [[2, null, "blue"]]

- name: where-protects-a-later-cast
  why: "Types and expressions: a removed row raises nothing"
  files:
    t.csv: "kind,v\nnum,12\ntext,twelve\nnum,3\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}}
    transformation:
      - name: a
        where: {from: t, filter: "kind = 'num'"}
      - name: b
        where: {from: a, filter: "CAST(v AS integer) > 5"}
    output:
      - {name: b, format: json, path: out.json}
  expect:
    out.json:
      columns: [kind, v]
      rows: [["num", "12"]]

- name: where-compares-text-with-number
  why: "Types and expressions: read as a number, exactly"
  files:
    t.csv: "id,v\na,9\nb,12.5\nc,100\nd,12\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}}
    transformation:
      - name: s
        where: {from: t, filter: "v > 12"}
    output:
      - {name: s, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, v]
      rows: [["b", "12.5"], ["c", "100"]]
      ordered: true

- name: where-not-boolean
  why: "§8.2"
  files:
    t.csv: "id,qty,tag\n1,7,red\n2,,blue\n3,0,\n4,-3,red\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: s
        where: {from: t, filter: "qty + 1"}
    output:
      - {name: s, format: json, path: out.json}
  error: E-EXPR-001
  absent: [out.json]

- name: where-on-dropped-column
  why: "§8.1: the column is gone, though the input has it"
  files:
    t.csv: "id,qty,tag\n1,7,red\n2,,blue\n3,0,\n4,-3,red\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: a
        select: {from: t, columns: [id]}
      - name: b
        where: {from: a, filter: "qty > 0"}
    output:
      - {name: b, format: json, path: out.json}
  error: E-COL-001
  says: ["qty"]
  absent: [out.json]
