# One month of a CSV folder that holds twelve.
version: "3.0"
input:
  - {name: shipments, format: csv, path: "${DATA}/shipments_by_month", options: {header: true, inferSchema: true}}
transformation:
  - name: march
    where: {from: shipments, filter: "month = 3"}
  - name: totals
    group:
      from: march
      by: [customer_id, carrier]
      agg: ["count(*) as parcels", "sum(grams) as grams", "sum(fee) as fees", "max(sent_on) as last_sent"]
output:
  - {name: totals, format: parquet, path: "${OUT}/totals.parquet"}
