# Model-written. Rows checked against a rendering of docs/semantics.md in Spark 4.1 queries; errors follow docs/semantics.md and the specification.

- name: describe-all-statistics
  why: "§8.43; Transformations: numeric columns, interpolated quantiles, sample deviation"
  files:
    t.csv: "label,n,Unit Price\na,1,0.5\nb,2,\nc,3,\nd,10,1.5\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: d
        describe: {from: t}
    output:
      - {name: d, format: json, path: out.json}
  expect:
    out.json:
      columns: [summary, "n", "Unit Price"]
      rows:
        - ["count", 4.0, 2.0]
        - ["mean", 4.0, 1.0]
        - ["stddev", 4.08248290463863, 0.7071067811865476]
        - ["min", 1.0, 0.5]
        - ["max", 10.0, 1.5]
        - ["25%", 1.75, 0.75]
        - ["50%", 2.5, 1.0]
        - ["75%", 4.75, 1.25]

- name: describe-listed
  why: "Transformations: rows come in the order of the statistics"
  files:
    t.csv: "label,n,Unit Price\na,1,0.5\nb,2,\nc,3,\nd,10,1.5\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: d
        describe: {from: t, columns: [n], statistics: [max, "50%", count]}
    output:
      - {name: d, format: json, path: out.json}
  expect:
    out.json:
      columns: [summary, "n"]
      rows: [["max", 10.0], ["50%", 2.5], ["count", 4.0]]
      ordered: true

- name: describe-values-are-doubles
  why: "Transformations"
  files:
    t.csv: "label,n,Unit Price\na,1,0.5\nb,2,\nc,3,\nd,10,1.5\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: d
        describe: {from: t, statistics: [count]}
      - name: s
        select: {from: d, columns: [summary, "typeof(n) as kind"]}
    output:
      - {name: s, format: json, path: out.json}
  expect:
    out.json:
      columns: [summary, kind]
      rows: [["count", "double"]]

- name: describe-one-value-or-none
  why: "§11.3"
  files:
    t.csv: "a,b\n7,\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, schema: "a long, b long"}}
    transformation:
      - name: d
        describe: {from: t, statistics: [count, mean, stddev, "75%"]}
    output:
      - {name: d, format: json, path: out.json}
  expect:
    out.json:
      columns: [summary, a, b]
      rows:
        - ["count", 1.0, 0.0]
        - ["mean", 7.0, null]
        - ["stddev", null, null]
        - ["75%", 7.0, null]

- name: describe-no-rows
  why: "§8.43: still one row for each statistic"
  files:
    t.csv: "a,b\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, schema: "a long, b string"}}
    transformation:
      - name: d
        describe: {from: t, statistics: [count, min]}
    output:
      - {name: d, format: json, path: out.json}
  expect:
    out.json:
      columns: [summary, a]
      rows: [["count", 0.0], ["min", null]]

- name: describe-unknown-statistic
  why: "§8.43"
  files:
    t.csv: "label,n,Unit Price\na,1,0.5\nb,2,\nc,3,\nd,10,1.5\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: d
        describe: {from: t, statistics: [modal]}
    output:
      - {name: d, format: json, path: out.json}
  error: E-ENUM-001
  status: 2
  says: ["modal"]
  absent: [out.json]
