# Faults of DuckDB 2.0.0 in functions and readers, which its 2.0.1 does not have. Model-written.

- name: a-join-on-a-constant-and-an-array
  why: "Rows with a NULL key leave a batch, and the others must still meet."
  files:
    t.json: |
      {"n": 0}
      {"n": 1, "tags": [1]}
      {"n": 2, "tags": [2]}
      {"n": 3}
      {"n": 4, "tags": [4]}
      {"n": 5, "tags": [5]}
      {"n": 6}
      {"n": 7, "tags": [7]}
      {"n": 8, "tags": [8]}
      {"n": 9}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    transformation:
      - {name: even, select: {from: t, columns: ["0 as parity", tags]}}
      - {name: odd, select: {from: t, columns: ["1 as parity", tags]}}
      - {name: both, union: {sources: [even, odd]}}
      - {name: own, select: {from: t, columns: [n, "if(n % 2 = 0, 0, 1) as p", "tags as held"]}}
      - {name: met, join: {left: both, right: [{name: own, type: inner, on: ["parity = p", "tags = held"]}]}}
      - {name: found, select: {from: met, columns: [n]}}
    output:
      - {name: found, format: json, path: out.json}
  expect:
    out.json: {columns: [n], rows: [[1], [2], [4], [5], [7], [8]]}

- name: nested-values-between-two-constants
  why: "Arrays and structs are ordered by their parts."
  files:
    t.json: |
      {"n": 1}
      {"n": 2, "version": [1, 10]}
      {"n": 3, "version": [1, 2]}
      {"n": 4, "version": [2]}
      {"n": 5, "version": [2, 0]}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    transformation:
      - {name: arrays, where: {from: t, filter: "version BETWEEN array(1, 9) AND array(2)"}}
      - {name: pairs, select: {from: t, columns: [n, "struct(n % 2 as a, n as b) as pair"]}}
      - {name: structs, where: {from: pairs, filter: "pair > struct(0, 2) AND pair < struct(1, 3)"}}
    output:
      - {name: arrays, format: json, path: arrays.json}
      - {name: structs, format: json, path: structs.json}
  expect:
    arrays.json: {columns: [n, version], rows: [[2, [1, 10]], [4, [2]]], ordered: true}
    structs.json: {columns: [n, pair], rows: [[1, {a: 1, b: 1}], [4, {a: 0, b: 4}]], ordered: true}

- name: int96-with-statistics-in-the-order-of-its-bytes
  why: "Parquet defines no order for INT96. These statistics run from 2020 to 2021, and the values from 2018 to 2024."
  files:
    t.parquet: {base64: "UEFSMRUGFWQVZFwVCBUAFQgVABUEFQASHDYAKAwAypo7AAAAAFCGJQAYDAAAAAAAAAAA4oQlABERAAAACAEAAAAAAAAAAOKEJQAAgKdISicAAC+LJQAAypo7AAAAAFCGJQAAwFMkpRMAAAiCJQAVBBksNQAYBnNjaGVtYRUCABUGFRgVAhgCYXQAFggZHBkcJgAcFQYZJQYAGRgCYXQVABYIFtQBFtQBJgg8NgAoDADKmjsAAAAAUIYlABgMAAAAAAAAAADihCUAEREAGRwVABUAFQIAPCkGGSYACAAAABbUARYIJggW1AEAKCBwYXJxdWV0LWNwcC1hcnJvdyB2ZXJzaW9uIDI3LjAuMBkcHAAAAKQAAABQQVIx"}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: parquet, path: t.parquet}
    transformation:
      - {name: late, where: {from: t, filter: "`at` > '2023-01-01'"}}
    output:
      - {name: late, format: json, path: out.json}
  expect:
    out.json: {columns: [at], rows: [["2024-06-01T12:00:00Z"]]}

- name: a-last-line-of-json-that-ends-in-a-new-block
  why: "The file has no last line end, and only its last byte lies beyond DuckDB's first block."
  files:
    t.json:
      text: ""
      line: "{\"n\":1,\"s\":\"xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx\"}\n"
      times: 262143
      tail: "{\"n\":2,\"s\":\"xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx\"}"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    transformation:
      - {name: total, select: {from: t, columns: ["sum(n) as n"]}}
    output:
      - {name: total, format: json, path: out.json}
  expect:
    out.json: {columns: [n], rows: [[262145]]}

- name: null-rounded-beyond-the-digits-of-its-type
  why: "A function of NULL gives NULL."
  files:
    t.csv: "n,x\n1,9.75\n,\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, schema: "n long, x decimal(3,2)"}}
    transformation:
      - {name: rounded, select: {from: t, columns: ["round(x, -1) as a", "round(x, -2) as b", "round(x, -3) as c", "round(n, -39) as d"]}}
    output:
      - {name: rounded, format: json, path: out.json}
  expect:
    out.json: {columns: [a, b, c, d], rows: [[10, 0, 0, 0], [null, null, null, null]], ordered: true}

- name: base64-with-a-character-after-its-padding
  why: "Padding ends the text."
  files:
    t.csv: "s\nQQ=A\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}}
    transformation:
      - {name: bytes, select: {from: t, columns: ["unbase64(s) as b"]}}
    output:
      - {name: bytes, format: json, path: out.json}
  status: 1
  says: ["which is not Base64"]

- name: a-field-of-a-null-struct-has-its-type
  why: "A function of NULL gives NULL."
  files:
    t.csv: "n\n1\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}}
    transformation:
      - {name: fields, select: {from: t, columns: ["unix_micros(CAST(NULL AS struct<a: timestamp>).a) as a"]}}
    output:
      - {name: fields, format: json, path: out.json}
  expect:
    out.json: {columns: [a], rows: [[null]]}

- name: a-lambda-over-a-constant-array-draws-for-each-row
  why: "Each row has a uuid of its own."
  files:
    t.csv: "n\n1\n2\n3\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}}
    transformation:
      - {name: tokens, select: {from: t, columns: ["aggregate(array(1, 2), '', (s, e) -> s || uuid()) as token", "transform(array(1), e -> uuid())[0] as id"]}}
      - {name: total, select: {from: tokens, columns: ["count(distinct token) as tokens", "count(distinct id) as ids"]}}
    output:
      - {name: total, format: json, path: out.json}
  expect:
    out.json: {columns: [tokens, ids], rows: [[3, 3]]}
