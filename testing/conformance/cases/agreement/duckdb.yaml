# Plans that DuckDB 2.0.0 gets wrong. It takes other ways for a few rows, so these have thousands.

- name: outer-join-by-three-comparisons-and-a-choice
  why: "§8.5: a left row without a match stays once, and `EXISTS` keeps those with one."
  files:
    t.csv: {text: "n\n", line: "{n}\n", times: 1200}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: r
        sql:
          query: >-
            WITH a AS (SELECT n AS i, n % 7 AS k, n % 5 AS m FROM t), b AS (SELECT n AS low, n + 9 AS high, n % 11 AS bk, n % 4 AS bm FROM t)
            SELECT
              (SELECT count(*) - count(low) FROM a LEFT JOIN b ON k <> bk AND i >= low AND i < high AND k < bk AND (m = bm OR k = bm)) AS unmatched,
              (SELECT count(*) FROM a WHERE EXISTS (SELECT 1 FROM b WHERE i >= low AND i < high AND k < bk AND (m = bm OR k = bm))) AS matched
    output:
      - {name: r, format: json, path: r.json}
  expect:
    r.json: {columns: [unmatched, matched], rows: [[164, 1036]]}

- name: as-of-join-by-an-array-after-another-key
  why: "Each row is matched by the one that it was made from."
  files:
    t.csv: {text: "n\n", line: "{n}\n", times: 12000}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: a, select: {from: t, columns: ["n + 1 as i", "n % 50 as k", "array(n % 2) as l"]}}
      - {name: b, select: {from: t, columns: ["n as bi", "n % 50 as bk", "array(n % 2) as bl"]}}
      - {name: j, asOfJoin: {left: a, right: b, leftAsOf: i, rightAsOf: bi, on: ["k = bk", "l = bl"]}}
      - {name: r, select: {from: j, columns: ["count_if(i = bi + 1) as n"]}}
    output:
      - {name: r, format: json, path: r.json}
  expect:
    r.json: {columns: [n], rows: [[12000]]}

- name: looked-up-value-that-changes-before-a-join-or-filter
  why: "The first batch passes the `CASE` or the `explode` untouched, and a later one does not."
  files:
    t.csv: {text: "n\n", line: "{n}\n", times: 30000}
    tables.yaml: |
      version: "3.0"
      input:
        - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
      transformation:
        - {name: large, select: {from: t, columns: ["n as j"]}}
        - {name: middle, sql: {query: "SELECT n, n % 3 AS m FROM t WHERE n <= 5000"}}
        - {name: kinds, sql: {query: "SELECT n % 3 AS k, concat('kind ', n) AS s FROM t WHERE n <= 3"}}
      output:
        - {name: large, format: parquet, path: large.parquet}
        - {name: middle, format: parquet, path: middle.parquet}
        - {name: kinds, format: parquet, path: kinds.parquet}
  before: [[run, tables.yaml]]
  pipeline: |
    version: "3.0"
    input:
      - {name: large, format: parquet, path: large.parquet}
      - {name: middle, format: parquet, path: middle.parquet}
      - {name: kinds, format: parquet, path: kinds.parquet}
    transformation:
      - {name: chosen, sql: {query: "SELECT count(DISTINCT w) AS n FROM (SELECT j * 1000003 AS j FROM large) JOIN (SELECT n * 1000003 AS i, CASE WHEN n > 3000 THEN 'none' ELSE s END AS w FROM middle JOIN kinds ON m = k) ON i = j"}}
      - {name: repeated, sql: {query: "SELECT count(s) AS n FROM (SELECT j * 1000003 AS j FROM large) JOIN (SELECT n * 1000003 AS i, s, explode(sequence(1, if(n = 4990, 6000, 1))) AS e FROM middle JOIN kinds ON m = k) ON i = j"}}
      - {name: filtered, sql: {query: "SELECT count(DISTINCT w) AS n FROM (SELECT n + 1 AS z, CASE WHEN n > 3000 THEN 'none' ELSE s END AS w FROM middle JOIN kinds ON m = k) WHERE z % 200 = 0"}}
    output:
      - {name: filtered, format: json, path: filtered.json}
      - {name: chosen, format: json, path: chosen.json}
      - {name: repeated, format: json, path: repeated.json}
  expect:
    filtered.json: {columns: [n], rows: [[4]]}
    chosen.json: {columns: [n], rows: [[4]]}
    repeated.json: {columns: [n], rows: [[10999]]}

- name: limit-of-many-groups-after-their-total
  why: "There are more groups than DuckDB holds between two of its pipelines."
  files:
    t.csv: {text: "n\n", line: "{n}\n", times: 200000}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: r, sql: {query: "SELECT count(*) AS n FROM (SELECT n, count(*) AS k FROM t GROUP BY GROUPING SETS ((), (n)) LIMIT 150000) WHERE k > 0"}}
    output:
      - {name: r, format: json, path: r.json}
  expect:
    r.json: {columns: [n], rows: [[150000]]}
