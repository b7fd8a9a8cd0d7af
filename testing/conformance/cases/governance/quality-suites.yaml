# Model-written. Checked against docs/semantics.md and the v3.0 specification, and run on a throwaway Python prototype of them.

- name: warn-reports-and-goes-on
  why: "§17.5: the suite gives the severity, and no row is dropped."
  files:
    orders.csv: "id,email\n1,a@example.com\n2,\n3,c@example.com\n4,d@example.com\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: orders, format: csv, path: orders.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: ids, select: {from: orders, columns: [id]}}
    output:
      - {name: ids, format: json, path: out.json}
    quality:
      - suite: gate
        target: orders
        severity: warn
        checks:
          - {type: completeness, column: email}
  says: ["email"]
  expect:
    out.json: {columns: [id], rows: [[1], [2], [3], [4]], ordered: true}

- name: info-goes-on-quietly
  why: "§17.5: a check overrides the default of error."
  files:
    orders.csv: "id,email\n1,a@example.com\n2,\n3,c@example.com\n4,d@example.com\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: orders, format: csv, path: orders.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: ids, select: {from: orders, columns: [id]}}
    output:
      - {name: ids, format: json, path: out.json}
    quality:
      - suite: gate
        target: orders
        
        checks:
          - {type: completeness, column: email, severity: info}
  never_says: ["E-QUALITY-001"]
  expect:
    out.json: {columns: [id], rows: [[1], [2], [3], [4]], ordered: true}

- name: check-severity-overrides-the-suite
  why: "§17.5"
  files:
    orders.csv: "id,email\n1,a@example.com\n2,\n3,c@example.com\n4,d@example.com\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: orders, format: csv, path: orders.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: ids, select: {from: orders, columns: [id]}}
    output:
      - {name: ids, format: json, path: out.json}
    quality:
      - suite: gate
        target: orders
        severity: warn
        checks:
          - {type: completeness, column: email, severity: error}
  error: E-QUALITY-001
  status: 1
  absent: [out.json]

- name: escalation-not-reached
  why: "§17.6: 0.75 is at the second threshold, so it only warns."
  files:
    orders.csv: "id,email\n1,a@example.com\n2,\n3,c@example.com\n4,d@example.com\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: orders, format: csv, path: orders.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: ids, select: {from: orders, columns: [id]}}
    output:
      - {name: ids, format: json, path: out.json}
    quality:
      - suite: gate
        target: orders
        
        checks:
          - {type: completeness, column: email, threshold: 0.9, severity: warn, escalate: {threshold: 0.75, severity: error}}
  says: ["email"]
  expect:
    out.json: {columns: [id], rows: [[1], [2], [3], [4]], ordered: true}

- name: escalation-reached
  why: "§17.6: 0.75 is below the second threshold."
  files:
    orders.csv: "id,email\n1,a@example.com\n2,\n3,c@example.com\n4,d@example.com\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: orders, format: csv, path: orders.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: ids, select: {from: orders, columns: [id]}}
    output:
      - {name: ids, format: json, path: out.json}
    quality:
      - suite: gate
        target: orders
        
        checks:
          - {type: completeness, column: email, threshold: 0.9, severity: warn, escalate: {threshold: 0.8, severity: error}}
  error: E-QUALITY-001
  status: 1
  absent: [out.json]

- name: ignored-nulls-are-outside-the-fraction
  why: "One of two values is valid, not three of four."
  files:
    orders.csv: "id,state\n1,open\n2,lost\n3,\n4,\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: orders, format: csv, path: orders.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: ids, select: {from: orders, columns: [id]}}
    output:
      - {name: ids, format: json, path: out.json}
    quality:
      - suite: gate
        target: orders
        
        checks:
          - {type: validity, column: state, acceptedValues: [open], threshold: 0.6}
  error: E-QUALITY-001
  status: 1
  absent: [out.json]

- name: filter-narrows-the-checks-only
  why: "§17.2: the output keeps every row."
  files:
    orders.csv: "id,email\n1,a@example.com\n2,\n3,c@example.com\n4,d@example.com\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: orders, format: csv, path: orders.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: ids, select: {from: orders, columns: [id]}}
    output:
      - {name: ids, format: json, path: out.json}
    quality:
      - suite: gate
        target: orders
        filter: "id <> 2"
        checks:
          - {type: completeness, column: email}
          - {type: volume, rowCount: {max: 3}}
  expect:
    out.json: {columns: [id], rows: [[1], [2], [3], [4]], ordered: true}

- name: fractions-are-one-on-no-rows
  why: "The filter leaves nothing to check."
  files:
    orders.csv: "id,email\n1,a@example.com\n2,\n3,c@example.com\n4,d@example.com\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: orders, format: csv, path: orders.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: ids, select: {from: orders, columns: [id]}}
    output:
      - {name: ids, format: json, path: out.json}
    quality:
      - suite: gate
        target: orders
        filter: "id > 9"
        checks:
          - {type: completeness, column: email}
          - {type: uniqueness, columns: [id]}
          - {type: custom, condition: "id < 0"}
  expect:
    out.json: {columns: [id], rows: [[1], [2], [3], [4]], ordered: true}

- name: failed-suite-publishes-nothing
  why: "Not even outputs that do not depend on its target."
  files:
    orders.csv: "id,email\n1,a@example.com\n2,\n3,c@example.com\n4,d@example.com\n"
    other.json: |
      {"id":1}
    a.json: |
      {"id":9}
    b/part-0.json: |
      {"id":9}
  pipeline: |
    version: "3.0"
    input:
      - {name: orders, format: csv, path: orders.csv, options: {header: true, inferSchema: true}}
      - {name: other, format: json, path: other.json}
    output:
      - {name: other, format: json, path: a.json, mode: overwrite}
      - {name: other, format: json, path: b, mode: append}
      - {name: other, format: json, path: c.json}
    quality:
      - suite: gate
        target: orders
        
        checks:
          - {type: completeness, column: email}
  error: E-QUALITY-001
  status: 1
  expect:
    b: {columns: [id], rows: [[9]]}
  absent: [c.json]
  unchanged: [a.json]

- name: unknown-check-type
  why: "§25"
  files:
    orders.csv: "id,email\n1,a@example.com\n2,\n3,c@example.com\n4,d@example.com\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: orders, format: csv, path: orders.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: ids, select: {from: orders, columns: [id]}}
    output:
      - {name: ids, format: json, path: out.json}
    quality:
      - suite: gate
        target: orders
        
        checks:
          - {type: plausibility, column: email}
  error: E-QUALITY-002
  status: 2
  absent: [out.json]

- name: threshold-given-as-a-percentage
  why: "§25"
  files:
    orders.csv: "id,email\n1,a@example.com\n2,\n3,c@example.com\n4,d@example.com\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: orders, format: csv, path: orders.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: ids, select: {from: orders, columns: [id]}}
    output:
      - {name: ids, format: json, path: out.json}
    quality:
      - suite: gate
        target: orders
        
        checks:
          - {type: completeness, column: email, threshold: 95}
  error: E-QUALITY-003
  status: 2
  absent: [out.json]

- name: suite-on-an-undefined-asset
  why: "§25"
  files:
    orders.csv: "id,email\n1,a@example.com\n2,\n3,c@example.com\n4,d@example.com\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: orders, format: csv, path: orders.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: ids, select: {from: orders, columns: [id]}}
    output:
      - {name: ids, format: json, path: out.json}
    quality:
      - suite: gate
        target: invoices
        
        checks:
          - {type: completeness, column: email}
  error: E-REF-001
  status: 2
  says: ["invoices"]
  absent: [out.json]
