# Model-written. Rows checked against a rendering of docs/semantics.md in Spark 4.1 queries; errors follow docs/semantics.md and the specification.

- name: pivot-discovers-values
  why: "Transformations: ascending, and an empty cell is NULL"
  files:
    t.csv: |
      shop,item,qty
      north,tea,4
      north,tea,1
      north,jam,2
      south,tea,
      south,oil,7
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: p
        pivot: {from: t, groupBy: [shop], pivotColumn: item, agg: ["sum(qty) as total"]}
    output:
      - {name: p, format: json, path: out.json}
  expect:
    out.json:
      columns: [shop, jam, oil, tea]
      rows: [["north", 2, null, 5], ["south", null, 7, null]]

- name: pivot-listed-values
  why: "§8.16: in the listed order; a group with none of them stays"
  files:
    t.csv: |
      shop,item,qty
      north,tea,4
      north,tea,1
      north,jam,2
      south,tea,
      south,oil,7
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: p
        pivot: {from: t, groupBy: [shop], pivotColumn: item, values: [rye, jam], agg: ["sum(qty)"]}
    output:
      - {name: p, format: json, path: out.json}
  expect:
    out.json:
      columns: [shop, rye, jam]
      rows: [["north", null, 2], ["south", null, null]]

- name: pivot-several-aggregates
  why: "Transformations: value_alias, and an empty count is 0"
  files:
    t.csv: |
      shop,item,qty
      north,tea,4
      north,tea,1
      north,jam,2
      south,tea,
      south,oil,7
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: p
        pivot:
          from: t
          groupBy: [shop]
          pivotColumn: item
          values: [tea, jam]
          agg: ["max(qty) as top", "count(*) as n"]
    output:
      - {name: p, format: json, path: out.json}
  expect:
    out.json:
      columns: [shop, tea_top, tea_n, jam_top, jam_n]
      rows: [["north", 4, 2, 2, 1], ["south", null, 1, null, 0]]

- name: pivot-null-value-and-null-group
  why: "Transformations"
  files:
    t.csv: "shop,item,qty\nnorth,,1\nnorth,zest,2\n,,4\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: p
        pivot: {from: t, groupBy: [shop], pivotColumn: item, agg: ["sum(qty)"]}
    output:
      - {name: p, format: json, path: out.json}
  expect:
    out.json:
      columns: [shop, zest, "null"]
      rows: [["north", 2, 1], [null, null, 4]]

- name: pivot-numbers-ascend-by-value
  why: "Transformations: 9 comes before 10"
  files:
    t.csv: "shop,week,qty\nnorth,10,1\nnorth,9,2\nnorth,-1,3\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: p
        pivot: {from: t, groupBy: [shop], pivotColumn: week, agg: ["sum(qty)"]}
    output:
      - {name: p, format: json, path: out.json}
  expect:
    out.json:
      columns: [shop, "-1", "9", "10"]
      rows: [["north", 3, 2, 1]]

- name: pivot-listed-values-on-numbers
  why: "§8.16: values are written as strings"
  files:
    t.csv: "shop,week,qty\nnorth,10,1\nnorth,9,2\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: p
        pivot: {from: t, groupBy: [shop], pivotColumn: week, values: ["10", "11"], agg: ["sum(qty)"]}
    output:
      - {name: p, format: json, path: out.json}
  expect:
    out.json:
      columns: [shop, "10", "11"]
      rows: [["north", 1, null]]

- name: pivot-awkward-values
  why: "Transformations: data becomes names, unchanged"
  files:
    t.csv: |
      k,label,v
      1,it's,1
      1,"6"" nail",2
      1,a.b,3
      1,from,4
      1,ñu,5
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: p
        pivot: {from: t, groupBy: [k], pivotColumn: label, agg: ["sum(v)"]}
    output:
      - {name: p, format: json, path: out.json}
  expect:
    out.json:
      columns: [k, "6\" nail", "a.b", from, "it's", "ñu"]
      rows: [[1, 2, 3, 4, 1, 5]]

- name: pivot-columns-feed-later-steps
  why: "§8.16: discovered columns can be named"
  files:
    t.csv: |
      shop,item,qty
      north,tea,4
      north,tea,1
      north,jam,2
      south,tea,
      south,oil,7
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: p
        pivot: {from: t, groupBy: [shop], pivotColumn: item, agg: ["sum(qty)"]}
      - name: s
        select: {from: p, columns: [shop, "coalesce(tea, 0) + coalesce(oil, 0) as both_items"]}
    output:
      - {name: s, format: json, path: out.json}
  expect:
    out.json:
      columns: [shop, both_items]
      rows: [["north", 5], ["south", 7]]

- name: pivot-value-named-as-a-key
  why: "Columns"
  files:
    t.csv: "shop,item,qty\nnorth,shop,1\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: p
        pivot: {from: t, groupBy: [shop], pivotColumn: item, agg: ["sum(qty)"]}
    output:
      - {name: p, format: json, path: out.json}
  error: E-NAME-003
  absent: [out.json]

- name: pivot-of-no-rows
  why: "§8.16"
  files:
    t.csv: |
      shop,item,qty
      north,tea,4
      north,tea,1
      north,jam,2
      south,tea,
      south,oil,7
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: none
        where: {from: t, filter: "qty > 99"}
      - name: p
        pivot: {from: none, groupBy: [shop], pivotColumn: item, agg: ["sum(qty)"]}
    output:
      - {name: p, format: json, path: out.json}
  expect:
    out.json:
      columns: [shop]
      rows: []

- name: crosstab-counts
  why: "Transformations"
  files:
    t.csv: |
      shop,item,qty
      north,tea,4
      north,tea,1
      north,jam,2
      south,tea,
      south,oil,7
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: c
        crosstab: {from: t, col1: shop, col2: item}
    output:
      - {name: c, format: json, path: out.json}
  expect:
    out.json:
      columns: [shop, jam, oil, tea]
      rows: [["north", 1, 0, 2], ["south", 0, 1, 1]]

- name: crosstab-nulls-and-numbers
  why: "Transformations: NULL is a row, and a last column"
  files:
    t.csv: "Age Group,score\nyoung,10\nyoung,2\n,2\nold,\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: c
        crosstab: {from: t, col1: Age Group, col2: score}
    output:
      - {name: c, format: json, path: out.json}
  expect:
    out.json:
      columns: ["Age Group", "2", "10", "null"]
      rows: [["young", 1, 1, 0], [null, 1, 0, 0], ["old", 0, 0, 1]]

- name: crosstab-unknown-column
  why: "§8.44"
  files:
    t.csv: |
      shop,item,qty
      north,tea,4
      north,tea,1
      north,jam,2
      south,tea,
      south,oil,7
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: c
        crosstab: {from: t, col1: shop, col2: colour}
    output:
      - {name: c, format: json, path: out.json}
  error: E-COL-001
  says: ["colour"]
  absent: [out.json]
