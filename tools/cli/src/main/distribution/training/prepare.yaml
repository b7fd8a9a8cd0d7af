# Writes the Parquet input of pipeline.yaml.
version: "3.0"
input:
  - {name: orders, format: csv, path: orders.csv, options: {header: true, inferSchema: true}}
output:
  - {name: orders, format: parquet, path: rates.parquet}
