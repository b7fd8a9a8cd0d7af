# Product type profit measure.
transformation:
  - name: green
    where: {from: part, filter: "p_name LIKE '%green%'"}
  - name: lines
    join:
      left: lineitem
      right:
        - {name: green, type: inner, on: ["p_partkey = l_partkey"]}
        - {name: supplier, type: inner, on: ["s_suppkey = l_suppkey"]}
        - {name: partsupp, type: inner, on: ["ps_suppkey = l_suppkey", "ps_partkey = l_partkey"]}
        - {name: orders, type: inner, on: ["o_orderkey = l_orderkey"]}
        - {name: nation, type: inner, on: ["s_nationkey = n_nationkey"]}
  - name: totals
    group:
      from: lines
      by: ["n_name as nation", "year(o_orderdate) as o_year"]
      agg: ["sum(l_extendedprice * (1 - l_discount) - ps_supplycost * l_quantity) as sum_profit"]
  - name: result
    orderBy: {from: totals, columns: [nation, {column: o_year, direction: desc}]}
