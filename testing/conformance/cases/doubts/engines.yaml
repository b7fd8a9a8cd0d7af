# What engines would answer differently, if left to themselves. Model-written.
table:
  columns: {j: string, s: string, lone: string, flagged: string, within: string}
  rows:
    - ['{"a": 1e3, "b": [1.50, -0, -0.0, 1E-2, 1e-7, 2.5e21, 12345678.90, 1.500000000000000000], "s": "\u00e9\/ 1.50", "n": {"x": [-12345678901234567.891, 0.1234567890123456789012], "t": "0.1234567890123456789012, ok"}}', 'aé bb', '\B', '(?U)b+', '\Bb']
expressions:
  - {expr: "get_json_object(j, '$.a')", type: string, value: "1000.0"}
  - {expr: "get_json_object(j, '$.b')", type: string, value: "[1.5,0,-0.0,0.01,1e-7,2.5e21,12345678.9,1.5]"}
  - {expr: "to_json(variant_get(parse_json(j), '$.s'))", type: string, value: '"é/ 1.50"'}
  - {expr: "get_json_object(j, '$.n')", type: string, value: '{"x":[-12345678901234567.891,0.1234567890123456789012],"t":"0.1234567890123456789012, ok"}'}
  - {expr: "get_json_object(j, '$.n.x[0]')", type: string, value: "-12345678901234567.891"}
  - {expr: "schema_of_variant(variant_get(parse_json(j), '$.a'))", type: string, value: "DECIMAL(5,1)"}
  - {expr: "regexp_replace(s, '\\Bb', '-')", type: string, value: "aé b-"}
  - {expr: "regexp_replace(s, within, '-')", type: string, value: "aé b-"}
  - {expr: "s RLIKE '\\B'", error: E-X-SYNTAX}
  - {expr: "s RLIKE lone", error: E-TYPE-001}
  - {expr: "regexp_extract(s, '(?U)b+', 0)", error: E-X-SYNTAX}
  - {expr: "regexp_extract(s, flagged, 0)", error: E-TYPE-001}
