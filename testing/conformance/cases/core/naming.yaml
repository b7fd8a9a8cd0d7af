# Model-written. Derived from docs/semantics.md and the specification; any expected rows were also checked against Spark 4.1 (ANSI).

- name: asset-names-are-case-sensitive
  why: "§5.1: two assets, though an SQL engine would see one"
  files:
    t.csv: "id\n1\n2\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: Part
        where: {from: t, filter: "id = 1"}
      - name: part
        where: {from: t, filter: "id = 2"}
      - name: both
        union: {sources: [part, Part]}
    output:
      - {name: both, format: json, path: out.json}
  expect:
    out.json:
      columns: [id]
      rows: [[2], [1]]
      ordered: true

- name: reference-in-wrong-case
  why: "§5.1"
  files:
    stock.csv: "id\n1\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: stock, format: csv, path: stock.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: a
        limit: {from: stock, count: 1}
      - name: s
        limit: {from: Stock, count: 1}
    output:
      - {name: s, format: json, path: out.json}
  error: E-REF-001
  status: 2
  absent: [out.json]

- name: asset-names-that-are-sql-keywords
  why: "§5.1 reserves no words"
  files:
    table.csv: "id\n1\n2\n3\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: table, format: csv, path: table.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: select
        where: {from: table, filter: "id > 1"}
      - name: order
        orderBy: {from: select, columns: [{column: id, direction: desc}]}
    output:
      - {name: order, format: json, path: out.json}
  expect:
    out.json:
      columns: [id]
      rows: [[3], [2]]
      ordered: true

- name: asset-name-is-trimmed
  why: "§5.1"
  files:
    t.csv: "id\n1\n2\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: " padded ", limit: {from: t, count: 1}}
    output:
      - {name: padded, format: json, path: out.json}
  expect:
    out.json:
      columns: [id]
      rows: [[1]]
      ordered: true

- name: asset-name-of-128-characters
  why: "§5.1: the longest allowed"
  files:
    t.csv: "id\n1\n2\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: a_long_name_a_long_name_a_long_name_a_long_name_a_long_name_a_long_name_a_long_name_a_long_name_a_long_name_a_long_name_a_long_n, limit: {from: t, count: 1}}
    output:
      - {name: a_long_name_a_long_name_a_long_name_a_long_name_a_long_name_a_long_name_a_long_name_a_long_name_a_long_name_a_long_name_a_long_n, format: json, path: out.json}
  expect:
    out.json:
      columns: [id]
      rows: [[1]]
      ordered: true

- name: asset-name-of-129-characters
  why: "§5.1"
  files:
    t.csv: "id\n1\n2\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: a_long_name_a_long_name_a_long_name_a_long_name_a_long_name_a_long_name_a_long_name_a_long_name_a_long_name_a_long_name_a_long_nx, limit: {from: t, count: 1}}
    output:
      - {name: a_long_name_a_long_name_a_long_name_a_long_name_a_long_name_a_long_name_a_long_name_a_long_name_a_long_name_a_long_name_a_long_nx, format: json, path: out.json}
  error: E-NAME-002
  status: 2
  absent: [out.json]

- name: asset-name-starts-with-underscore
  why: "V-007"
  files:
    t.csv: "id\n1\n2\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: _draft
        limit: {from: t, count: 1}
    output:
      - {name: _draft, format: json, path: out.json}
  error: E-NAME-002
  status: 2
  says: ["_draft"]
  absent: [out.json]

- name: asset-name-not-ascii
  why: "V-007"
  files:
    t.csv: "id\n1\n2\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: año
        limit: {from: t, count: 1}
    output:
      - {name: año, format: json, path: out.json}
  error: E-NAME-002
  status: 2
  absent: [out.json]

- name: step-named-as-an-input
  why: "V-004"
  files:
    t.csv: "id\n1\n2\n"
    stock.csv: "id\n1\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
      - {name: stock, format: csv, path: stock.csv}
    transformation:
      - name: stock
        limit: {from: t, count: 1}
    output:
      - {name: stock, format: json, path: out.json}
  error: E-NAME-001
  status: 2
  says: ["stock"]
  absent: [out.json]

- name: two-steps-with-one-name
  why: "V-004"
  files:
    t.csv: "id\n1\n2\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: twice
        limit: {from: t, count: 1}
      - name: twice
        limit: {from: t, count: 2}
    output:
      - {name: twice, format: json, path: out.json}
  error: E-NAME-001
  status: 2
  says: ["twice"]
  absent: [out.json]
