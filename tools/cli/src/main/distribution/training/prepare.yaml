# Writes the inputs of pipeline.yaml that are not text.
version: "3.0"
input:
  - {name: orders, format: csv, path: orders.csv, options: {header: true, inferSchema: true}}
output:
  - {name: orders, format: parquet, path: rates.parquet}
  - {name: orders, format: delta, path: table, options: {partitionBy: customer}}
  - {name: orders, format: jdbc, path: "jdbc:sqlite:shop.db", options: {dbtable: orders}}
  - {name: orders, format: iceberg, path: "jdbc:sqlite:catalog.db", options: {table: shop.orders, warehouse: tables, partitionBy: customer}}
  - {name: orders, format: avro, path: orders.avro}
  - {name: orders, format: orc, path: orders.orc}
  - {name: orders, format: excel, path: orders.xlsx}
