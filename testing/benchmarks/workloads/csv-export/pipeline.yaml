# Parquet to one CSV file.
version: "3.0"
input:
  - {name: events, format: parquet, path: "${DATA}/events.parquet"}
output:
  - {name: events, format: csv, path: "${OUT}/events.csv", options: {header: true}}
