# Model-written. The rows are DuckDB 1.5's, through an equivalent query where its syntax differs; errors follow docs/sql.md.

- name: query-joins
  why: "A comma with a condition in WHERE is a join"
  files: &tables
    a.csv: "id,k,x\n1,a,10\n2,a,10\n3,b,\n4,,7\n5,c,0\n"
    b.csv: "k,y\na,10\na,20\nb,\n,7\nd,1\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: a, format: csv, path: a.csv, options: {header: true, inferSchema: true}}
      - {name: b, format: csv, path: b.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: q1, sql: {query: "SELECT a.id, B.y, c.id AS other FROM a, a c, b WHERE b.k = A.k AND (c.x = b.y AND c.id = 1 OR c.x = b.y AND c.id = 2 AND a.id > 1)"}}
      - {name: q2, sql: {query: "SELECT *, a.k AS ak, b.k AS bk FROM a FULL JOIN b USING (k)"}}
      - {name: q3, sql: {query: "SELECT * FROM a NATURAL RIGHT JOIN b"}}
      - {name: q4, sql: {query: "SELECT a.id, c.id AS c, y FROM a, a c LEFT JOIN b ON a.k = b.k AND c.x < y WHERE a.id + 1 = c.id"}}
      - {name: q5, sql: {query: "SELECT id FROM a LEFT SEMI JOIN b ON a.k = b.k LEFT ANTI JOIN b c ON a.x = c.y"}}
      - {name: q6, sql: {query: "SELECT id, y FROM a LEFT JOIN b ON a.k = b.k AND y IN (SELECT x FROM a)"}}
    output:
      - {name: q1, format: json, path: q1.json}
      - {name: q2, format: json, path: q2.json}
      - {name: q3, format: json, path: q3.json}
      - {name: q4, format: json, path: q4.json}
      - {name: q5, format: json, path: q5.json}
      - {name: q6, format: json, path: q6.json}
  expect:
    q1.json: {columns: ["id", "y", "other"], rows: [[1, 10, 1], [2, 10, 1], [2, 10, 2]]}
    q2.json: {columns: ["k", "id", "x", "y", "ak", "bk"], rows: [["a", 1, 10, 20, "a", "a"], ["a", 2, 10, 20, "a", "a"], ["b", 3, null, null, "b", "b"], ["a", 1, 10, 10, "a", "a"], ["a", 2, 10, 10, "a", "a"], [null, 4, 7, null, null, null], ["c", 5, 0, null, "c", null], [null, null, null, 7, null, null], ["d", null, null, 1, null, "d"]]}
    q3.json: {columns: ["k", "id", "x", "y"], rows: [["a", 1, 10, 20], ["a", 2, 10, 20], ["b", 3, null, null], ["a", 1, 10, 10], ["a", 2, 10, 10], [null, null, null, 7], ["d", null, null, 1]]}
    q4.json: {columns: ["id", "c", "y"], rows: [[1, 2, 20], [2, 3, null], [3, 4, null], [4, 5, null]]}
    q5.json: {columns: ["id"], rows: [[3]]}
    q6.json: {columns: ["id", "y"], rows: [[1, 10], [2, 10], [3, null], [4, null], [5, null]]}

- name: query-set-operations
  why: "INTERSECT binds more tightly, and ALL counts repeats"
  files: *tables
  pipeline: |
    version: "3.0"
    input:
      - {name: a, format: csv, path: a.csv, options: {header: true, inferSchema: true}}
      - {name: b, format: csv, path: b.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: q1, sql: {query: "SELECT k FROM a EXCEPT ALL SELECT k FROM b WHERE y < 15 UNION ALL SELECT k FROM a INTERSECT ALL SELECT k FROM b"}}
      - {name: q2, sql: {query: "(SELECT x FROM a ORDER BY id DESC LIMIT 2) UNION SELECT y + 0.5 FROM b UNION SELECT NULL ORDER BY 1 DESC LIMIT 4 OFFSET 1"}}
      - {name: q3, sql: {query: "WITH t (n, s) AS (VALUES (1, 'p'), (2, NULL), (1 + 2, upper('q'))) SELECT t.n, u.s, (SELECT 6) AS six FROM t JOIN t u ON t.n = u.n - 1 ORDER BY ALL DESC"}}
    output:
      - {name: q1, format: json, path: q1.json}
      - {name: q2, format: json, path: q2.json}
      - {name: q3, format: json, path: q3.json}
  expect:
    q1.json: {columns: ["k"], rows: [["c"], ["a"], ["b"], ["a"], ["a"], [null], ["b"]]}
    q2.json: {columns: ["x"], rows: [[10.5], [7.5], [7.0], [1.5]], ordered: true}
    q3.json: {columns: ["n", "s", "six"], rows: [[2, "Q", 6], [1, null, 6]], ordered: true}

