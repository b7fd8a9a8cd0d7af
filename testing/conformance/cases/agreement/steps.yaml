# Faults that the random pipelines of teckel-agreement found in steps, shrunk. Model-written.

- name: a-condition-without-columns-removes-a-total
  why: "§8.2"
  files:
    t.csv: "n\n1\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, schema: "n long"}}
    transformation:
      - {name: total, select: {from: t, columns: ["min(n) as least"]}}
      - {name: none, where: {from: total, filter: "endswith('a', translate('1', '', translate('2', ',', 'é')))"}}
    output:
      - {name: none, format: json, path: out.json}
  expect:
    out.json: {columns: [least], rows: []}

- name: the-first-rows-of-a-union-by-a-key-that-each-source-fixes
  why: "Row order"
  files:
    t.csv: "n\n1\n2\n3\n4\n5\n6\n"
    u.csv: "n\n11\n12\n13\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, schema: "n long"}}
      - {name: u, format: csv, path: u.csv, options: {header: true, schema: "n long"}}
    transformation:
      - {name: old, select: {from: t, columns: [n, "0 as batch"]}}
      - {name: new, select: {from: u, columns: [n, "1 as batch"]}}
      - {name: both, union: {sources: [old, new]}}
      - {name: sorted, orderBy: {from: both, columns: [{column: batch, direction: desc}, n]}}
      - {name: first, limit: {from: sorted, count: 2}}
    output:
      - {name: first, format: json, path: out.json}
  expect:
    out.json: {columns: [n, batch], rows: [[11, 1], [12, 1]], ordered: true}

- name: the-tail-of-a-union-is-that-of-its-last-source
  why: "Row order"
  files:
    t.csv: "n\n1\n2\n3\n4\n5\n6\n"
    u.csv: "n\n11\n12\n13\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, schema: "n long"}}
      - {name: u, format: csv, path: u.csv, options: {header: true, schema: "n long"}}
    transformation:
      - {name: both, union: {sources: [t, u]}}
      - {name: last, tail: {from: both, count: 2}}
    output:
      - {name: last, format: json, path: out.json}
  expect:
    out.json: {columns: [n], rows: [[12], [13]], ordered: true}

- name: a-boolean-branch-that-is-not-taken-raises-nothing
  why: "Types and expressions"
  files:
    t.csv: "b,n,s\ntrue,0,x\nfalse,2,true\n,5,false\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, schema: "b boolean, n long, s string"}}
    transformation:
      - name: chosen
        select:
          from: t
          columns:
            - "CASE WHEN n <> 0 THEN 10 / n > 2 ELSE b END as divided"
            - "coalesce(b, 10 % n = 0) as filled"
            - "if(n > 0, CAST(s AS boolean), NULL) as read"
            - "CASE WHEN b THEN CAST('-Infinity' AS double) < 0 ELSE b END as constant"
      - {name: kept, where: {from: t, filter: "CASE WHEN n = 0 THEN true ELSE 10 / n > 2 END"}}
    output:
      - {name: chosen, format: json, path: chosen.json}
      - {name: kept, format: json, path: kept.json}
  expect:
    chosen.json:
      columns: [divided, filled, read, constant]
      rows: [[true, true, null, true], [true, false, true, false], [false, true, false, null]]
    kept.json: {columns: [b, n, s], rows: [[true, 0, "x"], [false, 2, "true"]]}

- name: a-message-shows-a-value-with-an-emoji
  why: "Types and expressions"
  files:
    t.csv: "s\n😀x\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}}
    transformation:
      - {name: read, select: {from: t, columns: ["CAST(s AS long) as n"]}}
    output:
      - {name: read, format: json, path: out.json}
  error: E-TYPE-001
  says: ["😀x"]

- name: nan-is-above-every-number-in-a-shared-asset
  why: "Types and expressions"
  files:
    t.csv: "x\n1\nNaN\n2\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, schema: "x double"}}
    transformation:
      - {name: parts, split: {from: t, condition: "x > 5", pass: high, fail: low}}
    output:
      - {name: high, format: json, path: high.json}
      - {name: low, format: json, path: low.json}
  expect:
    high.json: {columns: [x], rows: [["NaN"]]}
    low.json: {columns: [x], rows: [[1.0], [2.0]]}

