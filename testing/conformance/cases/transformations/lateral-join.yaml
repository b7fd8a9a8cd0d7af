# Model-written. Rows checked against a rendering of docs/semantics.md in Spark 4.1 queries; errors follow docs/semantics.md and the specification.

- name: lateral-top-two-per-row
  why: "Transformations: inner is the default"
  files:
    shops.csv: "shop,floor\nnorth,2\nsouth,5\nwest,0\n"
    sales.csv: "place,qty\nnorth,1\nnorth,3\nnorth,9\nnorth,4\nsouth,2\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: shops, format: csv, path: shops.csv, options: {header: true, inferSchema: true}}
      - {name: sales, format: csv, path: sales.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: own
        where: {from: sales, filter: "place = shops.shop"}
      - name: best
        orderBy: {from: own, columns: [{column: qty, direction: desc}]}
      - name: top
        limit: {from: best, count: 2}
      - name: j
        lateralJoin: {left: shops, right: top}
    output:
      - {name: j, format: json, path: out.json}
  expect:
    out.json:
      columns: [shop, floor, place, qty]
      rows: [["north", 2, "north", 9], ["north", 2, "north", 4], ["south", 5, "south", 2]]

- name: lateral-left-keeps-rows-without-results
  why: "§8.40"
  files:
    shops.csv: "shop,floor\nnorth,2\nsouth,5\nwest,0\n"
    sales.csv: "place,qty\nnorth,1\nnorth,3\nnorth,9\nnorth,4\nsouth,2\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: shops, format: csv, path: shops.csv, options: {header: true, inferSchema: true}}
      - {name: sales, format: csv, path: sales.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: own
        where: {from: sales, filter: "sales.place = shops.shop AND sales.qty > shops.floor"}
      - name: low
        orderBy: {from: own, columns: [qty]}
      - name: one
        limit: {from: low, count: 1}
      - name: j
        lateralJoin: {left: shops, right: one, type: left}
    output:
      - {name: j, format: json, path: out.json}
  expect:
    out.json:
      columns: [shop, floor, place, qty]
      rows: [["north", 2, "north", 3], ["south", 5, null, null], ["west", 0, null, null]]

- name: lateral-condition-applies-after-the-limit
  why: "§8.40"
  files:
    shops.csv: "shop,floor\nnorth,2\nsouth,5\nwest,0\n"
    sales.csv: "place,qty\nnorth,1\nnorth,3\nnorth,9\nnorth,4\nsouth,2\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: shops, format: csv, path: shops.csv, options: {header: true, inferSchema: true}}
      - {name: sales, format: csv, path: sales.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: own
        where: {from: sales, filter: "place = shops.shop"}
      - name: best
        orderBy: {from: own, columns: [{column: qty, direction: desc}]}
      - name: top
        limit: {from: best, count: 1}
      - name: j
        lateralJoin: {left: shops, right: top, type: inner, on: ["top.qty < 5"]}
    output:
      - {name: j, format: json, path: out.json}
  expect:
    out.json:
      columns: [shop, floor, place, qty]
      rows: [["south", 5, "south", 2]]

- name: lateral-cross-computes-from-the-left
  why: "Transformations"
  files:
    shops.csv: "shop,floor\nnorth,2\nsouth,5\nwest,0\n"
    steps.csv: "n\n1\n10\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: shops, format: csv, path: shops.csv, options: {header: true, inferSchema: true}}
      - {name: steps, format: csv, path: steps.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: scaled
        select: {from: steps, columns: ["n * shops.floor as v"]}
      - name: j
        lateralJoin: {left: shops, right: scaled, type: cross}
    output:
      - {name: j, format: json, path: out.json}
  expect:
    out.json:
      columns: [shop, floor, v]
      rows:
        - ["north", 2, 2]
        - ["north", 2, 20]
        - ["south", 5, 5]
        - ["south", 5, 50]
        - ["west", 0, 0]
        - ["west", 0, 0]

- name: lateral-groups-per-row
  why: "Transformations: equal left rows each get their own result"
  files:
    shops.csv: "floor\n3\n3\n"
    sales.csv: "place,qty\nnorth,1\nnorth,3\nnorth,9\nnorth,4\nsouth,2\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: shops, format: csv, path: shops.csv, options: {header: true, inferSchema: true}}
      - {name: sales, format: csv, path: sales.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: above
        where: {from: sales, filter: "qty > shops.floor"}
      - name: sums
        group: {from: above, by: [place], agg: ["sum(qty) as total"]}
      - name: j
        lateralJoin: {left: shops, right: sums}
    output:
      - {name: j, format: json, path: out.json}
  expect:
    out.json:
      columns: [floor, place, total]
      rows: [[3, "north", 13], [3, "north", 13]]

- name: lateral-without-correlation
  why: "§8.40: a plain join"
  files:
    shops.csv: "shop,floor\nnorth,2\nsouth,5\nwest,0\n"
    owners.csv: "shop,who\nsouth,Ida\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: shops, format: csv, path: shops.csv, options: {header: true, inferSchema: true}}
      - {name: owners, format: csv, path: owners.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: j
        lateralJoin: {left: shops, right: owners, type: left, on: ["shops.shop = owners.shop"]}
    output:
      - {name: j, format: json, path: out.json}
  expect:
    out.json:
      columns: ["shops.shop", floor, "owners.shop", who]
      rows:
        - ["north", 2, null, null]
        - ["south", 5, "south", "Ida"]
        - ["west", 0, null, null]

- name: lateral-step-has-another-consumer
  why: "Transformations: alone, it cannot name the left's columns"
  files:
    shops.csv: "shop,floor\nnorth,2\nsouth,5\nwest,0\n"
    sales.csv: "place,qty\nnorth,1\nnorth,3\nnorth,9\nnorth,4\nsouth,2\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: shops, format: csv, path: shops.csv, options: {header: true, inferSchema: true}}
      - {name: sales, format: csv, path: sales.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: own
        where: {from: sales, filter: "place = shops.shop"}
      - name: j
        lateralJoin: {left: shops, right: own}
    output:
      - {name: j, format: json, path: out.json}
      - {name: own, format: json, path: own.json}
  error: [E-COL-001, E-REF-001]
  absent: [out.json]
