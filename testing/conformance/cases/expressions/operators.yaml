# Model-written. Operators and their precedence. Checked against Spark 4.1.2 (ANSI mode, UTC), through an equivalent expression where docs/semantics.md or the specification differs; error codes and type names follow those two.
table:
  columns:
    i: integer
    j: integer
    neg: integer
    zero: integer
    big: long
    imax: integer
    imin: integer
    dbl: double
    s: string
    is_on: boolean
    is_off: boolean
  rows:
    - - "7"  # i
      - "2"  # j
      - "-7"  # neg
      - "0"  # zero
      - "9223372036854775807"  # big
      - "2147483647"  # imax
      - "-2147483648"  # imin
      - "7.5"  # dbl
      - "apple"  # s
      - "true"  # is_on
      - "false"  # is_off
expressions:
  - {expr: "i + j", type: integer, value: 9}
  - {expr: "i / j", type: double, value: 3.5}
  - {expr: "(i + 1) / j", type: double, value: 4.0}
  - {expr: "neg % j", type: integer, value: -1, why: "the sign is the dividend's"}
  - {expr: "i % -2", type: integer, value: 1}
  - {expr: "-dbl % j", type: double, value: -1.5}
  - {expr: "imin % -1", type: integer, value: 0}
  - {expr: "imin / -1", type: double, value: 2147483648.0}
  - {expr: "i - -j", type: integer, value: 9}
  - {expr: "i-1", type: integer, value: 6, why: "a subtraction, not a column named i-1"}
  - {expr: "~neg + 1", type: integer, value: 7}
  - {expr: "i + j * 3", type: integer, value: 13}
  - {expr: "i - j - 1", type: integer, value: 4}
  - {expr: "i / j * j", type: double, value: 7.0}
  - {expr: "i * j % 4", type: integer, value: 2}
  - {expr: "i + j || s", type: string, value: "9apple", why: "|| is level with +, and groups to the left"}
  - {expr: "s || i * j", type: string, value: "apple14"}
  - {expr: "s || 's' = 'apples'", type: boolean, value: true}
  - {expr: "i == 7", type: boolean, value: true}
  - {expr: "i != j", type: boolean, value: true}
  - {expr: "i + 1 > j * 4", type: boolean, value: false}
  - {expr: "s < 'Banana'", type: boolean, value: false, why: "strings compare by code point"}
  - {expr: "s = 'apple '", type: boolean, value: false, why: "trailing spaces count"}
  - {expr: "'～' < '😀'", type: boolean, value: true, why: "by code point, not by UTF-16 unit"}
  - {expr: "is_on OR is_on AND is_off", type: boolean, value: true}
  - {expr: "NOT is_off AND is_off", type: boolean, value: false}
  - {expr: "NOT i = j", type: boolean, value: true}
  - {expr: "i BETWEEN j AND 7", type: boolean, value: true}
  - {expr: "i BETWEEN 9 AND 1", type: boolean, value: false, why: "the bounds are not swapped"}
  - {expr: "i NOT BETWEEN j + 1 AND j * 3", type: boolean, value: true}
  - {expr: "i BETWEEN 1 AND 9 AND is_off", type: boolean, value: false}
  - {expr: "i IN (j, j + 5)", type: boolean, value: true}
  - {expr: "s NOT IN ('Apple', 'pear')", type: boolean, value: true}
  - {expr: "i between 1 and 9 and not is_off", type: boolean, value: true, why: "keywords ignore case"}
  - {expr: "I + J", type: integer, value: 9, why: "so do column names, where no exact one exists"}
  - {expr: "`i` * t.j", type: integer, value: 14}
  - {expr: "CASE WHEN i > 5 THEN 'first' WHEN i > 1 THEN 'second' END", type: string, value: "first"}
  - {expr: "CASE j WHEN 1 THEN 'one' WHEN 2 THEN 'two' ELSE 'many' END", type: string, value: "two"}
  - {expr: "CASE WHEN is_off THEN 1 ELSE CASE WHEN is_on THEN 2 END END * 10", type: integer, value: 20}
  - {expr: "CASE WHEN zero = 0 THEN -1 ELSE i / zero END", type: double, value: -1.0, why: "a branch not taken raises nothing"}
  - {expr: "CASE WHEN i < 0 THEN imax + i ELSE 0 END", type: integer, value: 0}
  - {expr: "CASE WHEN s = '1' THEN CAST(s AS integer) END", type: integer, value: null}
  - {expr: "coalesce(i, i % zero)", type: integer, value: 7}
  - {expr: "if(zero <> 0, i % zero, j)", type: integer, value: 2}
  - {expr: "i / zero", error: E-X-ARITHMETIC}
  - {expr: "dbl / zero", error: E-X-ARITHMETIC, why: "an error for doubles too, never Infinity"}
  - {expr: "i % zero", error: E-X-ARITHMETIC}
  - {expr: "imax + 1", error: E-X-ARITHMETIC}
  - {expr: "big * j", error: E-X-ARITHMETIC}
  - {expr: "-imin", error: E-X-ARITHMETIC}
