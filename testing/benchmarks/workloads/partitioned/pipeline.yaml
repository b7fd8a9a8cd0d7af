# One file written as a folder for each day.
version: "3.0"
input:
  - {name: events, format: parquet, path: "${DATA}/events.parquet"}
transformation:
  - name: days
    addColumns: {from: events, columns: [{name: day, expression: "CAST(occurred_at AS date)"}]}
output:
  - {name: days, format: parquet, path: "${OUT}/days", options: {partitionBy: day}}
