# Order priority checking.
transformation:
  - name: placed
    where: {from: orders, filter: "o_orderdate >= DATE '1993-07-01' AND o_orderdate < DATE '1993-10-01'"}
  - name: late
    where: {from: lineitem, filter: "l_commitdate < l_receiptdate"}
  - name: delayed
    join:
      left: placed
      right:
        - {name: late, type: left_semi, on: ["l_orderkey = o_orderkey"]}
  - name: totals
    group: {from: delayed, by: [o_orderpriority], agg: ["count(*) as order_count"]}
  - name: result
    orderBy: {from: totals, columns: [o_orderpriority]}
