# Model-written. Spark's operators and worded calls beyond §9.
table:
  columns: {i: integer, big: long, price: "decimal(6,2)", s: string, j: string, from: string, div: integer}
  rows: [["-7", "-9223372036854775808", "10.50", "xxa@bx", '{"a": [1, {"b c": "deep"}], "n": 5}', " f ", "2"]]
expressions:
  - {expr: "i::string || '12'::int + 1", type: double, value: -711}
  - {expr: "s::int", error: E-TYPE-001}
  - {expr: "1 + i div div * 2", type: long, value: -5}
  - {expr: "price div 0.25", type: long, value: 42}
  - {expr: "NULL div 0", type: long, value: null}
  - {expr: "i div 0", error: E-X-ARITHMETIC}
  - {expr: "big div -1", error: E-X-ARITHMETIC}
  - {expr: "sqrt(4) div 2", error: E-EXPR-001}
  - {expr: "j:a[1]['b c']", type: string, value: deep}
  - {expr: "parse_json(j):n::int + 1", type: integer, value: 6}
  - {expr: "j:missing", type: string, value: null}
  - {expr: "concat_ws('|', trim(BOTH 'x' FROM s), trim(LEADING 'ax' FROM s), trim(TRAILING 'x' FROM s), trim('x' FROM s))", type: string, value: "a@b|@bx|xxa@b|a@b"}
  - {expr: "trim(LEADING FROM `from`) || trim(from)", type: string, value: "f f"}
  - {expr: "position('@' IN s)", type: integer, value: 4}
  - {expr: "substring(s FROM 3 FOR 2) || substring(s FROM -1)", type: string, value: "a@x"}
  - {expr: "CAST(INTERVAL '-1-6' YEAR TO MONTH AS string)", type: string, value: "INTERVAL '-1-6' YEAR TO MONTH"}
  - {expr: "CAST(INTERVAL '-2 08:30:01.5' DAY TO SECOND AS string)", type: string, value: "INTERVAL '-2 08:30:01.5' DAY TO SECOND"}
  - {expr: "INTERVAL '26:30' HOUR TO MINUTE = INTERVAL 1590 MINUTES", type: boolean, value: true}
  - {expr: "INTERVAL '1-12' YEAR TO MONTH", error: E-EXPR-004}
  - {expr: "now() = current_timestamp()", type: boolean, value: true}
