# Reports, notifications, bad rows and rejected rows: they spoil no data, and outlast a failure. Model-written.

- name: report-does-not-replace-an-input
  why: "No failure costs data."
  files:
    t.csv: "id,n\n1,5\nx,-1\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}}
    output:
      - {name: t, format: json, path: out.json}
  args: ["run", "pipeline.yaml", "--report", "t.csv"]
  error: E-X-PATH
  status: 2
  unchanged: ["t.csv"]

- name: report-does-not-replace-a-file-of-a-folder-input
  why: "No failure costs data."
  files:
    in/a.json: "{\"id\":1}\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: in}
    output:
      - {name: t, format: json, path: out.json}
  args: ["run", "pipeline.yaml", "--report", "in/a.json"]
  error: E-X-PATH
  unchanged: ["in/a.json"]

- name: report-does-not-replace-an-output
  why: "No failure costs data."
  files:
    t.csv: "id,n\n1,5\nx,-1\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}}
    output:
      - {name: t, format: json, path: out.json}
  args: ["run", "pipeline.yaml", "--report", "out.json"]
  error: E-X-PATH
  absent: ["out.json"]

- name: notification-is-not-added-to-an-input
  why: "Not even that of this failure."
  files:
    t.csv: "id,n\n1,5\nx,-1\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}}
    output:
      - {name: t, format: json, path: out.json}
    config: {notifications: {onFailure: [{channel: file, path: t.csv}]}}
  error: E-X-PATH
  unchanged: ["t.csv"]

- name: bad-rows-are-not-replaced-by-an-output
  why: "The evidence would be lost."
  files:
    t.csv: "id,n\n1,5\nx,-1\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {badRecordsPath: out.json}}
    output:
      - {name: t, format: json, path: out.json, mode: overwrite}
  error: E-X-PATH
  absent: ["out.json"]

- name: rejects-outlast-a-failing-pivot
  why: "A pivot reads rows before the outputs do."
  files:
    t.csv: "id,n\n1,5\nx,-1\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}}
    output:
      - {name: wide, format: json, path: out.json}
    transformation:
      - name: ok
        assertion: {from: t, onFailure: drop, checks: [{rule: "n > 0"}], rejects: {path: rejected.csv, format: csv}}
      - {name: typed, select: {from: t, columns: ["CAST(id AS long) as id", n]}}
      - {name: wide, pivot: {from: typed, groupBy: [n], pivotColumn: id, agg: ["count(*)"]}}
  error: E-TYPE-001
  text: {"rejected.csv": "id,n,_reasons\nx,-1,n > 0 is not true\n"}
  absent: ["out.json"]

- name: failed-check-is-told-with-the-pivot-that-it-explains
  why: "Both failures are reported."
  files:
    t.csv: "id,n\n1,5\nx,-1\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}}
    output:
      - {name: wide, format: json, path: out.json}
    transformation:
      - name: ok
        assertion: {from: t, onFailure: fail, checks: [{rule: "n > 0"}], rejects: {path: rejected.csv, format: csv}}
      - {name: typed, select: {from: t, columns: ["CAST(id AS long) as id", n]}}
      - {name: wide, pivot: {from: typed, groupBy: [n], pivotColumn: id, agg: ["count(*)"]}}
  error: E-QUALITY-001
  says: ["E-TYPE-001"]
  text: {"rejected.csv": "id,n,_reasons\nx,-1,n > 0 is not true\n"}

- name: failed-check-before-a-sound-pivot-publishes-nothing
  why: "Its verdict waits for the other checks."
  files:
    t.csv: "id,n\n1,5\n2,-1\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}}
    output:
      - {name: wide, format: json, path: out.json}
    transformation:
      - name: ok
        assertion: {from: t, onFailure: fail, checks: [{rule: "n > 0"}], rejects: {path: rejected.csv, format: csv}}
      - {name: typed, select: {from: t, columns: ["CAST(id AS long) as id", n]}}
      - {name: wide, pivot: {from: typed, groupBy: [n], pivotColumn: id, agg: ["count(*)"]}}
  error: E-QUALITY-001
  present: ["rejected.csv"]
  absent: ["out.json"]

- name: an-output-tagged-pii-masks-sampled-rows
  why: "Its tags are those of the same rows."
  files:
    t.csv: "name,n\nGrace,-1\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}}
    output:
      - {name: t, format: json, path: out.json, tags: [pii]}
    quality:
      - {suite: s, target: t, checks: [{type: custom, condition: "n > 0"}]}
  error: E-QUALITY-001
  never_says: ["Grace"]
