# `mergeSchema` on files and folders.

- name: merge-schema-into-a-parquet-folder
  why: "New columns come last, and what a side lacks is NULL."
  files:
    "t.json": "{\"note\":\"x\",\"id\":2}\n"
    "a.json": "{\"id\":1,\"name\":\"Ann\"}\n"
    "first.yaml": |
      version: "3.0"
      input:
        - {name: t, format: json, path: a.json}
      output:
        - {name: t, format: parquet, path: out, mode: append, options: {mergeSchema: true}}
    "write.yaml": |
      version: "3.0"
      input:
        - {name: t, format: json, path: t.json}
      output:
        - {name: t, format: parquet, path: out, mode: append, options: {mergeSchema: true}}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: parquet, path: out}
    output:
      - {name: t, format: json, path: all.json}
  before: [["run", "first.yaml"], ["run", "write.yaml"]]
  expect: {"all.json": {"columns": ["id", "name", "note"], "rows": [[1, "Ann", null], [2, null, "x"]]}}

- name: merge-schema-into-a-parquet-file
  why: "New columns come last, and what a side lacks is NULL."
  files:
    "t.json": "{\"note\":\"x\",\"id\":2}\n"
    "a.json": "{\"id\":1,\"name\":\"Ann\"}\n"
    "first.yaml": |
      version: "3.0"
      input:
        - {name: t, format: json, path: a.json}
      output:
        - {name: t, format: parquet, path: out.parquet, mode: append, options: {mergeSchema: true}}
    "write.yaml": |
      version: "3.0"
      input:
        - {name: t, format: json, path: t.json}
      output:
        - {name: t, format: parquet, path: out.parquet, mode: append, options: {mergeSchema: true}}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: parquet, path: out.parquet}
    output:
      - {name: t, format: json, path: all.json}
  before: [["run", "first.yaml"], ["run", "write.yaml"]]
  expect: {"all.json": {"columns": ["id", "name", "note"], "rows": [[1, "Ann", null], [2, null, "x"]]}}

- name: merge-schema-into-a-json-folder
  why: "New columns come last, and what a side lacks is NULL."
  files:
    "t.json": "{\"note\":\"x\",\"id\":2}\n"
    "a.json": "{\"id\":1,\"name\":\"Ann\"}\n"
    "first.yaml": |
      version: "3.0"
      input:
        - {name: t, format: json, path: a.json}
      output:
        - {name: t, format: json, path: out, mode: append, options: {mergeSchema: true}}
    "write.yaml": |
      version: "3.0"
      input:
        - {name: t, format: json, path: t.json}
      output:
        - {name: t, format: json, path: out, mode: append, options: {mergeSchema: true}}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: out}
    output:
      - {name: t, format: json, path: all.json}
  before: [["run", "first.yaml"], ["run", "write.yaml"]]
  expect: {"all.json": {"columns": ["id", "name", "note"], "rows": [[1, "Ann", null], [2, null, "x"]]}}

- name: merge-schema-into-a-json-file
  why: "New columns come last, and what a side lacks is NULL."
  files:
    "t.json": "{\"note\":\"x\",\"id\":2}\n"
    "a.json": "{\"id\":1,\"name\":\"Ann\"}\n"
    "first.yaml": |
      version: "3.0"
      input:
        - {name: t, format: json, path: a.json}
      output:
        - {name: t, format: json, path: out.json, mode: append, options: {mergeSchema: true}}
    "write.yaml": |
      version: "3.0"
      input:
        - {name: t, format: json, path: t.json}
      output:
        - {name: t, format: json, path: out.json, mode: append, options: {mergeSchema: true}}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: out.json}
    output:
      - {name: t, format: json, path: all.json}
  before: [["run", "first.yaml"], ["run", "write.yaml"]]
  expect: {"all.json": {"columns": ["id", "name", "note"], "rows": [[1, "Ann", null], [2, null, "x"]]}}

- name: merge-schema-gives-old-parts-the-column
  why: "A tool that takes the columns from the first file must see it."
  files:
    "t.json": "{\"note\":\"x\",\"id\":2}\n"
    "a.json": "{\"id\":1,\"name\":\"Ann\"}\n"
    "first.yaml": |
      version: "3.0"
      input:
        - {name: t, format: json, path: a.json}
      output:
        - {name: t, format: parquet, path: out, mode: append, options: {mergeSchema: true}}
    "write.yaml": |
      version: "3.0"
      input:
        - {name: t, format: json, path: t.json}
      output:
        - {name: t, format: parquet, path: out, mode: append, options: {mergeSchema: true}}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: parquet, path: out/part-00000.parquet}
    output:
      - {name: t, format: json, path: all.json}
  before: [["run", "first.yaml"], ["run", "write.yaml"]]
  expect: {"all.json": {"columns": ["id", "name", "note"], "rows": [[1, "Ann", null]]}}

