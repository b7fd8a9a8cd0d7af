# Returned item reporting.
transformation:
  - name: lines
    join:
      left: lineitem
      right:
        - {name: orders, type: inner, on: ["l_orderkey = o_orderkey"]}
        - {name: customer, type: inner, on: ["c_custkey = o_custkey"]}
        - {name: nation, type: inner, on: ["c_nationkey = n_nationkey"]}
  - name: returned
    where:
      from: lines
      filter: "o_orderdate >= DATE '1993-10-01' AND o_orderdate < DATE '1994-01-01' AND l_returnflag = 'R'"
  - name: totals
    group:
      from: returned
      by: [c_custkey, c_name, c_acctbal, n_name, c_address, c_phone, c_comment]
      agg: ["sum(l_extendedprice * (1 - l_discount)) as revenue"]
  - name: shown
    select: {from: totals, columns: [c_custkey, c_name, revenue, c_acctbal, n_name, c_address, c_phone, c_comment]}
  - name: ranked
    orderBy: {from: shown, columns: [{column: revenue, direction: desc}]}
  - name: result
    limit: {from: ranked, count: 20}
