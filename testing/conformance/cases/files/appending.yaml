# Appending: the destination keeps its columns, line ends, encoding and compression.

- name: append-to-a-file-from-a-spreadsheet
  why: "Its BOM, CRLF and spelling of the names hold."
  files:
    t.json: |
      {"id":1,"name":"Ann"}
      {"id":2,"name":"Bob"}
    out.csv: {text: "\uFEFFName,ID\r\nOld,9"}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: csv, path: out.csv, mode: append, options: {header: true}}
  text:
    out.csv: "\uFEFFName,ID\r\nOld,9\r\nAnn,1\r\nBob,2\r\n"

- name: append-to-an-empty-file
  why: "It gets the header."
  files:
    t.json: |
      {"id":1,"name":"Ann"}
      {"id":2,"name":"Bob"}
    out.csv: ""
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: csv, path: out.csv, mode: append, options: {header: true}}
  text:
    out.csv: "id,name\n1,Ann\n2,Bob\n"

- name: append-to-gzip
  why: "Its last line has no end."
  files:
    t.json: |
      {"id":1,"name":"Ann"}
      {"id":2,"name":"Bob"}
    mid.csv.gz: {base64: "H4sIAAAAAAACA8tM0clLzE3lstTxz0kBAF8JiSgNAAAA"}
    first.yaml: |
      version: "3.0"
      input:
        - {name: t, format: json, path: t.json}
      output:
        - {name: t, format: csv, path: mid.csv.gz, mode: append, options: {header: true}}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: mid.csv.gz, options: {header: true}}
    output:
      - {name: t, format: json, path: out.json}
  before: [[run, first.yaml]]
  expect:
    out.json: {columns: [id, name], rows: [["9", "Old"], ["1", "Ann"], ["2", "Bob"]], ordered: true}

- name: append-to-utf-16
  why: "The byte order is kept, and there is no second BOM."
  files:
    t.json: |
      {"id":1,"name":"Ann"}
      {"id":2,"name":"Bob"}
    mid.csv: {base64: "//5pAGQALABuAGEAbQBlAA0ACgA5ACwATwBsAGQADQAKAA=="}
    first.yaml: |
      version: "3.0"
      input:
        - {name: t, format: json, path: t.json}
      output:
        - {name: t, format: csv, path: mid.csv, mode: append, options: {header: true, encoding: UTF-16}}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: mid.csv, options: {header: true}}
    output:
      - {name: t, format: json, path: out.json}
  before: [[run, first.yaml]]
  expect:
    out.json: {columns: [id, name], rows: [["9", "Old"], ["1", "Ann"], ["2", "Bob"]], ordered: true}

- name: append-to-zstd-parts
  why: "Their columns are checked too."
  files:
    t.json: |
      {"id":1,"name":"Ann"}
      {"id":2,"name":"Bob"}
    first.yaml: |
      version: "3.0"
      input:
        - {name: t, format: json, path: t.json}
      output:
        - {name: t, format: csv, path: mid, mode: append, options: {header: true, compression: zstd}}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: mid, options: {header: true}}
    output:
      - {name: t, format: json, path: out.json}
  before: [["run", "first.yaml"], ["run", "first.yaml"]]
  expect:
    out.json: {columns: [id, name], rows: [["1", "Ann"], ["2", "Bob"], ["1", "Ann"], ["2", "Bob"]], ordered: true}

- name: append-refuses-another-encoding
  why: "A file in two encodings could not be read."
  files:
    t.json: |
      {"id":1,"name":"Ann"}
      {"id":2,"name":"Bob"}
    out.csv: {text: "id,name\n9,Zoë\n", encoding: windows-1252}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: csv, path: out.csv, mode: append, options: {header: true}}
  error: E-X-DATA
  says: ["encoding"]
  unchanged: ["out.csv"]

- name: append-refuses-a-json-array
  why: "Lines after it would not be JSON."
  files:
    t.json: |
      {"id":1,"name":"Ann"}
      {"id":2,"name":"Bob"}
    out.json: "[{\"id\":9,\"name\":\"Old\"}]\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: json, path: out.json, mode: append}
  error: E-X-DATA
  unchanged: ["out.json"]

- name: append-json-by-name
  why: "A key may be missing from some rows."
  files:
    t.json: |
      {"id":1,"name":"Ann"}
      {"id":2,"name":"Bob"}
    out.json: "{\"name\":\"Old\"}\n{\"name\":\"Eve\",\"id\":9}\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: json, path: out.json, mode: append}
  text:
    out.json: "{\"name\":\"Old\"}\n{\"name\":\"Eve\",\"id\":9}\n{\"name\":\"Ann\",\"id\":1}\n{\"name\":\"Bob\",\"id\":2}\n"

- name: append-json-with-other-columns
  why: "The destination is untouched."
  files:
    t.json: |
      {"id":1,"name":"Ann"}
      {"id":2,"name":"Bob"}
    out.json: "{\"id\":9}\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: json, path: out.json, mode: append}
  error: E-SCHEMA-001
  status: 1
  unchanged: ["out.json"]

- name: append-without-a-header-counts-fields
  why: "There are no names to go by."
  files:
    t.json: |
      {"id":1,"name":"Ann"}
      {"id":2,"name":"Bob"}
    out.csv: "9,\"Old, Sr\",Oslo\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: csv, path: out.csv, mode: append}
  error: E-SCHEMA-001
  unchanged: ["out.csv"]

- name: append-to-a-folder-of-another-format
  why: "A reader would skip one of the two."
  files:
    t.json: |
      {"id":1,"name":"Ann"}
      {"id":2,"name":"Bob"}
    out/part-0.json: "{\"id\":9}\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: csv, path: out, mode: append}
  error: E-SCHEMA-001

- name: append-parquet-by-name
  why: "A bare NULL takes the type that the file has."
  files:
    t.json: |
      {"id":1,"name":"Ann"}
      {"id":2,"name":"Bob"}
    first.yaml: |
      version: "3.0"
      input:
        - {name: t, format: json, path: t.json}
      output:
        - {name: t, format: parquet, path: mid.parquet, mode: append}
    second.yaml: |
      version: "3.0"
      input:
        - {name: t, format: json, path: t.json}
      transformation:
        - {name: u, select: {from: t, columns: [name, "NULL as ID"]}}
      output:
        - {name: u, format: parquet, path: mid.parquet, mode: append}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: parquet, path: mid.parquet}
    output:
      - {name: t, format: json, path: out.json}
  before: [[run, first.yaml], [run, second.yaml]]
  expect:
    out.json: {columns: [id, name], rows: [[1, "Ann"], [2, "Bob"], [null, "Ann"], [null, "Bob"]], ordered: true}

- name: append-parquet-with-another-type
  why: "A string and a number do not meet."
  files:
    t.json: |
      {"id":1,"name":"Ann"}
      {"id":2,"name":"Bob"}
    first.yaml: |
      version: "3.0"
      input:
        - {name: t, format: json, path: t.json}
      output:
        - {name: t, format: parquet, path: mid}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    transformation:
      - {name: u, select: {from: t, columns: ["name as id", name]}}
    output:
      - {name: u, format: parquet, path: mid, mode: append}
  before: [[run, first.yaml]]
  error: E-SCHEMA-001
  status: 1
