# The extensions badRecordsPath and fileColumn.
- name: dropped-rows-are-kept
  why: "Each has its file, its true line, the reason and its text."
  files:
    in/a.csv: "id,note\n1,\"a\nb\"\n2\n"
    in/b.csv: "id,note\nx,c\n4,d\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: in, options: {header: true, schema: "id long, note string", mode: DROPMALFORMED, badRecordsPath: bad.jsonl}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: ["id", "note"], rows: [[1, "a\nb"], [4, "d"]], ordered: true}
    bad.jsonl:
      columns: [file, line, reason, text]
      rows:
        - ["in/a.csv", 4, "the row has 1 field, but the header has 2", "2"]
        - ["in/b.csv", 2, "`x` in the column `id` is not a long", "x,c"]
      ordered: true

- name: patched-rows-are-kept
  why: "What was cut off can still be found."
  files:
    t.csv: "id,note\n1,a,b\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, mode: PERMISSIVE, badRecordsPath: bad.jsonl}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: ["id", "note"], rows: [["1", "a"]], ordered: true}
    bad.jsonl:
      columns: [file, line, reason, text]
      rows:
        - ["t.csv", 2, "the row has 3 fields, but the header has 2", "1,a,b"]
      ordered: true

- name: bad-json-lines-are-kept
  why: "A dropped line adds no column and changes no type."
  files:
    t.json: "{\"id\":1}\n{\"id\":\"x\",\"late\":\n[2]\n{\"id\":3,\"id\":4}\n{\"id\":5}\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json, options: {mode: DROPMALFORMED, badRecordsPath: bad.jsonl}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: ["id"], rows: [[1], [5]], ordered: true}
    bad.jsonl:
      columns: [file, line, reason, text]
      rows:
        - ["t.json", 2, "the line ends before its value does", "{\"id\":\"x\",\"late\":"]
        - ["t.json", 3, "the value is not an object, as a row must be", "[2]"]
        - ["t.json", 4, "an object has the key `id` twice", "{\"id\":3,\"id\":4}"]
      ordered: true

- name: bad-rows-are-kept-when-the-run-fails
  why: "The path does not change the mode."
  files:
    t.csv: "id,note\n1\n2\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, badRecordsPath: bad.jsonl}}
    output:
      - {name: t, format: json, path: out.json}
  says: ["holds 2 bad rows"]
  error: E-X-DATA
  status: 1
  absent: [out.json]
  present: [bad.jsonl]

- name: a-dry-run-keeps-no-bad-rows
  why: "It leaves no file behind."
  files:
    t.csv: "id,note\n1\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, mode: DROPMALFORMED, badRecordsPath: bad.jsonl}}
    output:
      - {name: t, format: json, path: out.json}
  args: ["run", "pipeline.yaml", "--dry-run"]
  absent: [bad.jsonl, out.json]

- name: bad-rows-never-replace-other-data
  why: "Only the bad rows of an earlier run are replaced."
  files:
    t.csv: "id,note\n1\n"
    notes.json: "{\"keep\":true}\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, badRecordsPath: notes.json}}
    output:
      - {name: t, format: json, path: out.json}
  unchanged: ["notes.json"]
  error: E-X-PATH
  status: 1
  absent: [out.json]

- name: bad-rows-stay-out-of-the-input
  why: "The next run would read them."
  files:
    in/a.json: "{\"id\":1}\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: in, options: {badRecordsPath: in/bad.json}}
    output:
      - {name: t, format: json, path: out.json}
  error: E-X-PATH
  status: 1
  absent: [out.json]

- name: file-column-names-each-source
  why: "It comes last, and names the original of a rewritten file."
  files:
    "in/k=1/a.csv": "id\n1\n"
    "in/k=2/b.csv": "id\r2\r"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: in, options: {header: true, fileColumn: source}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: ["id", "k", "source"], rows: [["1", 1, "in/k=1/a.csv"], ["2", 2, "in/k=2/b.csv"]], ordered: true}

- name: file-column-replaces-nothing
  why: "The file has a column of that name."
  files:
    t.csv: "id\n1\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, fileColumn: id}}
    output:
      - {name: t, format: json, path: out.json}
  error: E-NAME-003
  status: 2
  absent: [out.json]
