# Model-written. Structs. Checked against Spark 4.1.2 (ANSI mode, UTC), through an equivalent expression where docs/semantics.md or the specification differs; error codes and type names follow those two.
table:
  columns:
    id: integer
    city: string
    ns: string
  derived:
    person: "named_struct('id', id, 'home', named_struct('city', city, 'zip', ns), 'tags', array('a', 'b'))"
    pair: "named_struct('a', id, 'b', city)"
    nobody: "CAST(NULL AS struct<a: integer, b: string>)"
    basket: "array(named_struct('sku', 'x', 'qty', 2), named_struct('sku', 'y', 'qty', id))"
  rows:
    - - "7"  # id
      - "Oslo"  # city
      - null  # ns
expressions:
  - {expr: "struct(id, city)", type: "struct<id:integer,city:string>", value: {"id": 7, "city": "Oslo"}, why: "a column gives its name to the field"}
  - {expr: "struct(id + 1, 'z')", type: "struct<col1:integer,col2:string>", value: {"col1": 8, "col2": "z"}}
  - {expr: "named_struct('z', id, 'a', ns)", type: "struct<z:integer,a:string>", value: {"z": 7, "a": null}}
  - {expr: "NAMED_STRUCT('unit price', 1.5).`unit price`", type: double, value: 1.5}
  - {expr: "pair.B", type: string, value: "Oslo"}
  - {expr: "t.pair.b", type: string, value: "Oslo"}
  - {expr: "person.home.city", type: string, value: "Oslo"}
  - {expr: "person.tags[1]", type: string, value: "b"}
  - {expr: "basket[1].qty", type: integer, value: 7}
  - {expr: "basket[5].sku", type: string, value: null}
  - {expr: "map('k', pair)['k'].b", type: string, value: "Oslo"}
  - {expr: "nobody.a", type: integer, value: null}
  - {expr: "named_struct('a', ns) IS NULL", type: boolean, value: false}
  - {expr: "coalesce(nobody, pair)", type: "struct<a:integer,b:string>", value: {"a": 7, "b": "Oslo"}}
  - {expr: "pair = named_struct('a', 7, 'b', 'Oslo')", type: boolean, value: true}
  - {expr: "pair < named_struct('a', 7, 'b', 'Paris')", type: boolean, value: true}
  - {expr: "with_field(pair, 'c', id * 0.5)", type: "struct<a:integer,b:string,c:double>", value: {"a": 7, "b": "Oslo", "c": 3.5}}
  - {expr: "with_field(pair, 'a', 'seven')", type: "struct<a:string,b:string>", value: {"a": "seven", "b": "Oslo"}, why: "replaced in place, with the new type"}
  - {expr: "with_field(nobody, 'c', 1)", type: "struct<a:integer,b:string,c:integer>", value: null}
  - {expr: "drop_fields(person, 'home', 'tags')", type: "struct<id:integer>", value: {"id": 7}}
  - {expr: "pair.c", error: E-EXPR-006}
