# Model-written. Rows checked against Spark 4.1 (ANSI); names, errors and departures from Spark follow docs/semantics.md and the specification.

- name: add-columns-in-order
  why: "§8.11: an entry sees the ones before it"
  files:
    t.csv: "id,price,qty\n1,2.5,4\n2,,3\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: s
        addColumns:
          from: t
          columns: [{name: net, expression: "price * qty"}, {name: gross, expression: "net + 1"}]
    output:
      - {name: s, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, price, qty, net, gross]
      rows: [[1, 2.5, 4, 10.0, 11.0], [2, null, 3, null, null]]
      ordered: true

- name: add-columns-replaces-in-place
  why: "Columns: later entries see the new value, earlier ones the old"
  files:
    t.csv: "id,price,qty\n1,2.5,4\n2,,3\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: s
        addColumns:
          from: t
          columns:
            - {name: before, expression: qty}
            - {name: qty, expression: "qty * 10"}
            - {name: after, expression: qty}
    output:
      - {name: s, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, price, qty, before, after]
      rows: [[1, 2.5, 40, 4, 40], [2, null, 30, 3, 30]]
      ordered: true

- name: add-columns-same-name-twice
  why: "§8.11: the second replaces the first, and may change its type"
  files:
    t.csv: "id,price,qty\n1,2.5,4\n2,,3\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: s
        addColumns:
          from: t
          columns: [{name: v, expression: "id + 1"}, {name: v, expression: "'n' || (v * 2)"}]
    output:
      - {name: s, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, price, qty, v]
      rows: [[1, 2.5, 4, "n4"], [2, null, 3, "n6"]]
      ordered: true

- name: add-columns-awkward-names
  why: "§8.11: a name is plain text"
  files:
    t.csv: "id\n1\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: s
        addColumns:
          from: t
          columns:
            - {name: 'a "b".c', expression: "id + 1"}
            - {name: select, expression: '`a "b".c` * 2'}
            - {name: 数量, expression: "`select` + 1"}
    output:
      - {name: s, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, "a \"b\".c", select, "数量"]
      rows: [[1, 2, 4, 5]]

- name: add-columns-no-forward-reference
  why: "§8.11"
  files:
    t.csv: "id,price,qty\n1,2.5,4\n2,,3\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: s
        addColumns: {from: t, columns: [{name: early, expression: "later + 1"}, {name: later, expression: "1"}]}
    output:
      - {name: s, format: json, path: out.json}
  error: E-COL-001
  says: ["later"]
  absent: [out.json]

- name: add-columns-inline-window-then-filter
  why: "§9.10; Row order: the filter does not shrink the window"
  files:
    t.csv: "id,v\n1,5\n2,\n3,15\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: s
        addColumns:
          from: t
          columns:
            - {name: total, expression: "sum(v) OVER ()"}
            - {name: place, expression: "row_number() OVER (ORDER BY v)"}
      - name: w
        where: {from: s, filter: "id < 3"}
    output:
      - {name: w, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, v, total, place]
      rows: [[1, 5, 20, 1], [2, null, 20, 3]]

- name: drop-columns
  why: "§8.12; Columns"
  files:
    t.csv: "id,Unit Price,a.b,order\n1,2,3,4\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: s
        dropColumns: {from: t, columns: [unit price, a.b]}
    output:
      - {name: s, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, order]
      rows: [[1, 4]]

- name: drop-columns-after-sort
  why: "Row order"
  files:
    t.csv: "id,price,qty\n1,2.5,4\n2,,3\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: o
        orderBy: {from: t, columns: [qty]}
      - name: s
        dropColumns: {from: o, columns: [qty, price]}
    output:
      - {name: s, format: json, path: out.json}
  expect:
    out.json:
      columns: [id]
      rows: [[2], [1]]
      ordered: true

