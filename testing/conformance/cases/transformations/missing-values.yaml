# Model-written. Rows checked against Spark 4.1 (ANSI); names, errors and departures from Spark follow docs/semantics.md and the specification.

- name: fill-number-fits-numbers
  why: "Transformations"
  files:
    t.csv: "n,x,s,b,d\n1,1.5,a,true,2024-01-05\n,,,,\n"
  pipeline: |
    version: "3.0"
    input:
      - name: t
        format: csv
        path: t.csv
        options: {header: true, schema: "n long, x double, s string, b boolean, d date"}
    transformation:
      - name: f
        fillNa: {from: t, value: 0}
    output:
      - {name: f, format: json, path: out.json}
  expect:
    out.json:
      columns: ["n", x, s, b, d]
      rows: [[1, 1.5, "a", true, "2024-01-05"], [0, 0.0, null, null, null]]
      ordered: true

- name: fill-string-fits-strings
  why: "Transformations: a date column takes it only when named"
  files:
    t.csv: "n,x,s,b,d\n1,1.5,a,true,2024-01-05\n,,,,\n"
  pipeline: |
    version: "3.0"
    input:
      - name: t
        format: csv
        path: t.csv
        options: {header: true, schema: "n long, x double, s string, b boolean, d date"}
    transformation:
      - name: f
        fillNa: {from: t, value: "2000-01-01"}
    output:
      - {name: f, format: json, path: out.json}
  expect:
    out.json:
      columns: ["n", x, s, b, d]
      rows: [[1, 1.5, "a", true, "2024-01-05"], [null, null, "2000-01-01", null, null]]
      ordered: true

- name: fill-boolean-fits-booleans
  why: "Transformations"
  files:
    t.csv: "n,x,s,b,d\n1,1.5,a,true,2024-01-05\n,,,,\n"
  pipeline: |
    version: "3.0"
    input:
      - name: t
        format: csv
        path: t.csv
        options: {header: true, schema: "n long, x double, s string, b boolean, d date"}
    transformation:
      - name: f
        fillNa: {from: t, value: false}
    output:
      - {name: f, format: json, path: out.json}
  expect:
    out.json:
      columns: ["n", x, s, b, d]
      rows: [[1, 1.5, "a", true, "2024-01-05"], [null, null, null, false, null]]
      ordered: true

- name: fill-listed-columns
  why: "§8.34; Transformations: types never change"
  files:
    t.csv: "n,x,s,b,d\n1,1.5,a,true,2024-01-05\n,,,,\n"
  pipeline: |
    version: "3.0"
    input:
      - name: t
        format: csv
        path: t.csv
        options: {header: true, schema: "n long, x double, s string, b boolean, d date"}
    transformation:
      - name: f
        fillNa: {from: t, columns: [n], value: -1}
      - name: s
        select: {from: f, columns: [n, x, "typeof(n) as kind"]}
    output:
      - {name: s, format: json, path: out.json}
  expect:
    out.json:
      columns: ["n", x, kind]
      rows: [[1, 1.5, "long"], [-1, null, "long"]]
      ordered: true

- name: fill-per-column
  why: "§8.34"
  files:
    t.csv: "n,x,s,b,d\n1,1.5,a,true,2024-01-05\n,,,,\n"
  pipeline: |
    version: "3.0"
    input:
      - name: t
        format: csv
        path: t.csv
        options: {header: true, schema: "n long, x double, s string, b boolean, d date"}
    transformation:
      - name: f
        fillNa: {from: t, values: {s: "it's ?", x: 0.25, d: "2000-01-01"}}
    output:
      - {name: f, format: json, path: out.json}
  expect:
    out.json:
      columns: ["n", x, s, b, d]
      rows: [[1, 1.5, "a", true, "2024-01-05"], [null, 0.25, "it's ?", null, "2000-01-01"]]
      ordered: true

- name: fill-leaves-empty-strings
  why: "§8.34; Documents: no is a string"
  files:
    t.jsonl: |
      {"Opt In":""}
      {"Opt In":null}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.jsonl}
    transformation:
      - name: f
        fillNa: {from: t, values: {Opt In: no}}
    output:
      - {name: f, format: json, path: out.json}
  expect:
    out.json:
      columns: ["Opt In"]
      rows: [[""], ["no"]]
      ordered: true

- name: fill-named-column-does-not-fit
  why: "Transformations"
  files:
    t.csv: "n,x,s,b,d\n1,1.5,a,true,2024-01-05\n,,,,\n"
  pipeline: |
    version: "3.0"
    input:
      - name: t
        format: csv
        path: t.csv
        options: {header: true, schema: "n long, x double, s string, b boolean, d date"}
    transformation:
      - name: f
        fillNa: {from: t, values: {n: unknown}}
    output:
      - {name: f, format: json, path: out.json}
  error: E-TYPE-001
  absent: [out.json]

- name: fill-value-and-values
  why: "§8.34"
  files:
    t.csv: "n,x,s,b,d\n1,1.5,a,true,2024-01-05\n,,,,\n"
  pipeline: |
    version: "3.0"
    input:
      - name: t
        format: csv
        path: t.csv
        options: {header: true, schema: "n long, x double, s string, b boolean, d date"}
    transformation:
      - name: f
        fillNa: {from: t, value: 0, values: {n: 1}}
    output:
      - {name: f, format: json, path: out.json}
  error: E-OP-004
  status: 2
  absent: [out.json]

