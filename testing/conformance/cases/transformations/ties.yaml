# Which of several equal rows counts.

- name: the-first-of-equal-rows-counts
  why: "Transformations: of right rows with the same keys and value, the first counts."
  files:
    l.csv: "t\n5\n"
    r.csv: "rt,v\n4,early\n5,first\n5,second\n5,third\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: l, format: csv, path: l.csv, options: {header: true, inferSchema: true}}
      - {name: r, format: csv, path: r.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: back, asOfJoin: {left: l, right: r, leftAsOf: t, rightAsOf: rt, direction: backward}}
      - {name: near, asOfJoin: {left: l, right: r, leftAsOf: t, rightAsOf: rt, direction: nearest}}
      - {name: best, select: {from: r, columns: ["max_by(v, rt) as v"]}}
    output:
      - {name: back, format: json, path: back.json}
      - {name: near, format: json, path: near.json}
      - {name: best, format: json, path: best.json}
  expect:
    back.json: {columns: [t, rt, v], rows: [[5, 5, first]]}
    near.json: {columns: [t, rt, v], rows: [[5, 5, first]]}
    best.json: {columns: [v], rows: [[first]]}

- name: an-exploded-group-is-no-longer-unique
  why: "§8.3"
  files:
    t.csv: "id\n1\n2\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: g, group: {from: t, by: [id], agg: ["count(*) as n"]}}
      - {name: e, select: {from: g, columns: [id, "explode(array(1, 2)) as e"]}}
      - {name: o, orderBy: {from: e, columns: [id, {column: e, direction: desc}]}}
    output:
      - {name: o, format: json, path: out.json}
  expect:
    out.json: {columns: [id, e], rows: [[1, 2], [1, 1], [2, 2], [2, 1]], ordered: true}
