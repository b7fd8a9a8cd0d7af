# Model-written. Inline windows (id * 100 ties each result to its row). Checked against Spark 4.1.2 (ANSI mode, UTC), through an equivalent expression where docs/semantics.md or the specification differs; error codes and type names follow those two.
table:
  columns: {id: integer, team: string, score: integer, d: date}
  rows:
    - ["1", "a", "10", "2024-01-01"]
    - ["2", "a", "20", "2024-01-02"]
    - ["3", "a", "20", "2024-01-05"]
    - ["4", "a", null, "2024-01-06"]
    - ["5", "b", "5", "2024-01-01"]
    - ["6", null, "30", "2024-01-03"]
    - ["7", null, "7", "2024-01-09"]
expressions:
  - {expr: "id * 100 + row_number() OVER (ORDER BY score, id)", type: integer, values: [103, 204, 305, 407, 501, 606, 702], why: "NULLs sort last"}
  - {expr: "id * 100 + row_number() OVER (ORDER BY score DESC, id DESC)", type: integer, values: [104, 203, 302, 407, 506, 601, 705], why: "in both directions"}
  - {expr: "id * 100 + row_number() OVER (ORDER BY score ASC NULLS FIRST, id)", type: integer, values: [104, 205, 306, 401, 502, 607, 703]}
  - {expr: "id * 100 + row_number() OVER (PARTITION BY team ORDER BY d DESC)", type: integer, values: [104, 203, 302, 401, 501, 602, 701], why: "NULL is a partition"}
  - {expr: "id * 100 + rank() OVER (ORDER BY score)", type: integer, values: [103, 204, 304, 407, 501, 606, 702]}
  - {expr: "id * 100 + rank() OVER (PARTITION BY team ORDER BY score DESC NULLS FIRST)", type: integer, values: [104, 202, 302, 401, 501, 601, 702]}
  - {expr: "id * 100 + dense_rank() OVER (ORDER BY score DESC)", type: integer, values: [103, 202, 302, 406, 505, 601, 704]}
  - {expr: "id * 100 + ntile(3) OVER (ORDER BY id)", type: integer, values: [101, 201, 301, 402, 502, 603, 703]}
  - {expr: "id * 100 + percent_rank() OVER (PARTITION BY team ORDER BY score)", type: double, values: [100.0, 200.33333333333334, 300.3333333333333, 401.0, 500.0, 601.0, 700.0]}
  - {expr: "id * 100 + cume_dist() OVER (PARTITION BY team ORDER BY score)", type: double, values: [100.25, 200.75, 300.75, 401.0, 501.0, 601.0, 700.5]}
  - {expr: "id * 100 + lag(score) OVER (PARTITION BY team ORDER BY id)", type: integer, values: [210, 320, 420, 730, null, null, null]}
  - {expr: "id * 100 + lead(score, 2) OVER (ORDER BY id)", type: integer, values: [120, 305, 430, 507, null, null, null]}
  - {expr: "id * 100 + lead(score, 1, 99) OVER (PARTITION BY team ORDER BY id)", type: integer, values: [120, 220, 499, 599, 607, 799, null], why: "the default is for missing rows, not NULL values"}
  - {expr: "id * 100 + date_diff(d, lag(d, 1) OVER (PARTITION BY team ORDER BY d))", type: integer, values: [201, 303, 401, 706, null, null, null]}
  - {expr: "id * 100 + first_value(score) OVER (PARTITION BY team ORDER BY id DESC)", type: integer, values: [505, 607, 707, null, null, null, null]}
  - {expr: "id * 100 + last_value(score) OVER (PARTITION BY team ORDER BY id)", type: integer, values: [110, 220, 320, 505, 630, 707, null], why: "the default frame ends at the current row"}
  - {expr: "id * 100 + last_value(id) OVER (PARTITION BY team ORDER BY d ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING)", type: integer, values: [104, 204, 304, 404, 505, 607, 707]}
  - {expr: "id * 100 + nth_value(score, 2) OVER (PARTITION BY team ORDER BY id)", type: integer, values: [220, 320, 420, 707, null, null, null]}
  - {expr: "id * 100 + count(*) OVER ()", type: long, values: [107, 207, 307, 407, 507, 607, 707]}
  - {expr: "id * 100 + sum(score) OVER (ORDER BY score)", type: long, values: [122, 262, 362, 492, 505, 692, 712], why: "the default frame takes in ties"}
  - {expr: "id * 100 + sum(score) OVER (ORDER BY score, id ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW)", type: long, values: [122, 242, 362, 492, 505, 692, 712]}
  - {expr: "id * 100 + sum(score) OVER (ORDER BY id ROWS BETWEEN 1 FOLLOWING AND 2 FOLLOWING)", type: long, values: [140, 220, 305, 435, 537, 607, null]}
  - {expr: "id * 100 + count(*) OVER (ORDER BY id ROWS BETWEEN 3 PRECEDING AND 2 PRECEDING)", type: long, values: [100, 200, 301, 402, 502, 602, 702]}
  - {expr: "id * 100 + avg(score) OVER (ORDER BY id ROWS BETWEEN 1 PRECEDING AND 1 FOLLOWING)", type: double, values: [115.0, 216.66666666666666, 320.0, 412.5, 517.5, 614.0, 718.5]}
  - {expr: "id * 100 + count(*) OVER (ORDER BY score RANGE BETWEEN 5 PRECEDING AND CURRENT ROW)", type: long, values: [103, 202, 302, 401, 501, 601, 702]}
  - {expr: "id * 100 + max(score) OVER (ORDER BY score DESC RANGE BETWEEN 10 PRECEDING AND 1 PRECEDING)", type: integer, values: [120, 230, 330, 510, 710, null, null]}
  - {expr: "id * 100 + count(*) OVER (ORDER BY d RANGE BETWEEN INTERVAL 2 DAYS PRECEDING AND CURRENT ROW)", type: long, values: [102, 203, 302, 402, 502, 604, 701]}
  - {expr: "id * 100 + score / sum(score) OVER (PARTITION BY team)", type: double, values: [100.2, 200.4, 300.4, 501.0, 600.8108108108108, 700.1891891891892, null]}
  - {expr: "id * 100 + max(score) OVER (PARTITION BY team) - min(score) OVER ()", type: integer, values: [115, 215, 315, 415, 500, 625, 725]}
  - {expr: "CASE WHEN row_number() OVER (PARTITION BY team ORDER BY id) = 1 THEN id END", type: integer, values: [1, 5, 6, null, null, null, null]}
  - {expr: "collect_list(score) OVER (PARTITION BY team ORDER BY id)", type: "array<integer>", values: [[10, 20, 20], [10, 20, 20], [10, 20], [10], [30, 7], [30], [5]]}
