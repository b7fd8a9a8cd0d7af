# Some columns of a CSV file, in another order.
version: "3.0"
input:
  - {name: orders, format: csv, path: "${DATA}/orders.csv", options: {header: true, inferSchema: true}}
transformation:
  - name: chosen
    select: {from: orders, columns: [order_id, customer_id, ordered_at, sku, quantity]}
  - name: sorted
    orderBy: {from: chosen, columns: [sku, order_id]}
output:
  - {name: sorted, format: parquet, path: "${OUT}/sorted.parquet"}
