# CSV with thousands separators, months by name and times with AM and PM, to Parquet.
version: "3.0"
input:
  - {name: invoices, format: csv, path: "${DATA}/invoices.csv", options: {header: true, inferSchema: true}}
output:
  - {name: invoices, format: parquet, path: "${OUT}/invoices.parquet"}
