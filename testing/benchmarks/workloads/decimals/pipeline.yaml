# Tax and commission in exact decimals, summed.
version: "3.0"
input:
  - {name: sales, format: parquet, path: "${DATA}/sales.parquet"}
transformation:
  - name: priced
    addColumns:
      from: sales
      columns:
        - {name: tax, expression: "round(amount * 0.19, 2)"}
        - {name: commission, expression: "(amount - 0.30) * 0.025"}
  - name: totals
    group:
      from: priced
      by: [store_id]
      agg: ["sum(amount + tax) as gross", "sum(commission) as commission", "max(amount * quantity) as largest"]
output:
  - {name: totals, format: parquet, path: "${OUT}/totals.parquet"}
