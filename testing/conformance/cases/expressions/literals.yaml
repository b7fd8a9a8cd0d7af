# Model-written. Literals and their types. Checked against Spark 4.1.2 (ANSI mode, UTC), through an equivalent expression where docs/semantics.md or the specification differs; error codes and type names follow those two.
table:
  columns:
    i: integer
    price: decimal(6,2)
  rows:
    - - "3"  # i
      - "19.99"  # price
expressions:
  - {expr: "2147483647", type: integer, value: 2147483647}
  - {expr: "2147483648", type: long, value: 2147483648}
  - {expr: "-2147483648", type: integer, value: -2147483648}
  - {expr: "-9223372036854775808", type: long, value: -9223372036854775808}
  - {expr: "4.0", type: double, value: 4.0}
  - {expr: "2.5E-2", type: double, value: 0.025}
  - {expr: "0.1 + 0.2 = 0.3", type: boolean, value: false, why: "pointed literals are doubles"}
  - {expr: "i * 0.5", type: double, value: 1.5}
  - {expr: "price * 1.1", type: "decimal(9,3)", value: 21.989, why: "beside a decimal, a pointed literal is that exact decimal"}
  - {expr: "0.5 - price", type: "decimal(7,2)", value: -19.49}
  - {expr: "FALSE", type: boolean, value: false}
  - {expr: "NULL", type: "null", value: null}
  - {expr: "''", type: string, value: ""}
  - {expr: "'O''Hara'", type: string, value: "O'Hara"}
  - {expr: "'a\\nb'", type: string, value: 'a\nb', why: "a backslash is an ordinary character"}
  - {expr: "'C:\\dir\\'", type: string, value: 'C:\dir\'}
  - {expr: "'say \"hi\" -- /* not a comment */ ; as x'", type: string, value: 'say "hi" -- /* not a comment */ ; as x'}
  - {expr: "'naïve 東京 🙂'", type: string, value: "naïve 東京 🙂"}
  - {expr: "DATE '0001-01-01'", type: date, value: "0001-01-01"}
  - {expr: "DATE '9999-12-31'", type: date, value: "9999-12-31"}
  - {expr: "TIMESTAMP '2025-03-09T01:15:00+05:30'", type: timestamp, value: "2025-03-08T19:45:00Z"}
  - {expr: "TIMESTAMP '2025-03-09 08:15:00.123456'", type: timestamp, value: "2025-03-09T08:15:00.123456Z"}
  - {expr: "TIMESTAMP_NTZ '2025-03-09T08:15:00'", type: timestamp_ntz, value: "2025-03-09T08:15:00"}
  - {expr: "hex(X'00ff10')", type: string, value: "00FF10"}
  - {expr: "typeof(X'01')", type: string, value: "binary"}
  - {expr: "typeof(INTERVAL 3 MONTHS)", type: string, value: "interval year to month"}
  - {expr: "typeof(INTERVAL 1 DAY 6 HOURS)", type: string, value: "interval day to second"}
  - {expr: "ARRAY(i, 2, NULL)", type: "array<integer>", value: [3, 2, null]}
  - {expr: "ARRAY(1, 2.5)", type: "array<double>", value: [1.0, 2.5]}
  - {expr: "ARRAY(i, 5000000000)", type: "array<long>", value: [3, 5000000000]}
  - {expr: "size(ARRAY())", type: integer, value: 0}
  - {expr: "MAP('a', i, 'b', 2)", type: "map<string,integer>", value: {"a": 3, "b": 2}}
  - {expr: "size(MAP())", type: integer, value: 0}
  - {expr: "DATE '2025-02-29'", error: E-EXPR-004}
  - {expr: "TIMESTAMP '2025-01-15T25:00:00Z'", error: E-EXPR-004}
  - {expr: "X'0G'", error: E-EXPR-005}
