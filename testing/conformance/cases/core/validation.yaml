# Model-written. Derived from docs/semantics.md and the specification; any expected rows were also checked against Spark 4.1 (ANSI).

- name: input-section-missing
  why: "§4"
  pipeline: |
    version: "3.0"
    output:
      - {name: t, format: json, path: out.json}
  error: E-REQ-001
  status: 2
  says: ["input"]
  absent: [out.json]

- name: output-section-empty
  why: "V-005"
  files:
    t.csv: "id,item\n1,rope\n2,tent\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv}
    output: []
  error: E-LIST-001
  status: 2

- name: input-without-path
  why: "§6.2"
  pipeline: |
    version: "3.0"
    input:
      - {name: stock, format: csv}
    transformation:
      - name: s
        limit: {from: stock, count: 1}
    output:
      - {name: s, format: json, path: out.json}
  error: E-REQ-001
  status: 2
  says: ["path", "stock"]
  absent: [out.json]

- name: step-without-required-field
  why: "§8.2"
  files:
    t.csv: "id,item\n1,rope\n2,tent\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: picked
        where: {from: t}
    output:
      - {name: picked, format: json, path: out.json}
  error: E-REQ-001
  status: 2
  says: ["filter", "picked"]
  absent: [out.json]

- name: unknown-top-level-key
  why: "Documents: the nearest known name is offered"
  files:
    t.csv: "id,item\n1,rope\n2,tent\n"
  pipeline: |
    version: "3.0"
    secretz: {}
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: s
        limit: {from: t, count: 1}
    output:
      - {name: s, format: json, path: out.json}
  error: E-X-FIELD
  status: 2
  says: ["secretz", "secrets"]
  absent: [out.json]

- name: unknown-step-field
  why: "Documents: a misspelt optional field is not ignored"
  files:
    t.csv: "id,item\n1,rope\n2,tent\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: s
        distinct: {from: t, colums: [id]}
    output:
      - {name: s, format: json, path: out.json}
  error: E-X-FIELD
  status: 2
  says: ["colums", "columns"]
  absent: [out.json]

- name: value-of-wrong-kind
  why: "Documents"
  files:
    t.csv: "id,item\n1,rope\n2,tent\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: s
        limit: {from: t, count: several}
    output:
      - {name: s, format: json, path: out.json}
  error: E-X-FIELD
  status: 2
  says: ["count"]
  absent: [out.json]

- name: unknown-format
  why: "§6.3"
  files:
    t.csv: "id,item\n1,rope\n2,tent\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: a, format: papyrus, path: t.csv}
    transformation:
      - name: s
        limit: {from: a, count: 1}
    output:
      - {name: s, format: json, path: out.json}
  error: E-FMT-001
  status: 2
  says: ["papyrus"]
  absent: [out.json]

- name: unknown-write-mode
  why: "§7.3"
  files:
    t.csv: "id,item\n1,rope\n2,tent\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    output:
      - {name: t, format: json, path: out.json, mode: replace}
  error: E-MODE-001
  status: 2
  says: ["replace"]
  absent: [out.json]

- name: no-operation
  why: "V-006"
  files:
    t.csv: "id,item\n1,rope\n2,tent\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: a
        limit: {from: t, count: 1}
      - {name: hollow}
    output:
      - {name: hollow, format: json, path: out.json}
  error: E-OP-001
  status: 2
  says: ["hollow"]
  absent: [out.json]

- name: two-operations
  why: "V-006"
  files:
    t.csv: "id,item\n1,rope\n2,tent\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: crowded, limit: {from: t, count: 1}, distinct: {from: t}}
    output:
      - {name: crowded, format: json, path: out.json}
  error: E-OP-001
  status: 2
  says: ["crowded"]
  absent: [out.json]

- name: unknown-operation
  why: "§8.0"
  files:
    t.csv: "id,item\n1,rope\n2,tent\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: s
        shuffle: {from: t}
    output:
      - {name: s, format: json, path: out.json}
  error: E-OP-002
  status: 2
  says: ["shuffle"]
  absent: [out.json]

