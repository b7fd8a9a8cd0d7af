# Shipping priority.
transformation:
  - name: lines
    join:
      left: lineitem
      right:
        - {name: orders, type: inner, on: ["l_orderkey = o_orderkey"]}
        - {name: customer, type: inner, on: ["c_custkey = o_custkey"]}
  - name: open
    where:
      from: lines
      filter: "c_mktsegment = 'BUILDING' AND o_orderdate < DATE '1995-03-15' AND l_shipdate > DATE '1995-03-15'"
  - name: totals
    group:
      from: open
      by: [l_orderkey, o_orderdate, o_shippriority]
      agg: ["sum(l_extendedprice * (1 - l_discount)) as revenue"]
  - name: shown
    select: {from: totals, columns: [l_orderkey, revenue, o_orderdate, o_shippriority]}
  - name: ranked
    orderBy: {from: shown, columns: [{column: revenue, direction: desc}, o_orderdate]}
  - name: result
    limit: {from: ranked, count: 10}
