pipeline: nightly.yaml
given:
  customers: [{id: 1}]

tests:
  - name: orders before FROM are left out
    vars: {FROM: 2025-02-01}
    given:
      orders:
        - {order_id: 1, ordered_on: 2025-01-31, quantity: 1, unit_price: 5.00}
        - {order_id: 2, ordered_on: 2025-02-01, quantity: 3, unit_price: 2.40}
    expect:
      priced: [{order_id: 2, total: 7.20, month: 2025-02}]

  - name: an order of an unknown customer stops the run
    given:
      orders:
        - {order_id: 1, customer_id: 9, ordered_on: 2025-02-01, status: shipped, quantity: 1}
    error: E-QUALITY-005
