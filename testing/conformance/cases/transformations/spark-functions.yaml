# Functions of Spark that need a whole pipeline to show. Model-written.
- name: a-function-that-only-spark-has-is-named
  files:
    t.csv: "s\nRobert\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}}
    transformation:
      - {name: r, select: {from: t, columns: ["soundex(s) as v"]}}
    output:
      - {name: r, format: json, path: out.json}
  error: E-X-FUNCTION
  says: ["a function of Spark that Teckel does not have"]
  never_says: ["did you mean"]

- name: units-generators-and-random-numbers-in-a-query
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: r
        sql:
          query: |
            WITH drawn AS (
              SELECT id, day, rand() AS r, a, b, mode(b) OVER (PARTITION BY id) AS usual
              FROM t LATERAL VIEW inline(array(struct(1, 'x'), struct(2, 'y'), struct(3, 'y'))) AS a, b
                LATERAL VIEW posexplode_outer(slice(array(id), 1, 0)) AS p, nothing)
            SELECT timestampdiff(DAY, min(day), max(day)) AS days, count(DISTINCT r) AS draws,
              sum(a) AS total, min(usual) AS usual
            FROM drawn
    output:
      - {name: r, format: json, path: out.json}
  files:
    t.csv: "id,day\n1,2024-02-01\n2,2024-03-01\n"
  expect:
    out.json: {columns: [days, draws, total, usual], rows: [[29, 6, 12, "y"]]}
