# Which paths may be written, and `--root`.

- name: root-allows-what-lies-within
  why: "Each root counts, and a root may be the output itself."
  files:
    in/t.json: "{\"id\":1,\"name\":\"Ann\"}\n{\"id\":2,\"name\":\"Bob\"}\n"
    out/part-7.json: "{\"id\":9}\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: in/t.json}
    output:
      - {name: t, format: json, path: out, mode: overwrite}
      - {name: t, format: json, path: in/new/copy.json}
  args: ["run", "pipeline.yaml", "--root", "in", "--root", "out"]
  expect:
    out: {columns: [id, name], rows: [[1, "Ann"], [2, "Bob"]], ordered: true}
    in/new/copy.json: {columns: [id, name], rows: [[1, "Ann"], [2, "Bob"]], ordered: true}

- name: root-refuses-an-output-outside
  why: "Nothing is published within it either."
  files:
    data/t.json: "{\"id\":1,\"name\":\"Ann\"}\n{\"id\":2,\"name\":\"Bob\"}\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: data/t.json}
    output:
      - {name: t, format: json, path: data/a.json}
      - {name: t, format: json, path: data/../b.json}
  args: ["run", "pipeline.yaml", "--root", "data"]
  error: E-X-PATH
  absent: ["data/a.json", "b.json"]

- name: root-refuses-an-input-outside
  why: "A name that merely starts like the root is outside it."
  files:
    data/keep.txt: ""
    database/t.json: "{\"id\":1,\"name\":\"Ann\"}\n{\"id\":2,\"name\":\"Bob\"}\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: database/t.json}
    output:
      - {name: t, format: json, path: data/a.json}
  args: ["run", "pipeline.yaml", "--root", "data"]
  error: E-X-PATH
  absent: ["data/a.json"]

- name: output-inside-another
  why: "One would remove the other."
  files:
    t.json: |
      {"id":1,"name":"Ann"}
      {"id":2,"name":"Bob"}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: json, path: out/all.json}
      - {name: t, format: json, path: out}
  error: E-X-PATH
  absent: ["out"]

- name: overwrite-refuses-a-folder-of-other-outputs
  why: "Parts count only in the folder itself and in its partitions."
  files:
    t.json: |
      {"id":1,"name":"Ann"}
      {"id":2,"name":"Bob"}
    out/orders/part-0.json: "{\"id\":9}\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: json, path: out, mode: overwrite}
  error: E-X-PATH
  unchanged: ["out/orders/part-0.json"]

- name: overwrite-refuses-what-the-input-skipped
  why: "Only the files that were read may go."
  files:
    data/a.json: "{\"id\":1,\"name\":\"Ann\"}\n{\"id\":2,\"name\":\"Bob\"}\n"
    data/_draft.json: "{\"id\":9}\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: data}
    output:
      - {name: t, format: json, path: data, mode: overwrite}
  error: E-X-PATH
  unchanged: ["data/a.json", "data/_draft.json"]

- name: a-file-does-not-replace-a-folder
  why: "Spark writes folders with such names."
  files:
    t.json: |
      {"id":1,"name":"Ann"}
      {"id":2,"name":"Bob"}
    out.json/part-0.json: "{\"id\":9}\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: json, path: out.json, mode: overwrite}
  error: E-X-PATH
  unchanged: ["out.json/part-0.json"]

- name: a-folder-does-not-replace-a-file
  why: "The path lacks the extension of the format."
  files:
    t.json: |
      {"id":1,"name":"Ann"}
      {"id":2,"name":"Bob"}
    out.txt: "keep\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: json, path: out.txt, mode: overwrite}
  error: E-X-PATH
  unchanged: ["out.txt"]

- name: a-failed-run-makes-no-parent-folders
  why: "They were made only to stage in."
  files:
    t.json: |
      {"id":1,"name":"Ann"}
      {"id":2,"name":"Bob"}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    transformation:
      - {name: u, select: {from: t, columns: ["1 / (id - 2) as ratio"]}}
    output:
      - {name: u, format: json, path: a/b/out.json}
  error: E-X-ARITHMETIC
  absent: ["a"]

- name: another-scheme-is-refused
  why: "It is not taken for a folder named `gs:`."
  files:
    t.json: |
      {"id":1,"name":"Ann"}
      {"id":2,"name":"Bob"}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: json, path: "gs://bucket/out.json"}
  error: E-X-UNSUPPORTED
  absent: ["gs:"]

- name: a-dry-run-touches-no-destination
  why: "Neither an append nor the parent folders of a new output."
  files:
    t.json: |
      {"id":1,"name":"Ann"}
    old.csv: "name,id\nOld,9\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: csv, path: old.csv, mode: append, options: {header: true}}
      - {name: t, format: parquet, path: new/out}
  args: ["run", "pipeline.yaml", "--dry-run"]
  absent: ["new", ".old.csv.teckel-staging"]
  unchanged: ["old.csv"]
