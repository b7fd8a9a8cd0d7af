# National market share.
transformation:
  - name: origins
    select: {from: nation, columns: ["n_nationkey as origin_key", "n_name as origin"]}
  - name: lines
    join:
      left: lineitem
      right:
        - {name: part, type: inner, on: ["p_partkey = l_partkey"]}
        - {name: orders, type: inner, on: ["l_orderkey = o_orderkey"]}
        - {name: customer, type: inner, on: ["o_custkey = c_custkey"]}
        - {name: nation, type: inner, on: ["c_nationkey = n_nationkey"]}
        - {name: region, type: inner, on: ["n_regionkey = r_regionkey"]}
        - {name: supplier, type: inner, on: ["s_suppkey = l_suppkey"]}
        - {name: origins, type: inner, on: ["s_nationkey = origin_key"]}
  - name: market
    where:
      from: lines
      filter: >-
        r_name = 'AMERICA' AND p_type = 'ECONOMY ANODIZED STEEL' AND o_orderdate BETWEEN DATE '1995-01-01' AND DATE
        '1996-12-31'
  - name: volumes
    select:
      from: market
      columns: ["year(o_orderdate) as o_year", "l_extendedprice * (1 - l_discount) as volume", origin]
  - name: shares
    group:
      from: volumes
      by: [o_year]
      agg: ["sum(CASE WHEN origin = 'BRAZIL' THEN volume ELSE 0 END) / sum(volume) as mkt_share"]
  - name: result
    orderBy: {from: shares, columns: [o_year]}
