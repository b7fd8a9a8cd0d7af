# Model-written. CAST and TRY_CAST. Checked against Spark 4.1.2 (ANSI mode, UTC), through an equivalent expression where docs/semantics.md or the specification differs; error codes and type names follow those two.
table:
  columns:
    i: integer
    big: long
    dbl: double
    half: double
    price: decimal(8,3)
    whole: string
    padded: string
    frac: string
    sci: string
    word: string
    blank: string
    flag: boolean
    d: date
    ts: timestamp
    ntz: timestamp_ntz
  rows:
    - - "300"  # i
      - "3000000000"  # big
      - "2.7"  # dbl
      - "2.5"  # half
      - "-12.650"  # price
      - "42"  # whole
      - "  -17 "  # padded
      - "12.7"  # frac
      - "1.5e2"  # sci
      - "abc"  # word
      - ""  # blank
      - "true"  # flag
      - "2024-02-29"  # d
      - "2024-02-29T23:45:10.5Z"  # ts
      - "2024-02-29T06:00:00"  # ntz
expressions:
  - {expr: "CAST(dbl AS integer)", type: integer, value: 2, why: "truncated, not rounded"}
  - {expr: "CAST(price AS int)", type: integer, value: -12}
  - {expr: "CAST(i AS smallint)", type: short, value: 300}
  - {expr: "CAST(whole AS TINYINT)", type: byte, value: 42}
  - {expr: "CAST(i AS BigInt)", type: long, value: 300}
  - {expr: "CAST(half AS float)", type: float, value: 2.5}
  - {expr: "CAST(half AS decimal(3,0))", type: "decimal(3,0)", value: 3, why: "half rounds away from zero"}
  - {expr: "CAST(price AS decimal(5,1))", type: "decimal(5,1)", value: -12.7}
  - {expr: "CAST(padded AS integer)", type: integer, value: -17}
  - {expr: "CAST(sci AS double)", type: double, value: 150.0}
  - {expr: "CAST('1.005' AS decimal(4,2))", type: "decimal(4,2)", value: 1.01}
  - {expr: "CAST('9007199254740993' AS long)", type: long, value: 9007199254740993}
  - {expr: "CAST(CAST('12345678901234567890.123456789' AS decimal(38,9)) AS string)", type: string, value: "12345678901234567890.123456789"}
  - {expr: "CAST(CAST('-inf' AS double) AS string)", type: string, value: "-Infinity"}
  - {expr: "TRY_CAST(frac AS integer)", type: integer, value: null}
  - {expr: "TRY_CAST('12.0' AS long)", type: long, value: null}
  - {expr: "TRY_CAST(blank AS double)", type: double, value: null}
  - {expr: "TRY_CAST('1_000' AS integer)", type: integer, value: null}
  - {expr: "TRY_CAST('0x1F' AS integer)", type: integer, value: null}
  - {expr: "TRY_CAST(i AS byte)", type: byte, value: null}
  - {expr: "TRY_CAST(i AS decimal(4,2))", type: "decimal(4,2)", value: null}
  - {expr: "TRY_CAST(CAST('NaN' AS double) AS integer)", type: integer, value: null}
  - {expr: "TRY_CAST(whole AS integer)", type: integer, value: 42}
  - {expr: "CAST(CAST(i AS double) AS string)", type: string, value: "300.0"}
  - {expr: "CAST(price AS string)", type: string, value: "-12.650"}
  - {expr: "CAST(CAST(dbl AS float) AS string)", type: string, value: "2.7"}
  - {expr: "CAST(word AS varchar(10))", value: "abc"}
  - {expr: "CAST(flag AS integer)", type: integer, value: 1}
  - {expr: "CAST(i AS boolean)", type: boolean, value: true}
  - {expr: "CAST(' False ' AS boolean)", type: boolean, value: false}
  - {expr: "CAST('yes' AS boolean)", type: boolean, value: true}
  - {expr: "TRY_CAST('on' AS boolean)", type: boolean, value: null}
  - {expr: "CAST(trim('2025-3-7') AS date)", type: date, value: "2025-03-07"}
  - {expr: "CAST(trim('2025-03') AS date)", type: date, value: "2025-03-01"}
  - {expr: "CAST('2025-03-07T23:10:00' AS date)", type: date, value: "2025-03-07"}
  - {expr: "TRY_CAST('2025-02-29' AS date)", type: date, value: null}
  - {expr: "TRY_CAST('2025/03/07' AS date)", type: date, value: null}
  - {expr: "CAST('2025-03-07 08:05' AS timestamp)", type: timestamp, value: "2025-03-07T08:05:00Z"}
  - {expr: "CAST(trim('2025-03-07T23:30:00-05:00') AS timestamp)", type: timestamp, value: "2025-03-08T04:30:00Z"}
  - {expr: "CAST('2025-03-07 08:05:09.25' AS timestamp_ntz)", type: timestamp_ntz, value: "2025-03-07T08:05:09.250000"}
  - {expr: "TRY_CAST('2025-03-07 24:00:00' AS timestamp)", type: timestamp, value: null}
  - {expr: "CAST(ts AS string)", type: string, value: "2024-02-29 23:45:10.5"}
  - {expr: "CAST(ntz AS string)", type: string, value: "2024-02-29 06:00:00"}
  - {expr: "CAST(ts AS date)", type: date, value: "2024-02-29"}
  - {expr: "CAST(d AS timestamp)", type: timestamp, value: "2024-02-29T00:00:00Z"}
  - {expr: "CAST(ts AS timestamp_ntz)", type: timestamp_ntz, value: "2024-02-29T23:45:10.500000"}
  - {expr: "CAST(ts AS long)", type: long, value: 1709250310, why: "seconds since 1970"}
  - {expr: "CAST(big AS timestamp)", type: timestamp, value: "2065-01-24T05:20:00Z"}
  - {expr: "CAST(CAST('08:05:09' AS time) AS string)", type: string, value: "08:05:09"}
  - {expr: "hex(CAST('é' AS binary))", type: string, value: "C3A9"}
  - {expr: "CAST(X'4869' AS string)", type: string, value: "Hi"}
  - {expr: "CAST(NULL AS map<string, array<int>>)", type: "map<string,array<integer>>", value: null}
  - {expr: "CAST(array(whole, padded) AS array<long>)", type: "array<long>", value: [42, -17]}
  - {expr: "CAST(map(word, whole) AS map<string, integer>)", type: "map<string,integer>", value: {"abc": 42}}
  - {expr: "CAST(named_struct('a', whole, 'b', i) AS struct<a: long, b: string>)", type: "struct<a:long,b:string>", value: {"a": 42, "b": "300"}}
  - {expr: "CAST(array(word, NULL) AS string)", type: string, value: "[abc, null]"}
  - {expr: "CAST(word AS integer)", error: E-TYPE-001}
  - {expr: "CAST(frac AS integer)", error: E-TYPE-001}
  - {expr: "CAST(blank AS double)", error: E-TYPE-001}
  - {expr: "CAST(word AS boolean)", error: E-TYPE-001}
  - {expr: "CAST('2025-04-31' AS date)", error: E-TYPE-001}
  - {expr: "CAST(big AS integer)", error: [E-TYPE-001, E-X-ARITHMETIC]}
  - {expr: "CAST(i AS decimal(3,1))", error: [E-TYPE-001, E-X-ARITHMETIC]}
