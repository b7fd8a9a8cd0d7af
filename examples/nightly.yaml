# A job that is safe to run again: checked before anything is published, and written by month.
# Try: ./teckel run examples/nightly.yaml --var FROM=2025-02-01 --report out/report.json
version: "3.0"

input:
  - name: orders
    format: csv
    path: examples/data/orders.csv
    options:
      header: true
      schema: order_id long, customer_id long, ordered_on date, status string, quantity long, unit_price decimal(8,2)
  - {name: customers, format: json, path: examples/data/customers.json}

transformation:
  - name: recent
    where: {from: orders, filter: "ordered_on >= '${FROM:2025-01-01}'"}
  - name: priced
    addColumns:
      from: recent
      columns:
        - {name: total, expression: "quantity * unit_price"}
        - {name: month, expression: "date_format(ordered_on, 'yyyy-MM')"}
  - name: by_status
    pivot: {from: priced, groupBy: [month], pivotColumn: status, agg: ["sum(total)"]}
  - name: summary
    orderBy: {from: by_status, columns: [month]}

quality:
  - suite: orders
    target: priced
    rejects: {path: out/rejected.csv, format: csv}
    checks:
      - {type: uniqueness, columns: [order_id]}
      - {type: validity, column: quantity, range: {min: 1}}
      - {type: referential, column: customer_id, reference: {asset: customers, column: id}}

output:
  - name: priced
    format: parquet
    path: out/orders
    mode: overwrite
    options: {partitionBy: month, partitionOverwriteMode: dynamic}
  - {name: summary, format: csv, path: out/summary.csv, mode: overwrite, options: {header: true}}
