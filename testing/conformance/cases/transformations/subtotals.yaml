# Model-written. Rows checked against Spark 4.1 (ANSI); names, errors and departures from Spark follow docs/semantics.md and the specification.

- name: rollup-levels
  why: "§8.23"
  files:
    t.csv: "zone,item,qty\neast,tea,1\neast,jam,2\nwest,tea,4\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: r
        rollup: {from: t, by: [zone, item], agg: ["sum(qty) as total"]}
    output:
      - {name: r, format: json, path: out.json}
  expect:
    out.json:
      columns: [zone, item, total]
      rows:
        - ["east", "tea", 1]
        - ["east", "jam", 2]
        - ["west", "tea", 4]
        - ["east", null, 3]
        - ["west", null, 4]
        - [null, null, 7]

- name: rollup-real-null-and-total
  why: "§8.42: grouping tells them apart"
  files:
    t.csv: "Sales Zone,qty\neast,1\n,2\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: r
        rollup: {from: t, by: [Sales Zone], agg: ["sum(qty) as total", "grouping(`Sales Zone`) as is_total"]}
    output:
      - {name: r, format: json, path: out.json}
  expect:
    out.json:
      columns: ["Sales Zone", total, is_total]
      rows: [["east", 1, 0], [null, 2, 0], [null, 3, 1]]

- name: rollup-aggregates-its-own-key
  why: "§8.23: the total sees the real values"
  files:
    t.csv: "zone,item,qty\neast,tea,1\neast,jam,2\nwest,tea,4\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: r
        rollup: {from: t, by: [qty], agg: ["sum(qty) as total", "count(DISTINCT zone) as zones"]}
    output:
      - {name: r, format: json, path: out.json}
  expect:
    out.json:
      columns: [qty, total, zones]
      rows: [[1, 1, 1], [2, 2, 1], [4, 4, 1], [null, 7, 2]]

- name: rollup-then-filter-on-key
  why: "§24.4: the filter sees the subtotal rows"
  files:
    t.csv: "zone,item,qty\neast,tea,1\neast,jam,2\nwest,tea,4\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: r
        rollup: {from: t, by: [zone, item], agg: ["avg(qty) as mean"]}
      - name: w
        where: {from: r, filter: "item IS NULL AND zone IS NOT NULL"}
    output:
      - {name: w, format: json, path: out.json}
  expect:
    out.json:
      columns: [zone, item, mean]
      rows: [["east", null, 1.5], ["west", null, 4.0]]

- name: rollup-of-no-rows
  why: "§8.3, and Spark: there is no grand total"
  files:
    t.csv: "zone,item,qty\neast,tea,1\neast,jam,2\nwest,tea,4\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: none
        where: {from: t, filter: "qty > 99"}
      - name: r
        rollup: {from: none, by: [zone], agg: ["count(*) as n"]}
    output:
      - {name: r, format: json, path: out.json}
  expect:
    out.json:
      columns: [zone, "n"]
      rows: []

- name: cube-with-grouping-id
  why: "§8.24, §9.13.12: the first column is the high bit"
  files:
    t.csv: "zone,item,qty\neast,tea,1\neast,jam,2\nwest,tea,4\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: c
        cube: {from: t, by: [zone, item], agg: ["sum(qty) as total", "grouping_id(zone, item) as level"]}
    output:
      - {name: c, format: json, path: out.json}
  expect:
    out.json:
      columns: [zone, item, total, level]
      rows:
        - ["east", "tea", 1, 0]
        - ["east", "jam", 2, 0]
        - ["west", "tea", 4, 0]
        - ["east", null, 3, 1]
        - ["west", null, 4, 1]
        - [null, "tea", 5, 2]
        - [null, "jam", 2, 2]
        - [null, null, 7, 3]

- name: cube-keeps-rows-that-look-alike
  why: "§8.24"
  files:
    t.csv: "a,b\np,\np,q\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: c
        cube: {from: t, by: [a, b], agg: ["count(*) as n"]}
    output:
      - {name: c, format: json, path: out.json}
  expect:
    out.json:
      columns: [a, b, "n"]
      rows:
        - ["p", null, 1]
        - ["p", "q", 1]
        - ["p", null, 2]
        - [null, null, 1]
        - [null, "q", 1]
        - [null, null, 2]

- name: cube-ungrouped-column
  why: "§8.3"
  files:
    t.csv: "zone,item,qty\neast,tea,1\neast,jam,2\nwest,tea,4\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: c
        cube: {from: t, by: [zone], agg: [item]}
    output:
      - {name: c, format: json, path: out.json}
  error: E-AGG-001
  absent: [out.json]

- name: grouping-sets-only-those-listed
  why: "§8.42: key columns in order of first appearance"
  files:
    t.csv: "zone,item,qty\neast,tea,1\neast,jam,2\nwest,tea,4\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: g
        groupingSets: {from: t, sets: [[item], [zone]], agg: ["sum(qty) as total"]}
    output:
      - {name: g, format: json, path: out.json}
  expect:
    out.json:
      columns: [item, zone, total]
      rows: [["tea", null, 5], ["jam", null, 2], [null, "east", 3], [null, "west", 4]]

- name: grouping-sets-with-grand-total
  why: "§8.42"
  files:
    t.csv: "zone,item,qty\neast,tea,1\neast,jam,2\nwest,tea,4\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: g
        groupingSets: {from: t, sets: [[zone, item], []], agg: ["count(*) as n", "grouping(item) as g"]}
    output:
      - {name: g, format: json, path: out.json}
  expect:
    out.json:
      columns: [zone, item, "n", g]
      rows:
        - ["east", "tea", 1, 0]
        - ["east", "jam", 1, 0]
        - ["west", "tea", 1, 0]
        - [null, null, 3, 1]

- name: grouping-sets-total-alone
  why: "§8.42: no key columns at all"
  files:
    t.csv: "zone,item,qty\neast,tea,1\neast,jam,2\nwest,tea,4\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: g
        groupingSets: {from: t, sets: [[]], agg: ["sum(qty) as total"]}
    output:
      - {name: g, format: json, path: out.json}
  expect:
    out.json:
      columns: [total]
      rows: [[7]]
