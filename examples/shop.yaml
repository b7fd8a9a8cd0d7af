# A documented pipeline. Try:
#   ./teckel run examples/shop.yaml --report out/shop.json
#   ./teckel docs examples/shop.yaml --report out/shop.json --output out/shop.html
version: "3.0"

pipeline:
  name: shop
  description: Revenue by country and the best customers, from the day's orders.
  schedule: "0 6 * * *"

input:
  - name: orders
    description: One row for each order, as the web shop exports it.
    format: csv
    path: examples/data/orders.csv
    options:
      header: true
      schema: order_id long, customer_id long, ordered_on date, status string, quantity long, unit_price decimal(8,2)
    tags: [finance]
    columns:
      - {name: order_id, description: The shop's own number.}
      - {name: ordered_on, description: The day of payment.}
      - {name: unit_price, description: "In euros, without tax."}
  - name: customers
    description: The shops that buy from us.
    format: json
    path: examples/data/customers.json
    columns:
      - {name: shop, description: The trading name., tags: [pii]}

transformation:
  - name: shipped
    where: {from: orders, filter: "status = 'shipped'"}
  - name: matched
    join: {left: shipped, right: [{name: customers, type: inner, on: ["customer_id = customers.id"]}]}
  - name: sales
    description: Shipped orders, each with its customer and its value.
    select:
      from: matched
      columns: [order_id, ordered_on, shop, address.country as country, quantity * unit_price as total]
  - name: revenue
    group: {from: sales, by: [country], agg: ["sum(total) as revenue"]}
  - name: by_shop
    group: {from: sales, by: [shop], agg: ["count(*) as orders", "max(ordered_on) as last_order"]}

quality:
  - suite: sales
    target: sales
    checks:
      - {type: uniqueness, columns: [order_id]}
      - {type: validity, column: total, range: {min: 0}}
  - suite: exports
    target: orders
    checks:
      - {type: referential, column: customer_id, reference: {asset: customers, column: id}}

output:
  - {name: revenue, format: csv, path: out/shop/revenue.csv, mode: overwrite, options: {header: true}}
  - {name: by_shop, format: parquet, path: out/shop/shops.parquet, mode: overwrite}

exposures:
  - {name: Sales board, type: dashboard, description: Read every Monday., depends_on: [revenue]}