- name: merge-schema-into-a-csv-file
  why: "Old fields keep their text, and the file its line ends."
  files:
    "t.json": "{\"note\":\"x\",\"id\":2}\n"
    "out.csv": "id,name\r\n001,\"Ann, \"\"A\"\"\r\nLee\"\r\n7,5\" disk"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: csv, path: out.csv, mode: append, options: {mergeSchema: true, header: true}}
  text: {"out.csv": "id,name,note\r\n001,\"Ann, \"\"A\"\"\r\nLee\",\r\n7,5\" disk,\r\n2,,x\r\n"}

- name: merge-schema-into-packed-csv-parts
  why: "Each part stays packed as its name says."
  files:
    "t.json": "{\"note\":\"x\",\"id\":2}\n"
    "a.json": "{\"id\":1,\"name\":\"Ann\"}\n"
    "first.yaml": |
      version: "3.0"
      input:
        - {name: t, format: json, path: a.json}
      output:
        - {name: t, format: csv, path: out, mode: append, options: {mergeSchema: true, header: true, compression: zstd}}
    "write.yaml": |
      version: "3.0"
      input:
        - {name: t, format: json, path: t.json}
      output:
        - {name: t, format: csv, path: out, mode: append, options: {mergeSchema: true, header: true, compression: gzip}}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: out, options: {header: true, inferSchema: true}}
    output:
      - {name: t, format: json, path: all.json}
  before: [["run", "first.yaml"], ["run", "write.yaml"]]
  expect: {"all.json": {"columns": ["id", "name", "note"], "rows": [[1, "Ann", null], [2, null, "x"]]}}

- name: merge-schema-with-replace-where
  why: "The partitions that stay get the column."
  files:
    "t.json": "{\"id\":2,\"note\":\"x\",\"k\":\"b\"}\n"
    "out/k=a/part-00000.csv": "id\n1\n"
    "out/k=b/part-00000.csv": "id\n9\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: csv, path: out, mode: overwrite, options: {mergeSchema: true, header: true, partitionBy: k, replaceWhere: "k = 'b'"}}
  text: {"out/k=a/part-00000.csv": "id,note\n1,\n", "out/k=b/part-00000.csv": "id,note\n2,x\n"}

- name: merge-schema-with-dynamic-overwrite
  why: "So do those of a dynamic overwrite."
  files:
    "t.json": "{\"id\":2,\"note\":\"x\",\"k\":\"b\"}\n"
    "out/k=a/part-00000.csv": "id\n1\n"
    "out/k=b/part-00000.csv": "id\n9\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: csv, path: out, mode: overwrite, options: {mergeSchema: true, header: true, partitionBy: k, partitionOverwriteMode: dynamic}}
  text: {"out/k=a/part-00000.csv": "id,note\n1,\n", "out/k=b/part-00000.csv": "id,note\n2,x\n"}

- name: merge-schema-refuses-a-ragged-csv-file
  why: "The NULL would land in another column."
  files:
    "t.json": "{\"note\":\"x\",\"id\":2}\n"
    "out.csv": "id,name\n1\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: csv, path: out.csv, mode: append, options: {mergeSchema: true, header: true}}
  error: "E-X-DATA"
  unchanged: ["out.csv"]

- name: merge-schema-needs-a-header
  why: "Without one the columns have no names."
  files:
    "t.json": "{\"note\":\"x\",\"id\":2}\n"
    "out.csv": "1\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: csv, path: out.csv, mode: append, options: {mergeSchema: true}}
  error: "E-SCHEMA-001"
  says: ["`header`"]
  unchanged: ["out.csv"]

- name: merge-schema-needs-a-name-in-common
  why: "This header is in another dialect."
  files:
    "t.json": "{\"note\":\"x\",\"id\":2}\n"
    "out.csv": "id;note\n1;a\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: csv, path: out.csv, mode: append, options: {mergeSchema: true, header: true}}
  error: "E-SCHEMA-001"
  unchanged: ["out.csv"]

- name: a-new-column-names-merge-schema
  why: "The error tells the way on."
  files:
    "t.json": "{\"note\":\"x\",\"id\":2}\n"
    "out.csv": "id\n1\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: csv, path: out.csv, mode: append, options: {header: true}}
  error: "E-SCHEMA-001"
  says: ["set `mergeSchema: true`"]
  unchanged: ["out.csv"]
