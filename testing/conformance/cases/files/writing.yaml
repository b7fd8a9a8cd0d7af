# Model-written. Checked against docs/semantics.md and the v3.0 specification, and run on a throwaway Python prototype of them.

- name: csv-has-a-header-only-if-asked
  why: "One asset feeds three outputs, and parent folders are made."
  files:
    t.json: |
      {"id":1,"name":"Ann"}
      {"id":2,"name":"Bob"}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: csv, path: plain.csv}
      - {name: t, format: csv, path: a/b/named.csv, options: {header: true}}
      - {name: t, format: csv, path: tabs.tsv, options: {sep: "\t"}}
  text:
    plain.csv: "1,Ann\n2,Bob\n"
    a/b/named.csv: "id,name\n1,Ann\n2,Bob\n"
    tabs.tsv: "1\tAnn\n2\tBob\n"

- name: csv-quoting
  why: "RFC 4180: a quote is doubled, and a backslash is a character."
  files:
    t.json: |
      {"id":1,"note":"a, b"}
      {"id":2,"note":"say \"hi\""}
      {"id":3,"note":"one\ntwo"}
      {"id":4,"note":"C:\\data"}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: csv, path: out.csv}
  text:
    out.csv: "1,\"a, b\"\n2,\"say \"\"hi\"\"\"\n3,\"one\ntwo\"\n4,C:\\data\n"

- name: csv-keeps-null-and-empty-apart
  why: "What was written reads back the same."
  files:
    t.json: |
      {"id":1,"note":""}
      {"id":2,"note":null}
    first.yaml: |
      version: "3.0"
      input:
        - {name: t, format: json, path: t.json}
      output:
        - {name: t, format: csv, path: mid.csv, options: {header: true}}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: mid.csv, options: {header: true}}
    output:
      - {name: t, format: json, path: out.json}
  before: [[run, first.yaml]]
  expect:
    out.json: {columns: [id, note], rows: [["1", ""], ["2", null]], ordered: true}

- name: csv-timestamps-are-iso
  why: "Read back as text, in another time zone."
  files:
    t.csv: "2024-03-01 10:30:00.25,2024-03-01\n"
    first.yaml: |
      version: "3.0"
      input:
        - {name: t, format: csv, path: t.csv, options: {schema: "seen timestamp, sold date"}}
      output:
        - {name: t, format: csv, path: mid.csv, options: {header: true}}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: mid.csv, options: {header: true}}
    output:
      - {name: t, format: json, path: out.json}
  env: {TZ: "Asia/Tokyo"}
  before: [[run, first.yaml]]
  expect:
    out.json: {columns: [seen, sold], rows: [["2024-03-01T10:30:00.250Z", "2024-03-01"]]}

- name: json-is-one-object-a-line
  why: "Under each extension and in a folder, with NULL written out."
  files:
    t.json: |
      [{"id":1,"name":null},{"id":2,"name":"a\nb"}]
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: json, path: out.jsonl}
      - {name: t, format: json, path: out.ndjson}
      - {name: t, format: json, path: parts}
  expect:
    out.jsonl: {columns: [id, name], rows: [[1, null], [2, "a\nb"]], ordered: true}
    out.ndjson: {columns: [id, name], rows: [[1, null], [2, "a\nb"]], ordered: true}
    parts: {columns: [id, name], rows: [[1, null], [2, "a\nb"]], ordered: true}

- name: other-paths-are-folders-of-parts
  why: "A glob inside the path finds the parts."
  files:
    t.json: |
      {"id":1,"name":"Ann"}
      {"id":2,"name":"Bob"}
    first.yaml: |
      version: "3.0"
      input:
        - {name: t, format: json, path: t.json}
      output:
        - {name: t, format: csv, path: export.v2, options: {header: true}}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: "export.v2/*.csv", options: {header: true}}
    output:
      - {name: t, format: json, path: out.json}
  before: [[run, first.yaml]]
  expect:
    out.json: {columns: [id, name], rows: [["1", "Ann"], ["2", "Bob"]], ordered: true}