- name: query-in-and-exists
  why: "A NULL makes NOT IN unknown, but not over no rows"
  files: *tables
  pipeline: |
    version: "3.0"
    input:
      - {name: a, format: csv, path: a.csv, options: {header: true, inferSchema: true}}
      - {name: b, format: csv, path: b.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: q1, sql: {query: "SELECT id, x IN (SELECT y FROM b) AS any_y, x NOT IN (SELECT y FROM b WHERE y > 7) AS none_y, x NOT IN (SELECT y FROM b WHERE b.k = a.k) AS none_own, EXISTS (SELECT * FROM b WHERE y > a.x) AS above FROM a"}}
      - {name: q2, sql: {query: "SELECT id FROM a WHERE x NOT IN (SELECT y FROM b) OR id = 5"}}
      - {name: q3, sql: {query: "SELECT id FROM a WHERE EXISTS (SELECT 1 FROM b WHERE b.k = a.k AND y > x) AND NOT EXISTS (SELECT 1 FROM a o WHERE o.k = a.k AND o.id < a.id)"}}
      - {name: q4, sql: {query: "SELECT id, 70 / x AS part FROM a WHERE x IN (SELECT y FROM b) AND 70 / x > 1"}}
      - {name: q5, sql: {query: "SELECT id, (k, x) IN (SELECT k, y FROM b WHERE y >= 10) AS pair FROM a"}}
    output:
      - {name: q1, format: json, path: q1.json}
      - {name: q2, format: json, path: q2.json}
      - {name: q3, format: json, path: q3.json}
      - {name: q4, format: json, path: q4.json}
      - {name: q5, format: json, path: q5.json}
  expect:
    q1.json: {columns: ["id", "any_y", "none_y", "none_own", "above"], rows: [[1, true, false, false, true], [2, true, false, false, true], [3, null, null, null, false], [4, true, true, true, true], [5, null, true, true, true]]}
    q2.json: {columns: ["id"], rows: [[5]]}
    q3.json: {columns: ["id"], rows: [[1]]}
    q4.json: {columns: ["id", "part"], rows: [[1, 7.0], [2, 7.0], [4, 10.0]]}
    q5.json: {columns: ["id", "pair"], rows: [[1, true], [2, true], [3, false], [4, false], [5, false]]}

