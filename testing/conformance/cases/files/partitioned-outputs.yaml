# Partitioned outputs: dynamic overwrite, folder names, and what is refused.

- name: dynamic-overwrite-replaces-only-its-partitions
  why: "Run twice, it gives the same folder."
  files:
    t.json: |
      {"id":1,"name":"Ann"}
      {"id":2,"name":"Bob"}
    "out/name=Ann/part-7.json": "{\"id\":9}\n"
    "out/name=Old/part-0.json": "{\"id\":9}\n"
    out/README.txt: "keep\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: json, path: out, mode: overwrite, options: {partitionBy: name, partitionOverwriteMode: dynamic}}
  before: [["run", "pipeline.yaml"]]
  expect:
    "out/name=Ann": {columns: [id], rows: [[1]]}
    "out/name=Bob": {columns: [id], rows: [[2]]}
  unchanged: ["out/name=Old/part-0.json", "out/README.txt"]

- name: dynamic-overwrite-finds-a-partition-that-spark-named
  why: "Spark leaves a space as it is."
  files:
    t.json: |
      {"id":1,"name":"Ann Lee"}
    "out/name=Ann Lee/part-0.json": "{\"id\":9}\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: json, path: out, mode: overwrite, options: {partitionBy: name, partitionOverwriteMode: dynamic}}
  expect:
    out: {columns: [id], rows: [[1]]}

- name: dynamic-overwrite-with-no-rows-changes-nothing
  why: "Not even the partition of NULLs."
  files:
    t.json: |
      {"id":1,"name":"Ann"}
      {"id":2,"name":"Bob"}
    "out/name=__HIVE_DEFAULT_PARTITION__/part-00000.json": "{\"id\":9}\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    transformation:
      - {name: none, where: {from: t, filter: "id > 5"}}
    output:
      - {name: none, format: json, path: out, mode: overwrite, options: {partitionBy: name, partitionOverwriteMode: dynamic}}
  unchanged: ["out/name=__HIVE_DEFAULT_PARTITION__/part-00000.json"]

- name: dynamic-overwrite-refuses-a-partition-with-other-files
  why: "No partition is replaced."
  files:
    t.json: |
      {"id":1,"name":"Ann"}
      {"id":2,"name":"Bob"}
    "out/name=Ann/part-0.json": "{\"id\":9}\n"
    "out/name=Bob/notes.txt": "keep\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: json, path: out, mode: overwrite, options: {partitionBy: name, partitionOverwriteMode: dynamic}}
  error: E-X-PATH
  unchanged: ["out/name=Ann/part-0.json", "out/name=Bob/notes.txt"]

- name: dynamic-overwrite-needs-the-same-keys
  why: "A folder has one layout."
  files:
    t.json: |
      {"id":1,"name":"Ann"}
      {"id":2,"name":"Bob"}
    "out/city=Oslo/part-0.json": "{\"id\":9}\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: json, path: out, mode: overwrite, options: {partitionBy: name, partitionOverwriteMode: dynamic}}
  error: E-SCHEMA-001
  says: ["city"]
  absent: ["out/name=Ann"]

- name: dynamic-overwrite-needs-partitions
  why: "Without them it would replace everything."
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
      - {name: t, format: json, path: out, mode: overwrite, options: {partitionOverwriteMode: dynamic}}
  error: E-X-FIELD
  status: 2
  unchanged: ["out/part-0.json"]

- name: append-adds-to-partitions
  why: "Old parts stay, and new ones sort after them."
  files:
    t.json: |
      {"id":1,"name":"Ann"}
      {"id":2,"name":"Bob"}
    "out/name=Ann/part-00004.json": "{\"id\":9}\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: json, path: out, mode: append, options: {partitionBy: name}}
  expect:
    "out/name=Ann": {columns: [id], rows: [[9], [1]], ordered: true}
    "out/name=Bob": {columns: [id], rows: [[2]]}

- name: append-without-the-folders-partitions
  why: "A folder has one layout."
  files:
    t.json: |
      {"id":1,"name":"Ann"}
      {"id":2,"name":"Bob"}
    "out/name=Ann/part-0.json": "{\"id\":9}\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: json, path: out, mode: append}
  error: E-SCHEMA-001

- name: partition-values-cannot-leave-the-folder
  why: "They read back as they were, under a key that would hide a folder."
  files:
    t.json: |
      {"id":1,"_k":"../../up"}
      {"id":2,"_k":".."}
      {"id":3,"_k":"/root"}
      {"id":4,"_k":"a+b é\n"}
    first.yaml: |
      version: "3.0"
      input:
        - {name: t, format: json, path: t.json}
      output:
        - {name: t, format: parquet, path: deep/mid, options: {partitionBy: _k}}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: parquet, path: deep/mid}
    output:
      - {name: t, format: json, path: out.json}
  before: [[run, first.yaml]]
  expect:
    out.json: {columns: [id, _k], rows: [[1, "../../up"], [2, ".."], [3, "/root"], [4, "a+b é\n"]]}
  absent: ["up", "deep/up"]

- name: no-rows-in-partitions-still-read
  why: "The next pipeline finds the columns."
  files:
    t.json: |
      {"id":1,"name":"Ann"}
      {"id":2,"name":"Bob"}
    first.yaml: |
      version: "3.0"
      input:
        - {name: t, format: json, path: t.json}
      transformation:
        - {name: none, where: {from: t, filter: "id > 5"}}
      output:
        - {name: none, format: parquet, path: mid, options: {partitionBy: name}}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: parquet, path: mid}
    output:
      - {name: t, format: csv, path: out.csv, options: {header: true}}
  before: [[run, first.yaml]]
  text:
    out.csv: "id,name\n"

- name: partition-by-an-unknown-column
  why: "The nearest name is offered."
  files:
    t.json: |
      {"id":1,"name":"Ann"}
      {"id":2,"name":"Bob"}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: json, path: new/out, options: {partitionBy: nmae}}
  error: E-COL-001
  status: 2
  says: ["name"]
  absent: ["new"]

- name: partition-by-every-column
  why: "The files would hold nothing."
  files:
    t.json: |
      {"id":1,"name":"Ann"}
      {"id":2,"name":"Bob"}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: json, path: out, options: {partitionBy: "id,name"}}
  error: E-X-FIELD
  absent: ["out"]

- name: partition-by-into-one-file
  why: "The extension makes the path a file."
  files:
    t.json: |
      {"id":1,"name":"Ann"}
      {"id":2,"name":"Bob"}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: json, path: out.json, options: {partitionBy: name}}
  error: E-X-FIELD
  status: 2
  absent: ["out.json"]
