# Three columns of a CSV file that has eighty.
version: "3.0"
input:
  - {name: survey, format: csv, path: "${DATA}/survey.csv", options: {header: true, inferSchema: true}}
transformation:
  - name: totals
    group: {from: survey, by: [country], agg: ["avg(q03_score) as score", "sum(q17_spend) as spend"]}
output:
  - {name: totals, format: parquet, path: "${OUT}/totals.parquet"}
