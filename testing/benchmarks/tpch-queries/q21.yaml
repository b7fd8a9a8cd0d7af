# Suppliers who kept orders waiting.
transformation:
  - name: late
    where: {from: lineitem, filter: "l_receiptdate > l_commitdate"}
  - name: others
    select: {from: lineitem, columns: ["l_orderkey as other_order", "l_suppkey as other_supplier"]}
  - name: late_others
    select: {from: late, columns: ["l_orderkey as late_order", "l_suppkey as late_supplier"]}
  - name: lines
    join:
      left: late
      right:
        - {name: supplier, type: inner, on: ["s_suppkey = l_suppkey"]}
        - {name: nation, type: inner, on: ["s_nationkey = n_nationkey"]}
        - {name: orders, type: inner, on: ["o_orderkey = l_orderkey"]}
  - name: finished
    where: {from: lines, filter: "o_orderstatus = 'F' AND n_name = 'SAUDI ARABIA'"}
  - name: alone
    join:
      left: finished
      right:
        - {name: others, type: left_semi, on: ["other_order = l_orderkey", "other_supplier <> l_suppkey"]}
        - {name: late_others, type: left_anti, on: ["late_order = l_orderkey", "late_supplier <> l_suppkey"]}
  - name: totals
    group: {from: alone, by: [s_name], agg: ["count(*) as numwait"]}
  - name: ranked
    orderBy: {from: totals, columns: [{column: numwait, direction: desc}, s_name]}
  - name: result
    limit: {from: ranked, count: 100}
