# Model-written. Maps that differ only in the order of their entries, a star among arguments, and intervals out of range.
table:
  columns: {i: integer, s: string}
  derived:
    ab: "map('a', i, 'b', 2)"
    ba: "map('b', 2, 'a', i)"
    p: "named_struct('x', i, 'y', s)"
  rows: [["7", "abc"]]
expressions:
  - {expr: "ab = ba", type: boolean, value: true}
  - {expr: "ab <> ba", type: boolean, value: false}
  - {expr: "ab = map('b', i, 'a', 2)", type: boolean, value: false}
  - {expr: "array(struct(ab)) <=> array(struct(ba))", type: boolean, value: true}
  - {expr: "map(1, ab) = map(1, ba)", type: boolean, value: true}
  - {expr: "map(struct(i + 0), 'p', struct(1), 'q')[struct(7)]", type: string, value: "p"}
  - {expr: "ab = if(i > 9, ba, NULL)", type: boolean, value: null}
  - {expr: "ab IN (map('c', 1), ba)", type: boolean, value: true}
  - {expr: "array_contains(array(ab), ba)", type: boolean, value: true}
  - {expr: "size(array_distinct(array(ab, ba)))", type: integer, value: 1}
  - {expr: "to_json(struct(p.*, 1 AS z))", type: string, value: '{"x":7,"y":"abc","z":1}'}
  - {expr: "concat_ws('|', 0, p.* EXCEPT (x))", type: string, value: "0|abc"}
  - {expr: "upper(*)", error: E-EXPR-001, why: "only a function that takes any number of values"}
  - {expr: "INTERVAL 2000000000 MONTHS / (i / 14)", error: E-X-ARITHMETIC}
  - {expr: "INTERVAL 100000000 DAYS / (i / 14)", error: E-X-ARITHMETIC}
  - {expr: "INTERVAL 2000000000 DAYS", error: E-EXPR-004}
