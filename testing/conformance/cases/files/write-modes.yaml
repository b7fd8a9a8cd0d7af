# Model-written. Checked against docs/semantics.md and the v3.0 specification, and run on a throwaway Python prototype of them.

- name: error-is-the-default-for-a-file
  why: "§7.3"
  files:
    t.json: |
      {"id":1,"name":"Ann"}
      {"id":2,"name":"Bob"}
    out.json: |
      {"id":9,"name":"Old"}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: json, path: out.json}
  error: E-IO-002
  status: 1
  unchanged: [out.json]

- name: error-mode-for-a-folder
  why: "§7.3"
  files:
    t.json: |
      {"id":1,"name":"Ann"}
      {"id":2,"name":"Bob"}
    out/part-0.json: |
      {"id":9,"name":"Old"}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: json, path: out, mode: error}
  error: E-IO-002
  status: 1
  expect:
    out: {columns: [id, name], rows: [[9, "Old"]]}

- name: ignore-skips-only-what-exists
  why: "§7.3, for a file and a folder."
  files:
    t.json: |
      {"id":1,"name":"Ann"}
      {"id":2,"name":"Bob"}
    old.json: |
      {"id":9,"name":"Old"}
    old/part-0.json: |
      {"id":9,"name":"Old"}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: json, path: old.json, mode: ignore}
      - {name: t, format: json, path: old, mode: ignore}
      - {name: t, format: json, path: new.json, mode: ignore}
      - {name: t, format: json, path: new, mode: ignore}
  expect:
    old: {columns: [id, name], rows: [[9, "Old"]]}
    new.json: {columns: [id, name], rows: [[1, "Ann"], [2, "Bob"]], ordered: true}
    new: {columns: [id, name], rows: [[1, "Ann"], [2, "Bob"]], ordered: true}
  unchanged: [old.json]

- name: overwrite-replaces-a-longer-file
  why: "Nothing of the old content is left at the end."
  files:
    t.json: |
      {"id":1,"name":"Ann"}
      {"id":2,"name":"Bob"}
    out.json: {line: "{\"id\":9,\"name\":\"Old\"}\n", times: 100}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: json, path: out.json, mode: overwrite}
  expect:
    out.json: {columns: [id, name], rows: [[1, "Ann"], [2, "Bob"]], ordered: true}

- name: overwrite-leaves-no-stale-parts
  why: "Old parts and old partitions go, whatever their names."
  files:
    t.json: |
      {"id":1,"name":"Ann"}
      {"id":2,"name":"Bob"}
    "out/name=Ann/part-7.json": |
      {"id":7}
    "out/name=Old/data_0.json": |
      {"id":9}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: json, path: out, mode: overwrite, options: {partitionBy: name}}
  expect:
    out: {columns: [id], rows: [[1], [2]]}
  absent: ["out/name=Old/data_0.json"]

- name: overwrite-a-folder-that-spark-wrote
  why: "Its marker and checksum files belong to the data."
  files:
    t.json: |
      {"id":1,"name":"Ann"}
      {"id":2,"name":"Bob"}
    out/part-00000.json: |
      {"id":9,"name":"Old"}
    out/_SUCCESS: ""
    out/.part-00000.json.crc: "crc"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: json, path: out, mode: overwrite}
  expect:
    out: {columns: [id, name], rows: [[1, "Ann"], [2, "Bob"]], ordered: true}

- name: overwrite-refuses-a-folder-with-other-files
  why: "Nothing in it is removed."
  files:
    t.json: |
      {"id":1,"name":"Ann"}
      {"id":2,"name":"Bob"}
    out/part-0.json: |
      {"id":9,"name":"Old"}
    out/notes.txt: "keep\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: json, path: out, mode: overwrite}
  error: E-X-PATH
  unchanged: [out/part-0.json, out/notes.txt]

- name: overwrite-refuses-the-working-directory
  why: "Nothing in it is removed."
  files:
    t.json: |
      {"id":1,"name":"Ann"}
      {"id":2,"name":"Bob"}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: json, path: ".", mode: overwrite}
  error: E-X-PATH
  unchanged: [t.json, pipeline.yaml]

