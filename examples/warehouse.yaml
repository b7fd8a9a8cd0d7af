# From a database and a bucket to a Delta table and an upsert. It is safe to run again.
# "The whole way" in docs/databases.md starts the servers, and fills them with warehouse-seed.yaml.
version: "3.0"

secrets:
  keys:
    db: {key: password}

input:
  - name: orders
    format: jdbc
    path: ${POSTGRES_URL}
    options: {dbtable: orders, user: teckel, password: "{{secrets.db}}"}
  - name: shops
    format: csv
    path: s3://teckel/crm/shops.csv
    options: {header: true, schema: "id long, shop string, country string"}

transformation:
  - name: shipped
    where: {from: orders, filter: "status = 'shipped'"}
  - name: joined
    join: {left: shipped, right: [{name: shops, type: left, on: ["customer_id = shops.id"]}]}
  - name: sales
    select:
      from: joined
      columns: [order_id, ordered_on, shop, country, "quantity * unit_price as amount"]
  - name: revenue
    group: {from: sales, by: [country], agg: ["count(*) as orders", "sum(amount) as total"]}

quality:
  - suite: sales
    target: sales
    checks:
      - {type: uniqueness, columns: [order_id]}
      - {type: completeness, column: country}
      - {type: validity, column: amount, range: {min: 0}}

output:
  - {name: sales, format: delta, path: s3://teckel/lake/sales, mode: overwrite}
  - name: revenue
    format: jdbc
    path: ${POSTGRES_URL}
    mode: append
    options: {dbtable: revenue, upsertKeys: country, user: teckel, password: "{{secrets.db}}"}
