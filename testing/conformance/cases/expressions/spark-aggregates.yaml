# The aggregates that follow Spark. Model-written; the values are those of Spark 4's own functions.
table:
  columns: {id: integer, y: double, x: double, s: string, big: long}
  rows:
    - ["1", "1", "1", "b", "9223372036854775807"]
    - ["2", "2", "2", null, "1"]
    - ["3", "2", null, "a", null]
    - ["4", "5", "4", "b", null]
    - ["5", null, "3", "c", null]
expressions:
  - {expr: "array(first(s), last(s), listagg(s, '-'), array_join(array_agg(s), ''))", value: ["b", "c", "b-a-b-c", "babc"]}
  - {expr: "array(mean(y), std(y), approx_percentile(y, 0.5), try_avg(y), try_sum(id), try_sum(big))", value: [2.5, 1.7320508075688772, 2.0, 2.5, 15.0, null]}
  - {expr: "array(bit_and(id + 8), bit_or(-id), bit_xor(id % 3), bit_and(big), bit_or(id) FILTER (WHERE id > 9))", value: [8, -1, 0, 1, null]}
  - {expr: "array(every(id > 1), some(id > 4), any(id > 5))", value: [false, true, false]}
  - {expr: "array(mode(s), CAST(mode(y) AS string), CAST(mode(id, true) AS string), mode(s) FILTER (WHERE id > 9), CAST(mode(array(id > 1, true)) AS string), CAST(mode(date_add(DATE '2024-01-01', least(id, 3))) AS string))", value: ["b", "2.0", "1", null, "[true, true]", "2024-01-04"]}
  - {expr: "array(regr_count(y, x), regr_avgx(y, x), regr_avgy(y, x), regr_sxx(y, x), regr_syy(y, x), regr_sxy(y, x), regr_slope(y, x), regr_intercept(y, x), regr_r2(y, x))", value: [3.0, 2.3333333333333335, 2.6666666666666665, 4.666666666666666, 8.666666666666666, 6.333333333333333, 1.357142857142857, -0.49999999999999956, 0.9917582417582418]}
  - {expr: "array(regr_slope(y, 1), regr_r2(y, 1), regr_r2(1, x), regr_sxx(y, x) FILTER (WHERE id > 9), regr_count(y, x) FILTER (WHERE id > 9))", value: [null, null, 1.0, null, 0.0]}
