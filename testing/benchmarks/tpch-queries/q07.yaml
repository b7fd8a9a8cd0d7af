# Volume shipping.
transformation:
  - name: origins
    select: {from: nation, columns: ["n_nationkey as origin_key", "n_name as supp_nation"]}
  - name: targets
    select: {from: nation, columns: ["n_nationkey as target_key", "n_name as cust_nation"]}
  - name: lines
    join:
      left: lineitem
      right:
        - {name: supplier, type: inner, on: ["s_suppkey = l_suppkey"]}
        - {name: orders, type: inner, on: ["o_orderkey = l_orderkey"]}
        - {name: customer, type: inner, on: ["c_custkey = o_custkey"]}
        - {name: origins, type: inner, on: ["s_nationkey = origin_key"]}
        - {name: targets, type: inner, on: ["c_nationkey = target_key"]}
  - name: shipping
    where:
      from: lines
      filter: >-
        ((supp_nation = 'FRANCE' AND cust_nation = 'GERMANY') OR (supp_nation = 'GERMANY' AND cust_nation =
        'FRANCE')) AND l_shipdate BETWEEN DATE '1995-01-01' AND DATE '1996-12-31'
  - name: totals
    group:
      from: shipping
      by: [supp_nation, cust_nation, "year(l_shipdate) as l_year"]
      agg: ["sum(l_extendedprice * (1 - l_discount)) as revenue"]
  - name: result
    orderBy: {from: totals, columns: [supp_nation, cust_nation, l_year]}
