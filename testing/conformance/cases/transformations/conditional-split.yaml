# Model-written. Rows checked against Spark 4.1 (ANSI); names, errors and departures from Spark follow docs/semantics.md and the specification.

- name: conditional-first-match-wins
  why: "§8.20: a NULL condition does not match"
  files:
    t.csv: "id,v\n1,50\n2,5\n3,\n4,0\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: c
        conditional:
          from: t
          outputColumn: band
          branches: [{condition: "v > 1", value: "'some'"}, {condition: "v > 10", value: "'many'"}]
          otherwise: "'none'"
    output:
      - {name: c, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, v, band]
      rows: [[1, 50, "some"], [2, 5, "some"], [3, null, "none"], [4, 0, "none"]]

- name: conditional-without-otherwise
  why: "§8.20: values are expressions, and widen"
  files:
    t.csv: "id,v\n1,50\n2,5\n3,\n4,0\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: c
        conditional:
          from: t
          outputColumn: new value
          branches: [{condition: "v > 10", value: id}, {condition: "v > 1", value: "v / 2"}]
    output:
      - {name: c, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, v, "new value"]
      rows: [[1, 50, 1.0], [2, 5, 2.5], [3, null, null], [4, 0, null]]

- name: conditional-replaces-in-place
  why: "Columns"
  files:
    t.csv: "id,v\n1,50\n2,5\n3,\n4,0\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: c
        conditional:
          from: t
          outputColumn: id
          branches: [{condition: "v IS NULL", value: "-id"}]
          otherwise: id
    output:
      - {name: c, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, v]
      rows: [[1, 50], [2, 5], [-3, null], [4, 0]]

- name: conditional-guards-division
  why: "Types and expressions: a matched NULL does not fall through"
  files:
    t.csv: "id,v\n1,50\n2,5\n3,\n4,0\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: c
        conditional:
          from: t
          outputColumn: r
          branches: [{condition: "v = 0", value: "NULL"}]
          otherwise: "100 / v"
    output:
      - {name: c, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, v, r]
      rows: [[1, 50, 2.0], [2, 5, 20.0], [3, null, null], [4, 0, null]]

- name: conditional-not-boolean
  why: "§8.20"
  files:
    t.csv: "id,v\n1,50\n2,5\n3,\n4,0\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: c
        conditional: {from: t, outputColumn: r, branches: [{condition: "v + 1", value: "1"}]}
    output:
      - {name: c, format: json, path: out.json}
  error: E-EXPR-001
  absent: [out.json]

- name: split-sends-null-to-fail
  why: "§8.21; Row order"
  files:
    t.csv: "id,v\n1,50\n2,5\n3,\n4,0\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: s
        split: {from: t, condition: "v = 5 OR v > 10", pass: high, fail: rest}
    output:
      - {name: high, format: json, path: out/high.json}
      - {name: rest, format: json, path: out/rest.json}
  expect:
    out/high.json:
      columns: [id, v]
      rows: [[1, 50], [2, 5]]
      ordered: true
    out/rest.json:
      columns: [id, v]
      rows: [[3, null], [4, 0]]
      ordered: true

- name: split-of-a-split
  why: "§8.21: a side may be used earlier in the text, or not at all"
  files:
    t.csv: "id,v\n1,50\n2,5\n3,\n4,0\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: again
        split: {from: rest, condition: "v IS NULL", pass: blank, fail: low}
      - name: once
        split: {from: t, condition: "v > 10", pass: high, fail: rest}
      - name: u
        union: {sources: [blank, high]}
    output:
      - {name: u, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, v]
      rows: [[3, null], [1, 50]]
      ordered: true

- name: split-sides-qualify-columns
  why: "Columns"
  files:
    t.csv: "id,v\n1,50\n2,5\n3,\n4,0\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: s
        split: {from: t, condition: "id <= 2", pass: early, fail: late}
      - name: j
        join: {left: early, right: [{name: late, type: inner, on: ["early.id + 2 = late.id"]}]}
    output:
      - {name: j, format: json, path: out.json}
  expect:
    out.json:
      columns: ["early.id", "early.v", "late.id", "late.v"]
      rows: [[1, 50, 3, null], [2, 5, 4, 0]]

- name: split-own-name-is-no-asset
  why: "§8.21"
  files:
    t.csv: "id,v\n1,50\n2,5\n3,\n4,0\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: fork
        split: {from: t, condition: "v > 10", pass: high, fail: rest}
      - name: s
        limit: {from: fork, count: 1}
    output:
      - {name: s, format: json, path: out.json}
  error: E-REF-001
  status: 2
  says: ["fork"]
  absent: [out.json]

- name: split-own-name-is-no-output
  why: "§8.21; V-001 and V-003 both apply"
  files:
    t.csv: "id,v\n1,50\n2,5\n3,\n4,0\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: fork
        split: {from: t, condition: "v > 10", pass: high, fail: rest}
    output:
      - {name: fork, format: json, path: out.json}
  error: [E-REF-001, E-REF-002]
  status: 2
  says: ["fork"]
  absent: [out.json]

- name: split-sides-need-unique-names
  why: "V-004"
  files:
    t.csv: "id,v\n1,50\n2,5\n3,\n4,0\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: fork
        split: {from: t, condition: "v > 10", pass: same, fail: same}
      - name: s
        limit: {from: same, count: 1}
    output:
      - {name: s, format: json, path: out.json}
  error: E-NAME-001
  status: 2
  says: ["same"]
  absent: [out.json]
