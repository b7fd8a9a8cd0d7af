# Model-written. Numeric functions. Checked against Spark 4.1.2 (ANSI mode, UTC), through an equivalent expression where docs/semantics.md or the specification differs; error codes and type names follow those two.
table:
  columns:
    i: integer
    l: long
    imin: integer
    zero: integer
    dbl: double
    minus_pi: double
    near: double
    f: float
    price: decimal(8,3)
    wide: decimal(38,0)
    not_num: double
    nx: double
  rows:
    - - "-17"  # i
      - "1250"  # l
      - "-2147483648"  # imin
      - "0"  # zero
      - "2.5"  # dbl
      - "-3.14159"  # minus_pi
      - "1.005"  # near
      - "-1.5"  # f
      - "-12.345"  # price
      - "99999999999999999999999999999999999999"  # wide
      - "NaN"  # not_num
      - null  # nx
expressions:
  - {expr: "abs(i)", type: integer, value: 17}
  - {expr: "abs(f)", type: float, value: 1.5}
  - {expr: "abs(price)", type: "decimal(8,3)", value: 12.345}
  - {expr: "round(-dbl, 0)", type: double, value: -3.0, why: "half rounds away from zero"}
  - {expr: "round(dbl)", type: double, value: 3.0}
  - {expr: "round(near, 2)", type: double, value: 1.01, why: "the double is rounded as it is written"}
  - {expr: "round(dbl * 100, -2)", type: double, value: 300.0}
  - {expr: "round(l, -2)", type: long, value: 1300}
  - {expr: "round(i, -1)", type: integer, value: -20}
  - {expr: "round(price, 2)", value: -12.35}
  - {expr: "round(nx, 1)", type: double, value: null}
  - {expr: "floor(minus_pi)", type: double, value: -4.0}
  - {expr: "floor(i)", type: integer, value: -17}
  - {expr: "floor(price)", type: "decimal(8,3)", value: -13.0}
  - {expr: "floor(i / 5)", type: double, value: -4.0}
  - {expr: "floor(dbl * 1e20)", type: double, value: 2.5e+20}
  - {expr: "ceil(minus_pi)", type: double, value: -3.0}
  - {expr: "ceil(price)", type: "decimal(8,3)", value: -12.0}
  - {expr: "ceil(l + 9007199254739743)", type: long, value: 9007199254740993, why: "a long does not pass through double"}
  - {expr: "power(l, -1)", type: double, value: 0.0008}
  - {expr: "power(zero, zero)", type: double, value: 1.0}
  - {expr: "pow(dbl, 0.5)", type: double, value: 1.5811388300841898}
  - {expr: "power(nx, 0)", type: double, value: null}
  - {expr: "sqrt(l)", type: double, value: 35.35533905932738}
  - {expr: "isnan(sqrt(i))", type: boolean, value: true}
  - {expr: "mod(i, 5)", type: integer, value: -2}
  - {expr: "mod(dbl, 0.75)", type: double, value: 0.25}
  - {expr: "pmod(i, 5)", type: integer, value: 3}
  - {expr: "pmod(minus_pi, 2)", type: double, value: 0.8584100000000001}
  - {expr: "exp(dbl)", type: double, value: 12.182493960703473}
  - {expr: "ln(dbl)", type: double, value: 0.9162907318741551}
  - {expr: "ln(zero)", type: double, value: null, why: "NULL outside the domain"}
  - {expr: "log10(l * 8)", type: double, value: 4.0}
  - {expr: "log2(dbl - 2)", type: double, value: -1.0}
  - {expr: "log2(i)", type: double, value: null}
  - {expr: "sign(i)", type: double, value: -1.0}
  - {expr: "sign(price)", type: double, value: -1.0}
  - {expr: "greatest(i, l, zero)", type: long, value: 1250}
  - {expr: "least(dbl, minus_pi, i)", type: double, value: -17.0}
  - {expr: "try_divide(l, 4)", type: double, value: 312.5}
  - {expr: "try_divide(l, zero)", type: double, value: null}
  - {expr: "try_divide(price, 2)", type: double, value: -6.1725}
  - {expr: "not_num = not_num", type: boolean, value: true, why: "NaN equals itself and is above every number"}
  - {expr: "not_num > dbl", type: boolean, value: true}
  - {expr: "isnan(greatest(dbl, not_num))", type: boolean, value: true}
  - {expr: "dbl * -0.0 = 0.0", type: boolean, value: true}
  - {expr: "CAST(wide - 1 AS string)", type: string, value: "99999999999999999999999999999999999998"}
  - {expr: "CAST(price * price AS string)", type: string, value: "152.399025"}
  - {expr: "abs(imin)", error: E-X-ARITHMETIC}
  - {expr: "mod(dbl, zero)", error: E-X-ARITHMETIC}
  - {expr: "pmod(i, zero)", error: E-X-ARITHMETIC}
  - {expr: "wide + 1", error: E-X-ARITHMETIC}