- name: query-correlated-subqueries
  why: "An empty group counts 0, and a NULL is an outer value like any other"
  files: *tables
  pipeline: |
    version: "3.0"
    input:
      - {name: a, format: csv, path: a.csv, options: {header: true, inferSchema: true}}
      - {name: b, format: csv, path: b.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: q1, sql: {query: "SELECT id, (SELECT count(*) + 1 FROM b WHERE b.k = a.k) AS n, (SELECT y FROM b WHERE y > x OR x IS NULL ORDER BY y LIMIT 1 OFFSET 1) AS second, (SELECT max(y) FROM b WHERE b.k = a.k HAVING count(*) <> 1) AS top FROM a"}}
      - {name: q2, sql: {query: "SELECT k, (SELECT sum(y) FROM b WHERE b.k = a.k AND EXISTS (SELECT 1 FROM a i WHERE i.x = b.y AND i.k = a.k)) AS s FROM a GROUP BY k HAVING count(*) >= (SELECT min(y) FROM b)"}}
      - {name: q3, sql: {query: "SELECT id, (SELECT count(*) FROM (SELECT y FROM b WHERE b.k = a.k UNION SELECT 10) u LEFT JOIN b ON b.y = u.y AND b.y = a.x WHERE b.y IS NULL) AS n FROM a"}}
      - {name: q4, sql: {query: "SELECT id, CASE WHEN x = 0 THEN 0 ELSE (SELECT max(y / x) FROM b) END AS most, x = 0 OR EXISTS (SELECT 1 FROM b WHERE y / x > 2) AS far, if(id > 9, (SELECT y FROM b), 0) AS none FROM a"}}
      - {name: q5, sql: {query: "SELECT id, t.* FROM a LEFT JOIN LATERAL (SELECT y, rank() OVER (ORDER BY y DESC) AS r FROM b WHERE b.k = a.k) t ON true"}}
    output:
      - {name: q1, format: json, path: q1.json}
      - {name: q2, format: json, path: q2.json}
      - {name: q3, format: json, path: q3.json}
      - {name: q4, format: json, path: q4.json}
      - {name: q5, format: json, path: q5.json}
  expect:
    q1.json: {columns: ["id", "n", "second", "top"], rows: [[1, 3, null, 20], [2, 3, null, 20], [3, 2, 7, null], [4, 1, 20, null], [5, 1, 7, null]]}
    q2.json: {columns: ["k", "s"], rows: [["a", 10], [null, null], ["b", null], ["c", null]]}
    q3.json: {columns: ["id", "n"], rows: [[1, 1], [2, 1], [3, 2], [4, 1], [5, 1]]}
    q4.json: {columns: ["id", "most", "far", "none"], rows: [[1, 2.0, false, 0], [2, 2.0, false, 0], [3, null, null, 0], [4, 2.857142857142857, true, 0], [5, 0.0, true, 0]]}
    q5.json: {columns: ["id", "y", "r"], rows: [[1, 10, 2], [2, 10, 2], [3, null, 1], [1, 20, 1], [2, 20, 1], [4, null, null], [5, null, null]]}

- name: query-grouping
  why: "A total of no rows is a row, as in standard SQL"
  files: *tables
  pipeline: |
    version: "3.0"
    input:
      - {name: a, format: csv, path: a.csv, options: {header: true, inferSchema: true}}
      - {name: b, format: csv, path: b.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: q1, sql: {query: "SELECT upper(k) AS u, x, sum(x) AS s, grouping(x) AS g FROM a GROUP BY GROUPING SETS (ROLLUP (UPPER(a.k), x), (x)) HAVING count(*) > 1 OR s = 7"}}
      - {name: q2, sql: {query: "SELECT k, count(*) AS n, grouping(k) AS g FROM a WHERE id > 9 GROUP BY CUBE (k)"}}
      - {name: q3, sql: {query: "SELECT k, x + 1 AS next, count(*) AS n FROM a GROUP BY ALL ORDER BY max(id) DESC"}}
      - {name: q4, sql: {query: "SELECT k, sum(x) / sum(sum(x)) OVER () AS part, 1 AS one, round(avg(x), 1) AS mean FROM a GROUP BY 1, one"}}
      - {name: q5, sql: {query: "SELECT DISTINCT x + 1 AS next FROM a ORDER BY x + 1 DESC"}}
    output:
      - {name: q1, format: json, path: q1.json}
      - {name: q2, format: json, path: q2.json}
      - {name: q3, format: json, path: q3.json}
      - {name: q4, format: json, path: q4.json}
      - {name: q5, format: json, path: q5.json}
  expect:
    q1.json: {columns: ["u", "x", "s", "g"], rows: [[null, null, 27, 1], ["A", null, 20, 1], [null, null, 7, 1], ["A", 10, 20, 0], [null, 7, 7, 0], [null, 10, 20, 0], [null, 7, 7, 0]]}
    q2.json: {columns: ["k", "n", "g"], rows: [[null, 0, 1]]}
    q3.json: {columns: ["k", "next", "n"], rows: [["c", 1, 1], [null, 8, 1], ["b", null, 1], ["a", 11, 2]], ordered: true}
    q4.json: {columns: ["k", "part", "one", "mean"], rows: [[null, 0.25925925925925924, 1, 7.0], ["a", 0.7407407407407407, 1, 10.0], ["b", null, 1, null], ["c", 0.0, 1, 0.0]]}
    q5.json: {columns: ["next"], rows: [[11], [8], [1], [null]], ordered: true}

