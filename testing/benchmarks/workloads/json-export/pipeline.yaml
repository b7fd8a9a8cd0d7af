# Parquet to JSON lines.
version: "3.0"
input:
  - {name: sales, format: parquet, path: "${DATA}/sales.parquet"}
transformation:
  - name: latest
    where: {from: sales, filter: "sold_on >= DATE '2024-07-01'"}
output:
  - {name: latest, format: json, path: "${OUT}/latest.jsonl"}
