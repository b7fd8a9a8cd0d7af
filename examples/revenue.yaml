version: "3.0"
input:
  - {name: orders, format: csv, path: examples/data/orders.csv, options: {header: true, inferSchema: true}}
  - {name: customers, format: json, path: examples/data/customers.json}
transformation:
  - name: shipped
    where: {from: orders, filter: "status = 'shipped'"}
  - name: sales
    join: {left: shipped, right: [{name: customers, type: inner, on: ["customer_id = customers.id"]}]}
  - name: revenue
    group: {from: sales, by: ["address.country as country"], agg: ["sum(quantity * unit_price) as total"]}
  - name: ranking
    orderBy: {from: revenue, columns: [{column: total, direction: desc}]}
output:
  - {name: ranking, format: csv, path: out/revenue.csv, mode: overwrite, options: {header: true}}