- name: query-windows-and-aliases
  why: "An alias serves later entries and clauses, and a column comes before it"
  files: *tables
  pipeline: |
    version: "3.0"
    input:
      - {name: a, format: csv, path: a.csv, options: {header: true, inferSchema: true}}
      - {name: b, format: csv, path: b.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: q1, sql: {query: "SELECT id, rank() OVER w AS r, sum(id) OVER (w ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING) AS s FROM a WINDOW w AS (ORDER BY x DESC) QUALIFY r < 5"}}
      - {name: q2, sql: {query: "SELECT * EXCEPT (k), id + 1 AS next, next * 2 AS \"Twice\" /* it's /* nested */ */ FROM a WHERE next > 2 AND 'a%' LIKE 'a!%' ESCAPE '!' ORDER BY -next"}}
      - {name: q3, sql: {query: "SELECT -id AS id, id AS was FROM a ORDER BY id LIMIT 2"}}
    output:
      - {name: q1, format: json, path: q1.json}
      - {name: q2, format: json, path: q2.json}
      - {name: q3, format: json, path: q3.json}
  expect:
    q1.json: {columns: ["id", "r", "s"], rows: [[1, 1, 15], [2, 1, 15], [4, 3, 15], [5, 4, 15]]}
    q2.json: {columns: ["id", "x", "next", "Twice"], rows: [[5, 0, 6, 12], [4, 7, 5, 10], [3, null, 4, 8], [2, 10, 3, 6]], ordered: true}
    q3.json: {columns: ["id", "was"], rows: [[-5, 5], [-4, 4]], ordered: true}

- name: query-reshaping
  why: "UNPIVOT drops NULLs unless told otherwise, and OUTER keeps a row without elements"
  files: *tables
  pipeline: |
    version: "3.0"
    input:
      - {name: a, format: csv, path: a.csv, options: {header: true, inferSchema: true}}
      - {name: b, format: csv, path: b.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: q1, sql: {query: "SELECT * FROM (SELECT k, x, id FROM a) PIVOT (sum(id) AS s, count(*) AS n FOR x IN (10 AS ten, 7))"}}
      - {name: q2, sql: {query: "SELECT * FROM (SELECT * FROM a WHERE id IN (3, 4)) UNPIVOT (v FOR name IN (id, x AS ex))"}}
      - {name: q3, sql: {query: "SELECT id, p, v FROM a LATERAL VIEW OUTER posexplode(array_compact(array(x, nullif(x, 7)))) e AS p, v WHERE id IN (3, 4)"}}
      - {name: q4, sql: {query: "SELECT r.id, e.col FROM range(1, 6, 2) r, explode(array(r.id, 0)) e WHERE r.id < 5"}}
    output:
      - {name: q1, format: json, path: q1.json}
      - {name: q2, format: json, path: q2.json}
      - {name: q3, format: json, path: q3.json}
      - {name: q4, format: json, path: q4.json}
  expect:
    q1.json: {columns: ["k", "ten_s", "ten_n", "7_s", "7_n"], rows: [[null, null, 0, 4, 1], ["a", 3, 2, null, 0], ["b", null, 0, null, 0], ["c", null, 0, null, 0]]}
    q2.json: {columns: ["k", "name", "v"], rows: [["b", "id", 3], [null, "id", 4], [null, "ex", 7]]}
    q3.json: {columns: ["id", "p", "v"], rows: [[3, null, null], [4, 0, 7]]}
    q4.json: {columns: ["id", "col"], rows: [[1, 1], [1, 0], [3, 3], [3, 0]]}

