# Customer distribution.
transformation:
  - name: usual
    where: {from: orders, filter: "o_comment NOT LIKE '%special%requests%'"}
  - name: placed
    join:
      left: customer
      right:
        - {name: usual, type: left, on: ["c_custkey = o_custkey"]}
  - name: counts
    group: {from: placed, by: [c_custkey], agg: ["count(o_orderkey) as c_count"]}
  - name: totals
    group: {from: counts, by: [c_count], agg: ["count(*) as custdist"]}
  - name: result
    orderBy: {from: totals, columns: [{column: custdist, direction: desc}, {column: c_count, direction: desc}]}
