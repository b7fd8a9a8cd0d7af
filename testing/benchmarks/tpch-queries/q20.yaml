# Potential part promotion.
transformation:
  - name: forest
    where: {from: part, filter: "p_name LIKE 'forest%'"}
  - name: shipped
    where: {from: lineitem, filter: "l_shipdate >= DATE '1994-01-01' AND l_shipdate < DATE '1995-01-01'"}
  - name: lines
    join:
      left: shipped
      right:
        - {name: forest, type: left_semi, on: ["l_partkey = p_partkey"]}
  - name: sold
    group: {from: lines, by: [l_partkey, l_suppkey], agg: ["0.5 * sum(l_quantity) as half"]}
  - name: surplus
    join:
      left: partsupp
      right:
        - {name: sold, type: inner, on: ["l_partkey = ps_partkey", "l_suppkey = ps_suppkey", "ps_availqty > half"]}
  - name: canada
    where: {from: nation, filter: "n_name = 'CANADA'"}
  - name: found
    join:
      left: supplier
      right:
        - {name: canada, type: inner, on: ["s_nationkey = n_nationkey"]}
        - {name: surplus, type: left_semi, on: ["s_suppkey = ps_suppkey"]}
  - name: shown
    select: {from: found, columns: [s_name, s_address]}
  - name: result
    orderBy: {from: shown, columns: [s_name]}
