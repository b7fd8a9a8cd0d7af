# Minimum cost supplier.
transformation:
  - name: offers
    join:
      left: partsupp
      right:
        - {name: part, type: inner, on: ["p_partkey = ps_partkey"]}
        - {name: supplier, type: inner, on: ["s_suppkey = ps_suppkey"]}
        - {name: nation, type: inner, on: ["s_nationkey = n_nationkey"]}
        - {name: region, type: inner, on: ["n_regionkey = r_regionkey"]}
  - name: wanted
    where: {from: offers, filter: "p_size = 15 AND p_type LIKE '%BRASS' AND r_name = 'EUROPE'"}
  - name: priced
    window:
      from: wanted
      partitionBy: [p_partkey]
      functions: [{expression: "min(ps_supplycost)", alias: least_cost}]
  - name: cheapest
    where: {from: priced, filter: "ps_supplycost = least_cost"}
  - name: shown
    select: {from: cheapest, columns: [s_acctbal, s_name, n_name, p_partkey, p_mfgr, s_address, s_phone, s_comment]}
  - name: ranked
    orderBy: {from: shown, columns: [{column: s_acctbal, direction: desc}, n_name, s_name, p_partkey]}
  - name: result
    limit: {from: ranked, count: 100}
