# Model-written, from docs/documents.md. Covers the syntax beyond §9.1, and keywords as names.

table:
  columns: {order: integer, end: integer, unknown: boolean, date: date}
  rows: [["2", "5", null, "2024-01-31"]]
expressions:
  - {expr: "CASE order WHEN 2 THEN end ELSE order END", type: integer, value: 5}
  - {expr: "unknown IS TRUE", type: boolean, value: false}
  - {expr: "unknown IS NOT FALSE", type: boolean, value: true}
  - {expr: "order IS DISTINCT FROM NULL", type: boolean, value: true}
  - {expr: "unknown IS NOT DISTINCT FROM NULL", type: boolean, value: true}
  - {expr: "date + INTERVAL '5' DAY", type: date, value: "2024-02-05"}
  - {expr: "date + INTERVAL '1 week 1 day'", type: date, value: "2024-02-08"}
  - {expr: "date + INTERVAL 1.5 DAYS 250 MILLISECONDS", type: timestamp, value: "2024-02-01T12:00:00.250Z"}
  - {expr: "struct(order + 1 AS next, end)", type: "struct<next:integer,end:integer>", value: {"next": 3, "end": 5}}
  - {expr: "sum(end) OVER (ORDER BY order ROWS 1 PRECEDING)", type: long, value: 5}
  - {expr: "9223372036854775808", type: "decimal(19,0)", value: 9223372036854775808}
  - {expr: "sum(end) OVER (ORDER BY order ROWS 1 FOLLOWING)", error: E-X-SYNTAX}
  - {expr: "date + INTERVAL 1.5 MONTHS", error: E-EXPR-004}
