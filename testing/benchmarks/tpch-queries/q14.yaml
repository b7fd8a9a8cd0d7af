# Promotion effect.
transformation:
  - name: shipped
    where: {from: lineitem, filter: "l_shipdate >= DATE '1995-09-01' AND l_shipdate < DATE '1995-10-01'"}
  - name: lines
    join:
      left: shipped
      right:
        - {name: part, type: inner, on: ["l_partkey = p_partkey"]}
  - name: sums
    select:
      from: lines
      columns:
        - "100.00 * sum(CASE WHEN p_type LIKE 'PROMO%' THEN l_extendedprice * (1 - l_discount) ELSE 0 END) as promoted"
        - "sum(l_extendedprice * (1 - l_discount)) as total"
  - name: result
    select: {from: sums, columns: ["promoted / total as promo_revenue"]}
