version: "3.0"
input:
  - {name: sales, format: csv, path: out/landing, options: {header: true, inferSchema: true}}
transformation:
  - name: large
    where: {from: sales, filter: "amount > 5"}
  - name: daily
    group: {from: sales, by: [day], agg: ["sum(amount) as total"]}
  - name: items
    sql: {query: "SELECT item, sum(amount) AS total FROM sales GROUP BY item ORDER BY item"}
output:
  - {name: large, format: parquet, path: out/large, mode: overwrite, options: {refresh: incremental}}
  - {name: daily, format: parquet, path: out/daily, mode: overwrite, options: {refresh: incremental, partitionBy: day}}
  - {name: items, format: csv, path: out/items.csv, mode: overwrite, options: {refresh: incremental, header: true}}
