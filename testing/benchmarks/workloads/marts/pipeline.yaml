# One join, summed in three ways.
version: "3.0"
input:
  - {name: sales, format: parquet, path: "${DATA}/sales.parquet"}
  - {name: customers, format: parquet, path: "${DATA}/customers.parquet"}
transformation:
  - name: joined
    join: {left: sales, right: [{name: customers, type: inner, on: ["sales.customer_id = customers.customer_id"]}]}
  - {name: countries, group: {from: joined, by: [country], agg: ["sum(amount) as revenue"]}}
  - {name: days, group: {from: joined, by: [segment, sold_on], agg: ["sum(amount) as revenue"]}}
  - {name: shops, group: {from: joined, by: [store_id, country], agg: ["count(*) as sale_count"]}}
output:
  - {name: countries, format: parquet, path: "${OUT}/countries.parquet"}
  - {name: days, format: parquet, path: "${OUT}/days.parquet"}
  - {name: shops, format: parquet, path: "${OUT}/shops.parquet"}
