# Large volume customer.
transformation:
  - name: sizes
    group: {from: lineitem, by: [l_orderkey], agg: ["sum(l_quantity) as quantity"]}
  - name: large
    where: {from: sizes, filter: "quantity > 300"}
  - name: placed
    join:
      left: large
      right:
        - {name: orders, type: inner, on: ["o_orderkey = l_orderkey"]}
        - {name: customer, type: inner, on: ["c_custkey = o_custkey"]}
  - name: shown
    select: {from: placed, columns: [c_name, c_custkey, o_orderkey, o_orderdate, o_totalprice, quantity]}
  - name: ranked
    orderBy: {from: shown, columns: [{column: o_totalprice, direction: desc}, o_orderdate]}
  - name: result
    limit: {from: ranked, count: 100}
