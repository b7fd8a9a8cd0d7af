# Model-written. Implicit coercion. Checked against Spark 4.1.2 (ANSI mode, UTC), through an equivalent expression where docs/semantics.md or the specification differs; error codes and type names follow those two.
table:
  columns:
    b: byte
    sm: short
    i: integer
    l: long
    f: float
    dbl: double
    price: decimal(10,2)
    rate: decimal(5,3)
    whole: string
    frac: string
    padded: string
    odd: string
    word: string
    flag: boolean
    d: date
    ts: timestamp
    ntz: timestamp_ntz
  rows:
    - - "100"  # b
      - "30000"  # sm
      - "12"  # i
      - "9007199254740992"  # l
      - "1.5"  # f
      - "0.25"  # dbl
      - "19.99"  # price
      - "0.075"  # rate
      - "12"  # whole
      - "12.5"  # frac
      - " 8 "  # padded
      - "9007199254740993"  # odd
      - "twelve"  # word
      - "true"  # flag
      - "2025-01-15"  # d
      - "2025-01-15T10:30:00Z"  # ts
      - "2025-01-15T00:00:00"  # ntz
expressions:
  - {expr: "b - b", type: byte, value: 0}
  - {expr: "b + sm", type: short, value: 30100}
  - {expr: "b * 100", type: integer, value: 10000}
  - {expr: "i + l", type: long, value: 9007199254741004}
  - {expr: "f * f", type: float, value: 2.25}
  - {expr: "f + i", type: double, value: 13.5}
  - {expr: "price + rate", type: "decimal(12,3)", value: 20.065}
  - {expr: "price - i", type: "decimal(13,2)", value: 7.99}
  - {expr: "price * rate", type: "decimal(16,5)", value: 1.49925}
  - {expr: "price + dbl", type: double, value: 20.24}
  - {expr: "price / rate", type: double, value: 266.5333333333333}
  - {expr: "price % rate", type: "decimal(5,3)", value: 0.04}
  - {expr: "price = 19.99", type: boolean, value: true}
  - {expr: "coalesce(i, l)", type: long, value: 12}
  - {expr: "coalesce(price, rate)", type: "decimal(11,3)", value: 19.99}
  - {expr: "CASE WHEN flag THEN i ELSE dbl END", type: double, value: 12.0}
  - {expr: "least(price, i)", type: "decimal(12,2)", value: 12.0}
  - {expr: "frac > i", type: boolean, value: true}
  - {expr: "frac = 12", type: boolean, value: false}
  - {expr: "whole > 9", type: boolean, value: true, why: "compared as numbers"}
  - {expr: "whole > '9'", type: boolean, value: false, why: "two strings compare as text"}
  - {expr: "'012.0' = i", type: boolean, value: true}
  - {expr: "padded = 8", type: boolean, value: true}
  - {expr: "odd = l", type: boolean, value: false, why: "exact, though both round to one double"}
  - {expr: "frac BETWEEN 12 AND 13", type: boolean, value: true}
  - {expr: "frac IN (12, 13)", type: boolean, value: false}
  - {expr: "i IN ('7', '12.0')", type: boolean, value: true}
  - {expr: "'19.990' = price", type: boolean, value: true}
  - {expr: "whole + 1", type: double, value: 13.0}
  - {expr: "frac * i", type: double, value: 150.0}
  - {expr: "frac + price", type: double, value: 32.489999999999995}
  - {expr: "-frac", type: double, value: -12.5}
  - {expr: "round(frac, 0)", type: double, value: 13.0}
  - {expr: "floor(frac)", type: double, value: 12.0}
  - {expr: "d < '2025-2-1'", type: boolean, value: true, why: "compared as dates"}
  - {expr: "d IN ('2025-01-14', '2025-01-15')", type: boolean, value: true}
  - {expr: "ts = '2025-01-15T12:30:00+02:00'", type: boolean, value: true}
  - {expr: "ts BETWEEN '2025-01-15' AND '2025-01-16'", type: boolean, value: true}
  - {expr: "flag = 'TRUE'", type: boolean, value: true}
  - {expr: "d = ntz", type: boolean, value: true}
  - {expr: "ntz < ts", type: boolean, value: true}
  - {expr: "coalesce(d, ts)", type: timestamp, value: "2025-01-15T00:00:00Z"}
  - {expr: "'#' || i || '/' || dbl || '/' || flag", type: string, value: "#12/0.25/true"}
  - {expr: "d || ' ' || price", type: string, value: "2025-01-15 19.99"}
  - {expr: "i || i", type: string, value: "1212"}
  - {expr: "concat(ts, '')", type: string, value: "2025-01-15 10:30:00"}
  - {expr: "length(i)", type: integer, value: 2}
  - {expr: "word + 1", error: E-TYPE-001}
  - {expr: "word > i", error: E-TYPE-001}
  - {expr: "d = word", error: E-TYPE-001}
  - {expr: "b + b", error: E-X-ARITHMETIC, why: "byte with byte stays byte"}