- name: drop-one-side-of-a-join
  why: "Columns"
  files:
    t.csv: "id,price,qty\n1,2.5,4\n2,,3\n"
    u.csv: "id,tag\n1,new\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
      - {name: u, format: csv, path: u.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: j
        join: {left: t, right: [{name: u, type: left, on: ["t.id = u.id"]}]}
      - name: d
        dropColumns: {from: j, columns: [u.id]}
      - name: s
        select: {from: d, columns: [t.id, tag]}
    output:
      - {name: s, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, tag]
      rows: [[1, "new"], [2, null]]

- name: drop-unknown-column
  why: "§8.12"
  files:
    t.csv: "id,price,qty\n1,2.5,4\n2,,3\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: s
        dropColumns: {from: t, columns: [weight]}
    output:
      - {name: s, format: json, path: out.json}
  error: E-COL-001
  says: ["weight"]
  absent: [out.json]

- name: drop-every-column
  why: "§8.12"
  files:
    t.csv: "id,price,qty\n1,2.5,4\n2,,3\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: s
        dropColumns: {from: t, columns: [id, price, qty]}
    output:
      - {name: s, format: json, path: out.json}
  error: E-SCHEMA-002
  absent: [out.json]

- name: rename-keeps-position
  why: "§8.13"
  files:
    t.csv: "id,price,qty\n1,2.5,4\n2,,3\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: s
        renameColumns: {from: t, mappings: {qty: "it's \"qty\"", ID: group}}
    output:
      - {name: s, format: json, path: out.json}
  expect:
    out.json:
      columns: [group, price, "it's \"qty\""]
      rows: [[1, 2.5, 4], [2, null, 3]]
      ordered: true

- name: rename-swaps
  why: "§8.13: mappings apply at once"
  files:
    t.csv: "id,price,qty\n1,2.5,4\n2,,3\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: s
        renameColumns: {from: t, mappings: {id: qty, qty: id}}
      - name: w
        where: {from: s, filter: "id = 4"}
    output:
      - {name: w, format: json, path: out.json}
  expect:
    out.json:
      columns: [qty, price, id]
      rows: [[1, 2.5, 4]]

- name: rename-changes-only-case
  why: "§8.13: a column does not collide with itself"
  files:
    t.csv: "id,price,qty\n1,2.5,4\n2,,3\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: s
        renameColumns: {from: t, mappings: {id: ID}}
    output:
      - {name: s, format: json, path: out.json}
  expect:
    out.json:
      columns: [ID, price, qty]
      rows: [[1, 2.5, 4], [2, null, 3]]
      ordered: true

- name: rename-joined-columns
  why: "§8.5.4"
  files:
    t.csv: "id,price,qty\n1,2.5,4\n2,,3\n"
    u.csv: "id\n2\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
      - {name: u, format: csv, path: u.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: j
        join: {left: t, right: [{name: u, type: left, on: ["t.id = u.id"]}]}
      - name: s
        renameColumns: {from: j, mappings: {t.id: id, u.id: found}}
    output:
      - {name: s, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, price, qty, found]
      rows: [[1, 2.5, 4, null], [2, null, 3, 2]]

- name: rename-onto-existing-column
  why: "§8.13"
  files:
    t.csv: "id,price,qty\n1,2.5,4\n2,,3\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: s
        renameColumns: {from: t, mappings: {qty: price}}
    output:
      - {name: s, format: json, path: out.json}
  error: E-NAME-003
  says: ["price"]
  absent: [out.json]

- name: rename-unknown-column
  why: "§8.13"
  files:
    t.csv: "id,price,qty\n1,2.5,4\n2,,3\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: s
        renameColumns: {from: t, mappings: {weight: kg}}
    output:
      - {name: s, format: json, path: out.json}
  error: E-COL-001
  says: ["weight"]
  absent: [out.json]

- name: cast-failures-become-null
  why: "§8.14; Types and expressions: with a warning"
  files:
    t.csv: "id,amount\na, 12 \nb,12.7\nc,many\nd,3000000000\ne,\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}}
    transformation:
      - name: s
        castColumns: {from: t, columns: [{name: amount, targetType: INTEGER}]}
    output:
      - {name: s, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, amount]
      rows: [["a", 12], ["b", null], ["c", null], ["d", null], ["e", null]]
      ordered: true
  says: ["amount"]

- name: cast-truncates-fractions
  why: "Types and expressions: toward zero, and a decimal rounds half up"
  files:
    t.csv: "a,b\n2.7,1.005\n-2.7,-1.005\n0.5,1000\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, schema: "a double, b string"}}
    transformation:
      - name: s
        castColumns: {from: t, columns: [{name: b, targetType: "decimal(5, 2)"}, {name: a, targetType: long}]}
    output:
      - {name: s, format: json, path: out.json}
  expect:
    out.json:
      columns: [a, b]
      rows: [[2, 1.01], [-2, -1.01], [0, null]]
      ordered: true

- name: cast-dates-and-booleans
  why: "§8.14"
  files:
    t.csv: |
      Due Date,at,ok
      2024-02-29,2024-03-01T01:30:00+02:00,TRUE
      2023-02-29,noon,perhaps
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}}
    transformation:
      - name: s
        castColumns:
          from: t
          columns:
            - {name: Due Date, targetType: Date}
            - {name: at, targetType: timestamp}
            - {name: ok, targetType: boolean}
    output:
      - {name: s, format: json, path: out.json}
  expect:
    out.json:
      columns: ["Due Date", at, ok]
      rows: [["2024-02-29", "2024-02-29T23:30:00Z", true], [null, null, null]]
      ordered: true

- name: cast-changes-how-values-sort
  why: "§8.14"
  files:
    t.csv: "n\n10\n9\n100\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}}
    transformation:
      - name: c
        castColumns: {from: t, columns: [{name: n, targetType: int}]}
      - name: o
        orderBy: {from: c, columns: [n]}
    output:
      - {name: o, format: json, path: out.json}
  expect:
    out.json:
      columns: ["n"]
      rows: [[9], [10], [100]]
      ordered: true

- name: cast-to-unknown-type
  why: "Documents"
  files:
    t.csv: "id,price,qty\n1,2.5,4\n2,,3\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: s
        castColumns: {from: t, columns: [{name: id, targetType: numbre}]}
    output:
      - {name: s, format: json, path: out.json}
  error: [E-X-FIELD, E-X-SYNTAX, E-ENUM-001]
  status: 2
  says: ["numbre"]
  absent: [out.json]
