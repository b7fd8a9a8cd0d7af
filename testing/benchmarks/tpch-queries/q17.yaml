# Small-quantity-order revenue.
transformation:
  - name: boxed
    where: {from: part, filter: "p_brand = 'Brand#23' AND p_container = 'MED BOX'"}
  - name: lines
    join:
      left: lineitem
      right:
        - {name: boxed, type: inner, on: ["p_partkey = l_partkey"]}
  - name: compared
    window: {from: lines, partitionBy: [p_partkey], functions: [{expression: "avg(l_quantity)", alias: usual}]}
  - name: small
    where: {from: compared, filter: "l_quantity < 0.2 * usual"}
  - name: result
    select: {from: small, columns: ["sum(l_extendedprice) / 7.0 as avg_yearly"]}
