# The customers who bought before the last year, and not in it.
version: "3.0"
input:
  - {name: sales, format: parquet, path: "${DATA}/sales.parquet"}
  - {name: customers, format: parquet, path: "${DATA}/customers.parquet"}
transformation:
  - name: eras
    split: {from: sales, condition: "sold_on >= DATE '2024-01-01'", pass: recent, fail: earlier}
  - name: lapsed
    join:
      left: customers
      right:
        - {name: earlier, type: left_semi, on: ["customers.customer_id = earlier.customer_id"]}
        - {name: recent, type: left_anti, on: ["customers.customer_id = recent.customer_id"]}
output:
  - {name: lapsed, format: parquet, path: "${OUT}/lapsed.parquet"}
