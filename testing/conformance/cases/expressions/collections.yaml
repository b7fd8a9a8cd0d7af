# Model-written. Arrays and maps. Checked against Spark 4.1.2 (ANSI mode, UTC), through an equivalent expression where docs/semantics.md or the specification differs; error codes and type names follow those two.
table:
  columns:
    i: integer
    s: string
    ni: integer
  derived:
    xs: "array(i, 1, 2, i)"
    ys: "array(2, 5, i)"
    holes: "array(2, ni, 1, ni)"
    words: "array(s, 'a', 'B', 'é')"
    blank: "slice(array(i), 1, 0)"
    nxs: "CAST(NULL AS array<integer>)"
    m: "map(s, i, 'a', 1)"
    nm: "CAST(NULL AS map<string, integer>)"
  rows:
    - - "3"  # i
      - "b"  # s
      - null  # ni
expressions:
  - {expr: "xs[0]", type: integer, value: 3}
  - {expr: "xs[i - 1]", type: integer, value: 2}
  - {expr: "xs[4]", type: integer, value: null}
  - {expr: "xs[-1]", error: E-EXPR-001}
  - {expr: "nxs[0]", type: integer, value: null}
  - {expr: "array(xs, ys)[1][1]", type: integer, value: 5}
  - {expr: "element_at(xs, 0)", type: integer, value: 3}
  - {expr: "element_at(ys, i)", type: integer, value: null}
  - {expr: "element_at(ys, -1)", error: E-EXPR-001}
  - {expr: "m[s]", type: integer, value: 3}
  - {expr: "m['A']", type: integer, value: null}
  - {expr: "element_at(m, 'b')", type: integer, value: 3}
  - {expr: "map(1, 'one', i, 'three')[3]", type: string, value: "three", why: "a key, not a position"}
  - {expr: "size(holes)", type: integer, value: 4}
  - {expr: "size(nxs)", type: integer, value: null}
  - {expr: "size(m)", type: integer, value: 2}
  - {expr: "array_contains(xs, 9)", type: boolean, value: false}
  - {expr: "array_contains(holes, 1)", type: boolean, value: true}
  - {expr: "array_contains(holes, 9)", type: boolean, value: null, why: "unknown, as with IN"}
  - {expr: "array_contains(xs, ni)", type: boolean, value: null}
  - {expr: "array_position(xs, 9)", type: integer, value: 0}
  - {expr: "array_position(holes, 1)", type: integer, value: 3}
  - {expr: "flatten(array(xs, blank, holes))", type: "array<integer>", value: [3, 1, 2, 3, 2, null, 1, null]}
  - {expr: "flatten(array(xs, nxs))", type: "array<integer>", value: null}
  - {expr: "array_distinct(xs)", type: "array<integer>", value: [3, 1, 2], why: "first appearances, in order"}
  - {expr: "array_distinct(holes)", type: "array<integer>", value: [2, null, 1]}
  - {expr: "array_sort(holes)", type: "array<integer>", value: [1, 2, null, null]}
  - {expr: "array_sort(words)", type: "array<string>", value: ["B", "a", "b", "é"]}
  - {expr: "sort_array(xs)", type: "array<integer>", value: [1, 2, 3, 3]}
  - {expr: "sort_array(holes, false)", type: "array<integer>", value: [2, 1, null, null]}
  - {expr: "array_union(xs, ys)", type: "array<integer>", value: [3, 1, 2, 5]}
  - {expr: "array_union(xs, nxs)", type: "array<integer>", value: null}
  - {expr: "array_intersect(xs, ys)", type: "array<integer>", value: [3, 2]}
  - {expr: "array_intersect(holes, array(ni, 1))", type: "array<integer>", value: [null, 1]}
  - {expr: "array_except(xs, array(1))", type: "array<integer>", value: [3, 2]}
  - {expr: "array_except(holes, ys)", type: "array<integer>", value: [null, 1]}
  - {expr: "array_join(words, ', ')", type: string, value: "b, a, B, é"}
  - {expr: "array_join(holes, '-')", type: string, value: "2-1"}
  - {expr: "array_join(holes, '-', '?')", type: string, value: "2-?-1-?"}
  - {expr: "array_join(blank, '-')", type: string, value: ""}
  - {expr: "array_remove(holes, 2)", type: "array<integer>", value: [null, 1, null]}
  - {expr: "array_remove(xs, ni)", type: "array<integer>", value: null}
  - {expr: "array_repeat(ni, 2)", type: "array<integer>", value: [null, null]}
  - {expr: "array_repeat(s, -1)", type: "array<string>", value: []}
  - {expr: "array_compact(holes)", type: "array<integer>", value: [2, 1]}
  - {expr: "arrays_zip(ys, words)", type: "array<struct<ys:integer,words:string>>", value: [{"ys": 2, "words": "b"}, {"ys": 5, "words": "a"}, {"ys": 3, "words": "B"}, {"ys": null, "words": "é"}], why: "the shorter array is padded with NULL"}
  - {expr: "array_min(holes)", type: integer, value: 1}
  - {expr: "array_max(words)", type: string, value: "é"}
  - {expr: "array_max(blank)", type: integer, value: null}
  - {expr: "slice(xs, 2, 2)", type: "array<integer>", value: [1, 2], why: "slice counts from 1"}
  - {expr: "slice(xs, -2, 5)", type: "array<integer>", value: [2, 3]}
  - {expr: "sequence(i, 0)", type: "array<integer>", value: [3, 2, 1, 0]}
  - {expr: "sequence(0, 10, i)", type: "array<integer>", value: [0, 3, 6, 9]}
  - {expr: "sequence(DATE '2024-02-28', DATE '2024-03-01')", type: "array<date>", value: ["2024-02-28", "2024-02-29", "2024-03-01"]}
  - {expr: "reverse(holes)", type: "array<integer>", value: [null, 1, null, 2]}
  - {expr: "xs = array(3, 1, 2, 3)", type: boolean, value: true}
  - {expr: "ys < xs", type: boolean, value: true}
  - {expr: "map_keys(m)", type: "array<string>", value: ["b", "a"]}
  - {expr: "map_values(m)", type: "array<integer>", value: [3, 1]}
  - {expr: "map_entries(m)", type: "array<struct<key:string,value:integer>>", value: [{"key": "b", "value": 3}, {"key": "a", "value": 1}]}
  - {expr: "map_concat(m, map('a', 9))", type: "map<string,integer>", value: {"a": 9, "b": 3}, why: "later keys win"}
  - {expr: "map_concat(m, nm)", type: "map<string,integer>", value: null}
  - {expr: "map_from_arrays(words, holes)", type: "map<string,integer>", value: {"a": null, "é": null, "b": 2, "B": 1}}
  - {expr: "map_from_entries(array(named_struct('k', s, 'n', 1), named_struct('k', 'z', 'n', i)))", type: "map<string,integer>", value: {"b": 1, "z": 3}}
