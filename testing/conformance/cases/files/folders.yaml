# Folders, globs and partitions as inputs, beyond the common cases.
- name: other-files-are-skipped-with-a-warning
  why: "Subfolders are read."
  files:
    in/a/b.csv: "id\n1\n"
    in/notes.txt: "hello\n"
    in/c.json: "{}\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: in, options: {header: true}}
    output:
      - {name: t, format: json, path: out.json}
  says: ["notes.txt", "c.json"]
  expect:
    out.json: {columns: ["id"], rows: [["1"]], ordered: true}

- name: text-files-alone-are-read
  why: "No file has the extension of the format."
  files:
    in/a.txt: "id\n1\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: in, options: {header: true}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: ["id"], rows: [["1"]], ordered: true}

- name: a-missing-column-is-null
  why: "Each file has its own dialect, too."
  files:
    in/a.csv: "id,a\n1,x\n"
    in/b.csv: "b;ID\ny;2\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: in, options: {header: true}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: ["id", "a", "b"], rows: [["1", "x", null], ["2", null, "y"]], ordered: true}

- name: partition-values-are-decoded-and-typed
  why: "NULL has a name of its own."
  files:
    "in/day=2024-03-01/k=a%2Fb/a.json": "{\"id\":1}\n"
    "in/day=__HIVE_DEFAULT_PARTITION__/k=100%/a.json": "{\"id\":2}\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: in}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: ["id", "day", "k"], rows: [[1, "2024-03-01", "a/b"], [2, null, "100%"]], ordered: true}

- name: a-schema-places-and-types-a-partition
  why: "Without a header, the other columns are those of the file."
  files:
    "in/month=01/a.csv": "7\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: in, options: {schema: "month integer, id long"}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: ["month", "id"], rows: [[1, 7]], ordered: true}

- name: a-glob-below-a-literal-folder
  why: "Brackets in a folder that exists are no pattern."
  files:
    "in[1]/y=2024/deep/a.csv": "id\n1\n"
    "in[1]/b.csv": "id\n2\n"
    in1/c.csv: "id\n9\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: "in[1]/**/*.csv", options: {header: true}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: ["id", "y"], rows: [["2", null], ["1", 2024]], ordered: true}

- name: a-folder-without-files
  why: "Nothing gives it a schema."
  files:
    in/_SUCCESS: ""
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: in}
    output:
      - {name: t, format: json, path: out.json}
  error: E-X-DATA
  status: 1
  absent: [out.json]
