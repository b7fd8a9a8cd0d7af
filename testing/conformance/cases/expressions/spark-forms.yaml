# Optional arguments, conversions and patterns at the edge of what Spark takes. Model-written from docs/semantics.md and Spark's documentation.
table:
  columns:
    i: integer
    dbl: double
    price: decimal(8,3)
    s: string
    word: string
    flag: boolean
    d: date
    ts: timestamp
    ns: string
  derived:
    xs: "array(3, 1, 2, 1)"
  rows:
    - ["1234", "2.675", "-12.345", "ab1c", "true", "true", "2024-01-31", "2024-02-29T23:45:10.5Z", null]
expressions:
  - {expr: "flag AND word", type: boolean, value: true, why: "a string that meets a boolean is one"}
  - {expr: "NOT word OR ns", type: boolean, value: null}
  - {expr: "flag AND s", error: E-TYPE-001}
  - {expr: "count_if(word)", type: long, value: 1}
  - {expr: "struct(i, s) = struct(1234, 'ab1c')", type: boolean, value: true, why: "structs compare by position"}
  - {expr: "struct(i, s) IN (struct(1, 'x'), struct(1234.0, 'ab1c'))", type: boolean, value: true}
  - {expr: "array(struct(i, s)) < array(struct(1234, 'b'))", type: boolean, value: true}
  - {expr: "lag(price, 1, 0) OVER (ORDER BY i)", type: "decimal(8,3)", value: 0, why: "§9.13.5: the type is the input's"}
  - {expr: "lead(s, 1, 0) OVER (ORDER BY i)", type: string, value: "0"}
  - {expr: "lead(d, 1, 0) OVER (ORDER BY i)", error: E-EXPR-001}
  - {expr: "floor(dbl, 2)", type: double, value: 2.67}
  - {expr: "ceil(dbl, 1)", type: double, value: 2.7}
  - {expr: "ceil(dbl, 3)", type: double, value: 2.675}
  - {expr: "ceil(price, 2)", type: "decimal(8,2)", value: -12.34}
  - {expr: "floor(price, 1)", type: "decimal(7,1)", value: -12.4}
  - {expr: "floor(price, 5)", value: -12.345}
  - {expr: "ceil(i, -2)", type: integer, value: 1300}
  - {expr: "floor(i, 2)", type: integer, value: 1234}
  - {expr: "CAST(ceil(-dbl / 10) AS string)", type: string, value: "0.0"}
  - {expr: "round(dbl * 100, -(1))", type: double, value: 270.0}
  - {expr: "date_format(d, 'yyyy' || '-MM')", type: string, value: "2024-01"}
  - {expr: "array_sort(xs, (a, b) -> b - a)", type: "array<integer>", value: [3, 2, 1, 1]}
  - {expr: "array_sort(array('bb', 'c', s, 'a'), (a, b) -> length(a) - length(b))", value: ["c", "a", "bb", "ab1c"]}
  - {expr: "abs(d - ts) > INTERVAL 29 DAYS", type: boolean, value: true}
  - {expr: "CAST(i AS interval hour)", error: E-EXPR-001, why: "refused, and never read as seconds"}
  - {expr: "d + make_interval(hours => i)", error: E-TYPE-001}
  - {expr: "hour(concat('10:30:', '00'))", type: integer, value: 10}
  - {expr: "minute(CAST(ts AS string))", type: integer, value: 45}
  - {expr: "hour(s)", error: E-TYPE-001}
  - {expr: "CURRENT_DATE = current_date() AND current_timestamp = current_timestamp()", type: boolean, value: true}
  - {expr: "split(s, ns)", type: "array<string>", value: null}
  - {expr: "regexp_replace(s, '(?<letter>b)[(?<x>1]', '$1$1')", type: string, value: "abbc"}
  - {expr: "s RLIKE '^[]a-c\\[1]+$'", type: boolean, value: true}
  - {expr: "s RLIKE '[a-z&&[^b]]'", error: E-X-SYNTAX, why: "Java and RE2 read it differently"}
  - {expr: "s RLIKE '[[:alpha:]]'", error: E-X-SYNTAX}
  - {expr: "get_json_object('{\"a\": 1, }', '$.a')", type: string, value: null}
  - {expr: "get_json_object('{\"a\": \"x\\\", }\"}', '$.a')", type: string, value: 'x", }'}
  - {expr: "parse_json('[1,]')", error: E-TYPE-001}
  - {expr: "parse_json('[NaN]')", error: E-TYPE-001}
  - {expr: "to_json(parse_json('{\"info\": \"banana\"}'))", type: string, value: '{"info":"banana"}'}
  - {expr: "from_json('{\"days\": [\"31/01/2024\"]}', 'days array<date>', map('dateFormat', 'dd/MM/yyyy'))", value: {"days": ["2024-01-31"]}}
  - {expr: "from_json(s, 'a int', map('mode', 'FAILFAST'))", error: E-EXPR-001}
  - {expr: "from_json('{\"a\": 1}', 'array<struct<a: int>>')", value: [{"a": 1}]}
  - {expr: "from_json('{\"at\": 1700000000}', 'at timestamp').at", type: timestamp, value: "2023-11-14T22:13:20Z"}
  - {expr: "variant_get(parse_json('[true]'), '$[0]', 'int')", type: integer, value: 1}
  - {expr: "variant_get(parse_json('[2]'), '$[0]', 'boolean')", type: boolean, value: true}
  - {expr: "to_json(struct(d, ts))", type: string, value: '{"d":"2024-01-31","ts":"2024-02-29T23:45:10.500Z"}'}
  - {expr: "to_json(array(TIMESTAMP_NTZ '2024-01-01 00:00:00.000001', NULL))", type: string, value: '["2024-01-01T00:00:00.000001",null]'}
