# Daily totals of each store, with their mean over a week.
version: "3.0"
input:
  - {name: sales, format: parquet, path: "${DATA}/sales.parquet"}
transformation:
  - name: daily
    group: {from: sales, by: [store_id, sold_on], agg: ["sum(quantity) as units", "avg(discount) as mean_discount"]}
  - name: trend
    window:
      from: daily
      partitionBy: [store_id]
      orderBy: [sold_on]
      frame: {type: rows, start: "6 preceding", end: "current row"}
      functions: [{expression: "avg(units)", alias: weekly_units}]
output:
  - {name: trend, format: parquet, path: "${OUT}/trend.parquet"}
