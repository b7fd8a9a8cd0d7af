# Model-written. Queries as people write them for other engines. The rows follow docs/sql.md.

- name: having-repeats-a-key-whose-alias-is-its-column
  why: "The key as it is written comes before an alias inside it"
  files: &tables
    a.csv: "id,k,x\n1,a,10\n2,a,20\n3,b,\n4,,7\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: a, format: csv, path: a.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: q1, sql: {query: "SELECT x div 10 AS x, count(*) AS n FROM a GROUP BY x div 10 HAVING x div 10 > 0 AND x < 2"}}
      - {name: q2, sql: {query: "SELECT -x AS x FROM a GROUP BY 1 QUALIFY -x < -7 AND count(*) OVER () > 0"}}
      - {name: q3, sql: {query: "SELECT named_struct('f', 0, 'g', 1) AS p FROM (SELECT struct(id AS f) AS p FROM a) GROUP BY p HAVING p.f > 3 AND p.g = 1"}}
    output:
      - {name: q1, format: json, path: q1.json}
      - {name: q2, format: json, path: q2.json}
      - {name: q3, format: json, path: q3.json}
  expect:
    q1.json: {columns: [x, n], rows: [[1, 1]]}
    q2.json: {columns: [x], rows: [[-10], [-20]]}
    q3.json: {columns: [p], rows: [[{f: 0, g: 1}]]}

- name: a-column-named-all
  why: "It comes before the keyword, as in Spark"
  files:
    a.csv: "id,all\n1,9\n2,8\n3,9\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: a, format: csv, path: a.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: q1, sql: {query: "SELECT count(*) AS n FROM a GROUP BY all"}}
      - {name: q2, sql: {query: "SELECT id FROM a ORDER BY all DESC"}}
      - {name: q3, sql: {query: "SELECT id, -id AS all FROM (SELECT id FROM a) ORDER BY all"}}
    output:
      - {name: q1, format: json, path: q1.json}
      - {name: q2, format: json, path: q2.json}
      - {name: q3, format: json, path: q3.json}
  expect:
    q1.json: {columns: [n], rows: [[1], [2]]}
    q2.json: {columns: [id], rows: [[1], [3], [2]], ordered: true}
    q3.json: {columns: [id, all], rows: [[3, -3], [2, -2], [1, -1]], ordered: true}

- name: two-calls-that-draw-alike
  why: "Each call of a random function draws its own values"
  files: *tables
  pipeline: |
    version: "3.0"
    input:
      - {name: a, format: csv, path: a.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: q1, sql: {query: "SELECT max(uuid()) = max(uuid()) AS same FROM a"}}
      - name: q2
        sql:
          query: |
            SELECT bool_and(p = q) OR bool_and(u = v) AS same
            FROM (
              SELECT rank() OVER (ORDER BY rand()) AS p, rank() OVER (ORDER BY rand()) AS q,
                rank() OVER (ORDER BY uuid()) AS u, rank() OVER (ORDER BY uuid()) AS v
              FROM range(40))
    output:
      - {name: q1, format: json, path: q1.json}
      - {name: q2, format: json, path: q2.json}
  expect:
    q1.json: {columns: [same], rows: [[false]]}
    q2.json: {columns: [same], rows: [[false]]}

- name: an-alias-of-a-draw-has-one-value
  why: "Every clause sees the value that the entry shows"
  files: *tables
  pipeline: |
    version: "3.0"
    input:
      - {name: a, format: csv, path: a.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: q1
        sql:
          query: |
            SELECT 'where' AS clause, max(r) < 0.5 AS holds FROM (SELECT rand() AS r FROM range(200) WHERE r < 0.5)
            UNION ALL SELECT 'having', max(r) < 0.5 FROM (SELECT rand() AS r FROM range(200) GROUP BY id HAVING r < 0.5)
            UNION ALL SELECT 'qualify', max(r) < 0.5 FROM (SELECT rand() AS r FROM range(200) QUALIFY r < 0.5)
            UNION ALL SELECT 'window', bool_and(u = m) FROM (SELECT uuid() AS u, max(u) OVER (PARTITION BY id) AS m FROM a)
            UNION ALL SELECT 'aggregate', bool_and(u = m) FROM (SELECT uuid() AS u, max(u) AS m FROM a GROUP BY u)
    output:
      - {name: q1, format: json, path: q1.json}
  expect:
    q1.json: {columns: [clause, holds], rows: [["where", true], ["having", true], ["qualify", true], ["window", true], ["aggregate", true]]}

- name: maps-in-another-order-are-one-key
  why: "Arrays and variants: maps are equal whatever the order of their entries"
  files:
    t.json: |
      {"id": 1, "m": {"a": 1, "b": 2}}
      {"id": 2, "m": {"b": 2, "a": 1}}
      {"id": 3, "m": {"a": 2, "b": 1}}
      {"id": 4, "m": null}
      {"id": 5, "m": {}}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json, options: {schema: "id long, m map<string,long>"}}
    transformation:
      - {name: q1, sql: {query: "SELECT m['a'] AS a, size(m) AS entries, sum(id) AS ids FROM t GROUP BY m"}}
      - {name: q2, sql: {query: "SELECT count(DISTINCT m) AS n FROM t"}}
      - {name: q3, sql: {query: "SELECT id, map_keys(m)[0] AS head, count(*) OVER (PARTITION BY m) AS n FROM t"}}
      - {name: q4, sql: {query: "SELECT l.id, r.id AS other FROM t l JOIN t r ON l.m = r.m AND l.id < r.id"}}
    output:
      - {name: q1, format: json, path: q1.json}
      - {name: q2, format: json, path: q2.json}
      - {name: q3, format: json, path: q3.json}
      - {name: q4, format: json, path: q4.json}
  expect:
    q1.json: {columns: [a, entries, ids], rows: [[1, 2, 3], [2, 2, 3], [null, null, 4], [null, 0, 5]]}
    q2.json: {columns: [n], rows: [[3]]}
    q3.json: {columns: [id, head, n], rows: [[1, "a", 2], [2, "b", 2], [3, "a", 1], [4, null, 1], [5, null, 1]]}
    q4.json: {columns: [id, other], rows: [[1, 2]]}

