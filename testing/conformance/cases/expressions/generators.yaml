# Model-written. Generators that give one column. Checked against Spark 4.1.2 (ANSI mode, UTC), through an equivalent expression where docs/semantics.md or the specification differs; error codes and type names follow those two.
table:
  columns: {id: integer, commas: string}
  derived:
    parts: "split(commas, ',')"
    few: "filter(array(1, 2), x -> x > id - 1)"
  rows:
    - ["1", "a,b,a"]
    - ["2", "c"]
    - ["3", null]
expressions:
  - {expr: "explode(parts)", type: string, values: ["a", "a", "b", "c"], why: "a NULL array gives no row"}
  - {expr: "explode(few)", type: integer, values: [1, 2, 2], why: "nor does an empty one"}
  - {expr: "explode(array(id, NULL))", type: integer, values: [1, 2, 3, null, null, null]}
  - {expr: "explode(filter(parts, p -> p = 'z'))", type: string, values: []}
  - {expr: "explode(array(parts))", type: "array<string>", values: [["a", "b", "a"], ["c"], null], why: "one level only"}
  - {expr: "explode(array(named_struct('id', id, 'text', commas)))", type: "struct<id:integer,text:string>", values: [{"id": 1, "text": "a,b,a"}, {"id": 2, "text": "c"}, {"id": 3, "text": null}]}
  - {expr: "explode_outer(parts)", type: string, values: ["a", "a", "b", "c", null]}
  - {expr: "explode_outer(few)", type: integer, values: [1, 2, 2, null]}
