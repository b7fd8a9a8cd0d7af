# Model-written. Rows checked against Spark 4.1 (ANSI); names, errors and departures from Spark follow docs/semantics.md and the specification.

- name: window-ranks-with-ties
  why: "§8.15: NULL sorts last when descending, and NULL keys form one partition"
  files:
    t.csv: "id,team,pts\n1,a,10\n2,a,10\n3,a,30\n4,a,\n5,b,7\n6,,1\n7,,2\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: w
        window:
          from: t
          partitionBy: [team]
          orderBy: [{column: pts, direction: desc}]
          functions: [{expression: "rank()", alias: rank}, {expression: "dense_rank()", alias: dense}]
      - name: s
        select: {from: w, columns: [id, rank, dense]}
    output:
      - {name: s, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, rank, dense]
      rows: [[1, 2, 2], [2, 2, 2], [3, 1, 1], [4, 4, 3], [5, 1, 1], [6, 2, 2], [7, 1, 1]]

- name: window-row-number-nulls-first
  why: "§8.15"
  files:
    t.csv: "id,team,pts\n1,a,10\n2,a,10\n3,a,30\n4,a,\n5,b,7\n6,,1\n7,,2\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: w
        window:
          from: t
          partitionBy: [team]
          orderBy: [{column: pts, nulls: first}, {column: id, direction: desc}]
          functions: [{expression: "row_number()", alias: n}]
      - name: s
        select: {from: w, columns: [id, n]}
    output:
      - {name: s, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, "n"]
      rows: [[4, 1], [2, 2], [1, 3], [3, 4], [5, 1], [6, 1], [7, 2]]

- name: window-default-frame-includes-ties
  why: "§8.15"
  files:
    t.csv: "id,team,pts\n1,a,10\n2,a,10\n3,a,30\n4,a,\n5,b,7\n6,,1\n7,,2\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: w
        window:
          from: t
          partitionBy: [team]
          orderBy: [pts]
          functions: [{expression: "sum(pts)", alias: running}, {expression: "count(*)", alias: seen}]
      - name: s
        select: {from: w, columns: [id, running, seen]}
    output:
      - {name: s, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, running, seen]
      rows:
        - [1, 20, 2]
        - [2, 20, 2]
        - [3, 50, 3]
        - [4, 50, 4]
        - [5, 7, 1]
        - [6, 1, 1]
        - [7, 3, 2]

- name: window-without-order-spans-partition
  why: "§8.15"
  files:
    t.csv: "id,team,pts\n1,a,10\n2,a,10\n3,a,30\n4,a,\n5,b,7\n6,,1\n7,,2\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: w
        window:
          from: t
          partitionBy: [team]
          functions: [{expression: "max(pts)", alias: best}, {expression: "count(pts)", alias: known}]
      - name: s
        select: {from: w, columns: [id, best, known]}
    output:
      - {name: s, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, best, known]
      rows:
        - [1, 30, 3]
        - [2, 30, 3]
        - [3, 30, 3]
        - [4, 30, 3]
        - [5, 7, 1]
        - [6, 2, 2]
        - [7, 2, 2]

- name: window-rows-frame
  why: "§8.15"
  files:
    r.csv: "g,day,v\na,1,1\na,2,10\na,4,100\na,5,1000\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: r, format: csv, path: r.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: w
        window:
          from: r
          partitionBy: [g]
          orderBy: [day]
          frame: {type: rows, start: 1 preceding, end: 1 following}
          functions: [{expression: "sum(v)", alias: near}]
    output:
      - {name: w, format: json, path: out.json}
  expect:
    out.json:
      columns: [g, day, v, near]
      rows: [["a", 1, 1, 11], ["a", 2, 10, 111], ["a", 4, 100, 1110], ["a", 5, 1000, 1100]]

- name: window-frame-defaults-to-range
  why: "§8.15: distances are in values, and the frame ends at the current row"
  files:
    r.csv: "g,day,v\na,1,1\na,2,10\na,4,100\na,5,1000\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: r, format: csv, path: r.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: w
        window:
          from: r
          partitionBy: [g]
          orderBy: [day]
          frame: {start: 1 preceding}
          functions: [{expression: "sum(v)", alias: near}]
    output:
      - {name: w, format: json, path: out.json}
  expect:
    out.json:
      columns: [g, day, v, near]
      rows: [["a", 1, 1, 1], ["a", 2, 10, 11], ["a", 4, 100, 100], ["a", 5, 1000, 1100]]

