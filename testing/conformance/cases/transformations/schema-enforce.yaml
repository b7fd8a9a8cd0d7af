# Model-written. Rows checked against a rendering of docs/semantics.md in Spark 4.1 queries; errors follow docs/semantics.md and the specification.

- name: enforce-strict-orders-and-casts
  why: "§8.27; Transformations: declared order, with a warning"
  files:
    t.csv: "id,name,height\n1,Ida,170\n2,Max,tall\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}}
    transformation:
      - name: e
        schemaEnforce:
          from: t
          columns:
            - {name: height, dataType: integer}
            - {name: id, dataType: long, nullable: false}
            - {name: name, dataType: string}
    output:
      - {name: e, format: json, path: out.json}
  expect:
    out.json:
      columns: [height, id, name]
      rows: [[170, 1, "Ida"], [null, 2, "Max"]]
  says: ["height"]

- name: enforce-strict-extra-column
  why: "§8.27: strict is the default"
  files:
    t.csv: "id,name,height\n1,Ida,170\n2,Max,tall\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}}
    transformation:
      - name: e
        schemaEnforce: {from: t, columns: [{name: id, dataType: long}, {name: name, dataType: string}]}
    output:
      - {name: e, format: json, path: out.json}
  error: E-SCHEMA-003
  says: ["height"]
  absent: [out.json]

- name: enforce-strict-missing-column
  why: "§8.27"
  files:
    t.csv: "id\n1\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}}
    transformation:
      - name: e
        schemaEnforce:
          from: t
          mode: strict
          columns: [{name: id, dataType: long}, {name: email, dataType: string}]
    output:
      - {name: e, format: json, path: out.json}
  error: E-SCHEMA-004
  says: ["email"]
  absent: [out.json]

- name: enforce-evolve
  why: "§8.27: missing columns are added, and extra ones follow the declared"
  files:
    t.csv: "id,name,height\n1,Ida,170\n2,Max,tall\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}}
    transformation:
      - name: e
        schemaEnforce:
          from: t
          mode: evolve
          columns:
            - {name: Home Town, dataType: string, default: "'n/a'"}
            - {name: height, dataType: long}
            - {name: born, dataType: date}
    output:
      - {name: e, format: json, path: out.json}
  expect:
    out.json:
      columns: ["Home Town", height, born, id, name]
      rows: [["n/a", 170, null, "1", "Ida"], ["n/a", null, null, "2", "Max"]]

- name: enforce-default-takes-declared-type
  why: "§8.27: and does not fill a column that exists"
  files:
    t.csv: "id,v\n1,\n2,5\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: e
        schemaEnforce:
          from: t
          mode: evolve
          columns:
            - {name: v, dataType: long, default: "0"}
            - {name: rate, dataType: "decimal(4,1)", default: "1 + 1"}
            - {name: day, dataType: date}
      - name: s
        select: {from: e, columns: [v, rate, "typeof(rate) as t1", "typeof(day) as t2"]}
    output:
      - {name: s, format: json, path: out.json}
  expect:
    out.json:
      columns: [v, rate, t1, t2]
      rows: [[null, 2.0, "decimal(4,1)", "date"], [5, 2.0, "decimal(4,1)", "date"]]

- name: enforce-not-nullable-after-cast
  why: "Transformations: a failed cast gives a NULL too"
  files:
    t.csv: "id,name,height\n1,Ida,170\n2,Max,tall\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}}
    transformation:
      - name: e
        schemaEnforce: {from: t, mode: evolve, columns: [{name: height, dataType: integer, nullable: false}]}
    output:
      - {name: e, format: json, path: out.json}
  error: E-QUALITY-001
  status: 1
  says: ["height"]
  absent: [out.json]

- name: enforce-unknown-mode
  why: "§8.27"
  files:
    t.csv: "id,name,height\n1,Ida,170\n2,Max,tall\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}}
    transformation:
      - name: e
        schemaEnforce: {from: t, mode: loose, columns: [{name: id, dataType: long}]}
    output:
      - {name: e, format: json, path: out.json}
  error: E-ENUM-001
  status: 2
  says: ["loose"]
  absent: [out.json]
