version: "3.0"
include: [shared/settings.yaml]

input:
  - {name: days, format: parquet, path: "${OUT}/days.parquet"}

transformation:
  - name: earnings
    sql:
      query: SELECT day, sum(revenue) OVER (ORDER BY day) AS earned FROM days ORDER BY day

output:
  - {name: earnings, format: csv, path: "${OUT}/board.csv", mode: overwrite, options: {header: true}, tags: [finance]}

exposures:
  - {name: monthly-review, type: dashboard, depends_on: [earnings]}
