# Model-written. Rows checked against MERGE INTO of DuckDB 1.5; names, types and errors follow docs/semantics.md and the specification.

- name: merge-upsert-with-star
  why: "§8.37: columns match by name, and extra ones are left out"
  files:
    stock.csv: "id,item,qty\n1,rope,5\n2,tent,1\n3,lamp,0\n"
    feed.csv: "qty,memo,id,item\n4,m,2,tarp\n9,m,4,mug\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: stock, format: csv, path: stock.csv, options: {header: true, inferSchema: true}}
      - {name: feed, format: csv, path: feed.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: m
        merge:
          target: stock
          source: feed
          on: ["stock.id = feed.id"]
          whenMatched: [{action: update, star: true}]
          whenNotMatched: [{action: insert, star: true}]
    output:
      - {name: m, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, item, qty]
      rows: [[1, "rope", 5], [2, "tarp", 4], [3, "lamp", 0], [4, "mug", 9]]

- name: merge-update-reads-old-values
  why: "§8.37: assignments happen at once, and others stay"
  files:
    stock.csv: "id,a,b,c\n1,10,20,30\n"
    feed.csv: "id,d\n1,5\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: stock, format: csv, path: stock.csv, options: {header: true, inferSchema: true}}
      - {name: feed, format: csv, path: feed.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: m
        merge:
          target: stock
          source: feed
          on: ["stock.id = feed.id"]
          whenMatched: [{action: update, set: {a: "stock.b + feed.d", b: stock.a}}]
    output:
      - {name: m, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, a, b, c]
      rows: [[1, 25, 10, 30]]

- name: merge-first-matching-action-wins
  why: "§8.37: a NULL condition does not match"
  files:
    stock.csv: "id,item,qty\n1,rope,5\n2,tent,1\n3,lamp,0\n"
    feed.csv: "id,qty\n1,0\n2,7\n3,\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: stock, format: csv, path: stock.csv, options: {header: true, inferSchema: true}}
      - {name: feed, format: csv, path: feed.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: m
        merge:
          target: stock
          source: feed
          on: ["stock.id = feed.id"]
          whenMatched:
            - {action: delete, condition: "feed.qty = 0"}
            - {action: update, condition: "feed.qty >= 0", set: {qty: feed.qty}}
            - {action: update, set: {item: "'?'"}}
    output:
      - {name: m, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, item, qty]
      rows: [[2, "tent", 7], [3, "?", 0]]

- name: merge-conditional-insert
  why: "Transformations: columns that are not set are NULL"
  files:
    stock.csv: "id,item,qty\n1,rope,5\n2,tent,1\n3,lamp,0\n"
    feed.csv: "id,qty\n4,9\n5,0\n2,9\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: stock, format: csv, path: stock.csv, options: {header: true, inferSchema: true}}
      - {name: feed, format: csv, path: feed.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: m
        merge:
          target: stock
          source: feed
          on: ["stock.id = feed.id"]
          whenNotMatched: [{action: insert, condition: "feed.qty > 0", set: {qty: "feed.qty * 2", id: feed.id}}]
    output:
      - {name: m, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, item, qty]
      rows: [[1, "rope", 5], [2, "tent", 1], [3, "lamp", 0], [4, null, 18]]

- name: merge-not-matched-by-source
  why: "§8.37"
  files:
    stock.csv: "id,item,qty\n1,rope,5\n2,tent,1\n3,lamp,0\n"
    feed.csv: "id,item,qty\n2,tarp,4\n4,mug,9\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: stock, format: csv, path: stock.csv, options: {header: true, inferSchema: true}}
      - {name: feed, format: csv, path: feed.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: m
        merge:
          target: stock
          source: feed
          on: ["stock.id = feed.id"]
          whenNotMatchedBySource:
            - {action: delete, condition: "stock.qty = 0"}
            - {action: update, set: {item: "upper(stock.item)"}}
    output:
      - {name: m, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, item, qty]
      rows: [[1, "ROPE", 5], [2, "tent", 1]]

- name: merge-sets-a-null
  why: "§8.37: a NULL from the source overwrites"
  files:
    stock.csv: "id,item,qty\n1,rope,5\n2,tent,1\n3,lamp,0\n"
    feed.csv: "id,item,qty\n1,,\n9,pan,2\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: stock, format: csv, path: stock.csv, options: {header: true, inferSchema: true}}
      - {name: feed, format: csv, path: feed.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: m
        merge:
          target: stock
          source: feed
          on: ["stock.id = feed.id"]
          whenMatched: [{action: update, star: true}]
    output:
      - {name: m, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, item, qty]
      rows: [[1, null, null], [2, "tent", 1], [3, "lamp", 0]]

- name: merge-null-keys-do-not-match
  why: "§11.7"
  files:
    stock.csv: "id,item\n,old\n1,one\n"
    feed.csv: "id,item\n,new\n1,uno\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: stock, format: csv, path: stock.csv, options: {header: true, inferSchema: true}}
      - {name: feed, format: csv, path: feed.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: m
        merge:
          target: stock
          source: feed
          on: ["stock.id = feed.id"]
          whenMatched: [{action: update, star: true}]
          whenNotMatched: [{action: insert, star: true}]
    output:
      - {name: m, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, item]
      rows: [[null, "old"], [null, "new"], [1, "uno"]]

- name: merge-keeps-target-types
  why: "Transformations"
  files:
    stock.csv: "id,price\n1,2.5\n"
    feed.csv: "id,price\n1,3\n2,4\n"
  pipeline: |
    version: "3.0"
    input:
      - name: stock
        format: csv
        path: stock.csv
        options: {header: true, schema: "id integer, price decimal(6,2)"}
      - {name: feed, format: csv, path: feed.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: m
        merge:
          target: stock
          source: feed
          on: ["stock.id = feed.id"]
          whenMatched: [{action: update, star: true}]
          whenNotMatched: [{action: insert, star: true}]
      - name: s
        select: {from: m, columns: [price, "typeof(id) as t1", "typeof(price) as t2"]}
    output:
      - {name: s, format: json, path: out.json}
  expect:
    out.json:
      columns: [price, t1, t2]
      rows: [[3.0, "integer", "decimal(6,2)"], [4.0, "integer", "decimal(6,2)"]]

- name: merge-repeated-source-key
  why: "Transformations"
  files:
    stock.csv: "id,item,qty\n1,rope,5\n2,tent,1\n3,lamp,0\n"
    feed.csv: "id,item,qty\n2,tarp,4\n2,pole,6\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: stock, format: csv, path: stock.csv, options: {header: true, inferSchema: true}}
      - {name: feed, format: csv, path: feed.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: m
        merge:
          target: stock
          source: feed
          on: ["stock.id = feed.id"]
          whenMatched: [{action: update, star: true}]
    output:
      - {name: m, format: json, path: out.json}
  error: E-X-DUPLICATE
  status: 1
  absent: [out.json]

- name: merge-repeated-source-key-insert-only
  why: "Transformations: no error, and the target row is not doubled"
  files:
    stock.csv: "id,item,qty\n1,rope,5\n2,tent,1\n3,lamp,0\n"
    feed.csv: "id,item,qty\n2,tarp,4\n2,pole,6\n4,mug,1\n4,mug,1\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: stock, format: csv, path: stock.csv, options: {header: true, inferSchema: true}}
      - {name: feed, format: csv, path: feed.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: m
        merge:
          target: stock
          source: feed
          on: ["stock.id = feed.id"]
          whenNotMatched: [{action: insert, star: true}]
    output:
      - {name: m, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, item, qty]
      rows: [[1, "rope", 5], [2, "tent", 1], [3, "lamp", 0], [4, "mug", 1], [4, "mug", 1]]

- name: merge-repeated-target-key
  why: "Transformations: one source row may update several, even equal ones"
  files:
    stock.csv: "id,Shelf Qty\n2,1\n2,1\n"
    feed.csv: "id,item,qty\n2,tarp,4\n4,mug,9\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: stock, format: csv, path: stock.csv, options: {header: true, inferSchema: true}}
      - {name: feed, format: csv, path: feed.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: m
        merge:
          target: stock
          source: feed
          on: ["stock.id = feed.id"]
          whenMatched: [{action: update, set: {Shelf Qty: "stock.`Shelf Qty` + feed.qty"}}]
    output:
      - {name: m, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, "Shelf Qty"]
      rows: [[2, 5], [2, 5]]

- name: merge-into-missing-target
  why: "Reading files: ifMissing"
  files:
    feed.csv: "id,item,qty\n2,tarp,4\n4,mug,9\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: feed, format: csv, path: feed.csv, options: {header: true, inferSchema: true}}
      - name: stock
        format: csv
        path: store/stock
        options: {schema: "id long, item string, qty long", ifMissing: empty}
    transformation:
      - name: m
        merge:
          target: stock
          source: feed
          on: ["stock.id = feed.id"]
          whenMatched: [{action: delete}]
          whenNotMatched: [{action: insert, star: true}]
    output:
      - {name: m, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, item, qty]
      rows: [[2, "tarp", 4], [4, "mug", 9]]

- name: merge-update-needs-set-or-star
  why: "§8.37"
  files:
    stock.csv: "id,item,qty\n1,rope,5\n2,tent,1\n3,lamp,0\n"
    feed.csv: "id,item,qty\n2,tarp,4\n4,mug,9\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: stock, format: csv, path: stock.csv, options: {header: true, inferSchema: true}}
      - {name: feed, format: csv, path: feed.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: m
        merge: {target: stock, source: feed, on: ["stock.id = feed.id"], whenMatched: [{action: update}]}
    output:
      - {name: m, format: json, path: out.json}
  error: E-REQ-001
  status: 2
  absent: [out.json]