- name: window-empty-frame
  why: "§8.15, §11.3: sum is NULL and count is 0"
  files:
    r.csv: "g,day,v\na,1,1\na,2,10\na,4,100\na,5,1000\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: r, format: csv, path: r.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: w
        window:
          from: r
          partitionBy: [g]
          orderBy: [day]
          frame: {type: rows, start: 1 following, end: unbounded following}
          functions: [{expression: "sum(v)", alias: rest}, {expression: "count(v)", alias: n}]
    output:
      - {name: w, format: json, path: out.json}
  expect:
    out.json:
      columns: [g, day, v, rest, "n"]
      rows:
        - ["a", 1, 1, 1110, 3]
        - ["a", 2, 10, 1100, 2]
        - ["a", 4, 100, 1000, 1]
        - ["a", 5, 1000, null, 0]

- name: window-frame-does-not-bind-lag-or-rank
  why: "§8.15: the frame applies to the functions that take one"
  files:
    r.csv: "g,day,v\na,1,1\na,2,10\na,4,100\na,5,1000\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: r, format: csv, path: r.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: w
        window:
          from: r
          partitionBy: [g]
          orderBy: [day]
          frame: {type: rows, start: current row, end: current row}
          functions:
            - {expression: "lag(v, 1)", alias: prev}
            - {expression: "lead(v, 2)", alias: ahead}
            - {expression: "ntile(3)", alias: tile}
    output:
      - {name: w, format: json, path: out.json}
  expect:
    out.json:
      columns: [g, day, v, prev, ahead, tile]
      rows:
        - ["a", 1, 1, null, 100, 1]
        - ["a", 2, 10, 1, 1000, 1]
        - ["a", 4, 100, 10, null, 2]
        - ["a", 5, 1000, 100, null, 3]

- name: window-first-and-last-value
  why: "§9.13.5: NULLs count, and the default frame stops at the current row"
  files:
    r.csv: "g,day,v\na,1,\na,2,5\na,3,\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: r, format: csv, path: r.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: w
        window:
          from: r
          partitionBy: [g]
          orderBy: [day]
          functions:
            - {expression: "first_value(v)", alias: oldest}
            - {expression: "last_value(v)", alias: newest}
    output:
      - {name: w, format: json, path: out.json}
  expect:
    out.json:
      columns: [g, day, v, oldest, newest]
      rows: [["a", 1, null, null, null], ["a", 2, 5, null, 5], ["a", 3, null, null, null]]

- name: window-alias-replaces-in-place
  why: "Columns"
  files:
    r.csv: "Sales Rep,v,order\na,1,2\na,10,1\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: r, format: csv, path: r.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: w
        window:
          from: r
          partitionBy: [Sales Rep]
          orderBy: [order]
          functions: [{expression: "sum(v)", alias: v}]
    output:
      - {name: w, format: json, path: out.json}
  expect:
    out.json:
      columns: ["Sales Rep", v, order]
      rows: [["a", 11, 2], ["a", 10, 1]]

- name: window-latest-per-key
  why: "§8.15"
  files:
    t.csv: "id,team,pts\n1,a,10\n2,a,10\n3,a,30\n4,a,\n5,b,7\n6,,1\n7,,2\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: w
        window:
          from: t
          partitionBy: [team]
          orderBy: [{column: id, direction: desc}]
          functions: [{expression: "row_number()", alias: n}]
      - name: latest
        where: {from: w, filter: "n = 1"}
      - name: s
        dropColumns: {from: latest, columns: [n]}
    output:
      - {name: s, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, team, pts]
      rows: [[4, "a", null], [5, "b", 7], [7, null, 2]]

- name: window-bad-boundary
  why: "§8.15"
  files:
    r.csv: "g,day,v\na,1,1\na,2,10\na,4,100\na,5,1000\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: r, format: csv, path: r.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: w
        window:
          from: r
          partitionBy: [g]
          orderBy: [day]
          frame: {type: rows, start: two before}
          functions: [{expression: "sum(v)", alias: x}]
    output:
      - {name: w, format: json, path: out.json}
  error: [E-X-FIELD, E-ENUM-001]
  status: 2
  says: ["two before"]
  absent: [out.json]
