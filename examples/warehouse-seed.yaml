# Fills the database and the bucket that warehouse.yaml reads.
version: "3.0"

secrets:
  keys:
    db: {key: password}

input:
  - name: orders
    format: csv
    path: examples/data/orders.csv
    options:
      header: true
      schema: order_id long, customer_id long, ordered_on date, status string, quantity integer, unit_price decimal(8,2)
  - {name: customers, format: json, path: examples/data/customers.json}

transformation:
  - name: shops
    select: {from: customers, columns: [id, shop, address.country as country]}

output:
  - name: orders
    format: jdbc
    path: ${POSTGRES_URL}
    mode: overwrite
    options: {dbtable: orders, user: teckel, password: "{{secrets.db}}"}
  - {name: shops, format: csv, path: s3://teckel/crm/shops.csv, mode: overwrite, options: {header: true}}
