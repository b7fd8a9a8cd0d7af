# Model-written. The rows are DuckDB 1.5's where it takes the query; types and errors follow docs/sql.md.

- name: recursion-widens-its-columns
  why: "A type may reach a column only after several levels; a decimal keeps the digits of the second"
  pipeline: |
    version: "3.0"
    input:
      - {name: a, format: csv, path: a.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: q1
        sql:
          query: |
            WITH RECURSIVE t (n, half, product, last, older, grown, fine) AS (
              SELECT id, 1, 1, NULL, NULL, CAST(1 AS decimal(3,2)), CAST(0.5 AS decimal(20,12)) FROM a WHERE id = 1
              UNION ALL
              SELECT n + 1, half / 2, product * half, n, last, grown * 1.05, fine + 0.000000000001 FROM t WHERE n < 4)
            SELECT * EXCEPT (fine), CAST(fine AS string) AS fine FROM t WHERE n = 4
    output:
      - {name: q1, format: json, path: q1.json}
  files: &tables
    a.csv: "id,k,x\n1,a,10\n2,a,20\n3,b,\n4,,7\n5,c,0\n6,d,5\n"
    b.csv: "k,y\na,10\na,15\nb,\n,7\nd,1\nd,\n"
  expect:
    q1.json: {columns: [n, half, product, last, older, grown, fine], rows: [[4, 0.125, 0.125, 3, 2, 1.1576, "0.500000000003"]]}

- name: recursion-that-nests-a-value
  why: "No type holds every level"
  files: *tables
  pipeline: |
    version: "3.0"
    input:
      - {name: a, format: csv, path: a.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: q1, sql: {query: "WITH RECURSIVE t (n, xs) AS (SELECT id, NULL FROM a UNION ALL SELECT n + 1, array(xs) FROM t WHERE n < 3) SELECT n FROM t"}}
    output:
      - {name: q1, format: json, path: q1.json}
  error: E-EXPR-001
  says: ["types change"]

- name: count-of-one-tables-star
  why: "It would count the rows that an outer join pads, which other dialects leave out"
  files: *tables
  pipeline: |
    version: "3.0"
    input:
      - {name: a, format: csv, path: a.csv, options: {header: true, inferSchema: true}}
      - {name: b, format: csv, path: b.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: q1, sql: {query: "SELECT count(b.*) AS n FROM a LEFT JOIN b USING (k)"}}
    output:
      - {name: q1, format: json, path: q1.json}
  error: E-EXPR-001
  says: ["count(*)"]

- name: query-with-other-names-of-functions
  why: "Each name of a function is that function, as a key and as a guard"
  files: *tables
  pipeline: |
    version: "3.0"
    input:
      - {name: a, format: csv, path: a.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: q1, sql: {query: "SELECT substr(k, 1, 1) AS c, count(*) AS n FROM a WHERE id < 4 GROUP BY substring(k, 1, 1)"}}
      - {name: q2, sql: {query: "SELECT iff(x <> 0, (SELECT 10 / a.x), -1) AS p, nvl2(nullif(x, 0), (SELECT 20 / a.x), -1) AS q FROM a WHERE id > 4"}}
    output:
      - {name: q1, format: json, path: q1.json}
      - {name: q2, format: json, path: q2.json}
  expect:
    q1.json: {columns: [c, n], rows: [["a", 2], ["b", 1]]}
    q2.json: {columns: [p, q], rows: [[-1, -1], [2, 4]]}

- name: query-any-and-all
  why: "Over no rows ALL is true and ANY false; otherwise a NULL leaves open what no row decides"
  files: *tables
  pipeline: |
    version: "3.0"
    input:
      - {name: a, format: csv, path: a.csv, options: {header: true, inferSchema: true}}
      - {name: b, format: csv, path: b.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: q1
        sql:
          query: |
            SELECT id,
              x > ALL (SELECT y FROM b WHERE b.k = a.k) AS above,
              x <= ANY (SELECT y FROM b WHERE b.k = a.k) AS within,
              x = ALL (SELECT y FROM b WHERE y = 10) AS same,
              x = SOME (SELECT y FROM b) AS found,
              k >= ALL (SELECT k FROM b WHERE y > 8 OR k = 'b') AS late,
              x < ANY (SELECT CAST(y AS string) FROM b WHERE y > 1) AS below_text
            FROM a
      - {name: q2, where: {from: a, filter: "x > ANY (SELECT y FROM b WHERE y > 1) AND x <> ALL (SELECT 20) AND k LIKE ANY ('z%', 'a%') AND k NOT LIKE ALL ('b', 'c')"}}
    output:
      - {name: q1, format: json, path: q1.json}
      - {name: q2, format: json, path: q2.json}
  expect:
    q1.json:
      columns: [id, above, within, same, found, late, below_text]
      rows:
        - [1, false, true, true, true, false, true]
        - [2, true, false, false, null, false, false]
        - [3, null, null, null, null, true, null]
        - [4, true, false, false, true, null, true]
        - [5, true, false, false, null, true, true]
        - [6, null, null, false, null, true, true]
    q2.json: {columns: [id, k, x], rows: [[1, "a", 10]]}

- name: query-with-typed-numbers
  why: "A suffix gives a number its type"
  files: *tables
  pipeline: |
    version: "3.0"
    input:
      - {name: a, format: csv, path: a.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: q1, sql: {query: "SELECT concat_ws(' ', typeof(10L), typeof(-1.5d), typeof(1.5F), typeof(0.050BD), typeof(1e2BD), typeof(10 + 1)) AS types, 2147483647L + 1 L, CAST(0.1234567890123456789012BD AS string) AS exact FROM a WHERE id = 1"}}
    output:
      - {name: q1, format: json, path: q1.json}
  expect:
    q1.json: {columns: [types, L, exact], rows: [["long double float decimal(3,3) decimal(3,0) integer", 2147483648, "0.1234567890123456789012"]]}

- name: query-with-a-name-like-a-typed-number
  why: "`30d` is more likely a column than a double"
  files: *tables
  pipeline: |
    version: "3.0"
    input:
      - {name: a, format: csv, path: a.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: q1, sql: {query: "SELECT 30d FROM a"}}
    output:
      - {name: q1, format: json, path: q1.json}
  error: E-X-SYNTAX
  says: ["backticks"]
