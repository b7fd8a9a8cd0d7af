name: a customer's orders are counted, with the day of the last
pipeline: shop.yaml
given:
  sales:
    - {shop: Harbour Books, ordered_on: 2025-01-06}
    - {shop: Harbour Books, ordered_on: 2025-02-14}
expect:
  by_shop: [{shop: Harbour Books, orders: 2, last_order: 2025-02-14}]
