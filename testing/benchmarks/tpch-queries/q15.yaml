# Top supplier.
transformation:
  - name: shipped
    where: {from: lineitem, filter: "l_shipdate >= DATE '1996-01-01' AND l_shipdate < DATE '1996-04-01'"}
  - name: revenue
    group: {from: shipped, by: [l_suppkey], agg: ["sum(l_extendedprice * (1 - l_discount)) as total_revenue"]}
  - name: best
    select: {from: revenue, columns: ["max(total_revenue) as most"]}
  - name: top
    join:
      left: revenue
      right:
        - {name: best, type: left_semi, on: ["total_revenue = most"]}
        - {name: supplier, type: inner, on: ["s_suppkey = l_suppkey"]}
  - name: shown
    select: {from: top, columns: [s_suppkey, s_name, s_address, s_phone, total_revenue]}
  - name: result
    orderBy: {from: shown, columns: [s_suppkey]}
