# Model-written. Rows checked against Spark 4.1 (ANSI); names, errors and departures from Spark follow docs/semantics.md and the specification.

- name: group-nulls
  why: "§11.3, §11.5"
  files:
    t.csv: |
      shop,item,qty
      north,tea,4
      north,tea,
      north,jam,1
      south,tea,
      ,jam,2
      ,tea,6
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: g
        group:
          from: t
          by: [shop]
          agg:
            - "count(*) as n"
            - "count(qty) as known"
            - "sum(qty) as total"
            - "avg(qty) as mean"
            - "min(qty) as lo"
            - "max(item) as hi"
    output:
      - {name: g, format: json, path: out.json}
  expect:
    out.json:
      columns: [shop, "n", known, total, mean, lo, hi]
      rows:
        - ["north", 3, 2, 5, 2.5, 1, "tea"]
        - ["south", 1, 0, null, null, null, "tea"]
        - [null, 2, 2, 8, 4.0, 2, "tea"]

- name: group-by-two-columns
  why: "§8.3: keys come first, as listed"
  files:
    t.csv: |
      shop,item,qty
      north,tea,4
      north,tea,
      north,jam,1
      south,tea,
      ,jam,2
      ,tea,6
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: g
        group: {from: t, by: [item, shop], agg: ["count(1)"]}
    output:
      - {name: g, format: json, path: out.json}
  expect:
    out.json:
      columns: [item, shop, "count(1)"]
      rows:
        - ["tea", "north", 2]
        - ["jam", "north", 1]
        - ["tea", "south", 1]
        - ["jam", null, 1]
        - ["tea", null, 1]

- name: group-expressions-around-aggregates
  why: "§8.3"
  files:
    t.csv: |
      shop,item,qty
      north,tea,4
      north,tea,
      north,jam,1
      south,tea,
      ,jam,2
      ,tea,6
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: g
        group:
          from: t
          by: [item]
          agg:
            - "count(DISTINCT shop) as shops"
            - "max(qty) - min(qty) as spread"
            - "concat(upper(item), '!') as label"
            - "sum(CASE WHEN qty > 1 THEN 1 ELSE 0 END) as big"
    output:
      - {name: g, format: json, path: out.json}
  expect:
    out.json:
      columns: [item, shops, spread, label, big]
      rows: [["tea", 2, 2, "TEA!", 2], ["jam", 1, 1, "JAM!", 1]]

- name: group-alias-shadows-its-input
  why: "§8.3: every aggregate reads the source column"
  files:
    t.csv: |
      shop,item,qty
      north,tea,4
      north,tea,
      north,jam,1
      south,tea,
      ,jam,2
      ,tea,6
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: g
        group: {from: t, by: [item], agg: ["sum(qty) as qty", "max(qty) as most"]}
      - name: w
        where: {from: g, filter: "qty > 6"}
    output:
      - {name: w, format: json, path: out.json}
  expect:
    out.json:
      columns: [item, qty, most]
      rows: [["tea", 10, 6]]

- name: group-result-types
  why: "Types and expressions"
  files:
    t.csv: "k,i,d\na,2147483647,1.25\na,1,2.5\n"
  pipeline: |
    version: "3.0"
    input:
      - name: t
        format: csv
        path: t.csv
        options: {header: true, schema: "k string, i integer, d decimal(5,2)"}
    transformation:
      - name: g
        group: {from: t, by: [k], agg: ["sum(i) as si", "sum(d) as sd", "avg(d) as ad", "count(*) as n"]}
      - name: s
        select:
          from: g
          columns: [si, "typeof(si) as t1", "typeof(sd) as t2", "typeof(ad) as t3", "typeof(n) as t4"]
    output:
      - {name: s, format: json, path: out.json}
  expect:
    out.json:
      columns: [si, t1, t2, t3, t4]
      rows: [[2147483648, "long", "decimal(15,2)", "double", "long"]]

- name: group-sums-text-as-numbers
  why: "Types and expressions: max still compares text"
  files:
    t.csv: "k,v\na,9\na,10.5\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}}
    transformation:
      - name: g
        group: {from: t, by: [k], agg: ["sum(v) as total", "max(v) as last_text"]}
    output:
      - {name: g, format: json, path: out.json}
  expect:
    out.json:
      columns: [k, total, last_text]
      rows: [["a", 19.5, "9"]]

- name: group-sum-overflows
  why: "Types and expressions"
  files:
    t.csv: "k,v\na,9223372036854775807\na,1\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, schema: "k string, v long"}}
    transformation:
      - name: g
        group: {from: t, by: [k], agg: ["sum(v) as total"]}
    output:
      - {name: g, format: json, path: out.json}
  error: E-X-ARITHMETIC
  status: 1
  absent: [out.json]

- name: group-of-no-rows
  why: "§8.3"
  files:
    t.csv: "k,v\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, schema: "k string, v long"}}
    transformation:
      - name: g
        group: {from: t, by: [k], agg: ["count(*) as n"]}
    output:
      - {name: g, format: json, path: out.json}
  expect:
    out.json:
      columns: [k, "n"]
      rows: []

- name: group-ungrouped-column-beside-aggregate
  why: "§8.3"
  files:
    t.csv: |
      shop,item,qty
      north,tea,4
      north,tea,
      north,jam,1
      south,tea,
      ,jam,2
      ,tea,6
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: g
        group: {from: t, by: [shop], agg: ["sum(qty) + length(item) as odd"]}
    output:
      - {name: g, format: json, path: out.json}
  error: E-AGG-001
  says: ["item"]
  absent: [out.json]

- name: group-without-keys
  why: "V-005"
  files:
    t.csv: |
      shop,item,qty
      north,tea,4
      north,tea,
      north,jam,1
      south,tea,
      ,jam,2
      ,tea,6
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: g
        group: {from: t, by: [], agg: ["count(*) as n"]}
    output:
      - {name: g, format: json, path: out.json}
  error: E-LIST-001
  status: 2
  absent: [out.json]
