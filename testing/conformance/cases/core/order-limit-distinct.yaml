# Model-written. Rows checked against Spark 4.1 (ANSI); names, errors and departures from Spark follow docs/semantics.md and the specification.

- name: order-default-nulls-last
  why: "§8.4"
  files:
    t.csv: "id,v\n1,20\n2,\n3,10\n4,20\n5,\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: o
        orderBy: {from: t, columns: [v]}
    output:
      - {name: o, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, v]
      rows: [[3, 10], [1, 20], [4, 20], [2, null], [5, null]]
      ordered: true

- name: order-descending-nulls-last-and-stable
  why: "§8.4: not the ascending result reversed"
  files:
    t.csv: "id,v\n1,20\n2,\n3,10\n4,20\n5,\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: o
        orderBy: {from: t, columns: [{column: v, direction: desc}]}
    output:
      - {name: o, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, v]
      rows: [[1, 20], [4, 20], [3, 10], [2, null], [5, null]]
      ordered: true

- name: order-nulls-first-then-second-key
  why: "§8.4"
  files:
    t.csv: "id,v\n1,20\n2,\n3,10\n4,20\n5,\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: o
        orderBy:
          from: t
          columns: [{column: v, direction: asc, nulls: first}, {column: id, direction: desc, nulls: last}]
    output:
      - {name: o, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, v]
      rows: [[5, null], [2, null], [3, 10], [4, 20], [1, 20]]
      ordered: true

- name: order-strings-by-code-point
  why: "Row order"
  files:
    t.csv: "w\né\nb\n😀\nZ\n10\nｚ\n9\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}}
    transformation:
      - name: o
        orderBy: {from: t, columns: [w]}
    output:
      - {name: o, format: json, path: out.json}
  expect:
    out.json:
      columns: [w]
      rows: [["10"], ["9"], ["Z"], ["b"], ["é"], ["ｚ"], ["😀"]]
      ordered: true

- name: order-by-column-named-as-a-number
  why: "Columns: a name, not a position"
  files:
    t.csv: "a,1\n1,9\n2,8\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: o
        orderBy: {from: t, columns: ["1"]}
    output:
      - {name: o, format: json, path: out.json}
  expect:
    out.json:
      columns: [a, "1"]
      rows: [[2, 8], [1, 9]]
      ordered: true

- name: order-unknown-null-placement
  why: "§8.4"
  files:
    t.csv: "id,v\n1,20\n2,\n3,10\n4,20\n5,\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: o
        orderBy: {from: t, columns: [{column: v, nulls: middle}]}
    output:
      - {name: o, format: json, path: out.json}
  error: E-ENUM-001
  status: 2
  says: ["middle"]
  absent: [out.json]

- name: limit-zero-keeps-columns
  why: "§8.10"
  files:
    t.csv: "id,v\n1,20\n2,\n3,10\n4,20\n5,\n"
    u.csv: "k\n7\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
      - {name: u, format: csv, path: u.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: none
        limit: {from: t, count: 0}
      - name: j
        join: {left: u, right: [{name: none, type: left, on: ["u.k = none.id"]}]}
    output:
      - {name: j, format: json, path: out.json}
  expect:
    out.json:
      columns: [k, id, v]
      rows: [[7, null, null]]

- name: limit-beyond-the-end
  why: "§8.10: a larger limit does not undo a smaller one"
  files:
    t.csv: "id,v\n1,20\n2,\n3,10\n4,20\n5,\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: a
        limit: {from: t, count: 2}
      - name: b
        limit: {from: a, count: 50}
    output:
      - {name: b, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, v]
      rows: [[1, 20], [2, null]]
      ordered: true

- name: limit-comes-before-later-steps
  why: "§24.4"
  files:
    t.csv: "id,v\n1,20\n2,\n3,10\n4,20\n5,\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: a
        limit: {from: t, count: 3}
      - name: w
        where: {from: a, filter: "v IS NOT NULL"}
      - name: o
        orderBy: {from: w, columns: [v]}
    output:
      - {name: o, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, v]
      rows: [[3, 10], [1, 20]]
      ordered: true

- name: distinct-rows
  why: "§11.6: NULLs are equal; case and the empty string are not ignored"
  files:
    t.jsonl: |
      {"k":1,"s":null}
      {"k":1,"s":null}
      {"k":1,"s":""}
      {"k":1,"s":"a"}
      {"k":1,"s":"A"}
      {"k":1,"s":"a"}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.jsonl}
    transformation:
      - name: d
        distinct: {from: t}
    output:
      - {name: d, format: json, path: out.json}
  expect:
    out.json:
      columns: [k, s]
      rows: [[1, null], [1, ""], [1, "a"], [1, "A"]]

- name: distinct-on-columns-keeps-the-others
  why: "§8.9"
  files:
    t.csv: "id,v\n1,20\n2,\n3,10\n4,20\n5,\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: d
        distinct: {from: t, columns: [v]}
    output:
      - {name: d, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, v]
      rows: [[3, 10], ["<any>", 20], ["<any>", null]]

- name: distinct-keeps-a-whole-row
  why: "§8.9: values of different rows are never mixed"
  files:
    t.csv: "k,a,b\n1,1,9\n1,9,1\n1,,\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: d
        distinct: {from: t, columns: [k]}
      - name: invented
        except: {left: d, right: t}
    output:
      - {name: invented, format: json, path: out.json}
  expect:
    out.json:
      columns: [k, a, b]
      rows: []
