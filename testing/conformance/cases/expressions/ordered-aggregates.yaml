# Aggregates and windows that depend on order or skip NULLs. Model-written from docs/semantics.md and Spark's documentation.
table:
  columns: {id: integer, s: string, n: integer, d: date}
  rows:
    - ["1", "b", null, "2024-01-31"]
    - ["2", null, "0", "2024-02-29"]
    - ["3", "a", null, "2024-03-01"]
    - ["4", "b", "4", "2024-05-01"]
expressions:
  - {expr: "string_agg(s, ', ' ORDER BY id DESC)", type: string, value: "b, a, b"}
  - {expr: "string_agg(s, '')", type: string, value: "bab", why: "the source's order"}
  - {expr: "string_agg(DISTINCT s, '|' ORDER BY s DESC)", type: string, value: "b|a"}
  - {expr: "string_agg(s, ',') FILTER (WHERE id > 9)", type: string, value: null}
  - {expr: "collect_list(id * 2)", type: "array<integer>", value: [2, 4, 6, 8]}
  - {expr: "first_value(n, true)", type: integer, value: 0}
  - {expr: "last_value(s)", type: string, value: "b"}
  - {expr: "sum(8 / n) FILTER (WHERE n <> 0) + size(collect_list(id ORDER BY 8 / n) FILTER (WHERE n <> 0))", type: double, value: 3.0, why: "a row that the filter removes raises nothing"}
  - {expr: "percentile(id, array(0, 0.5))", type: "array<double>", value: [1.0, 2.5]}
  - {expr: "skewness(n)", type: double, value: 0.0}
  - {expr: "skewness(1)", type: double, value: null}
  - {expr: "sum(d - DATE '2024-01-31')", value: "INTERVAL '150' DAY"}
  - {expr: "id * 100 + last_value(n IGNORE NULLS) OVER (ORDER BY id)", type: integer, values: [null, 200, 300, 404]}
  - {expr: "id * 100 + last_value(n, true) OVER (ORDER BY id)", type: integer, values: [null, 200, 300, 404]}
  - {expr: "id * 100 + lead(n) IGNORE NULLS OVER (ORDER BY id)", type: integer, values: [100, 204, 304, null]}
  - {expr: "id * 100 + lag(id, -1) OVER (ORDER BY id)", type: integer, values: [102, 203, 304, null]}
  - {expr: "id * 100 + row_number() OVER ()", type: integer, values: [101, 202, 303, 404], why: "the source's order"}
  - {expr: "id * 100 + last_value(id) OVER ()", type: integer, values: [104, 204, 304, 404]}
  - {expr: "id * 100 + count(*) OVER (ORDER BY d RANGE BETWEEN INTERVAL 1 MONTH PRECEDING AND CURRENT ROW)", type: long, values: [101, 202, 302, 401]}
  - {expr: "id * 100 + count(*) OVER (ORDER BY d RANGE BETWEEN 1 PRECEDING AND CURRENT ROW)", type: long, values: [101, 201, 302, 401]}
  - {expr: "id * 100 + count(DISTINCT s) OVER ()", type: long, values: [102, 202, 302, 402]}
  - {expr: "string_agg(s, '') OVER (ORDER BY id)", type: string, values: ["b", "b", "ba", "bab"]}
  - {expr: "sum(id) / sum(sum(id)) OVER ()", type: double, value: 1.0}
