# Less common shapes of joins, subtotals and reshaping. Model-written from docs/semantics.md and docs/transformations.md.

- name: lateral-totals-for-every-row
  why: "A select of aggregates gives one row, also of no rows"
  files:
    shops.csv: "shop,floor\nnorth,2\nwest,0\n,1\n"
    sales.csv: "place,qty\nnorth,1\nnorth,3\nnorth,3\nnorth,9\n,5\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: shops, format: csv, path: shops.csv, options: {header: true, inferSchema: true}}
      - {name: sales, format: csv, path: sales.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: own
        where: {from: sales, filter: "place = shops.shop"}
      - name: sums
        select: {from: own, columns: ["count(*) as n", "sum(qty * shops.floor) as total"]}
      - name: j
        lateralJoin: {left: shops, right: sums}
    output:
      - {name: j, format: json, path: out.json}
  expect:
    out.json:
      columns: ["shop", "floor", "n", "total"]
      rows: [["north", 2, 4, 32], ["west", 0, 0, null], [null, 1, 0, null]]

- name: lateral-distinct-offset-and-window
  why: "Each step is per left row"
  files:
    shops.csv: "shop,floor\nnorth,2\nwest,0\n,1\n"
    sales.csv: "place,qty\nnorth,1\nnorth,3\nnorth,3\nnorth,9\n,5\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: shops, format: csv, path: shops.csv, options: {header: true, inferSchema: true}}
      - {name: sales, format: csv, path: sales.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: own
        where: {from: sales, filter: "place = shops.shop"}
      - name: d
        distinct: {from: own}
      - name: o
        orderBy: {from: d, columns: [qty]}
      - name: rest
        offset: {from: o, count: 1}
      - name: n
        select: {from: rest, columns: [qty, "count(*) OVER () as n"]}
      - name: j
        lateralJoin: {left: shops, right: n}
    output:
      - {name: j, format: json, path: out.json}
  expect:
    out.json:
      columns: ["shop", "floor", "qty", "n"]
      rows: [["north", 2, 3, 2], ["north", 2, 9, 2]]

- name: lateral-null-left-value
  why: "A NULL on the left is a value like any other"
  files:
    shops.csv: "shop,floor\nnorth,2\nwest,0\n,1\n"
    sales.csv: "place,qty\nnorth,1\nnorth,3\nnorth,3\nnorth,9\n,5\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: shops, format: csv, path: shops.csv, options: {header: true, inferSchema: true}}
      - {name: sales, format: csv, path: sales.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: own
        where: {from: sales, filter: "place <=> shops.shop"}
      - name: one
        limit: {from: own, count: 1}
      - name: j
        lateralJoin: {left: shops, right: one}
    output:
      - {name: j, format: json, path: out.json}
  expect:
    out.json:
      columns: ["shop", "floor", "place", "qty"]
      rows: [["north", 2, "north", 1], [null, 1, null, 5]]

- name: as-of-nearest-within-tolerance
  why: "With a condition on one side"
  files:
    l.csv: "day\n2024-01-10\n2024-01-19\n2024-03-01\n"
    r.csv: "since,ok\n2024-01-08,true\n2024-01-10,false\n2024-01-20,true\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: l, format: csv, path: l.csv, options: {header: true, inferSchema: true}}
      - {name: r, format: csv, path: r.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: j
        asOfJoin:
          left: l
          right: r
          leftAsOf: day
          rightAsOf: since
          on: [r.ok]
          direction: nearest
          tolerance: INTERVAL 2 DAYS
          type: inner
    output:
      - {name: j, format: json, path: out.json}
  expect:
    out.json:
      columns: ["day", "since", "ok"]
      rows: [["2024-01-10", "2024-01-08", true], ["2024-01-19", "2024-01-20", true]]

- name: join-of-a-join
  why: "Qualified names stay, and new collisions take the new sides"
  files:
    a.csv: "id,x\n1,p\n"
    b.csv: "id,y\n1,q\n"
    c.csv: "id,x\n1,r\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: a, format: csv, path: a.csv, options: {header: true, inferSchema: true}}
      - {name: b, format: csv, path: b.csv, options: {header: true, inferSchema: true}}
      - {name: c, format: csv, path: c.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: ab
        join: {left: a, right: [{name: b, type: inner, on: ["a.id = b.id"]}]}
      - name: j
        join: {left: ab, right: [{name: c, type: inner, on: ["a.id = c.id"]}]}
    output:
      - {name: j, format: json, path: out.json}
  expect:
    out.json:
      columns: ["a.id", "ab.x", "b.id", "y", "c.id", "c.x"]
      rows: [[1, "p", 1, "q", 1, "r"]]

- name: rollup-of-two-names-for-one-column
  why: "A subtotal blanks only its own key"
  files:
    t.csv: "id,day,qty\n1,2023-05-01,2\n2,2024-01-01,3\n3,2024-06-01,5\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: s
        select: {from: t, columns: ["qty > 2 as a"]}
      - name: two
        select: {from: s, columns: [a, "a as b"]}
      - name: r
        rollup: {from: two, by: [a, b], agg: ["count(*) as n"]}
    output:
      - {name: r, format: json, path: out.json}
  expect:
    out.json:
      columns: ["a", "b", "n"]
      rows: [[false, false, 1], [true, true, 2], [false, null, 1], [true, null, 2], [null, null, 3]]

- name: parse-infers-nested-json
  why: "By the rules for JSON files"
  files:
    t.json: "{\"b\": \"{\\\"z\\\": 1, \\\"o\\\": {\\\"k\\\": [1, 2]}, \\\"m\\\": 1}\"}\n{\"b\": \"{\\\"z\\\": 1.5, \\\"o\\\": {\\\"j\\\": true}, \\\"m\\\": \\\"x\\\", \\\"e\\\": [{\\\"q\\\": 1}]}\"}\n{\"b\": \"broken\"}\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    transformation:
      - name: p
        parse: {from: t, column: b, format: json}
    output:
      - {name: p, format: json, path: out.json}
  expect:
    out.json:
      columns: ["z", "o", "m", "e"]
      rows: [[1.0, {"k": [1, 2], "j": null}, "1", null], [1.5, {"k": null, "j": true}, "x", [{"q": 1}]], [null, null, null, null]]
      ordered: true

- name: parse-csv-without-a-schema
  why: "Columns are strings, named by position"
  files:
    t.json: "{\"b\": \"a,\\\"x \\\"\\\"y\\\"\\\"\\\",\\\"\\\"\"}\n{\"b\": \",1\"}\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    transformation:
      - name: p
        parse: {from: t, column: b, format: csv}
    output:
      - {name: p, format: json, path: out.json}
  expect:
    out.json:
      columns: ["_c0", "_c1", "_c2"]
      rows: [["a", "x \"y\"", ""], [null, "1", null]]
      ordered: true

- name: transpose-of-no-rows
  why: "The old column names remain"
  files:
    t.csv: "id,day,qty\n1,2023-05-01,2\n2,2024-01-01,3\n3,2024-06-01,5\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: e
        limit: {from: t, count: 0}
      - name: d
        dropColumns: {from: e, columns: [day]}
      - name: x
        transpose: {from: d}
    output:
      - {name: x, format: json, path: out.json}
  expect:
    out.json:
      columns: ["key"]
      rows: [["id"], ["qty"]]
      ordered: true

- name: transpose-repeated-index
  why: "Two columns would share a name"
  files:
    t.csv: "k,v\na,1\na,2\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: x
        transpose: {from: t, indexColumns: [k]}
    output:
      - {name: x, format: json, path: out.json}
  error: E-NAME-003

- name: pivot-of-too-many-columns
  why: "Limits"
  files:
    t.csv: {text: "k,v\n", line: "1,{n}\n", times: 10001}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: x
        pivot: {from: t, groupBy: [k], pivotColumn: v, agg: ["count(*)"]}
    output:
      - {name: x, format: json, path: out.json}
  error: E-X-LIMIT
  absent: [out.json]

- name: crosstab-of-too-many-columns
  why: "Limits"
  files:
    t.csv: {text: "k,v\n", line: "1,{n}\n", times: 10001}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: x
        crosstab: {from: t, col1: k, col2: v}
    output:
      - {name: x, format: json, path: out.json}
  error: E-X-LIMIT
  absent: [out.json]

- name: transpose-of-too-many-columns
  why: "Limits"
  files:
    t.csv: {text: "k,v\n", line: "1,{n}\n", times: 10001}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: x
        transpose: {from: t}
    output:
      - {name: x, format: json, path: out.json}
  error: E-X-LIMIT
  absent: [out.json]

- name: merge-on-a-range
  why: "Any condition may match"
  files:
    t.csv: "lo,hi,n\n1,5,0\n6,9,0\n"
    s.csv: "v\n3\n20\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
      - {name: s, format: csv, path: s.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: m
        merge:
          target: t
          source: s
          on: ["s.v BETWEEN t.lo AND t.hi"]
          whenMatched: [{action: update, set: {n: "n + v"}}]
          whenNotMatched: [{action: insert, set: {lo: v, hi: v}}]
    output:
      - {name: m, format: json, path: out.json}
  expect:
    out.json:
      columns: ["lo", "hi", "n"]
      rows: [[1, 5, 3], [6, 9, 0], [20, 20, null]]
