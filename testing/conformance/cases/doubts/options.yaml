# Options that are misspelt, are not honoured, or change nothing. Model-written.

- name: misspelt-input-option
  why: The header would become a row.
  files:
    t.csv: "id\n1\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {haeder: true}}
    output:
      - {name: t, format: json, path: out.json}
  error: E-X-FIELD
  says: [header]
  absent: [out.json]

- name: misspelt-output-option
  why: The other days would be deleted.
  files:
    t.csv: "day,n\n2,7\n"
    o/day=1/part-00000.csv: "5\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    output:
      - {name: t, format: csv, path: o, mode: overwrite, options: {partitionBy: day, partitionOverwritMode: dynamic}}
  error: E-X-FIELD
  says: [partitionOverwriteMode]
  unchanged: [o/day=1/part-00000.csv]

- name: boolean-option-as-a-number
  why: The visual editor writes true as 1.
  files:
    t.csv: "id\n7\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: 1, inferSchema: 1}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: [id], rows: [[7]]}

- name: validate-names-every-unknown-option
  why: Nothing needs to be opened, whatever the format or the store.
  files:
    t.csv: "id\n1\n2\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {hedaer: true, shimmer: 1}}
      - {name: d, format: delta, path: d, options: {versionAsOff: 1}}
      - {name: s, format: csv, path: 's3://b/s.csv', options: {nulValue: x}}
    output:
      - {name: t, format: avro, path: o, options: {partitonBy: id}}
  args: ["validate", "pipeline.yaml"]
  error: E-X-FIELD
  status: 2
  says: ["`header`", "shimmer", "`versionAsOf`", "`nullValue`", "`partitionBy`"]

- name: misspelt-option-of-a-database
  why: It would append what it should update.
  files:
    t.csv: "id\n1\n2\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    output:
      - {name: t, format: jdbc, path: 'jdbc:sqlite:o.db', mode: append, options: {dbtable: t, upsertKey: id}}
  args: ["validate", "pipeline.yaml"]
  error: E-X-FIELD
  says: ["`upsertKeys`"]

- name: misspelt-option-of-a-stream
  why: Spark would pass over it.
  files:
    t.csv: "id\n1\n2\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    output:
      - {name: t, format: json, path: out.json}
    streamingInput:
      - {name: s, format: csv, path: in, options: {schema: id long, maxFilesPerTriger: 1}}
    streamingOutput:
      - {name: s, format: csv, path: o, checkpointLocation: c, options: {heder: true}}
  args: ["validate", "pipeline.yaml"]
  error: E-X-FIELD
  says: ["`maxFilesPerTrigger`", "`header`"]

- name: spark-options-that-change-nothing
  why: A pipeline written for Spark has them.
  files:
    t.csv: "id\n1\n2\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true, multiLine: 1, enforceSchema: false, maxColumns: 50000, samplingRatio: 0.1, timeZone: UTC, ignoreCorruptFiles: 0, x-note: mine}}
    output:
      - {name: t, format: json, path: out.json, options: {pretty: false, timeZone: UTC}}
  never_says: ["warning"]
  expect:
    out.json: {columns: ["id"], rows: [[1], [2]]}

- name: spark-option-that-would-choose-files
  why: It is not honoured, so every file would be read.
  files:
    t.csv: "id\n1\n2\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, pathGlobFilter: '2024*'}}
    output:
      - {name: t, format: json, path: out.json}
  error: E-X-UNSUPPORTED
  says: ["pathGlobFilter"]
  absent: ["out.json"]

- name: spark-option-with-a-value-that-matters
  why: Times would be read as UTC.
  files:
    t.csv: "id\n1\n2\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, timeZone: Europe/Berlin}}
    output:
      - {name: t, format: json, path: out.json}
  error: E-X-UNSUPPORTED
  says: ["to_utc_timestamp"]
  absent: ["out.json"]

- name: another-number-is-no-boolean
  why: Only 1 and 0 are.
  files:
    t.csv: "id\n1\n2\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: 2}}
    output:
      - {name: t, format: json, path: out.json}
  error: E-X-FIELD

- name: empty-column-of-a-check
  why: The visual editor writes it for a check that has none.
  files:
    t.csv: "id\n1\n2\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: r, assertion: {from: t, checks: [{column: "", rule: "id > 1", description: ""}], onFailure: drop}}
    output:
      - {name: r, format: json, path: out.json}
  expect:
    out.json: {columns: ["id"], rows: [[2]]}

- name: misspelt-option-of-parse
  why: The line would stay one field.
  files:
    t.csv: "s\n\"a;b\"\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: r, parse: {from: t, column: s, format: csv, options: {delimeter: ";"}}}
    output:
      - {name: r, format: json, path: out.json}
  args: ["validate", "pipeline.yaml"]
  error: E-X-FIELD
  says: ["`delimiter`"]

- name: function-of-another-dialect
  why: It is named by meaning, and not by rhyme.
  files:
    t.csv: "id\n1\n2\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: r, select: {from: t, columns: ["getdate() as at"]}}
    output:
      - {name: r, format: json, path: out.json}
  status: 2
  says: ["`current_timestamp`"]
  never_says: ["`pow`"]
