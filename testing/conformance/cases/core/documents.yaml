# Model-written. Derived from docs/semantics.md and the specification; any expected rows were also checked against Spark 4.1 (ANSI).

- name: input-copied-to-output
  why: "§4: transformations are optional"
  files:
    t.csv: "id,item\n1,rope\n2,tent\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, item]
      rows: [[1, "rope"], [2, "tent"]]
      ordered: true

- name: version-unquoted
  why: "Documents: the version may be written without quotes"
  files:
    t.csv: "id,item\n1,rope\n2,tent\n"
  pipeline: |
    version: 3.0
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, item]
      rows: [[1, "rope"], [2, "tent"]]
      ordered: true

- name: version-2-cast-is-lenient
  why: "Documents: in a 2.0 document CAST means TRY_CAST"
  files:
    t.csv: "id,qty\n1,4\n2,many\n"
  pipeline: |
    version: "2.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}}
    transformation:
      - name: s
        select: {from: t, columns: ["CAST(qty AS integer) as qty"]}
    output:
      - {name: s, format: json, path: out.json}
  expect:
    out.json:
      columns: [qty]
      rows: [[4], [null]]
      ordered: true

- name: version-3-cast-is-strict
  why: "§9.11; the message shows the value"
  files:
    t.csv: "id,qty\n1,4\n2,plenty\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}}
    transformation:
      - name: s
        select: {from: t, columns: ["CAST(qty AS integer) as qty"]}
    output:
      - {name: s, format: json, path: out.json}
  error: E-TYPE-001
  status: 1
  says: ["plenty"]
  absent: [out.json]

- name: version-missing
  why: "V-008"
  files:
    t.csv: "id,item\n1,rope\n2,tent\n"
  pipeline: |
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: s
        limit: {from: t, count: 1}
    output:
      - {name: s, format: json, path: out.json}
  error: E-VERSION-001
  status: 2
  absent: [out.json]

- name: version-unknown
  why: "§27.4"
  files:
    t.csv: "id,item\n1,rope\n2,tent\n"
  pipeline: |
    version: "4.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: s
        limit: {from: t, count: 1}
    output:
      - {name: s, format: json, path: out.json}
  error: E-VERSION-001
  status: 2
  absent: [out.json]

- name: steps-in-any-order
  why: "§3.3: only dependencies decide what runs first"
  files:
    t.csv: "id,item\n1,rope\n2,tent\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: last
        select: {from: middle, columns: ["upper(item) as item"]}
      - name: middle
        where: {from: first, filter: "id = 2"}
      - name: first
        select: {from: t, columns: [id, item]}
    output:
      - {name: last, format: json, path: out.json}
  expect:
    out.json:
      columns: [item]
      rows: [["TENT"]]

- name: extension-keys-at-every-level
  why: "Documents: x- keys are ignored, and do not count as an operation"
  files:
    t.csv: "id,item\n1,rope\n2,tent\n"
  pipeline: |
    version: "3.0"
    x-team: {owner: logistics}
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}, x-note: raw}
    transformation:
      - {name: s, x-ticket: 41, orderBy: {from: t, x-why: report, columns: [{column: item, direction: desc, x-a: 1}]}}
    output:
      - {name: s, format: json, path: out.json, x-keep: [1, 2]}
  expect:
    out.json:
      columns: [id, item]
      rows: [["2", "tent"], ["1", "rope"]]
      ordered: true

- name: yaml-1-2-words-are-strings
  why: "Documents: on, no and y are not booleans"
  files:
    no.csv: "on,y,off\n1,2,3\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: no, format: csv, path: no.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: yes
        select: {from: no, columns: [y, on]}
    output:
      - {name: yes, format: json, path: out.json}
  expect:
    out.json:
      columns: ["y", "on"]
      rows: [[2, 1]]
      ordered: true

- name: anchors-and-merge-keys
  why: "Documents: a key written beside << wins"
  files:
    t.csv: "id,item\n1,rope\n2,tent\n"
    u.csv: "id,item\n3,stove\n"
  pipeline: |
    version: "3.0"
    input:
      - &csv {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
      - {<<: *csv, name: u, path: u.csv}
    transformation:
      - name: both
        union: {sources: [t, u]}
    output:
      - {name: both, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, item]
      rows: [[1, "rope"], [2, "tent"], [3, "stove"]]
      ordered: true

- name: expression-over-several-lines
  why: "A folded or literal block is one expression"
  files:
    t.csv: "id,item\n1,rope\n2,tent\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: s
        where:
          from: t
          filter: |
            id > 0
              and item <> 'rope'
    output:
      - {name: s, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, item]
      rows: [[2, "tent"]]
      ordered: true

- name: repeated-yaml-key
  why: "Documents: the later value does not silently win"
  files:
    t.csv: "id,item\n1,rope\n2,tent\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: s
        limit: {from: t, count: 1, count: 2}
    output:
      - {name: s, format: json, path: out.json}
  error: E-X-SYNTAX
  status: 2
  absent: [out.json]

- name: broken-yaml
  why: "Errors"
  files:
    t.csv: "id,item\n1,rope\n2,tent\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: s, limit: {from: t, count: [1}}
    output:
      - {name: s, format: json, path: out.json}
  error: E-X-SYNTAX
  status: 2
  says: ["pipeline.yaml"]
  absent: [out.json]

- name: one-asset-to-two-outputs
  why: "§7.6"
  files:
    t.csv: "id,item\n1,rope\n2,tent\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    output:
      - {name: t, format: json, path: one.json}
      - {name: t, format: json, path: two.json}
  expect:
    one.json:
      columns: [id, item]
      rows: [[1, "rope"], [2, "tent"]]
      ordered: true
    two.json:
      columns: [id, item]
      rows: [[1, "rope"], [2, "tent"]]
      ordered: true

- name: unneeded-asset-is-not-computed
  why: "Documents: its division by zero never happens"
  files:
    t.csv: "id,item\n1,rope\n2,tent\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: idle
        select: {from: t, columns: ["id / (id - id) as boom"]}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, item]
      rows: [[1, "rope"], [2, "tent"]]
      ordered: true

- name: unneeded-asset-is-validated
  why: "Documents"
  files:
    t.csv: "id,item\n1,rope\n2,tent\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: idle
        where: {from: nowhere, filter: "id > 0"}
      - name: s
        limit: {from: t, count: 1}
    output:
      - {name: s, format: json, path: out.json}
  error: E-REF-001
  status: 2
  says: ["nowhere"]
  absent: [out.json]

- name: parquet-keeps-types
  why: "§6.3: one run writes Parquet and the next reads it"
  files:
    t.csv: "id,price,sold,day\n1,2.5,true,2024-02-29\n2,,false,\n"
    write.yaml: |
      version: "3.0"
      input:
        - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
      output:
        - {name: t, format: parquet, path: t.parquet}
  before: [[run, write.yaml]]
  pipeline: |
    version: "3.0"
    input:
      - {name: p, format: parquet, path: t.parquet}
    transformation:
      - name: s
        select: {from: p, columns: ["*", "typeof(id) as id_type", "typeof(day) as day_type"]}
    output:
      - {name: s, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, price, sold, day, id_type, day_type]
      rows:
        - [1, 2.5, true, "2024-02-29", "long", "date"]
        - [2, null, false, null, "long", "date"]
      ordered: true