- name: a-star-among-arguments
  why: "It stands for its columns, in a step and in a query"
  files: *tables
  pipeline: |
    version: "3.0"
    input:
      - {name: a, format: csv, path: a.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: q1, select: {from: a, columns: ["to_json(struct(*)) AS j", "concat_ws('|', * EXCEPT (id)) AS c"]}}
      - {name: q2, group: {from: a, by: [k], agg: ["to_json(max_by(struct(*), id)) AS j"]}}
      - {name: q3, sql: {query: "SELECT l.id, to_json(struct(r.*)) AS j, hash(l.*) = hash(l.id, l.k, l.x) AS same FROM a l JOIN a r ON l.id = r.id + 3"}}
      - {name: q4, sql: {query: "SELECT concat_ws('|', * EXCEPT (id, x)) AS c, max_by(struct(*), id).x AS x FROM a GROUP BY ALL"}}
    output:
      - {name: q1, format: json, path: q1.json}
      - {name: q2, format: json, path: q2.json}
      - {name: q3, format: json, path: q3.json}
      - {name: q4, format: json, path: q4.json}
  expect:
    q1.json:
      columns: [j, c]
      rows: [['{"id":1,"k":"a","x":10}', "a|10"], ['{"id":2,"k":"a","x":20}', "a|20"], ['{"id":3,"k":"b"}', "b"], ['{"id":4,"x":7}', "7"]]
    q2.json: {columns: [k, j], rows: [["a", '{"id":2,"k":"a","x":20}'], ["b", '{"id":3,"k":"b"}'], [null, '{"id":4,"x":7}']]}
    q3.json: {columns: [id, j, same], rows: [[4, '{"id":1,"k":"a","x":10}', true]]}
    q4.json: {columns: [c, x], rows: [["a", 20], ["b", null], ["", 7]]}

- name: a-star-among-arguments-that-a-grouping-took-away
  why: "Each of its columns must be a key"
  files: *tables
  pipeline: |
    version: "3.0"
    input:
      - {name: a, format: csv, path: a.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: q1, sql: {query: "SELECT hash(*) AS h FROM a GROUP BY k"}}
    output:
      - {name: q1, format: json, path: q1.json}
  error: E-AGG-001

- name: a-comma-before-from
  why: "SQL: the select list may end in a comma"
  files: *tables
  pipeline: |
    version: "3.0"
    input:
      - {name: a, format: csv, path: a.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: q1, sql: {query: "SELECT id, k, FROM (SELECT *, FROM a) WHERE id = 1"}}
    output:
      - {name: q1, format: json, path: q1.json}
  expect:
    q1.json: {columns: [id, k], rows: [[1, "a"]]}

- name: forms-of-other-dialects-name-ours
  why: "Each refusal says what to write"
  files: *tables
  pipeline: |
    version: "3.0"
    input:
      - {name: a, format: csv, path: a.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: q1, sql: {query: "SELECT DISTINCT ON (k) * FROM a ORDER BY k, x"}}
      - {name: q2, sql: {query: "SELECT TOP 2 id FROM a"}}
      - {name: q3, sql: {query: "SELECT * EXCLUDE (x) FROM a"}}
      - {name: q4, sql: {query: "SELECT datediff(day, current_date, current_date) AS n"}}
    output:
      - {name: q1, format: json, path: q1.json}
  error: E-X-SYNTAX
  says: ["QUALIFY row_number()", "with `LIMIT", "* EXCEPT (", "timestampdiff(unit, start, end)"]

- name: an-aggregate-in-where
  why: "The help is that of a query"
  files: *tables
  pipeline: |
    version: "3.0"
    input:
      - {name: a, format: csv, path: a.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: q1, sql: {query: "SELECT k FROM a WHERE sum(x) > 1 GROUP BY k"}}
    output:
      - {name: q1, format: json, path: q1.json}
  error: E-AGG-001
  says: ["`HAVING`"]

- name: maps-in-another-order-meet-in-an-as-of-join
  why: "Arrays and variants: maps are equal whatever the order of their entries"
  files:
    l.json: '{"at": 5, "m": {"a": 1, "b": 2}}'
    r.json: '{"since": 1, "k": {"b": 2, "a": 1}}'
  pipeline: |
    version: "3.0"
    input:
      - {name: l, format: json, path: l.json, options: {schema: "at long, m map<string,long>"}}
      - {name: r, format: json, path: r.json, options: {schema: "since long, k map<string,long>"}}
    transformation:
      - {name: j, asOfJoin: {left: l, right: r, leftAsOf: at, rightAsOf: since, on: ["m = k"]}}
      - {name: s, select: {from: j, columns: [at, since]}}
    output:
      - {name: s, format: json, path: s.json}
  expect:
    s.json: {columns: [at, since], rows: [[5, 1]]}
