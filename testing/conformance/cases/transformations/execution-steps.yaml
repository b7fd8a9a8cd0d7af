# Model-written. Derived from docs/semantics.md and the specification; any expected rows were also checked against Spark 4.1 (ANSI).

- name: repartition-keeps-rows
  why: "§8.29"
  files:
    t.csv: "id,Zone Name\n3,a\n1,\n3,a\n2,b\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: p
        repartition: {from: t, numPartitions: 8}
    output:
      - {name: p, format: json, path: parts}
  expect:
    parts:
      columns: [id, "Zone Name"]
      rows: [[3, "a"], [1, null], [3, "a"], [2, "b"]]

- name: repartition-by-column-then-coalesce
  why: "§8.29, §8.30: NULL keys are kept"
  files:
    t.csv: "id,Zone Name\n3,a\n1,\n3,a\n2,b\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: p
        repartition: {from: t, numPartitions: 3, columns: [Zone Name]}
      - name: c
        coalesce: {from: p, numPartitions: 2}
    output:
      - {name: c, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, "Zone Name"]
      rows: [[3, "a"], [1, null], [3, "a"], [2, "b"]]

- name: repartition-unknown-column
  why: "§8.29"
  files:
    t.csv: "id,Zone Name\n3,a\n1,\n3,a\n2,b\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: p
        repartition: {from: t, numPartitions: 2, columns: [region]}
    output:
      - {name: p, format: json, path: out.json}
  error: E-COL-001
  says: ["region"]
  absent: [out.json]

- name: coalesce-to-zero
  why: "§8.30"
  files:
    t.csv: "id,Zone Name\n3,a\n1,\n3,a\n2,b\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: c
        coalesce: {from: t, numPartitions: 0}
    output:
      - {name: c, format: json, path: out.json}
  error: E-X-FIELD
  status: 2
  says: ["numPartitions"]
  absent: [out.json]

- name: hint-changes-nothing
  why: "§8.45; Row order"
  files:
    t.csv: "id,Zone Name\n3,a\n1,\n3,a\n2,b\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: h
        hint: {from: t, hints: [{name: broadcast}, {name: repartition, parameters: ["3"]}]}
    output:
      - {name: h, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, "Zone Name"]
      rows: [[3, "a"], [1, null], [3, "a"], [2, "b"]]
      ordered: true

- name: hint-unknown-warns
  why: "§8.45"
  files:
    t.csv: "id,Zone Name\n3,a\n1,\n3,a\n2,b\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: h
        hint: {from: t, hints: [{name: go_faster}]}
    output:
      - {name: h, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, "Zone Name"]
      rows: [[3, "a"], [1, null], [3, "a"], [2, "b"]]
      ordered: true
  says: ["go_faster"]

- name: enrich-needs-a-url
  why: "§8.26"
  files:
    t.csv: "id,Zone Name\n3,a\n1,\n3,a\n2,b\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: e
        enrich: {from: t, keyColumn: id, responseColumn: body}
    output:
      - {name: e, format: json, path: out.json}
  error: E-REQ-001
  status: 2
  says: ["url"]
  absent: [out.json]

- name: no-rows-through-many-steps
  why: "§6.7: the columns are still there at the end"
  files:
    t.csv: "id,a,b\n"
    one.csv: "k\n1\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, schema: "id long, a long, b long"}}
      - {name: one, format: csv, path: one.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: n
        addColumns: {from: t, columns: [{name: c, expression: "a + b"}]}
      - name: w
        window: {from: n, partitionBy: [id], functions: [{expression: "sum(c)", alias: d}]}
      - name: u
        unpivot: {from: w, ids: [id], values: [c, d], variableColumn: what, valueColumn: v}
      - name: f
        fillNa: {from: u, value: 0}
      - name: p
        repartition: {from: f, numPartitions: 2}
      - name: l
        tail: {from: p, count: 3}
      - name: j
        join: {left: one, right: [{name: l, type: left, on: ["one.k = l.id"]}]}
    output:
      - {name: j, format: json, path: out.json}
  expect:
    out.json:
      columns: [k, id, what, v]
      rows: [[1, null, null, null]]

- name: custom-not-registered
  why: "§8.31"
  files:
    t.csv: "id,Zone Name\n3,a\n1,\n3,a\n2,b\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: c
        custom: {from: t, component: geocoder, options: {level: street}}
    output:
      - {name: c, format: json, path: out.json}
  error: E-COMP-001
  says: ["geocoder"]
  absent: [out.json]
