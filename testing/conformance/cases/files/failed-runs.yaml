# Model-written. Checked against docs/semantics.md and the v3.0 specification, and run on a throwaway Python prototype of them.

- name: late-bad-row-leaves-every-destination
  why: "Overwritten, appended and new, as files and as folders."
  files:
    t.csv: {text: "id,name\n", line: "{n},Ann\n", times: 50000, tail: "0,Lee, Bob\n"}
    a.json: |
      {"id":9,"name":"Old"}
    b.csv: "id,name\n9,Old\n"
    c/part-0.json: |
      {"id":9,"name":"Old"}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}}
    output:
      - {name: t, format: json, path: a.json, mode: overwrite}
      - {name: t, format: csv, path: b.csv, mode: append, options: {header: true}}
      - {name: t, format: json, path: c, mode: overwrite}
      - {name: t, format: json, path: d.json}
      - {name: t, format: parquet, path: e}
  error: E-X-DATA
  status: 1
  expect:
    c: {columns: [id, name], rows: [[9, "Old"]]}
  absent: [d.json, e]
  unchanged: [a.json, b.csv]

- name: one-failing-branch-publishes-no-other
  why: "The good outputs come before and after it."
  files:
    t.json: |
      {"id":1,"name":"Ann"}
      {"id":2,"name":"Bob"}
    a.json: |
      {"id":9,"name":"Old"}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    transformation:
      - {name: broken, select: {from: t, columns: ["10 / (id - 2) as ratio"]}}
    output:
      - {name: t, format: json, path: a.json, mode: overwrite}
      - {name: broken, format: json, path: b.json}
      - {name: t, format: json, path: c.json}
  error: E-X-ARITHMETIC
  status: 1
  absent: [b.json, c.json]
  unchanged: [a.json]

- name: existing-last-output-stops-the-first
  why: "E-IO-002 is found before anything is published."
  files:
    t.json: |
      {"id":1,"name":"Ann"}
      {"id":2,"name":"Bob"}
    a.json: |
      {"id":9,"name":"Old"}
    b.json: |
      {"id":9,"name":"Old"}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: json, path: a.json, mode: append}
      - {name: t, format: json, path: b.json}
  error: E-IO-002
  status: 1
  unchanged: [a.json, b.json]

- name: unwritable-last-output-stops-the-first
  why: "A file stands where its parent folder should be."
  files:
    t.json: |
      {"id":1,"name":"Ann"}
      {"id":2,"name":"Bob"}
    a.json: |
      {"id":9,"name":"Old"}
    reports: "a file\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: json, path: a.json, mode: overwrite}
      - {name: t, format: json, path: reports/b.json}
  error: [E-X-PATH, E-IO-001, E-IO-002]
  unchanged: [a.json, reports]

- name: failed-run-keeps-the-file-it-would-overwrite
  why: "The input is also the destination."
  files:
    t.csv: {text: "id,qty\n", line: "{n},1\n", times: 50000, tail: "0,many\n"}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}}
    transformation:
      - {name: typed, select: {from: t, columns: [id, "CAST(qty AS integer) as qty"]}}
    output:
      - {name: typed, format: csv, path: t.csv, mode: overwrite, options: {header: true}}
  error: E-TYPE-001
  status: 1
  says: ["many"]
  unchanged: [t.csv]
