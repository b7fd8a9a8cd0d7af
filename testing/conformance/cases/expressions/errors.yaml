# Model-written. Expressions that must be refused. The codes follow docs/semantics.md and §25; Spark 4.1.2 in ANSI mode refuses each too.
table:
  columns:
    i: integer
    s: string
    flag: boolean
    d: date
  derived:
    xs: "array(i, 2)"
  rows:
    - - "1"  # i
      - "a"  # s
      - "true"  # flag
      - "2024-01-01"  # d
expressions:
  - {expr: "i + * 2", error: E-X-SYNTAX}
  - {expr: "(i + 1", error: E-X-SYNTAX}
  - {expr: "concat(s, 'open)", error: E-X-SYNTAX}
  - {expr: "CASE WHEN flag THEN 1", error: E-X-SYNTAX}
  - {expr: "i IN ()", error: E-X-SYNTAX}
  - {expr: "0 < i < 2", error: E-X-SYNTAX, why: "§9.2: comparisons do not chain"}
  - {expr: "i; i", error: E-X-SYNTAX}
  - {expr: "1 + SELECT 1", error: E-X-SYNTAX}
  - {expr: "nothing + 1", error: E-COL-001}
  - {expr: "transform(xs, x -> z)", error: E-COL-001}
  - {expr: "uppr(s)", error: E-X-FUNCTION}
  - {expr: "list_sort(xs)", error: E-X-FUNCTION, why: "a backend's own functions are not reachable"}
  - {expr: "upper(s, s)", error: E-X-FUNCTION}
  - {expr: "power(i)", error: E-X-FUNCTION}
  - {expr: "substring(str => s, 1, 2)", error: E-EXPR-002}
  - {expr: "substring(s, pos => 1, pos => 2)", error: E-EXPR-003}
  - {expr: "flag + 1", error: [E-EXPR-001, E-TYPE-001]}
  - {expr: "i AND flag", error: [E-EXPR-001, E-TYPE-001]}
  - {expr: "d > i", error: [E-EXPR-001, E-TYPE-001]}
  - {expr: "CASE WHEN i THEN 1 END", error: [E-EXPR-001, E-TYPE-001]}
  - {expr: "CASE WHEN flag THEN d ELSE i END", error: [E-EXPR-001, E-TYPE-001]}
  - {expr: "size(s)", error: [E-EXPR-001, E-TYPE-001]}
  - {expr: "filter(xs, x -> x + 1)", error: [E-EXPR-001, E-TYPE-001]}
  - {expr: "CAST(xs AS integer)", error: [E-EXPR-001, E-TYPE-001]}
  - {expr: "abs(x -> x)", error: [E-X-SYNTAX, E-EXPR-001]}
  - {expr: "i + sum(i)", error: E-AGG-001}
