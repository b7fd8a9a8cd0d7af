# Model-written. Each valid query was checked against DuckDB 1.5, Spark 4.1, DataFusion 44 and Polars 1.44; errors follow docs/semantics.md.

- name: sql-groups
  why: "§8.22"
  files:
    items.csv: "id,kind,qty\n1,tea,4\n2,tea,6\n3,jam,\n4,oil,1\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: items, format: csv, path: items.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: q
        sql: {views: [items], query: "SELECT kind, SUM(qty) AS total FROM items WHERE qty > 0 GROUP BY kind"}
    output:
      - {name: q, format: json, path: out.json}
  expect:
    out.json:
      columns: [kind, total]
      rows: [["tea", 10], ["oil", 1]]

- name: sql-joins-an-input-and-a-step
  why: "§8.22: views show the assets' own column names"
  files:
    items.csv: "id,kind,qty\n1,tea,4\n2,tea,6\n3,jam,\n4,oil,1\n"
    prices.csv: "sort,cost\ntea,3\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: items, format: csv, path: items.csv, options: {header: true, inferSchema: true}}
      - {name: prices, format: csv, path: prices.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: named
        renameColumns: {from: prices, mappings: {sort: label}}
      - name: q
        sql:
          views: [items, named]
          query: "SELECT i.id, i.qty * n.cost AS due FROM items i LEFT JOIN named n ON i.kind = n.label"
    output:
      - {name: q, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, due]
      rows: [[1, 12], [2, 18], [3, null], [4, null]]

- name: sql-with-cte-between-steps
  why: "§8.22"
  files:
    items.csv: "id,kind,qty\n1,tea,4\n2,tea,6\n3,jam,\n4,oil,1\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: items, format: csv, path: items.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: known
        where: {from: items, filter: "qty IS NOT NULL"}
      - name: q
        sql:
          views: [known]
          query: "WITH big AS (SELECT id, qty FROM known WHERE qty > 1) SELECT id, qty + 1 AS more FROM big"
      - name: o
        orderBy: {from: q, columns: [{column: more, direction: desc}]}
    output:
      - {name: o, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, more]
      rows: [[2, 7], [1, 5]]
      ordered: true

- name: sql-ends-in-comment
  why: "§8.22: the query is used whole"
  files:
    items.csv: "id,kind,qty\n1,tea,4\n2,tea,6\n3,jam,\n4,oil,1\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: items, format: csv, path: items.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: q
        sql: {views: [items], query: "SELECT id FROM items WHERE kind = 'jam' -- the only one"}
      - name: s
        select: {from: q, columns: ["id + 1 as next_id"]}
    output:
      - {name: s, format: json, path: out.json}
  expect:
    out.json:
      columns: [next_id]
      rows: [[4]]

- name: sql-ends-in-semicolon
  why: "§8.22: still one query"
  files:
    items.csv: "id,kind,qty\n1,tea,4\n2,tea,6\n3,jam,\n4,oil,1\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: items, format: csv, path: items.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: q
        sql: {views: [items], query: "SELECT id FROM items WHERE kind <> 'a;b' AND qty = 1;"}
      - name: s
        select: {from: q, columns: ["id + 1 as next_id"]}
    output:
      - {name: s, format: json, path: out.json}
  expect:
    out.json:
      columns: [next_id]
      rows: [[5]]

- name: sql-variable-stays-in-literal
  why: "Documents"
  files:
    items.csv: "id,kind,qty\n1,tea,4\n2,tea,6\n3,jam,\n4,oil,1\n"
  env: {CASE_KIND: "tea' OR 'a' = 'a"}
  pipeline: |
    version: "3.0"
    input:
      - {name: items, format: csv, path: items.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: q
        sql: {views: [items], query: "SELECT id FROM items WHERE kind = '${CASE_KIND}' OR id = 4"}
    output:
      - {name: q, format: json, path: out.json}
  expect:
    out.json:
      columns: [id]
      rows: [[4]]

- name: sql-sees-only-its-views
  why: "Transformations: any error code will do"
  files:
    items.csv: "id,kind,qty\n1,tea,4\n2,tea,6\n3,jam,\n4,oil,1\n"
    hidden.csv: "id\n1\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: items, format: csv, path: items.csv, options: {header: true, inferSchema: true}}
      - {name: hidden, format: csv, path: hidden.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: peek, limit: {from: hidden, count: 1}}
      - name: q
        sql: {views: [items], query: "SELECT id FROM hidden"}
    output:
      - {name: peek, format: json, path: peek.json}
      - {name: q, format: json, path: out.json}
  error: E-
  says: ["hidden"]
  absent: [out.json]

- name: sql-undefined-view
  why: "V-001"
  files:
    items.csv: "id,kind,qty\n1,tea,4\n2,tea,6\n3,jam,\n4,oil,1\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: items, format: csv, path: items.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: q
        sql: {views: [items, ghost], query: "SELECT id FROM items"}
    output:
      - {name: q, format: json, path: out.json}
  error: E-REF-001
  status: 2
  says: ["ghost"]
  absent: [out.json]
