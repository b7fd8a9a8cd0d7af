# Model-written. Rows checked against Spark 4.1 (ANSI); names, errors and departures from Spark follow docs/semantics.md and the specification.

- name: file-order-through-row-steps
  why: "Row order"
  files:
    t.csv: "id,grp\n5,b\n2,a\n9,b\n1,a\n7,a\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: w
        where: {from: t, filter: "id <> 9"}
      - name: s
        select: {from: w, columns: ["id * 10 as n"]}
      - name: l
        limit: {from: s, count: 3}
    output:
      - {name: l, format: json, path: out.json}
  expect:
    out.json:
      columns: ["n"]
      rows: [[50], [20], [10]]
      ordered: true

- name: folder-is-read-by-path
  why: "Row order"
  files:
    parts/b.csv: "id\n1\n4\n"
    parts/a.csv: "id\n8\n3\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: parts, format: csv, path: parts, options: {header: true, inferSchema: true}}
    output:
      - {name: parts, format: json, path: out.json}
  expect:
    out.json:
      columns: [id]
      rows: [[8], [3], [1], [4]]
      ordered: true

- name: order-outlives-its-sort-column
  why: "Row order"
  files:
    t.csv: "id,grp\n5,b\n2,a\n9,b\n1,a\n7,a\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: o
        orderBy: {from: t, columns: [id]}
      - name: s
        select: {from: o, columns: [grp]}
      - name: l
        limit: {from: s, count: 4}
    output:
      - {name: l, format: json, path: out.json}
  expect:
    out.json:
      columns: [grp]
      rows: [["a"], ["a"], ["b"], ["a"]]
      ordered: true

- name: order-outlives-a-redefined-sort-column
  why: "Row order: the new id does not sort the rows again"
  files:
    t.csv: "id,grp\n5,b\n2,a\n9,b\n1,a\n7,a\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: o
        orderBy: {from: t, columns: [id]}
      - name: s
        select: {from: o, columns: ["0 - id as id"]}
      - name: w
        where: {from: s, filter: "id < -1"}
    output:
      - {name: w, format: json, path: out.json}
  expect:
    out.json:
      columns: [id]
      rows: [[-2], [-5], [-7], [-9]]
      ordered: true

- name: second-sort-keeps-the-first-for-ties
  why: "Row order"
  files:
    t.csv: "id,grp\n5,b\n2,a\n9,b\n1,a\n7,a\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: o
        orderBy: {from: t, columns: [{column: id, direction: desc}]}
      - name: p
        orderBy: {from: o, columns: [grp]}
    output:
      - {name: p, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, grp]
      rows: [[7, "a"], [2, "a"], [1, "a"], [9, "b"], [5, "b"]]
      ordered: true

- name: union-all-is-ordered-source-by-source
  why: "Row order"
  files:
    t.csv: "id,grp\n5,b\n2,a\n9,b\n1,a\n7,a\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: up
        orderBy: {from: t, columns: [id]}
      - name: low
        limit: {from: up, count: 2}
      - name: u
        union: {sources: [t, low]}
    output:
      - {name: u, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, grp]
      rows: [[5, "b"], [2, "a"], [9, "b"], [1, "a"], [7, "a"], [1, "a"], [2, "a"]]
      ordered: true

- name: stable-sort-of-many-rows
  why: "Row order: ties keep file order in an input large enough to be read in pieces"
  files:
    big.csv: {text: "id,grp\n", line: "{n},b\n", times: 20000, tail: "0,a\n"}
  pipeline: |
    version: "3.0"
    input:
      - {name: big, format: csv, path: big.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: o
        orderBy: {from: big, columns: [grp]}
      - name: l
        limit: {from: o, count: 4}
    output:
      - {name: l, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, grp]
      rows: [[0, "a"], [1, "b"], [2, "b"], [3, "b"]]
      ordered: true

- name: asset-has-one-value
  why: "Row order: both consumers see the same arbitrary rows"
  files:
    t.csv: "id,grp\n5,b\n2,a\n9,b\n1,a\n7,a\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: d
        distinct: {from: t, columns: [grp]}
      - name: one
        limit: {from: d, count: 1}
      - name: x
        select: {from: one, columns: [id]}
      - name: z
        select: {from: one, columns: ["id + 0 as id"]}
      - name: gap
        except: {left: x, right: z}
    output:
      - {name: gap, format: json, path: out.json}
  expect:
    out.json:
      columns: [id]
      rows: []
