# Important stock identification.
transformation:
  - name: stock
    join:
      left: partsupp
      right:
        - {name: supplier, type: inner, on: ["ps_suppkey = s_suppkey"]}
        - {name: nation, type: inner, on: ["s_nationkey = n_nationkey"]}
  - name: german
    where: {from: stock, filter: "n_name = 'GERMANY'"}
  - name: by_part
    group: {from: german, by: [ps_partkey], agg: ["sum(ps_supplycost * ps_availqty) as value"]}
  - name: overall
    select: {from: by_part, columns: ["sum(value) * 0.0001 as threshold"]}
  - name: important
    join:
      left: by_part
      right:
        - {name: overall, type: left_semi, on: ["value > threshold"]}
  - name: result
    orderBy: {from: important, columns: [{column: value, direction: desc}, ps_partkey]}
