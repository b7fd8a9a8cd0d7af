# The database and the bucket are given, so this needs no server and no secret.
pipeline: warehouse.yaml
vars: {POSTGRES_URL: "jdbc:postgresql://localhost/unused"}
given:
  shops: [{id: 1, shop: Fjord, country: Norway}]

tests:
  - name: revenue adds up the shipped orders
    given:
      orders:
        csv: |
          order_id,customer_id,ordered_on,status,quantity,unit_price
          1,1,2025-02-01,shipped,2,2.50
          2,1,2025-02-02,shipped,1,4.00
          3,1,2025-02-02,returned,1,9.00
    expect:
      revenue: [{country: Norway, orders: 2, total: 9}]

  - name: an order of an unknown shop stops the run
    given:
      orders:
        - {order_id: 1, customer_id: 9, ordered_on: 2025-02-01, status: shipped, quantity: 1, unit_price: 1}
    error: E-QUALITY-001
    message: completeness
