# Model-written. LIKE and regular expressions. Checked against Spark 4.1.2 (ANSI mode, UTC), through an equivalent expression where docs/semantics.md or the specification differs; error codes and type names follow those two.
table:
  columns:
    s: string
    uni: string
    two_lines: string
    offer: string
    folder: string
    ns: string
  rows:
    - - "Order 66 of 2024"  # s
      - "Él😀"  # uni
      - "one\ntwo"  # two_lines
      - "50% off"  # offer
      - 'C:\temp'  # folder
      - null  # ns
expressions:
  - {expr: "s LIKE 'order%'", type: boolean, value: false}
  - {expr: "s LIKE '66'", type: boolean, value: false, why: "LIKE matches the whole string"}
  - {expr: "s LIKE 'Order __ of%'", type: boolean, value: true}
  - {expr: "s NOT LIKE '%2025'", type: boolean, value: true}
  - {expr: "uni LIKE '___'", type: boolean, value: true}
  - {expr: "two_lines LIKE 'one_two'", type: boolean, value: true}
  - {expr: "offer LIKE '50\\% %'", type: boolean, value: true, why: "in a pattern, a backslash escapes the next character"}
  - {expr: "folder LIKE 'C:\\\\%'", type: boolean, value: true}
  - {expr: "uni ILIKE 'éL%'", type: boolean, value: true}
  - {expr: "s NOT ILIKE '%OF%'", type: boolean, value: false}
  - {expr: "s RLIKE '\\d{4}'", type: boolean, value: true, why: "RLIKE matches anywhere"}
  - {expr: "s RLIKE '(?i)^order\\b'", type: boolean, value: true}
  - {expr: "s NOT RLIKE 'of|from'", type: boolean, value: false}
  - {expr: "two_lines RLIKE 'one.two'", type: boolean, value: false}
  - {expr: "uni RLIKE '^.{3}$'", type: boolean, value: true}
  - {expr: "uni RLIKE '^\\w'", type: boolean, value: false, why: '\w and \d are ASCII'}
  - {expr: "regexp_like(s, '[0-9]+ of')", type: boolean, value: true}
  - {expr: "regexp_replace(s, '\\d', '#')", type: string, value: "Order ## of ####", why: "every match is replaced"}
  - {expr: "regexp_replace(s, '(\\d+) of (\\d+)', '$2/$1')", type: string, value: "Order 2024/66"}
  - {expr: "regexp_replace(s, '(\\d+)', '$1x')", type: string, value: "Order 66x of 2024x"}
  - {expr: "regexp_replace(offer, '%', '\\$')", type: string, value: "50$ off"}
  - {expr: "regexp_replace(folder, '\\\\', '/')", type: string, value: "C:/temp"}
  - {expr: "regexp_replace(s, 'x', ns)", type: string, value: null}
  - {expr: "regexp_extract(s, '(\\d+) of (\\d+)', 2)", type: string, value: "2024"}
  - {expr: "regexp_extract(s, '(\\d+) of')", type: string, value: "66", why: "group 1 by default"}
  - {expr: "regexp_extract(s, '\\d+ o.', 0)", type: string, value: "66 of"}
  - {expr: "regexp_extract(s, '(z+)', 1)", type: string, value: "", why: "no match gives the empty string"}
  - {expr: "regexp_extract(s, '(No\\. )?(\\d+)', 1)", type: string, value: ""}