- name: query-recursion
  why: "UNION ends a cycle, and UNION ALL ends where a level is empty"
  files: *tables
  pipeline: |
    version: "3.0"
    input:
      - {name: a, format: csv, path: a.csv, options: {header: true, inferSchema: true}}
      - {name: b, format: csv, path: b.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: q1, sql: {query: "WITH RECURSIVE up (id, path) AS (SELECT id, k FROM a WHERE id = 1 UNION ALL SELECT a.id, path || a.k FROM up JOIN a ON a.id = up.id + 1 AND a.id < 4) SELECT * FROM up"}}
      - {name: q2, sql: {query: "WITH RECURSIVE ring (n) AS (SELECT 0 UNION SELECT (n + 1) % 3 FROM ring) SELECT * FROM ring"}}
    output:
      - {name: q1, format: json, path: q1.json}
      - {name: q2, format: json, path: q2.json}
  expect:
    q1.json: {columns: ["id", "path"], rows: [[1, "a"], [2, "aa"], [3, "aab"]]}
    q2.json: {columns: ["n"], rows: [[0], [1], [2]]}

- name: subqueries-in-steps
  why: "`where` and `select` keep their order"
  files: *tables
  pipeline: |
    version: "3.0"
    input:
      - {name: a, format: csv, path: a.csv, options: {header: true, inferSchema: true}}
      - {name: b, format: csv, path: b.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: q1, where: {from: a, filter: "x >= (SELECT min(y) FROM b WHERE b.k = a.k) OR k NOT IN (SELECT k FROM b WHERE k IS NOT NULL)"}}
      - {name: q2, select: {from: a, columns: [id, "(SELECT count(*) FROM a o WHERE o.x < a.x) as below"]}}
      - {name: q3, select: {from: a, columns: ["count(x) / (SELECT count(*) FROM b) as part"]}}
    output:
      - {name: q1, format: json, path: q1.json}
      - {name: q2, format: json, path: q2.json}
      - {name: q3, format: json, path: q3.json}
  expect:
    q1.json: {columns: ["id", "k", "x"], rows: [[1, "a", 10], [2, "a", 10], [5, "c", 0]], ordered: true}
    q2.json: {columns: ["id", "below"], rows: [[1, 2], [2, 2], [3, 0], [4, 1], [5, 0]], ordered: true}
    q3.json: {columns: ["part"], rows: [[0.8]]}

- name: query-in-a-file
  why: "It takes variables, Teckel's functions and `--now`"
  files:
    <<: *tables
    day.sql: "-- Today\nSELECT date_format(now(), 'yyyy') AS y, nvl(NULL, '${WHO}') AS who;\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: a, format: csv, path: a.csv, options: {header: true, inferSchema: true}}
      - {name: b, format: csv, path: b.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: q1, sql: {file: day.sql, views: []}}
    output:
      - {name: q1, format: json, path: q1.json}
  args: [run, pipeline.yaml, --now, "2020-05-01T00:00:00Z", --var, "WHO=O'Brien"]
  expect:
    q1.json: {columns: [y, who], rows: [["2020", "O'Brien"]]}

- name: query-error-in-a-file
  why: "An error is placed in the file"
  files:
    <<: *tables
    bad.sql: "SELECT k,\n       x\nFROM a GROUP BY k\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: a, format: csv, path: a.csv, options: {header: true, inferSchema: true}}
      - {name: b, format: csv, path: b.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: q1, sql: {file: bad.sql}}
    output:
      - {name: q1, format: json, path: q1.json}
  error: E-AGG-001
  status: 2
  says: ["bad.sql:2:8"]

- name: query-file-is-missing
  why: "Nothing runs without it"
  files: *tables
  pipeline: |
    version: "3.0"
    input:
      - {name: a, format: csv, path: a.csv, options: {header: true, inferSchema: true}}
      - {name: b, format: csv, path: b.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: q1, sql: {file: none.sql}}
    output:
      - {name: q1, format: json, path: q1.json}
  error: E-IO-001
  says: ["none.sql"]

