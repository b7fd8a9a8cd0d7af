# Does a little of everything, so that bin/archive-classes sees the classes that real runs load.
version: "3.0"
input:
  - {name: orders, format: csv, path: "${TRAINING_ORDERS:orders.csv}", options: {header: true, inferSchema: true}}
  - {name: customers, format: json, path: customers.json}
  - {name: rates, format: parquet, path: rates.parquet}
  - {name: lake, format: delta, path: table}
  - {name: listed, format: iceberg, path: "jdbc:sqlite:catalog.db", options: {table: shop.orders}}
  - {name: records, format: avro, path: orders.avro}
  - {name: stripes, format: orc, path: orders.orc}
  - {name: sheet, format: excel, path: orders.xlsx}
  - {name: stores, format: xml, path: stores.xml, options: {rowTag: store}}
  - {name: packed, format: csv, path: "orders.csv.*", options: {header: true}}
  - {name: stock, format: jdbc, path: "jdbc:sqlite:shop.db", options: {dbtable: orders}}
transformation:
  - name: latest
    where: {from: lake, filter: "customer = 1 AND amount > 5"}
  - name: changes
    where: {from: listed, filter: "customer = 1 AND id > 0"}
  - name: spelled
    select:
      from: orders
      columns:
        - id
        - "date_format(to_timestamp('01/02/2025 10:00', 'dd/MM/yyyy HH:mm') + INTERVAL 1 DAY, 'yyyy-MM') as month"
        - "split_part(upper(regexp_replace(note, ' +', ' ')), ',', 1) as word"
        - "get_json_object(note, '$.key') as member"
  - name: months
    pivot: {from: spelled, groupBy: [id], pivotColumn: month, agg: ["max(word) as word", "max(member) as member"]}
  - name: merged
    merge:
      target: rates
      source: orders
      on: ["rates.id = orders.id"]
      whenMatched: [{action: update, star: true}]
      whenNotMatched: [{action: insert, star: true}]
  - name: paid
    where: {from: orders, filter: "paid AND amount BETWEEN 1 AND 100 AND day >= DATE '2025-01-01' AND (note IS NULL OR note NOT LIKE 'x%') AND id IN (1, 2, 3)"}
  - name: priced
    addColumns:
      from: paid
      columns:
        - {name: net, expression: "round(CAST(amount AS decimal(10,2)) * (1 - 0.2) / 2, 2)"}
        - {name: size, expression: "CASE WHEN amount > 5 THEN 'large' ELSE lower(trim(coalesce(note, 'small'))) END"}
        - {name: due, expression: "at + INTERVAL 30 MINUTES"}
        - {name: year, expression: "year(day)"}
  - name: flat
    flatten: {from: customers, explodeArrays: true}
  - name: people
    distinct: {from: flat, columns: [id]}
  - name: joined
    join:
      left: priced
      right:
        - {name: people, type: left, on: ["priced.customer = people.id"]}
        - {name: rates, type: inner, on: ["priced.id = rates.id"]}
  - name: ranked
    window:
      from: joined
      partitionBy: [name]
      orderBy: [{column: priced.day, direction: desc}]
      functions:
        - {expression: "row_number()", alias: rank}
        - {expression: "lag(net, 1)", alias: previous}
  - name: totals
    group:
      from: ranked
      by: [name, year]
      agg: ["sum(net) as net", "count(*) as orders", "count(DISTINCT size) as sizes", "avg(rank) as rank", "max(due) as due"]
  - name: sorted
    orderBy: {from: totals, columns: [{column: net, direction: desc}, name]}
  - name: top
    limit: {from: sorted, count: 10}
  - name: tags
    select: {from: customers, columns: [id, "address.city as city", "explode(tags) as tag"]}
  - name: twice
    union: {sources: [tags, tags]}
  - name: versions
    select: {from: orders, columns: [id, amount, "at as since", "CAST(NULL AS timestamp) as until", "true as latest"]}
  - name: history
    scd2:
      current: versions
      incoming: orders
      keyColumns: [id]
      trackColumns: [amount]
      startDateColumn: since
      endDateColumn: until
      currentFlagColumn: latest
  - name: asked
    sql:
      views: [stripes, rates]
      query: |
        WITH sums AS (SELECT customer, sum(amount) AS total FROM stripes GROUP BY customer)
        SELECT id, note, total, rank() OVER (ORDER BY total) AS place
        FROM rates JOIN sums USING (customer) WHERE id IN (SELECT id FROM stripes) ORDER BY id
quality:
  - suite: orders
    target: priced
    checks:
      - {type: completeness, column: id}
      - {type: uniqueness, columns: [id]}
      - {type: validity, column: amount, range: {min: 0}}
      - {type: volume, rowCount: {min: 1}}
      - {type: referential, column: customer, reference: {asset: customers, column: id}}
      - {type: custom, condition: "net > 4", severity: warn}
output:
  - {name: top, format: csv, path: out/top.csv, mode: overwrite, options: {header: true}}
  - {name: priced, format: parquet, path: out/priced, mode: overwrite}
  - {name: history, format: parquet, path: out/history.parquet}
  - {name: twice, format: json, path: out/tags.json}
  - {name: months, format: csv, path: out/months.csv.gz}
  - {name: merged, format: parquet, path: out/merged, options: {partitionBy: day}}
  - {name: latest, format: jdbc, path: "jdbc:sqlite:out/shop.db", mode: append, options: {dbtable: latest}}
  - {name: stock, format: delta, path: out/stock, mode: append}
  - {name: changes, format: iceberg, path: "jdbc:sqlite:catalog.db", mode: append, options: {table: shop.orders, upsertKeys: id}}
  - {name: changes, format: iceberg, path: "jdbc:sqlite:out/catalog.db", options: {table: shop.changes, warehouse: out/tables}}
  - {name: records, format: orc, path: out/orders.orc}
  - {name: asked, format: avro, path: out/orders.avro}
  - {name: packed, format: csv, path: out/packed.csv}
  - {name: sheet, format: excel, path: out/book.xlsx}
  - {name: stores, format: excel, path: out/book.xlsx}
