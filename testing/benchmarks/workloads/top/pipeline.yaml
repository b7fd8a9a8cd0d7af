# The thousand customers who spent most, with their names.
version: "3.0"
input:
  - {name: sales, format: parquet, path: "${DATA}/sales.parquet"}
  - {name: customers, format: parquet, path: "${DATA}/customers.parquet"}
transformation:
  - name: spent
    group: {from: sales, by: [customer_id], agg: ["sum(amount) as total", "count(*) as purchases"]}
  - name: named
    join: {left: spent, right: [{name: customers, type: inner, on: ["spent.customer_id = customers.customer_id"]}]}
  - name: chosen
    select: {from: named, columns: [spent.customer_id, customer_name, total, purchases]}
  - name: sorted
    orderBy: {from: chosen, columns: [{column: total, direction: desc}, customer_id]}
  - name: ranking
    limit: {from: sorted, count: 1000}
output:
  - {name: ranking, format: parquet, path: "${OUT}/ranking.parquet"}
