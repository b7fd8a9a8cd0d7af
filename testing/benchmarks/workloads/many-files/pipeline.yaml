# Two thousand small CSV files, summed.
version: "3.0"
input:
  - {name: shipments, format: csv, path: "${DATA}/shipment_batches", options: {header: true, inferSchema: true}}
transformation:
  - name: totals
    group: {from: shipments, by: [sent_on, country], agg: ["count(*) as parcels", "sum(fee) as fees"]}
output:
  - {name: totals, format: parquet, path: "${OUT}/totals.parquet"}
