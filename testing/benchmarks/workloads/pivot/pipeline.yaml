# A column for each value that the data holds.
version: "3.0"
input:
  - {name: sales, format: parquet, path: "${DATA}/sales.parquet"}
  - {name: stores, format: parquet, path: "${DATA}/stores.parquet"}
transformation:
  - name: placed
    join: {left: sales, right: [{name: stores, type: inner, on: ["sales.store_id = stores.store_id"]}]}
  - name: regions
    pivot: {from: placed, groupBy: [product_id], pivotColumn: region, agg: ["sum(amount)"]}
output:
  - {name: regions, format: parquet, path: "${OUT}/regions.parquet"}
