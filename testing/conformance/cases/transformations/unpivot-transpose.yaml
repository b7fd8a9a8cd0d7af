# Model-written. Rows checked against a rendering of docs/semantics.md in Spark 4.1 queries; errors follow docs/semantics.md and the specification.

- name: unpivot-keeps-nulls
  why: "Transformations: unlisted columns are left out"
  files:
    t.csv: "id,jan,feb,note\n1,5,,a\n2,7,8,b\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: u
        unpivot: {from: t, ids: [id], values: [jan, feb], variableColumn: month, valueColumn: qty}
    output:
      - {name: u, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, month, qty]
      rows: [[1, "jan", 5], [1, "feb", null], [2, "jan", 7], [2, "feb", 8]]

- name: unpivot-widens
  why: "Transformations"
  files:
    t.csv: "id,whole,part\n1,2,0.5\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: u
        unpivot: {from: t, ids: [id], values: [whole, part], variableColumn: k, valueColumn: v}
      - name: s
        select: {from: u, columns: [k, v, "typeof(v) as kind"]}
    output:
      - {name: s, format: json, path: out.json}
  expect:
    out.json:
      columns: [k, v, kind]
      rows: [["whole", 2.0, "double"], ["part", 0.5, "double"]]

- name: unpivot-awkward-names
  why: "Columns: names become data, in their own spelling"
  files:
    t.csv: |
      Row Id,it's,"q""1",A.b
      1,2,3,4
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: u
        unpivot:
          from: t
          ids: [Row Id]
          values: ["it's", 'q"1', a.B]
          variableColumn: from
          valueColumn: the value
    output:
      - {name: u, format: json, path: out.json}
  expect:
    out.json:
      columns: ["Row Id", from, "the value"]
      rows: [[1, "it's", 2], [1, "q\"1", 3], [1, "A.b", 4]]

- name: unpivot-incompatible-types
  why: "Transformations"
  files:
    t.csv: "id,n,day\n1,2,2024-01-05\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: u
        unpivot: {from: t, ids: [id], values: [n, day], variableColumn: k, valueColumn: v}
    output:
      - {name: u, format: json, path: out.json}
  error: E-TYPE-001
  absent: [out.json]

- name: unpivot-name-collides-with-id
  why: "Columns"
  files:
    t.csv: "id,jan,feb,note\n1,5,,a\n2,7,8,b\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: u
        unpivot: {from: t, ids: [id], values: [jan], variableColumn: id, valueColumn: v}
    output:
      - {name: u, format: json, path: out.json}
  error: E-NAME-003
  absent: [out.json]

- name: unpivot-then-pivot-back
  why: "§8.16, §8.17"
  files:
    t.csv: "id,jan,feb,note\n1,5,,a\n2,7,8,b\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: u
        unpivot: {from: t, ids: [note, id], values: [jan, feb], variableColumn: month, valueColumn: qty}
      - name: p
        pivot: {from: u, groupBy: [id, note], pivotColumn: month, agg: ["max(qty)"]}
    output:
      - {name: p, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, note, feb, jan]
      rows: [[1, "a", null, 5], [2, "b", 8, 7]]

- name: transpose-by-index
  why: "Transformations: new columns ascend, rows follow the old columns"
  files:
    t.csv: "city,rain,fog\nOslo,3,\nBern,5,1\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: x
        transpose: {from: t, indexColumns: [city]}
    output:
      - {name: x, format: json, path: out.json}
  expect:
    out.json:
      columns: [key, Bern, Oslo]
      rows: [["rain", 5, 3], ["fog", 1, null]]
      ordered: true

- name: transpose-without-index
  why: "Transformations: in row order"
  files:
    t.csv: "b,a\n9,1\n8,2\n7,3\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: x
        transpose: {from: t}
    output:
      - {name: x, format: json, path: out.json}
  expect:
    out.json:
      columns: [key, _c0, _c1, _c2]
      rows: [["b", 9, 8, 7], ["a", 1, 2, 3]]
      ordered: true

- name: transpose-two-index-columns
  why: "Transformations"
  files:
    t.csv: "v,zone,half\n1,west,h1\n2,east,h2\n3,east,h1\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: x
        transpose: {from: t, indexColumns: [zone, half]}
    output:
      - {name: x, format: json, path: out.json}
  expect:
    out.json:
      columns: [key, east_h1, east_h2, west_h1]
      rows: [["v", 3, 2, 1]]

- name: transpose-widens
  why: "§8.41"
  files:
    t.csv: "week,Units Sold,it's\n10,2,0.5\n9,3,1.5\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: x
        transpose: {from: t, indexColumns: [week]}
    output:
      - {name: x, format: json, path: out.json}
  expect:
    out.json:
      columns: [key, "9", "10"]
      rows: [["Units Sold", 3.0, 2.0], ["it's", 1.5, 0.5]]

- name: transpose-incompatible-types
  why: "§8.41"
  files:
    t.csv: "k,n,day\na,2,2024-01-05\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: x
        transpose: {from: t, indexColumns: [k]}
    output:
      - {name: x, format: json, path: out.json}
  error: E-TYPE-001
  absent: [out.json]