- name: query-only-for-the-engine
  why: "It is not read as an alias and a plain join"
  files: *tables
  pipeline: |
    version: "3.0"
    input:
      - {name: a, format: csv, path: a.csv, options: {header: true, inferSchema: true}}
      - {name: b, format: csv, path: b.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: q1, sql: {query: "SELECT id FROM a ASOF JOIN b ON x >= y"}}
    output:
      - {name: q1, format: json, path: q1.json}
  error: E-X-SYNTAX
  says: ["dialect: native"]

- name: query-with-an-engines-function
  why: "The error names the way out"
  files: *tables
  pipeline: |
    version: "3.0"
    input:
      - {name: a, format: csv, path: a.csv, options: {header: true, inferSchema: true}}
      - {name: b, format: csv, path: b.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: q1, sql: {query: "SELECT list_value(id) AS l FROM a"}}
    output:
      - {name: q1, format: json, path: q1.json}
  error: E-X-FUNCTION
  says: ["dialect: native"]

- name: query-reads-no-asset
  why: "A table is an asset or a common table"
  files: *tables
  pipeline: |
    version: "3.0"
    input:
      - {name: a, format: csv, path: a.csv, options: {header: true, inferSchema: true}}
      - {name: b, format: csv, path: b.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: q1, sql: {query: "WITH t AS (SELECT 1) SELECT * FROM tt"}}
    output:
      - {name: q1, format: json, path: q1.json}
  error: E-REF-001
  says: ["tt"]

- name: query-name-in-two-tables
  why: "A bare name fits one column"
  files: *tables
  pipeline: |
    version: "3.0"
    input:
      - {name: a, format: csv, path: a.csv, options: {header: true, inferSchema: true}}
      - {name: b, format: csv, path: b.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: q1, sql: {query: "SELECT k FROM a JOIN b ON x = y"}}
    output:
      - {name: q1, format: json, path: q1.json}
  error: E-JOIN-001
  says: ["`a.k` or `b.k`"]

- name: subquery-with-several-rows
  why: "It stands for one value"
  files: *tables
  pipeline: |
    version: "3.0"
    input:
      - {name: a, format: csv, path: a.csv, options: {header: true, inferSchema: true}}
      - {name: b, format: csv, path: b.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: q1, sql: {query: "SELECT (SELECT y FROM b WHERE b.k = a.k) AS y FROM a"}}
    output:
      - {name: q1, format: json, path: q1.json}
  error: E-X-DUPLICATE
  says: ["subquery"]

- name: subquery-in-another-step
  why: "Only `where`, `select` and `sql` take one"
  files: *tables
  pipeline: |
    version: "3.0"
    input:
      - {name: a, format: csv, path: a.csv, options: {header: true, inferSchema: true}}
      - {name: b, format: csv, path: b.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: q1, addColumns: {from: a, columns: [{name: n, expression: "(SELECT 1)"}]}}
    output:
      - {name: q1, format: json, path: q1.json}
  error: E-X-SYNTAX
  says: ["subquery"]

- name: recursion-without-end
  why: "It has a bound"
  files: *tables
  pipeline: |
    version: "3.0"
    input:
      - {name: a, format: csv, path: a.csv, options: {header: true, inferSchema: true}}
      - {name: b, format: csv, path: b.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: q1, sql: {query: "WITH RECURSIVE t (n) MAX RECURSION LEVEL 2 AS (SELECT 1 UNION ALL SELECT n + 1 FROM t) SELECT * FROM t"}}
    output:
      - {name: q1, format: json, path: q1.json}
  error: E-X-LIMIT
  says: ["2 levels"]

- name: query-in-the-native-dialect
  why: "The engine reads the text"
  files: *tables
  pipeline: |
    version: "3.0"
    input:
      - {name: a, format: csv, path: a.csv, options: {header: true, inferSchema: true}}
      - {name: b, format: csv, path: b.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: q1, sql: {dialect: native, views: [a, b], query: "WITH big AS (SELECT k, y FROM b WHERE y > 10) SELECT a.id, big.y FROM a JOIN big ON a.k = big.k WHERE a.k <> ';' -- two"}}
    output:
      - {name: q1, format: json, path: q1.json}
  expect:
    q1.json: {columns: ["id", "y"], rows: [[1, 20], [2, 20]]}