- name: fill-neither
  why: "§8.34"
  files:
    t.csv: "n,x,s,b,d\n1,1.5,a,true,2024-01-05\n,,,,\n"
  pipeline: |
    version: "3.0"
    input:
      - name: t
        format: csv
        path: t.csv
        options: {header: true, schema: "n long, x double, s string, b boolean, d date"}
    transformation:
      - name: f
        fillNa: {from: t, columns: [n]}
    output:
      - {name: f, format: json, path: out.json}
  error: E-OP-004
  status: 2
  absent: [out.json]

- name: drop-na-any-and-all
  why: "§8.35: any is the default, and an empty string is a value"
  files:
    t.jsonl: |
      {"a":1,"b":""}
      {"a":2,"b":null}
      {"a":null,"b":null}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.jsonl}
    transformation:
      - name: full
        dropNa: {from: t}
      - name: some
        dropNa: {from: t, how: all}
    output:
      - {name: full, format: json, path: out/full.json}
      - {name: some, format: json, path: out/some.json}
  expect:
    out/full.json:
      columns: [a, b]
      rows: [[1, ""]]
      ordered: true
    out/some.json:
      columns: [a, b]
      rows: [[1, ""], [2, null]]
      ordered: true

- name: drop-na-listed-columns
  why: "§8.35"
  files:
    t.csv: "id,Home Phone,order\n1,,\n2,5,\n3,5,6\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: full
        dropNa: {from: t, columns: [Home Phone], how: any}
      - name: some
        dropNa: {from: t, columns: [Home Phone, order], how: all}
    output:
      - {name: full, format: json, path: out/full.json}
      - {name: some, format: json, path: out/some.json}
  expect:
    out/full.json:
      columns: [id, "Home Phone", order]
      rows: [[2, 5, null], [3, 5, 6]]
      ordered: true
    out/some.json:
      columns: [id, "Home Phone", order]
      rows: [[2, 5, null], [3, 5, 6]]
      ordered: true

- name: drop-na-minimum-overrides-how
  why: "§8.35: counted over the listed columns"
  files:
    t.csv: "id,a,b,c\n1,1,,\n2,1,,3\n3,1,2,3\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: s
        dropNa: {from: t, columns: [a, b, c], how: all, minNonNulls: 2}
    output:
      - {name: s, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, a, b, c]
      rows: [[2, 1, null, 3], [3, 1, 2, 3]]
      ordered: true

- name: drop-na-unknown-how
  why: "§8.35"
  files:
    t.csv: "n,x,s,b,d\n1,1.5,a,true,2024-01-05\n,,,,\n"
  pipeline: |
    version: "3.0"
    input:
      - name: t
        format: csv
        path: t.csv
        options: {header: true, schema: "n long, x double, s string, b boolean, d date"}
    transformation:
      - name: s
        dropNa: {from: t, how: most}
    output:
      - {name: s, format: json, path: out.json}
  error: E-ENUM-001
  status: 2
  absent: [out.json]

- name: replace-whole-values
  why: "§8.36: not substrings, other cases or NULLs"
  files:
    t.jsonl: |
      {"s":"n/a"}
      {"s":"n/a!"}
      {"s":"N/A"}
      {"s":""}
      {"s":null}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.jsonl}
    transformation:
      - name: r
        replace: {from: t, mappings: [{old: n/a, new: "don't know"}, {old: "", new: blank}]}
    output:
      - {name: r, format: json, path: out.json}
  expect:
    out.json:
      columns: [s]
      rows: [["don't know"], ["n/a!"], ["N/A"], ["blank"], [null]]
      ordered: true

- name: replace-does-not-chain
  why: "Transformations"
  files:
    t.csv: "v\n1\n2\n3\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: r
        replace: {from: t, mappings: [{old: 1, new: 2}, {old: 2, new: 3}, {old: 3, new: 1}]}
    output:
      - {name: r, format: json, path: out.json}
  expect:
    out.json:
      columns: [v]
      rows: [[2], [3], [1]]
      ordered: true

- name: replace-by-type
  why: "Transformations: the number 1 is neither the string nor true"
  files:
    t.jsonl: |
      {"n":1,"x":1.0,"s":"1","b":true}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.jsonl}
    transformation:
      - name: r
        replace: {from: t, mappings: [{old: 1, new: 9}]}
    output:
      - {name: r, format: json, path: out.json}
  expect:
    out.json:
      columns: ["n", x, s, b]
      rows: [[9, 9.0, "1", true]]

- name: replace-listed-columns
  why: "§8.36"
  files:
    t.csv: "From City,to\nBern,Bern\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: r
        replace: {from: t, columns: [From City], mappings: [{old: Bern, new: Zürich}]}
    output:
      - {name: r, format: json, path: out.json}
  expect:
    out.json:
      columns: ["From City", to]
      rows: [["Zürich", "Bern"]]

- name: replace-named-column-does-not-fit
  why: "Transformations"
  files:
    t.csv: "n,x,s,b,d\n1,1.5,a,true,2024-01-05\n,,,,\n"
  pipeline: |
    version: "3.0"
    input:
      - name: t
        format: csv
        path: t.csv
        options: {header: true, schema: "n long, x double, s string, b boolean, d date"}
    transformation:
      - name: r
        replace: {from: t, columns: [n], mappings: [{old: a, new: b}]}
    output:
      - {name: r, format: json, path: out.json}
  error: E-TYPE-001
  absent: [out.json]
