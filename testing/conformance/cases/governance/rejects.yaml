# The `rejects` extension of assertions and suites. Model-written.

- name: rejects-are-written-when-the-run-fails
  why: "Each row has the reasons of all the rules that it fails."
  files:
    t.csv: "id,code,qty\n1,a,5\n2,a,-1\n3,,\n4,b,2\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: a, assertion: {from: t, rejects: {path: bad.json, format: json}, checks: [{column: code, rule: unique}, {rule: "qty > 0", description: no stock}]}}
    output:
      - {name: a, format: json, path: out.json}
  error: E-QUALITY-001
  status: 1
  absent: [out.json]
  expect:
    bad.json:
      columns: [id, code, qty, _reasons]
      rows: [[1, "a", 5, "code repeats"], [2, "a", -1, "code repeats; no stock"], [3, null, null, "no stock"]]
      ordered: true

- name: dropped-rows-and-kept-rows-make-the-whole
  why: "CSV gets a header."
  files:
    t.csv: "id,code,qty\n1,a,5\n2,a,-1\n3,,\n4,b,2\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: a, assertion: {from: t, onFailure: drop, rejects: {path: bad.csv, format: csv}, checks: [{column: qty, rule: not_null}, {rule: "id <> 1"}]}}
    output:
      - {name: a, format: json, path: out.json}
  says: ["dropped 2 rows"]
  expect:
    out.json: {columns: [id, code, qty], rows: [[2, "a", -1], [4, "b", 2]], ordered: true}
  text:
    bad.csv: "id,code,qty,_reasons\n1,a,5,id <> 1 is not true\n3,,,qty is NULL\n"

- name: suite-rejects-respect-the-filter-and-ignore-the-threshold
  why: "A referential check leaves no column of its own behind."
  files:
    t.csv: "id,code,qty\n1,a,5\n2,a,-1\n3,,\n4,b,2\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    quality:
      - suite: gate
        target: t
        filter: "id > 1"
        rejects: {path: bad.json, format: json}
        checks:
          - {type: referential, column: qty, reference: {asset: t, column: id}, threshold: 0.5}
          - {type: volume, rowCount: {min: 1}}
    output:
      - {name: t, format: json, path: out.json}
  present: [out.json]
  expect:
    bad.json: {columns: [id, code, qty, _reasons], rows: [[2, "a", -1, "qty is not in t.id"]]}

- name: a-clean-run-empties-the-rejects
  why: "The last run's evidence must not pass for this one's."
  files:
    t.csv: "id,code,qty\n1,a,5\n2,a,-1\n3,,\n4,b,2\n"
    bad.json: "{\"id\":9}\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    quality:
      - suite: gate
        target: t
        rejects: {path: bad.json, format: json}
        checks:
          - {type: completeness, column: id}
    output:
      - {name: t, format: json, path: out.json}
  present: [out.json]
  text:
    bad.json: ""

- name: a-dry-run-writes-no-rejects
  why: "It still fails."
  files:
    t.csv: "id,code,qty\n1,a,5\n2,a,-1\n3,,\n4,b,2\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    quality:
      - suite: gate
        target: t
        rejects: {path: bad.json, format: json}
        checks:
          - {type: completeness, column: qty}
    output:
      - {name: t, format: json, path: out.json}
  args: [run, pipeline.yaml, --dry-run]
  error: E-QUALITY-001
  status: 1
  absent: [out.json, bad.json]

- name: rejects-cannot-replace-an-input
  why: "A failed run would lose the good rows."
  files:
    t.csv: "id,code,qty\n1,a,5\n2,a,-1\n3,,\n4,b,2\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    quality:
      - suite: gate
        target: t
        rejects: {path: t.csv, format: csv}
        checks:
          - {type: completeness, column: qty}
    output:
      - {name: t, format: json, path: out.json}
  error: E-X-PATH
  unchanged: [t.csv]
  absent: [out.json]

- name: rejects-cannot-replace-an-output
  why: "They are published apart."
  files:
    t.csv: "id,code,qty\n1,a,5\n2,a,-1\n3,,\n4,b,2\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    quality:
      - suite: gate
        target: t
        rejects: {path: out.json, format: json}
        checks:
          - {type: completeness, column: qty}
    output:
      - {name: t, format: json, path: out.json}
  error: E-X-PATH
  absent: [out.json]

- name: rejects-survive-the-failure-that-they-explain
  why: "The repeated key also stops the merge."
  files:
    t.csv: "id,v\n1,a\n1,b\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: a, assertion: {from: t, rejects: {path: bad.json, format: json}, checks: [{column: id, rule: unique}]}}
      - {name: m, merge: {target: t, source: a, on: ["t.id = a.id"], whenMatched: [{action: delete}]}}
    output:
      - {name: m, format: json, path: out.json}
  error: E-QUALITY-001
  status: 1
  absent: [out.json]
  expect:
    bad.json: {columns: [id, v, _reasons], rows: [[1, "a", "id repeats"], [1, "b", "id repeats"]]}

- name: rejects-are-not-portable
  why: "§27.2"
  files:
    t.csv: "id,code,qty\n1,a,5\n2,a,-1\n3,,\n4,b,2\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    quality:
      - suite: gate
        target: t
        rejects: {path: bad.json, format: json}
        checks:
          - {type: completeness, column: qty}
    output:
      - {name: t, format: json, path: out.json}
  before: [[validate, pipeline.yaml]]
  args: [validate, pipeline.yaml, --portable]
  error: E-X-UNSUPPORTED
  status: 2
  says: ["rejects"]