- name: the-two-zeros-are-one-key
  why: "§8.15"
  files:
    t.csv: "x\n0.0\n-0.0\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, schema: "x double"}}
    transformation:
      - name: windowed
        select:
          from: t
          columns: ["count(*) OVER (PARTITION BY x) as n", "count(*) OVER (PARTITION BY array(x)) as nested"]
      - {name: groups, group: {from: t, by: [x], agg: ["count(*) as n"]}}
      - {name: grouped, select: {from: groups, columns: [n]}}
      - {name: u, select: {from: t, columns: ["x as y"]}}
      - {name: pairs, join: {left: t, right: [{name: u, type: inner, on: ["x = y"]}]}}
      - {name: joined, select: {from: pairs, columns: ["count(*) as n", "count(DISTINCT x) as values"]}}
    output:
      - {name: windowed, format: json, path: windowed.json}
      - {name: grouped, format: json, path: grouped.json}
      - {name: joined, format: json, path: joined.json}
  expect:
    windowed.json: {columns: [n, nested], rows: [[2, 2], [2, 2]]}
    grouped.json: {columns: [n], rows: [[2]]}
    joined.json: {columns: [n, values], rows: [[4, 1]]}

- name: the-zero-without-a-sign-stands-for-both
  why: "Numbers: the two zeros are equal, and a group, a set or an extreme has `0.0`."
  files:
    t.csv: "x\n-0.0\n-0.0\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, schema: "x double"}}
    transformation:
      - name: r
        sql:
          query: >-
            SELECT (SELECT string(x) FROM t GROUP BY x) AS grouped,
              (SELECT string(x) FROM (SELECT x FROM t INTERSECT SELECT x FROM t)) AS common,
              string(min(x)) AS least, string(max(x)) AS most,
              count_if(x = 0 OR x = 1 OR x = 2 OR x = 3 OR x = 4) AS listed,
              count_if(x <> 0 AND x <> 1 AND x <> 2 AND x <> 3 AND x <> 4) AS unlisted,
              (SELECT max(n) FROM (SELECT row_number() OVER (PARTITION BY x ORDER BY x) AS n FROM t WHERE x = 0)) AS numbered
            FROM t
    output:
      - {name: r, format: json, path: r.json}
  expect:
    r.json: {columns: [grouped, common, least, most, listed, unlisted, numbered], rows: [["0.0", "0.0", "0.0", "0.0", 2, 0, 2]]}

- name: an-order-inside-a-call-over-a-window
  why: "§8.15"
  files:
    t.csv: "k,x,y\na,1,3\na,2,1\nb,3,2\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: picked
        select:
          from: t
          columns:
            - x
            - "first_value(x ORDER BY y) OVER (PARTITION BY k) as earliest"
            - "string_agg(cast(x as string), '' ORDER BY y) OVER (PARTITION BY k) as joined"
    output:
      - {name: picked, format: json, path: picked.json}
  expect:
    picked.json: {columns: [x, earliest, joined], rows: [[1, 2, "21"], [2, 2, "21"], [3, 3, "3"]]}

- name: a-frame-that-ends-beyond-the-longs-overflows
  why: "What fails"
  files:
    t.csv: "n\n-9223372036854775808\n-9223372036854775807\n9223372036854775807\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, schema: "n long"}}
    transformation:
      - name: near
        select: {from: t, columns: ["count(*) OVER (ORDER BY n RANGE BETWEEN 2 PRECEDING AND 2 FOLLOWING) as near"]}
    output:
      - {name: near, format: json, path: out.json}
  error: E-X-ARITHMETIC

