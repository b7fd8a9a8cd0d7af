# Local supplier volume.
transformation:
  - name: lines
    join:
      left: lineitem
      right:
        - {name: orders, type: inner, on: ["l_orderkey = o_orderkey"]}
        - {name: customer, type: inner, on: ["c_custkey = o_custkey"]}
        - {name: supplier, type: inner, on: ["l_suppkey = s_suppkey", "c_nationkey = s_nationkey"]}
        - {name: nation, type: inner, on: ["s_nationkey = n_nationkey"]}
        - {name: region, type: inner, on: ["n_regionkey = r_regionkey"]}
  - name: local
    where:
      from: lines
      filter: "r_name = 'ASIA' AND o_orderdate >= DATE '1994-01-01' AND o_orderdate < DATE '1995-01-01'"
  - name: totals
    group: {from: local, by: [n_name], agg: ["sum(l_extendedprice * (1 - l_discount)) as revenue"]}
  - name: result
    orderBy: {from: totals, columns: [{column: revenue, direction: desc}]}
