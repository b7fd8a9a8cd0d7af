# Parts and suppliers.
transformation:
  - name: wanted
    where:
      from: part
      filter: >-
        p_brand <> 'Brand#45' AND p_type NOT LIKE 'MEDIUM POLISHED%' AND p_size IN (49, 14, 23, 45, 19, 3, 36, 9)
  - name: blamed
    where: {from: supplier, filter: "s_comment LIKE '%Customer%Complaints%'"}
  - name: offers
    join:
      left: partsupp
      right:
        - {name: wanted, type: inner, on: ["p_partkey = ps_partkey"]}
        - {name: blamed, type: left_anti, on: ["ps_suppkey = s_suppkey"]}
  - name: totals
    group: {from: offers, by: [p_brand, p_type, p_size], agg: ["count(DISTINCT ps_suppkey) as supplier_cnt"]}
  - name: result
    orderBy: {from: totals, columns: [{column: supplier_cnt, direction: desc}, p_brand, p_type, p_size]}
