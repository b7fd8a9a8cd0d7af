# Shipping modes and order priority.
transformation:
  - name: late
    where:
      from: lineitem
      filter: >-
        l_shipmode IN ('MAIL', 'SHIP') AND l_commitdate < l_receiptdate AND l_shipdate < l_commitdate AND
        l_receiptdate >= DATE '1994-01-01' AND l_receiptdate < DATE '1995-01-01'
  - name: lines
    join:
      left: late
      right:
        - {name: orders, type: inner, on: ["o_orderkey = l_orderkey"]}
  - name: totals
    group:
      from: lines
      by: [l_shipmode]
      agg:
        - "sum(CASE WHEN o_orderpriority = '1-URGENT' OR o_orderpriority = '2-HIGH' THEN 1 ELSE 0 END) as high_line_count"
        - "sum(CASE WHEN o_orderpriority <> '1-URGENT' AND o_orderpriority <> '2-HIGH' THEN 1 ELSE 0 END) as low_line_count"
  - name: result
    orderBy: {from: totals, columns: [l_shipmode]}
