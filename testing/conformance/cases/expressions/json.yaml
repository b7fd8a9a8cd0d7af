# Model-written. JSON and variant. Checked against Spark 4.1.2 (ANSI mode, UTC), through an equivalent expression where docs/semantics.md or the specification differs; error codes and type names follow those two.
table:
  columns:
    doc: string
    broken: string
    quoted: string
    i: integer
    d: date
    ns: string
  rows:
    - - '{"id": 7, "name": "Zoë", "price": 2.5, "ok": true, "gone": null, "tags": ["a", "b"], "home": {"city": "Oslo"}, "code": "12"}'  # doc
      - '{"id": '  # broken
      - 'a "b" \ c'  # quoted
      - "3"  # i
      - "2024-02-29"  # d
      - null  # ns
expressions:
  - {expr: "get_json_object(doc, '$.name')", type: string, value: "Zoë"}
  - {expr: "get_json_object(doc, '$.id')", type: string, value: "7"}
  - {expr: "get_json_object(doc, '$.home.city')", type: string, value: "Oslo"}
  - {expr: "get_json_object(doc, '$.tags[1]')", type: string, value: "b"}
  - {expr: "get_json_object(doc, '$.home')", type: string, value: '{"city":"Oslo"}'}
  - {expr: "get_json_object(doc, '$[''price'']')", type: string, value: "2.5"}
  - {expr: "get_json_object(doc, '$.gone')", type: string, value: null}
  - {expr: "get_json_object(doc, '$.Name')", type: string, value: null}
  - {expr: "get_json_object(broken, '$.id')", type: string, value: null}
  - {expr: "json_tuple(doc, 'name')", type: string, value: "Zoë"}
  - {expr: "from_json(doc, 'id long, name string')", type: "struct<id:long,name:string>", value: {"id": 7, "name": "Zoë"}}
  - {expr: "from_json(doc, 'struct<price: double, ok: boolean, other: int>')", type: "struct<price:double,ok:boolean,other:integer>", value: {"price": 2.5, "ok": true, "other": null}}
  - {expr: "from_json(doc, 'tags array<string>, home struct<city: string>')", type: "struct<tags:array<string>,home:struct<city:string>>", value: {"tags": ["a", "b"], "home": {"city": "Oslo"}}}
  - {expr: "from_json(doc, 'id string').id", type: string, value: "7"}
  - {expr: "from_json(doc, 'name int').name", type: integer, value: null}
  - {expr: "from_json('{\"day\": \"2024-02-29\"}', 'day date')", type: "struct<day:date>", value: {"day": "2024-02-29"}}
  - {expr: "from_json('[3, null, 1]', 'array<long>')", type: "array<long>", value: [3, null, 1]}
  - {expr: "from_json(broken, 'id long').id", type: long, value: null}
  - {expr: "from_json(ns, 'id long')", type: "struct<id:long>", value: null}
  - {expr: "to_json(named_struct('i', i, 'x', i / 2, 'ok', i > 1, 'd', d))", type: string, value: '{"i":3,"x":1.5,"ok":true,"d":"2024-02-29"}'}
  - {expr: "to_json(named_struct('s', quoted))", type: string, value: '{"s":"a \"b\" \\ c"}'}
  - {expr: "to_json(named_struct('i', i, 's', ns))", type: string, value: '{"i":3}', why: "a NULL field is left out"}
  - {expr: "to_json(array('é', ns))", type: string, value: '["é",null]'}
  - {expr: "to_json(map('k', array(i, 1)))", type: string, value: '{"k":[3,1]}'}
  - {expr: "schema_of_json('{\"a\": 1, \"b\": [1.5], \"c\": {\"d\": \"x\"}}')", type: string, value: "STRUCT<a: BIGINT, b: ARRAY<DOUBLE>, c: STRUCT<d: STRING>>"}
  - {expr: "typeof(parse_json(doc))", type: string, value: "variant"}
  - {expr: "to_json(parse_json('{\"a\": [1, \"x\", null], \"b\": false}'))", type: string, value: '{"a":[1,"x",null],"b":false}'}
  - {expr: "variant_get(parse_json(doc), '$.id', 'int')", type: integer, value: 7}
  - {expr: "variant_get(parse_json(doc), '$.home.city', 'string')", type: string, value: "Oslo"}
  - {expr: "variant_get(parse_json(doc), '$.code', 'long')", type: long, value: 12}
  - {expr: "variant_get(parse_json(doc), '$.tags', 'array<string>')", type: "array<string>", value: ["a", "b"]}
  - {expr: "variant_get(parse_json(doc), '$.gone', 'string')", type: string, value: null}
  - {expr: "try_variant_get(parse_json(doc), '$.name', 'int')", type: integer, value: null}
  - {expr: "try_variant_get(parse_json(doc), '$.ok', 'boolean')", type: boolean, value: true}
  - {expr: "is_variant_null(parse_json(doc))", type: boolean, value: false}
  - {expr: "is_variant_null(variant_get(parse_json(doc), '$.gone', 'variant'))", type: boolean, value: true}
  - {expr: "schema_of_variant(parse_json('{\"a\": 1, \"b\": [\"x\"]}'))", type: string, value: "OBJECT<a: BIGINT, b: ARRAY<STRING>>"}
  - {expr: "variant_get(parse_json(doc), '$.name', 'int')", error: E-TYPE-001}
  - {expr: "to_json(parse_json(broken))", error: E-TYPE-001}
