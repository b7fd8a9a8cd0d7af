# Model-written. Expected rows come from separate SQL in DuckDB 1.5.1 and agree with a step-by-step translation of the pipeline to PySpark 4.1.2.
- name: shop-marts
  why: "§8.3, §8.5, §8.9, §8.20, §8.36, §17: staging, an order mart and a customer mart for a tea wholesaler"
  files:
    raw/customers.csv: |
      customer_id,name,country,signed_up
      1,Quillon Cafe,gb,2024-11-02
      2,"Marrow & Fenn, Ltd",GB,2024-11-15
      3,  Tiderow Bakery ,ie,2024-12-01
      4,Café Ombrelune,FR,2024-12-09
      5,Hobbleton Deli,,2025-01-04
      6,"The ""Blue"" Kettlewick",GB,2025-01-10
      7,Norrvind Kiosk,se ,2025-01-21
      8,Pellam Street Books,GB,2025-02-02
      9,Vantorre Hotel,IT,2025-02-14
      10,Ashgrieve Canteen,IE,2025-03-01
    raw/orders.csv: |
      order_id,customer_id,ordered_on,status
      101,1,2025-01-03,completed
      102,2,2025-01-05,Completed
      103,1,2025-01-19,completed
      104,3,2025-01-22,cancelled
      105,4,2025-01-30,COMPLETED
      105,4,2025-01-30,COMPLETED
      106,2,2025-02-04,returned
      107,5,2025-02-07, shipped
      108,1,2025-02-11,completed
      109,6,2025-02-18,shipped
      110,42,2025-02-20,completed
      111,7,2025-02-25,placed
      112,,2025-02-27,completed
      113,9,2025-03-02,completed
      114,4,2025-03-06,shipped
      115,9,2025-03-09,
      116,2,2025-03-12,completed
    raw/payments.csv: |
      payment_id,order_id,method,cents,state
      1,101,card,4250,ok
      2,102,transfer,18000,ok
      3,103,cc,3199,failed
      4,103,cc,3199,ok
      5,104,card,2600,ok
      6,104,card,-2600,ok
      7,105,voucher,1000,ok
      8,105,card,6475,ok
      9,106,transfer,9900,ok
      10,106,transfer,-9900,ok
      11,107,card,1525,ok
      12,108,card,5010,ok
      13,108,voucher,500,ok
      14,109,wire,7340,ok
      15,110,card,2999,ok
      16,112,card,850,ok
      17,113,transfer,41200,ok
      18,114,cc,3305,ok
      19,115,card,1200,failed
      20,116,transfer,12050,ok
      21,116,card,,ok
  pipeline: |
    version: "3.0"
    pipeline: {name: shop-marts, description: Order and customer marts for Larkmoor Tea Supply.}
    x-csv: &csv {header: true, inferSchema: true}
    input:
      - {name: raw_customers, format: csv, path: raw/customers.csv, options: *csv}
      - {name: raw_orders, format: csv, path: raw/orders.csv, options: *csv}
      - {name: raw_payments, format: csv, path: raw/payments.csv, options: *csv}
    transformation:
      - name: customers
        select:
          from: raw_customers
          columns: [customer_id, trim(name) as name, "coalesce(upper(trim(country)), 'ZZ') as country", signed_up]
      - name: orders_once
        distinct: {from: raw_orders}
      - name: orders
        addColumns:
          from: orders_once
          columns:
            - {name: status, expression: "coalesce(lower(trim(status)), 'unknown')"}
      - name: settled
        where: {from: raw_payments, filter: "state = 'ok'"}
      - name: payments
        replace:
          from: settled
          columns: [method]
          mappings: [{old: cc, new: card}, {old: wire, new: transfer}]
      - name: paid
        group:
          from: payments
          by: [order_id]
          agg:
            - sum(cents) FILTER (WHERE method = 'card') as card_cents
            - sum(cents) FILTER (WHERE method = 'transfer') as transfer_cents
            - sum(cents) FILTER (WHERE method = 'voucher') as voucher_cents
            - sum(cents) as total_cents
      - name: orders_paid
        join:
          left: orders
          right:
            - {name: paid, type: left, on: [orders.order_id = paid.order_id]}
      - name: orders_filled
        fillNa: {from: orders_paid, columns: [card_cents, transfer_cents, voucher_cents, total_cents], value: 0}
      - name: order_mart
        select:
          from: orders_filled
          columns:
            - orders.order_id
            - customer_id
            - ordered_on
            - status
            - card_cents / 100 as card
            - transfer_cents / 100 as transfer
            - voucher_cents / 100 as voucher
            - total_cents / 100 as total
      - name: kept_orders
        where: {from: order_mart, filter: "status NOT IN ('cancelled', 'returned')"}
      - name: per_customer
        group:
          from: kept_orders
          by: [customer_id]
          agg:
            - count(*) as order_count
            - min(ordered_on) as first_order
            - max(ordered_on) as last_order
            - round(sum(total), 2) as spent
      - name: customers_joined
        join:
          left: customers
          right:
            - {name: per_customer, type: left, on: [customers.customer_id = per_customer.customer_id]}
      - name: customer_rows
        select:
          from: customers_joined
          columns:
            - customers.customer_id
            - name
            - country
            - coalesce(order_count, 0) as order_count
            - first_order
            - last_order
            - date_diff(first_order, signed_up) as days_to_first_order
            - spent
      - name: segmented
        conditional:
          from: customer_rows
          outputColumn: segment
          branches:
            - {condition: order_count = 0, value: "'prospect'"}
            - {condition: spent >= 250, value: "'key'"}
            - {condition: order_count > 1, value: "'repeat'"}
          otherwise: "'new'"
      - name: customer_mart
        orderBy: {from: segmented, columns: [{column: spent, direction: desc}, customer_id]}
      - name: orphans
        join:
          left: orders
          right:
            - {name: customers, type: left_anti, on: [orders.customer_id = customers.customer_id]}
    quality:
      - suite: orders
        target: order_mart
        checks:
          - {type: uniqueness, columns: [order_id]}
          - {type: validity, column: total, range: {min: 0}}
          - {type: referential, column: customer_id, reference: {asset: customers, column: customer_id}, severity: warn}
    output:
      - {name: order_mart, format: json, path: marts/orders.json}
      - {name: customer_mart, format: json, path: marts/customers.json}
      - {name: orphans, format: json, path: marts/orphans.json}
  expect:
    marts/orders.json:
      columns: ["order_id", "customer_id", "ordered_on", "status", "card", "transfer", "voucher", "total"]
      rows:
        - [101, 1, "2025-01-03", "completed", 42.5, 0.0, 0.0, 42.5]
        - [102, 2, "2025-01-05", "completed", 0.0, 180.0, 0.0, 180.0]
        - [103, 1, "2025-01-19", "completed", 31.99, 0.0, 0.0, 31.99]
        - [104, 3, "2025-01-22", "cancelled", 0.0, 0.0, 0.0, 0.0]
        - [105, 4, "2025-01-30", "completed", 64.75, 0.0, 10.0, 74.75]
        - [106, 2, "2025-02-04", "returned", 0.0, 0.0, 0.0, 0.0]
        - [107, 5, "2025-02-07", "shipped", 15.25, 0.0, 0.0, 15.25]
        - [108, 1, "2025-02-11", "completed", 50.1, 0.0, 5.0, 55.1]
        - [109, 6, "2025-02-18", "shipped", 0.0, 73.4, 0.0, 73.4]
        - [110, 42, "2025-02-20", "completed", 29.99, 0.0, 0.0, 29.99]
        - [111, 7, "2025-02-25", "placed", 0.0, 0.0, 0.0, 0.0]
        - [112, null, "2025-02-27", "completed", 8.5, 0.0, 0.0, 8.5]
        - [113, 9, "2025-03-02", "completed", 0.0, 412.0, 0.0, 412.0]
        - [114, 4, "2025-03-06", "shipped", 33.05, 0.0, 0.0, 33.05]
        - [115, 9, "2025-03-09", "unknown", 0.0, 0.0, 0.0, 0.0]
        - [116, 2, "2025-03-12", "completed", 0.0, 120.5, 0.0, 120.5]
    marts/customers.json:
      columns: ["customer_id", "name", "country", "order_count", "first_order", "last_order", "days_to_first_order", "spent", "segment"]
      ordered: true
      rows:
        - [9, "Vantorre Hotel", "IT", 2, "2025-03-02", "2025-03-09", 16, 412.0, "key"]
        - [2, "Marrow & Fenn, Ltd", "GB", 2, "2025-01-05", "2025-03-12", 51, 300.5, "key"]
        - [1, "Quillon Cafe", "GB", 3, "2025-01-03", "2025-02-11", 62, 129.59, "repeat"]
        - [4, "Café Ombrelune", "FR", 2, "2025-01-30", "2025-03-06", 52, 107.8, "repeat"]
        - [6, "The \"Blue\" Kettlewick", "GB", 1, "2025-02-18", "2025-02-18", 39, 73.4, "new"]
        - [5, "Hobbleton Deli", "ZZ", 1, "2025-02-07", "2025-02-07", 34, 15.25, "new"]
        - [7, "Norrvind Kiosk", "SE", 1, "2025-02-25", "2025-02-25", 35, 0.0, "new"]
        - [3, "Tiderow Bakery", "IE", 0, null, null, null, null, "prospect"]
        - [8, "Pellam Street Books", "GB", 0, null, null, null, null, "prospect"]
        - [10, "Ashgrieve Canteen", "IE", 0, null, null, null, null, "prospect"]
    marts/orphans.json:
      columns: ["order_id", "customer_id", "ordered_on", "status"]
      rows:
        - [110, 42, "2025-02-20", "completed"]
        - [112, null, "2025-02-27", "completed"]
