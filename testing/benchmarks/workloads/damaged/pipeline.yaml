# JSON lines of which a few are cut short and dropped, to Parquet.
version: "3.0"
input:
  - {name: clicks, format: json, path: "${DATA}/clicks.jsonl", options: {mode: DROPMALFORMED}}
output:
  - {name: clicks, format: parquet, path: "${OUT}/clicks.parquet"}