- name: an-order-inside-a-call-over-a-moving-frame
  why: "§8.15"
  files:
    t.csv: "x,y\n1,3\n2,\n3,2\n4,1\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: picked
        select:
          from: t
          columns:
            - "first_value(x ORDER BY y) OVER (ORDER BY x) as least"
            - "last_value(y ORDER BY x DESC) IGNORE NULLS OVER (ORDER BY x ROWS BETWEEN 1 PRECEDING AND CURRENT ROW) as earliest"
            - "collect_list(x ORDER BY y) OVER (ORDER BY x ROWS BETWEEN 2 PRECEDING AND 1 PRECEDING) as before"
    output:
      - {name: picked, format: json, path: out.json}
  expect:
    out.json:
      columns: [least, earliest, before]
      rows: [[1, 3, []], [1, 3, [1]], [3, 2, [1, 2]], [4, 2, [3, 2]]]
      ordered: true

- name: the-first-rows-of-each-partition-of-a-parquet-file
  why: "Row order"
  files:
    t.csv: "k,day,x,s\n1,2,5,a\n2,1,6,b\n1,1,7,c\n"
    prepare.yaml: |
      version: "3.0"
      input: [{name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}]
      output: [{name: t, format: parquet, path: t.parquet}]
  before: [[run, prepare.yaml]]
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: parquet, path: t.parquet}
      - {name: again, format: parquet, path: t.parquet}
    transformation:
      - {name: first, where: {from: t, filter: "row_number() OVER (PARTITION BY k ORDER BY day) = 1"}}
      - {name: two, where: {from: again, filter: "row_number() OVER (PARTITION BY k ORDER BY day) <= 2"}}
      - {name: total, select: {from: two, columns: ["sum(k) as k", "sum(day) as day", "sum(x) as x", "max(s) as s"]}}
    output:
      - {name: first, format: json, path: out.json}
      - {name: total, format: json, path: total.json}
  expect:
    total.json: {columns: [k, day, x, s], rows: [[4, 4, 18, "c"]]}
    out.json: {columns: [k, day, x, s], rows: [[2, 1, 6, "b"], [1, 1, 7, "c"]], ordered: true}

- name: the-elements-of-a-row-stay-together-where-rows-tie
  why: "Row order"
  files:
    t.csv: "k,x\n1,5\n2,5\n3,4\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, schema: "k long, x long"}}
    transformation:
      - {name: groups, group: {from: t, by: [k], agg: ["sum(x) as x"]}}
      - {name: sorted, orderBy: {from: groups, columns: [x]}}
      - {name: spread, select: {from: sorted, columns: ["explode(array(x, 0)) as n"]}}
    output:
      - {name: spread, format: json, path: out.json}
  expect:
    out.json: {columns: [n], rows: [[4], [0], [5], [0], [5], [0]], ordered: true}

- name: a-date-before-the-year-1-is-written-as-in-iso-8601
  why: "Casts"
  files:
    t.csv: "k,m\n1,-62160000000000000\n2,-72160000000120000\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, schema: "k long, m long"}}
    transformation:
      - {name: early, select: {from: t, columns: ["timestamp_micros(m) as at", "CAST(timestamp_micros(m) AS string) as text"]}}
    output:
      - {name: early, format: csv, path: out.csv}
  text:
    out.csv: "0000-03-24T13:20:00Z,0000-03-24 13:20:00\n-0317-05-04T19:33:19.88Z,-0317-05-04 19:33:19.88\n"

- name: a-float-has-the-fewest-digits-that-give-it-back
  why: "Casts"
  files:
    t.csv: "f,d\n505744.625,2e23\n-2097152.75,5.684341886080802e-14\n57044448,1e16\n0.000244140625,1.25e-5\n1.5e-7,\n3e20,-123456789.5\n,1.7976931348623157e308\nNaN,-Infinity\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, schema: "f float, d double"}}
    transformation:
      - {name: texts, select: {from: t, columns: [f, "CAST(f AS string) as s", d]}}
    output:
      - {name: texts, format: csv, path: out.csv, options: {header: false}}
  text:
    out.csv: |
      505744.62,505744.62,2e+23
      -2097152.8,-2097152.8,5.684341886080802e-14
      57044450.0,57044450.0,1e+16
      0.00024414062,0.00024414062,1.25e-05
      1.5e-07,1.5e-07,
      3e+20,3e+20,-123456789.5
      ,,1.7976931348623157e+308
      NaN,NaN,-Infinity