- name: gzip-output
  why: "It reads back as gzip."
  files:
    t.json: |
      {"id":1,"name":"Ann"}
      {"id":2,"name":"Bob"}
    first.yaml: |
      version: "3.0"
      input:
        - {name: t, format: json, path: t.json}
      output:
        - {name: t, format: csv, path: mid.csv.gz, options: {header: true}}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: mid.csv.gz, options: {header: true, compression: gzip}}
    output:
      - {name: t, format: json, path: out.json}
  before: [[run, first.yaml]]
  expect:
    out.json: {columns: [id, name], rows: [["1", "Ann"], ["2", "Bob"]], ordered: true}

- name: parquet-keeps-types
  why: "A sum of whole numbers is written as an exact long."
  files:
    t.csv: "2024-03-01,2.50,9007199254740992\n2024-03-01,2.50,1\n"
    first.yaml: |
      version: "3.0"
      input:
        - {name: t, format: csv, path: t.csv, options: {schema: "sold date, price decimal(10,2), qty long"}}
      transformation:
        - {name: sums, group: {from: t, by: [sold, price], agg: ["sum(qty) as qty"]}}
      output:
        - {name: sums, format: parquet, path: mid.parquet}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: parquet, path: mid.parquet}
    transformation:
      - {name: typed, select: {from: t, columns: [qty, "typeof(qty) as a", "typeof(price) as b", "typeof(sold) as c"]}}
    output:
      - {name: typed, format: json, path: out.json}
  before: [[run, first.yaml]]
  expect:
    out.json: {columns: [qty, a, b, c], rows: [[9007199254740993, "long", "decimal(10,2)", "date"]]}

- name: no-rows-still-writes
  why: "§7.6: a header-only CSV file, and an empty JSON file in place of the old rows."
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
    transformation:
      - {name: none, where: {from: t, filter: "id > 5"}}
    output:
      - {name: none, format: csv, path: out.csv, options: {header: true}}
      - {name: none, format: json, path: out.json, mode: overwrite}
  text:
    out.csv: "id,name\n"
    out.json: ""

- name: partition-by-writes-key-value-folders
  why: "As in Spark, the keys are not repeated in the files."
  files:
    t.csv: "id,region,kind\n1,north,a\n2,south,a\n3,north,b\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}}
    output:
      - {name: t, format: json, path: out, options: {partitionBy: "region,kind"}}
  expect:
    "out/region=north/kind=a": {columns: [id], rows: [["1"]]}
    "out/region=north/kind=b": {columns: [id], rows: [["3"]]}
    "out/region=south/kind=a": {columns: [id], rows: [["2"]]}
  absent: ["out/region=south/kind=b"]

- name: partition-values-read-back
  why: "A slash, a percent sign, an equals sign and NULL survive the folder name."
  files:
    t.csv: "id,label\n1,in/out\n2,50% off\n3,a=b\n4,\n"
    first.yaml: |
      version: "3.0"
      input:
        - {name: t, format: csv, path: t.csv, options: {header: true}}
      output:
        - {name: t, format: parquet, path: mid, options: {partitionBy: label}}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: parquet, path: mid}
    output:
      - {name: t, format: json, path: out.json}
  before: [[run, first.yaml]]
  expect:
    out.json: {columns: [id, label], rows: [["1", "in/out"], ["2", "50% off"], ["3", "a=b"], ["4", null]]}

- name: a-date-format-with-minutes-for-the-month-is-refused
  why: It would write 2024-00-05.
  files:
    t.csv: "2024-03-05\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {schema: day date}}
    output:
      - {name: t, format: csv, path: out.csv, options: {dateFormat: yyyy-mm-dd}}
  error: E-X-FIELD

- name: an-inputs-format-with-the-month-for-minutes-is-refused
  why: Where the two agree, the time would be read as midnight.
  files:
    t.csv: "2024-03-05 10:03:30\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {schema: at timestamp, timestampFormat: "yyyy-MM-dd HH:MM:ss"}}
    output:
      - {name: t, format: csv, path: out.csv}
  error: E-X-FIELD
