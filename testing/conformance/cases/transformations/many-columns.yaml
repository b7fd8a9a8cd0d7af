- name: pivot-of-many-values
  why: "semantics: Transformations. Beyond 32 values the cells are dealt by position."
  files:
    t.csv: "g,p,v\na,1,10\na,2,20\na,3,30\na,4,40\na,5,50\na,6,60\na,7,70\na,8,80\na,9,90\na,10,100\na,11,110\na,12,120\na,13,130\na,14,140\na,15,150\na,16,160\na,17,170\na,18,180\na,19,190\na,20,200\na,21,210\na,22,220\na,23,230\na,24,240\na,25,250\na,26,260\na,27,270\na,28,280\na,29,290\na,30,300\na,31,310\na,32,320\na,33,330\na,34,340\nb,17,5\nb,17,6\nb,,7\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: one, pivot: {from: t, groupBy: [g], pivotColumn: p, agg: ["sum(v)"]}}
      - {name: two, pivot: {from: t, groupBy: [g], pivotColumn: p, agg: ["max(v) as m", "count(*) as n"]}}
      - {name: sums, select: {from: one, columns: [g, "1", "17", "34", "null"]}}
      - {name: both, select: {from: two, columns: [g, 1_m, 1_n, 17_m, 17_n, null_n]}}
    output:
      - {name: sums, format: json, path: sums.json}
      - {name: both, format: json, path: both.json}
  expect:
    sums.json: {columns: [g, "1", "17", "34", "null"], rows: [[a, 10, 170, 340, null], [b, null, 11, null, 7]]}
    both.json: {columns: [g, 1_m, 1_n, 17_m, 17_n, null_n], rows: [[a, 10, 1, 170, 1, 0], [b, null, 0, 6, 2, 1]]}

- name: describe-of-many-columns
  why: "semantics: Transformations. Beyond 32 columns they are stacked, with rows and without."
  files:
    t.csv: "c1,c2,c3,c4,c5,c6,c7,c8,c9,c10,c11,c12,c13,c14,c15,c16,c17,c18,c19,c20,c21,c22,c23,c24,c25,c26,c27,c28,c29,c30,c31,c32,c33\n1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,1.5\n,6,9,12,15,18,21,24,27,30,33,36,39,42,45,48,51,54,57,60,63,66,69,72,75,78,81,84,87,90,93,96,2.5\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: none, where: {from: t, filter: "c2 < 0"}}
      - {name: all, describe: {from: t, statistics: [max, count, "50%", stddev]}}
      - {name: nothing, describe: {from: none, statistics: [max, count]}}
      - {name: some, select: {from: all, columns: [summary, c1, "round(c32, 2) as c32", "round(c33, 2) as c33"]}}
      - {name: empty, select: {from: nothing, columns: [summary, c33]}}
    output:
      - {name: some, format: json, path: some.json}
      - {name: empty, format: json, path: empty.json}
  expect:
    some.json:
      columns: [summary, c1, c32, c33]
      rows: [[max, 1, 96, 2.5], [count, 1, 2, 2], ["50%", 1, 64, 2], [stddev, null, 45.25, 0.71]]
      ordered: true
    empty.json: {columns: [summary, c33], rows: [[max, null], [count, 0]], ordered: true}
