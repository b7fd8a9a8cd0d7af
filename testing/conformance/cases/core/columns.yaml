# Model-written. Rows checked against Spark 4.1 (ANSI); names, errors and departures from Spark follow docs/semantics.md and the specification.

- name: name-resolves-without-case
  why: "Columns: the column keeps its own spelling"
  files:
    t.csv: "id,Unit Price,Qty\n1,2.5,4\n2,1.5,3\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: w
        where: {from: t, filter: "QTY > 3"}
      - name: s
        select: {from: w, columns: [ID, qty]}
    output:
      - {name: s, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, Qty]
      rows: [[1, 4]]

- name: exact-name-wins
  why: "Columns: two columns that differ only in case stay apart"
  files:
    t.jsonl: |
      {"k":1,"K":2}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.jsonl}
    transformation:
      - name: s
        select: {from: t, columns: ["K as big", "k as small"]}
    output:
      - {name: s, format: json, path: out.json}
  expect:
    out.json:
      columns: [big, small]
      rows: [[2, 1]]

- name: name-with-space
  why: "Columns: backticks are needed only inside an expression"
  files:
    t.csv: "id,Unit Price,Qty\n1,2.5,4\n2,1.5,3\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: o
        orderBy: {from: t, columns: [Unit Price]}
      - name: s
        select: {from: o, columns: [Unit Price, "`Unit Price` * Qty as `Line Total`"]}
    output:
      - {name: s, format: json, path: out.json}
  expect:
    out.json:
      columns: ["Unit Price", "Line Total"]
      rows: [[1.5, 4.5], [2.5, 10.0]]
      ordered: true

- name: whole-entry-is-a-column-before-an-expression
  why: "Columns"
  files:
    t.csv: "a,b,a-b\n9,4,100\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: s
        select: {from: t, columns: [a-b, "a - b as gap"]}
    output:
      - {name: s, format: json, path: out.json}
  expect:
    out.json:
      columns: ["a-b", gap]
      rows: [[100, 5]]

- name: names-with-quotes-keywords-and-accents
  why: "Columns"
  files:
    t.csv: |
      "6"" nail",it's,from,größe,v1.2
      1,2,3,4,5
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: s
        select:
          from: t
          columns: ['6" nail', "it's", from, größe, v1.2, "`it's` + `from` + `v1.2` + `größe` as total"]
    output:
      - {name: s, format: json, path: out.json}
  expect:
    out.json:
      columns: ["6\" nail", "it's", from, "größe", "v1.2", total]
      rows: [[1, 2, 3, 4, 5, 14]]

- name: unaliased-expression-is-named-by-its-text
  why: "Columns: trimmed, and otherwise as written"
  files:
    t.csv: "id,Unit Price,Qty\n1,2.5,4\n2,1.5,3\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: s
        select: {from: t, columns: ["  Qty*2 ", "ABS( id )"]}
    output:
      - {name: s, format: json, path: out.json}
  expect:
    out.json:
      columns: ["Qty*2", "ABS( id )"]
      rows: [[8, 1], [6, 2]]
      ordered: true

- name: asset-name-qualifies-its-columns
  why: "Columns: hyphens included"
  files:
    web-orders.csv: "id,qty\n1,4\n2,9\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: web-orders, format: csv, path: web-orders.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: s
        select: {from: web-orders, columns: [web-orders.id, "web-orders.qty - 1 as less"]}
    output:
      - {name: s, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, less]
      rows: [[1, 3], [2, 8]]
      ordered: true

- name: repeated-name-in-result
  why: "Columns"
  files:
    t.csv: "id,Unit Price,Qty\n1,2.5,4\n2,1.5,3\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: s
        select: {from: t, columns: [id, "Qty as id"]}
    output:
      - {name: s, format: json, path: out.json}
  error: E-NAME-003
  absent: [out.json]

- name: one-qualified-column-loses-its-qualifier
  why: "Columns"
  files:
    a.csv: "id,name\n1,ash\n2,birch\n"
    b.csv: "id,size\n1,10\n3,30\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: a, format: csv, path: a.csv, options: {header: true, inferSchema: true}}
      - {name: b, format: csv, path: b.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: j
        join: {left: a, right: [{name: b, type: left, on: ["a.id = b.id"]}]}
      - name: s
        select: {from: j, columns: [b.id, a.name]}
    output:
      - {name: s, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, name]
      rows: [[1, "ash"], [null, "birch"]]

- name: two-qualified-columns-keep-theirs
  why: "Columns"
  files:
    a.csv: "id,name\n1,ash\n2,birch\n"
    b.csv: "id,size\n1,10\n3,30\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: a, format: csv, path: a.csv, options: {header: true, inferSchema: true}}
      - {name: b, format: csv, path: b.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: j
        join: {left: a, right: [{name: b, type: left, on: ["a.id = b.id"]}]}
      - name: s
        select: {from: j, columns: [b.id, a.id]}
    output:
      - {name: s, format: json, path: out.json}
  expect:
    out.json:
      columns: ["b.id", "a.id"]
      rows: [[1, 1], [null, 2]]

- name: qualifiers-survive-later-steps
  why: "Columns: while the column is passed on unchanged"
  files:
    a.csv: "id,name\n1,ash\n2,birch\n"
    b.csv: "id,size\n1,10\n3,30\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: a, format: csv, path: a.csv, options: {header: true, inferSchema: true}}
      - {name: b, format: csv, path: b.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: j
        join: {left: a, right: [{name: b, type: outer, on: ["a.id = b.id"]}]}
      - name: w
        where: {from: j, filter: "a.id IS NULL OR b.id IS NULL"}
      - name: o
        orderBy: {from: w, columns: [b.id]}
      - name: s
        select: {from: o, columns: ["coalesce(a.id, b.id) as id", b.size]}
    output:
      - {name: s, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, size]
      rows: [[3, 30], [2, null]]
      ordered: true

- name: bare-name-is-ambiguous-after-join
  why: "Columns"
  files:
    a.csv: "id,name\n1,ash\n2,birch\n"
    b.csv: "id,size\n1,10\n3,30\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: a, format: csv, path: a.csv, options: {header: true, inferSchema: true}}
      - {name: b, format: csv, path: b.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: j
        join: {left: a, right: [{name: b, type: inner, on: ["a.id = b.id"]}]}
      - name: s
        where: {from: j, filter: "id > 0"}
    output:
      - {name: s, format: json, path: out.json}
  error: E-JOIN-001
  absent: [out.json]

- name: qualifier-of-the-wrong-side
  why: "Columns"
  files:
    a.csv: "id,name\n1,ash\n2,birch\n"
    b.csv: "id,size\n1,10\n3,30\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: a, format: csv, path: a.csv, options: {header: true, inferSchema: true}}
      - {name: b, format: csv, path: b.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: j
        join: {left: a, right: [{name: b, type: inner, on: ["a.id = b.id"]}]}
      - name: s
        select: {from: j, columns: [a.size]}
    output:
      - {name: s, format: json, path: out.json}
  error: E-COL-001
  says: ["size"]
  absent: [out.json]