- name: two-outputs-to-one-path
  why: "However the path is spelled."
  files:
    t.json: |
      {"id":1,"name":"Ann"}
      {"id":2,"name":"Bob"}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: json, path: out.json, mode: overwrite}
      - {name: t, format: json, path: "./out.json", mode: overwrite}
  error: E-X-PATH
  absent: [out.json]

- name: append-csv-by-name-with-one-header
  why: "The destination's column order holds."
  files:
    t.json: |
      {"id":1,"name":"Ann"}
      {"id":2,"name":"Bob"}
    out.csv: "name,id\nOld,9\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: csv, path: out.csv, mode: append, options: {header: true}}
  text:
    out.csv: "name,id\nOld,9\nAnn,1\nBob,2\n"

- name: append-after-a-last-line-without-an-end
  why: "The first new row starts on a line of its own."
  files:
    t.json: |
      {"id":1,"name":"Ann"}
      {"id":2,"name":"Bob"}
    out.csv: "id,name\n9,Old"
    out.json: "{\"id\":9,\"name\":\"Old\"}"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: csv, path: out.csv, mode: append, options: {header: true}}
      - {name: t, format: json, path: out.json, mode: append}
  expect:
    out.json: {columns: [id, name], rows: [[9, "Old"], [1, "Ann"], [2, "Bob"]], ordered: true}
  text:
    out.csv: "id,name\n9,Old\n1,Ann\n2,Bob\n"

- name: append-creates-and-then-adds
  why: "Run twice, the second run keeps the parts of the first."
  files:
    t.json: |
      {"id":1,"name":"Ann"}
      {"id":2,"name":"Bob"}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: json, path: out.json, mode: append}
      - {name: t, format: json, path: parts, mode: append}
  before: [[run, pipeline.yaml]]
  expect:
    out.json: {columns: [id, name], rows: [[1, "Ann"], [2, "Bob"], [1, "Ann"], [2, "Bob"]], ordered: true}
    parts: {columns: [id, name], rows: [[1, "Ann"], [2, "Bob"], [1, "Ann"], [2, "Bob"]]}

- name: append-to-a-parquet-file
  why: "One file holds the rows of both runs."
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
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: parquet, path: mid.parquet}
    output:
      - {name: t, format: json, path: out.json}
  before: [[run, first.yaml], [run, first.yaml]]
  expect:
    out.json: {columns: [id, name], rows: [[1, "Ann"], [2, "Bob"], [1, "Ann"], [2, "Bob"]], ordered: true}

- name: append-with-other-columns
  why: "The destination is untouched."
  files:
    t.json: |
      {"id":1,"name":"Ann"}
      {"id":2,"name":"Bob"}
    out.csv: "id,city\n9,Oslo\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: csv, path: out.csv, mode: append, options: {header: true}}
  error: E-SCHEMA-001
  status: 1
  unchanged: [out.csv]

- name: overwrite-the-file-that-is-read
  why: "A second output still sees the old rows."
  files:
    t.json: {line: "{\"id\":{n},\"kind\":\"a\"}\n", times: 50000}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    transformation:
      - {name: kept, where: {from: t, filter: "id > 49998"}}
      - {name: counts, group: {from: t, by: [kind], agg: ["count(*) as total"]}}
    output:
      - {name: kept, format: json, path: t.json, mode: overwrite}
      - {name: counts, format: json, path: out.json}
  expect:
    t.json: {columns: [id, kind], rows: [[49999, "a"], [50000, "a"]], ordered: true}
    out.json: {columns: [kind, total], rows: [["a", 50000]]}

- name: overwrite-the-folder-that-is-read
  why: "The parts are read before they are replaced."
  files:
    data/a.json: |
      {"id":1}
      {"id":2}
    data/b.json: |
      {"id":3}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: data}
    transformation:
      - {name: kept, where: {from: t, filter: "id > 1"}}
    output:
      - {name: kept, format: json, path: data, mode: overwrite}
  expect:
    data: {columns: [id], rows: [[2], [3]], ordered: true}

- name: overwrite-refuses-a-folder-of-the-users-own-files
  why: "A folder output replaces part files only."
  files:
    data/customers.csv: "id\n1\n"
    data/prices.csv: "id\n2\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: data/customers.csv, options: {header: true}}
    output:
      - {name: t, format: csv, path: data, mode: overwrite}
  error: E-X-PATH
  unchanged: [data/customers.csv, data/prices.csv]
