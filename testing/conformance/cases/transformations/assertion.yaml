# Model-written. Rows checked against a rendering of docs/semantics.md in Spark 4.1 queries; errors follow docs/semantics.md and the specification.

- name: assertion-passes-rows-on
  why: "§8.28; Transformations: unique ignores NULLs"
  files:
    t.csv: "id,code\n2,a\n1,\n3,\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: a
        assertion:
          from: t
          checks: [{column: id, rule: not_null}, {column: code, rule: unique}, {rule: "id > 0"}]
    output:
      - {name: a, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, code]
      rows: [[2, "a"], [1, null], [3, null]]
      ordered: true

- name: assertion-fails-by-default
  why: "§8.28.2"
  files:
    t.csv: "id,code,qty\n1,a,5\n2,a,-1\n3,,\n4,,2\n5,b,3\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: gate
        assertion: {from: t, checks: [{column: qty, rule: not_null, description: every line is counted}]}
    output:
      - {name: gate, format: json, path: out.json}
  error: E-QUALITY-001
  status: 1
  says: ["gate"]
  absent: [out.json]

- name: assertion-null-condition-fails
  why: "§8.28.1"
  files:
    t.csv: "id,code,qty\n1,a,5\n2,a,-1\n3,,\n4,,2\n5,b,3\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: a
        assertion: {from: t, onFailure: fail, checks: [{rule: "qty > -10"}]}
    output:
      - {name: a, format: json, path: out.json}
  error: E-QUALITY-001
  status: 1
  absent: [out.json]

- name: assertion-warn-changes-nothing
  why: "§8.28.2: the count is logged"
  files:
    big.csv: {text: "id\n", line: "{n}\n", times: 740}
  pipeline: |
    version: "3.0"
    input:
      - {name: big, format: csv, path: big.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: a
        assertion: {from: big, onFailure: warn, checks: [{rule: "id <= 3"}]}
      - name: g
        groupingSets: {from: a, sets: [[]], agg: ["count(*) as n"]}
    output:
      - {name: g, format: json, path: out.json}
  expect:
    out.json:
      columns: ["n"]
      rows: [[740]]
  says: ["737"]

- name: assertion-drop-condition
  why: "§8.28.2: false and NULL both go"
  files:
    t.csv: "id,code,qty\n1,a,5\n2,a,-1\n3,,\n4,,2\n5,b,3\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: a
        assertion: {from: t, onFailure: drop, checks: [{rule: "qty > 0"}]}
    output:
      - {name: a, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, code, qty]
      rows: [[1, "a", 5], [4, null, 2], [5, "b", 3]]
      ordered: true

- name: assertion-drop-unique
  why: "Transformations: every row of a repeated value goes, NULLs stay"
  files:
    t.csv: "id,code,qty\n1,a,5\n2,a,-1\n3,,\n4,,2\n5,b,3\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: a
        assertion: {from: t, onFailure: drop, checks: [{column: code, rule: unique}]}
    output:
      - {name: a, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, code, qty]
      rows: [[3, null, null], [4, null, 2], [5, "b", 3]]
      ordered: true

- name: assertion-checks-see-the-same-rows
  why: "§8.28.2: row 1 is repeated though row 2 fails another check"
  files:
    t.csv: "id,code,qty\n1,a,5\n2,a,-1\n3,,\n4,,2\n5,b,3\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: a
        assertion: {from: t, onFailure: drop, checks: [{rule: "qty > 0"}, {column: code, rule: unique}]}
    output:
      - {name: a, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, code, qty]
      rows: [[4, null, 2], [5, "b", 3]]
      ordered: true

- name: assertion-sees-rows-removed-later
  why: "§24.4"
  files:
    t.csv: "id,code,qty\n1,a,5\n2,a,-1\n3,,\n4,,2\n5,b,3\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: a
        assertion: {from: t, checks: [{column: code, rule: unique}]}
      - name: w
        where: {from: a, filter: "id = 5"}
      - name: s
        select: {from: w, columns: [id]}
    output:
      - {name: s, format: json, path: out.json}
  error: E-QUALITY-001
  status: 1
  absent: [out.json]

- name: assertion-without-consumer-still-runs
  why: "Documents"
  files:
    t.csv: "id,code,qty\n1,a,5\n2,a,-1\n3,,\n4,,2\n5,b,3\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: gate
        assertion: {from: t, checks: [{column: code, rule: not_null}]}
      - name: s
        limit: {from: t, count: 1}
    output:
      - {name: s, format: json, path: out.json}
  error: E-QUALITY-001
  status: 1
  absent: [out.json]

- name: assertion-on-no-rows
  why: "§8.28"
  files:
    t.csv: "id,code,qty\n1,a,5\n2,a,-1\n3,,\n4,,2\n5,b,3\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: none
        where: {from: t, filter: "id > 99"}
      - name: a
        assertion:
          from: none
          checks: [{column: code, rule: not_null}, {column: code, rule: unique}, {rule: "1 = 0"}]
    output:
      - {name: a, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, code, qty]
      rows: []

- name: assertion-rule-needs-a-column
  why: "§8.28.1"
  files:
    t.csv: "id,code,qty\n1,a,5\n2,a,-1\n3,,\n4,,2\n5,b,3\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: a
        assertion: {from: t, checks: [{rule: unique}]}
    output:
      - {name: a, format: json, path: out.json}
  error: E-REQ-001
  status: 2
  says: ["column"]
  absent: [out.json]
