# Pricing summary report.
transformation:
  - name: shipped
    where: {from: lineitem, filter: "l_shipdate <= DATE '1998-09-02'"}
  - name: totals
    group:
      from: shipped
      by: [l_returnflag, l_linestatus]
      agg:
        - "sum(l_quantity) as sum_qty"
        - "sum(l_extendedprice) as sum_base_price"
        - "sum(l_extendedprice * (1 - l_discount)) as sum_disc_price"
        - "sum(l_extendedprice * (1 - l_discount) * (1 + l_tax)) as sum_charge"
        - "avg(l_quantity) as avg_qty"
        - "avg(l_extendedprice) as avg_price"
        - "avg(l_discount) as avg_disc"
        - "count(*) as count_order"
  - name: result
    orderBy: {from: totals, columns: [l_returnflag, l_linestatus]}
