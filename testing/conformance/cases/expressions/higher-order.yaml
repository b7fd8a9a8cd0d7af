# Model-written. Higher-order functions. Checked against Spark 4.1.2 (ANSI mode, UTC), through an equivalent expression where docs/semantics.md or the specification differs; error codes and type names follow those two.
table:
  columns:
    i: integer
    s: string
    ni: integer
  derived:
    xs: "array(1, 2, 3, i)"
    holes: "array(1, ni, 3)"
    words: "array('ab', s, 'cde')"
    blank: "slice(array(i), 1, 0)"
    nxs: "CAST(NULL AS array<integer>)"
    m: "map('a', 1, 'b', i)"
  rows:
    - - "10"  # i
      - "-"  # s
      - null  # ni
expressions:
  - {expr: "transform(xs, x -> x / 4)", type: "array<double>", value: [0.25, 0.5, 0.75, 2.5]}
  - {expr: "transform(xs, x -> x + i)", type: "array<integer>", value: [11, 12, 13, 20], why: "a lambda sees the row's columns"}
  - {expr: "transform(xs, i -> i + 1)", type: "array<integer>", value: [2, 3, 4, 11], why: "and its parameter hides a column"}
  - {expr: "transform(words, (w, n) -> n || w)", type: "array<string>", value: ["0ab", "1-", "2cde"], why: "the index counts from 0"}
  - {expr: "transform(words, w -> named_struct('w', w, 'n', length(w)))", type: "array<struct<w:string,n:integer>>", value: [{"w": "ab", "n": 2}, {"w": "-", "n": 1}, {"w": "cde", "n": 3}]}
  - {expr: "transform(holes, x -> transform(holes, z -> x * z))", type: "array<array<integer>>", value: [[1, null, 3], [null, null, null], [3, null, 9]]}
  - {expr: "transform(xs, x -> CASE WHEN x = 2 THEN NULL ELSE i % (x - 2) END)", type: "array<integer>", value: [0, null, 0, 2]}
  - {expr: "transform(nxs, x -> x + 1)", type: "array<integer>", value: null}
  - {expr: "filter(xs, x -> x > 1 AND x < i)", type: "array<integer>", value: [2, 3]}
  - {expr: "filter(holes, x -> x <> 1)", type: "array<integer>", value: [3]}
  - {expr: "filter(words, (w, n) -> n % 2 = 0)", type: "array<string>", value: ["ab", "cde"]}
  - {expr: "aggregate(xs, 100, (acc, x) -> acc - x)", type: integer, value: 84}
  - {expr: "aggregate(xs, 0.0, (acc, x) -> acc + x / 4)", type: double, value: 4.0}
  - {expr: "aggregate(words, 0, (acc, w) -> acc + length(w))", type: integer, value: 6}
  - {expr: "aggregate(holes, 0, (acc, x) -> acc + x)", type: integer, value: null}
  - {expr: "aggregate(blank, i, (acc, x) -> acc + x)", type: integer, value: 10}
  - {expr: "aggregate(nxs, 0, (acc, x) -> acc + x)", type: integer, value: null}
  - {expr: "aggregate(xs, 0, (acc, x) -> acc + x, acc -> acc / size(xs))", type: double, value: 4.0}
  - {expr: "exists(holes, x -> x > 2)", type: boolean, value: true}
  - {expr: "exists(holes, x -> x > 5)", type: boolean, value: null}
  - {expr: "exists(blank, x -> x > 0)", type: boolean, value: false}
  - {expr: "forall(holes, x -> x > 0)", type: boolean, value: null}
  - {expr: "forall(holes, x -> x > 1)", type: boolean, value: false}
  - {expr: "forall(blank, x -> x > 0)", type: boolean, value: true}
  - {expr: "transform_keys(m, (k, n) -> upper(k) || n)", type: "map<string,integer>", value: {"A1": 1, "B10": 10}}
  - {expr: "transform_values(m, (k, n) -> n / 2)", type: "map<string,double>", value: {"a": 0.5, "b": 5.0}}
  - {expr: "map_filter(m, (k, n) -> n >= i)", type: "map<string,integer>", value: {"b": 10}}
  - {expr: "map_filter(m, (k, n) -> n > ni)", type: "map<string,integer>", value: {}}
  - {expr: "zip_with(words, xs, (w, n) -> coalesce(w, '?') || n)", type: "array<string>", value: ["ab1", "-2", "cde3", "?10"]}
  - {expr: "zip_with(xs, nxs, (a, b) -> a)", type: "array<integer>", value: null}