- name: output-of-undefined-asset
  why: "§7.5"
  files:
    t.csv: "id,item\n1,rope\n2,tent\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: a
        limit: {from: t, count: 1}
    output:
      - {name: ghost, format: json, path: out.json}
  error: E-REF-001
  status: 2
  says: ["ghost"]
  absent: [out.json]

- name: step-reads-itself
  why: "V-002"
  files:
    t.csv: "id,item\n1,rope\n2,tent\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: a
        limit: {from: t, count: 1}
      - name: loop
        limit: {from: loop, count: 1}
    output:
      - {name: loop, format: json, path: out.json}
  error: E-CYCLE-001
  status: 2
  says: ["loop"]
  absent: [out.json]

- name: cycle-through-a-union
  why: "V-002"
  files:
    t.csv: "id,item\n1,rope\n2,tent\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: north
        union: {sources: [t, south]}
      - name: south
        limit: {from: north, count: 1}
    output:
      - {name: south, format: json, path: out.json}
  error: E-CYCLE-001
  status: 2
  absent: [out.json]

- name: expression-does-not-parse
  why: "Errors: the message has the asset and the line"
  files:
    t.csv: "id,item\n1,rope\n2,tent\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: a
        limit: {from: t, count: 2}
      - name: b
        limit: {from: a, count: 2}
      - name: c
        limit: {from: b, count: 2}
      - name: picked
        where: {from: c, filter: "id > > 1"}
    output:
      - {name: picked, format: json, path: out.json}
  error: E-X-SYNTAX
  status: 2
  says: ["picked", "pipeline.yaml", "12"]
  absent: [out.json]

- name: unknown-function
  why: "Errors"
  files:
    t.csv: "id,item\n1,rope\n2,tent\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: s
        select: {from: t, columns: ["shout(item) as loud"]}
    output:
      - {name: s, format: json, path: out.json}
  error: E-X-FUNCTION
  says: ["shout"]
  absent: [out.json]

- name: wrong-number-of-arguments
  why: "Errors"
  files:
    t.csv: "id,item\n1,rope\n2,tent\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: s
        select: {from: t, columns: ["upper(item, 2) as loud"]}
    output:
      - {name: s, format: json, path: out.json}
  error: E-X-FUNCTION
  says: ["upper"]
  absent: [out.json]

- name: invalid-date-literal
  why: "§10.3"
  files:
    t.csv: "id,item\n1,rope\n2,tent\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: s
        select: {from: t, columns: ["DATE '2023-02-30' as day"]}
    output:
      - {name: s, format: json, path: out.json}
  error: E-EXPR-004
  absent: [out.json]

- name: all-errors-reported-together
  why: "Documents"
  files:
    t.csv: "id,item\n1,rope\n2,tent\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: a
        select: {from: t, columns: []}
      - name: b
        limit: {from: ghost, count: 1}
      - name: c
        orderBy: {from: t, columns: [{column: id, direction: down}]}
      - name: d
        limit: {from: t, count: -1}
    output:
      - {name: d, format: json, path: out.json}
  error: E-LIST-001
  status: 2
  says: ["E-REF-001", "E-ENUM-001", "E-X-FIELD", "pipeline.yaml", "10", "12"]
  absent: [out.json]

- name: input-path-missing
  why: "§6.7"
  pipeline: |
    version: "3.0"
    input:
      - {name: a, format: csv, path: absent.csv}
    transformation:
      - name: s
        limit: {from: a, count: 1}
    output:
      - {name: s, format: json, path: out.json}
  error: E-IO-001
  status: 1
  says: ["absent.csv"]
  absent: [out.json]

- name: destination-exists
  why: "§7.3: the default mode is error"
  files:
    t.csv: "id,item\n1,rope\n2,tent\n"
    out.json: |
      {"old": 1}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: s
        limit: {from: t, count: 1}
    output:
      - {name: s, format: json, path: out.json}
  error: E-IO-002
  status: 1
  unchanged: [out.json]

- name: failed-step-publishes-nothing
  why: "§24.5"
  files:
    t.csv: "id,item\n1,rope\n2,tent\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: ratio
        select: {from: t, columns: ["10 / (id - 2) as r"]}
    output:
      - {name: t, format: json, path: good.json}
      - {name: ratio, format: json, path: bad.json}
  error: E-X-ARITHMETIC
  status: 1
  absent: [good.json, bad.json]
