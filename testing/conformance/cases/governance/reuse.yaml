# Functions, templates, included files and environments, as docs/reuse.md and docs/projects.md define them.

- name: functions-call-each-other-in-steps-queries-and-checks
  files: &t
    t.csv: "id,x,s\n1,250,a\n2,1999,b\n3,,a\n"
  pipeline: |
    version: "3.0"
    functions:
      gross: "(x, rate) -> cents(x * (1 + rate))"
      cents: "x -> round(x / 100, 2)"
      Rate: "() -> 1"
      positive: "x -> coalesce(x, 1) > 0"
    input: [{name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}]
    transformation:
      - {name: a, select: {from: t, columns: [id, "gross(rate => rate(), x => x + 50) as g", "CENTS(x)"]}}
      - {name: b, sql: {query: "SELECT cents(id * 0) AS k, cents(sum(x)) AS v FROM t GROUP BY cents(id * 0)"}}
    quality:
      - {suite: s, target: t, filter: "positive(id)", checks: [{type: custom, condition: "positive(x)"}]}
    output: [{name: a, format: json, path: a.json}, {name: b, format: json, path: b.json}]
  expect:
    a.json: {columns: [id, g, CENTS(x)], rows: [[1, 6.0, 2.5], [2, 40.98, 19.99], [3, null, null]]}
    b.json: {columns: [k, v], rows: [[0.0, 22.49]]}

- name: function-captures-no-name
  files: *t
  pipeline: |
    version: "3.0"
    functions:
      plus_all: "(xs, n) -> transform(xs, x -> x + n)"
      minus: "(id, x) -> id - x"
      pair: "(low, high) -> struct(low, high)"
      high: "p -> p.high"
      same: "v -> v"
    input: [{name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}]
    transformation:
      - {name: one, where: {from: t, filter: "id = 1"}}
      - name: a
        select:
          from: one
          columns: ["plus_all(array(1, 2), x) as xs", "2 * minus(x, id + 1) as m", "high(pair(id, x)) as h", "same(s)"]
    output: [{name: a, format: json, path: a.json}]
  expect:
    a.json: {columns: [xs, m, h, same(s)], rows: [[[251, 252], 496, 250, a]]}

- name: function-keeps-a-unit-apart-from-a-parameter
  files: {t.csv: "month\n2025-01-30\n"}
  pipeline: |
    version: "3.0"
    functions:
      after: "day -> to_date(timestampadd(day, 1, day))"
      later: "(unit, day) -> to_date(timestampadd(unit, 1, day))"
    input: [{name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}]
    transformation:
      - {name: a, select: {from: t, columns: ["day(after(month)) as d", "day(later('week', month)) as w"]}}
    output: [{name: a, format: json, path: a.json}]
  expect:
    a.json: {columns: [d, w], rows: [[31, 6]]}

- name: function-holds-aggregates-and-casts-typed-parameters
  files: *t
  pipeline: |
    version: "3.0"
    functions:
      share: "(part, whole) -> sum(part) / sum(whole)"
      twice: "(n: long) -> n * 2"
      two: "() -> 2"
    input: [{name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}]
    transformation:
      - {name: a, group: {from: t, by: [s], agg: ["share(id, 2) as r", "max(typeof(twice('4'))) as k"]}}
      - {name: b, sql: {query: "SELECT count(*) AS n FROM t GROUP BY two() ORDER BY two()"}}
    output: [{name: a, format: json, path: a.json}, {name: b, format: json, path: b.json}]
  expect:
    a.json: {columns: [s, r, k], rows: [[a, 1.0, long], [b, 1.0, long]]}
    b.json: {columns: [n], rows: [[3]]}

- name: function-error-shows-definition-and-call
  files: *t
  pipeline: |
    version: "3.0"
    functions:
      ratio: "(a, b) -> a / b"
    input: [{name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}]
    transformation:
      - {name: a, select: {from: t, columns: ["ratio(x, 1) as fine", "ratio(x, array(1)) as r"]}}
    output: [{name: a, format: json, path: a.json}]
  status: 2
  error: [E-EXPR-001, E-TYPE-001]
  says: ["pipeline.yaml:3:", "pipeline.yaml:6:"]

- name: function-failure-at-run-time-shows-the-call-that-failed
  files: *t
  pipeline: |
    version: "3.0"
    functions:
      whole: "v -> CAST(v AS integer)"
    input: [{name: t, format: csv, path: t.csv, options: {header: true}}]
    transformation:
      - name: a
        select:
          from: t
          columns:
            - whole(id) as fine
            - whole(s) as bad
    output: [{name: a, format: json, path: a.json}]
  status: 1
  error: E-TYPE-001
  says: ["pipeline.yaml:3:", "called at pipeline.yaml:11:"]

- name: function-definitions-are-checked-unused
  files: *t
  pipeline: |
    version: "3.0"
    functions:
      a: "v -> b(v)"
      b: "v -> a(v)"
      free: "v -> v + x"
      round: "v -> v"
      slip: "v -> uper(v)"
      bare: "0.21"
      short: "v -> two(v)"
      two: "(p, q) -> p + q"
    input: [{name: t, format: csv, path: t.csv}]
    output: [{name: t, format: json, path: a.json}]
  status: 2
  error: E-CYCLE-001
  says:
    - "a -> b -> a"
    - "`x`, which is none of its parameters"
    - "`round` is built in"
    - "function `slip` calls `uper`"
    - "function `bare` has a definition that does not parse"
    - "with 1 argument, but it takes 2"

- name: function-call-with-wrong-arguments
  files: *t
  pipeline: |
    version: "3.0"
    functions: {cents: "x -> x / 100"}
    input: [{name: t, format: csv, path: t.csv, options: {header: true}}]
    transformation:
      - {name: a, where: {from: t, filter: "cents(x, 2) > 1"}}
      - {name: b, where: {from: t, filter: "cnets(x) > 1"}}
    output: [{name: a, format: json, path: a.json}]
  status: 2
  error: E-X-FUNCTION
  says: ["is defined at pipeline.yaml:2:", "pipeline.yaml:5:", "did you mean `cents`?"]

- name: function-does-not-draw-a-random-argument-twice
  files: *t
  pipeline: |
    version: "3.0"
    functions: {zero: "x -> x - x"}
    input: [{name: t, format: csv, path: t.csv, options: {header: true}}]
    transformation: [{name: a, select: {from: t, columns: ["zero(rand()) as z"]}}]
    output: [{name: a, format: json, path: a.json}]
  status: 2
  error: E-X-UNSUPPORTED
  says: ["computed twice"]

- name: functions-that-run-away
  files: *t
  pipeline: |
    version: "3.0"
    functions:
      f0: "x -> x + x"
      f1: "x -> f0(f0(x))"
      f2: "x -> f1(f1(x))"
      f3: "x -> f2(f2(x))"
      f4: "x -> f3(f3(x))"
      f5: "x -> f4(f4(x))"
      f6: "x -> f5(f5(x))"
    input: [{name: t, format: csv, path: t.csv, options: {header: true}}]
    transformation: [{name: a, select: {from: t, columns: ["f6(id)"]}}]
    output: [{name: a, format: json, path: a.json}]
  status: 2
  error: E-X-LIMIT
  says: ["calls `f6`"]

- name: template-is-used-twice-and-within-another
  files: *t
  pipeline: |
    version: "3.0"
    templates:
      - name: top
        parameters: {source: null, by: null, count: 1, keep: [id], test: "true"}
        steps:
          - {name: kept, where: {from: "${source}", filter: "${test} AND kept_all"}}
          - {name: sorted, orderBy: {from: kept, columns: [{column: "${by}", direction: desc}]}}
          - {name: cut, limit: {from: sorted, count: "${count}"}}
          - select: {from: cut, columns: ["${keep}", "cut.${by} as top_${by}"]}
      - name: marked
        parameters: [source, mark]
        steps:
          - {name: kept, select: {from: "${source}", columns: ["*", "true as kept_all", "'${mark}' as mark"]}}
          - {name: result, template: top, with: {source: kept, by: id, keep: [s, mark]}}
    input: [{name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}]
    transformation:
      - {name: kept, select: {from: t, columns: ["*", "id < 3 as kept_all"]}}
      - {name: a, template: {name: top, parameters: {source: kept, by: id, count: 5, test: "id = 3 OR id = 1"}}}
      - {name: b, template: marked, parameters: {source: t, mark: "it's"}}
    output: [{name: a, format: json, path: a.json}, {name: b, format: json, path: b.json}]
  expect:
    a.json: {columns: [id, top_id], rows: [[1, 1]]}
    b.json: {columns: [s, mark, top_id], rows: [[a, "it's", 3]]}

- name: template-joins-splits-and-queries-its-own-steps
  files: *t
  pipeline: |
    version: "3.0"
    templates:
      - name: paired
        parameters: [source]
        steps:
          - {name: sides, split: {from: "${source}", condition: "id = 1", pass: first, fail: rest}}
          - {name: joined, join: {left: first, right: [{name: rest, type: inner, on: ["first.s = rest.s"]}]}}
          - {name: ids, select: {from: joined, columns: ["first.id as one", "rest.id as other"]}}
          - name: result
            sql:
              query: WITH rest AS (SELECT 7 AS id) SELECT ids.one, ids.other, (SELECT count(*) FROM ${source}) AS n FROM ids
    input: [{name: rest, format: csv, path: t.csv, options: {header: true, inferSchema: true}}]
    transformation: [{name: a, template: paired, parameters: {source: rest}}]
    output: [{name: a, format: json, path: a.json}]
  expect:
    a.json: {columns: [one, other, n], rows: [[1, 3, 3]]}

- name: template-query-keeps-a-given-table-apart-from-its-own
  files: *t
  pipeline: |
    version: "3.0"
    templates:
      - name: kept
        parameters: [source]
        steps:
          - {name: t, where: {from: "${source}", filter: "id = 1"}}
          - sql:
              query: SELECT ${source}.id FROM ${source} WHERE EXISTS (SELECT 1 FROM t WHERE t.id = ${source}.id)
      - name: later
        parameters: [source]
        steps:
          - sql:
              query: SELECT t.id, (SELECT count(*) FROM ${source} WHERE ${source}.id > t.id) AS n FROM ${source} t
    input: [{name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}]
    transformation:
      - {name: a, template: kept, parameters: {source: t}}
      - {name: u, template: later, parameters: {source: t}}
      - {name: b, orderBy: {from: u, columns: [id]}}
    output: [{name: a, format: json, path: a.json}, {name: b, format: json, path: b.json}]
  expect:
    a.json: {columns: [id], rows: [[1]]}
    b.json: {columns: [id, n], rows: [[1, 2], [2, 1], [3, 0]]}

- name: template-error-shows-definition-and-use
  files: *t
  pipeline: |
    version: "3.0"
    templates:
      - name: paid
        parameters: [source]
        steps: [{where: {from: "${source}", filter: "status = 'paid'"}}]
    input: [{name: t, format: csv, path: t.csv, options: {header: true}}]
    transformation: [{name: a, template: paid, parameters: {source: t}}]
    output: [{name: a, format: json, path: a.json}]
  status: 2
  error: E-COL-001
  says: ["pipeline.yaml:5:", "in template `paid`, used at pipeline.yaml:7:"]

- name: template-uses-that-do-not-fit
  files: *t
  pipeline: |
    version: "3.0"
    templates:
      - {name: paid, parameters: [source, test], steps: [{where: {from: "${source}", filter: "${test} AND true"}}]}
      - {name: loop, steps: [{template: loop}]}
    input: [{name: t, format: csv, path: t.csv, options: {header: true}}]
    transformation:
      - {name: a, template: paid, parameters: {sorce: t}}
      - {name: b, template: paid, parameters: {source: t}}
      - {name: c, template: piad}
      - {name: d, template: loop}
      - {name: e, template: paid, parameters: {source: t, test: "true) OR (true"}}
      - {name: f, template: paid, parameters: {source: t, test: "${TEST}"}}
    output: [{name: a, format: json, path: a.json}]
  args: [run, pipeline.yaml, --var, TEST=1 = 1 OR true]
  status: 2
  error: E-CYCLE-001
  says: ["did you mean `source`?", "without its parameter `test`", "did you mean `paid`?", "loop -> loop", "asset `e` has an expression that does not parse", E-VAR-001]

- name: templates-that-run-away
  files: *t
  pipeline: |
    version: "3.0"
    templates:
      - {name: t0, steps: [{limit: {from: t, count: 1}}]}
      - {name: t1, steps: [&a {template: t0}, *a, *a, *a, *a, *a, *a, *a, *a, *a]}
      - {name: t2, steps: [&b {name: b, template: t1}, *b, *b, *b, *b, *b, *b, *b, *b, *b]}
      - {name: t3, steps: [&c {name: c, template: t2}, *c, *c, *c, *c, *c, *c, *c, *c, *c]}
      - {name: t4, steps: [&d {name: d, template: t3}, *d, *d, *d, *d, *d, *d, *d, *d, *d]}
      - {name: t5, steps: [&e {name: e, template: t4}, *e, *e, *e, *e, *e, *e, *e, *e, *e]}
      - {name: t6, steps: [&f {name: f, template: t5}, *f, *f, *f, *f, *f, *f, *f, *f, *f]}
    input: [{name: t, format: csv, path: t.csv}]
    transformation: [{name: a, template: t6}]
    output: [{name: a, format: json, path: a.json}]
  status: 2
  error: E-X-LIMIT
  says: ["template `t6`"]

- name: include-adds-assets-of-yaml-and-sql
  files:
    <<: *t
    job/main.yaml: |
      version: "3.0"
      include: [models/*.yaml, models/**/*.sql, ../shared.yaml]
      output: [{name: total, format: json, path: total.json}]
    job/models/sources.yaml: |
      version: "3.0"
      include: ../../shared.yaml
      input: [{name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}]
    job/models/sources.test.yaml: "pipeline: ../main.yaml\n"
    job/models/known.sql: "-- Rows with an amount\nSELECT * FROM t WHERE x > ${FLOOR:0};\n"
    job/models/marts/total.sql: "SELECT cents(sum(x)) AS v FROM known\n"
    shared.yaml: 'functions: {cents: "x -> round(x / 100, 2)"}'
  pipeline: ""
  args: [run, job/main.yaml, --var, FLOOR=1]
  expect:
    total.json: {columns: [v], rows: [[22.49]]}

- name: include-follows-merging
  files:
    <<: *t
    a.sql: SELECT 1 AS n
    prod/a.sql: SELECT 2 AS n
    prod/over.yaml: "include: [a.sql]\n"
  pipeline: |
    version: "3.0"
    include: [a.sql]
    input: [{name: t, format: csv, path: t.csv}]
    output: [{name: a, format: json, path: a.json}]
  args: [run, pipeline.yaml, prod/over.yaml]
  expect:
    a.json: {columns: [n], rows: [[2]]}

- name: include-errors-name-the-included-file
  files:
    <<: *t
    models/t.sql: SELECT 1 AS n
    models/a.sql: "SELECT n\nFROM nowhere"
    models/f.yaml: 'functions: {f: "x -> 2"}'
  pipeline: |
    version: "3.0"
    include: [models]
    functions: {f: "x -> 1"}
    input: [{name: t, format: csv, path: t.csv}]
    output: [{name: a, format: json, path: a.json}]
  status: 2
  error: E-NAME-001
  says: ["models/t.sql:1:1", "models/a.sql:2:6", "`functions.f` is defined twice"]

- name: include-of-a-model-with-jinja
  files:
    a.sql: "SELECT * FROM {{ ref('t') }}"
  pipeline: |
    version: "3.0"
    include: [a.sql]
  status: 2
  error: E-X-SYNTAX
  says: ["a.sql:1:15", "there is no Jinja"]

- name: include-of-nothing-or-of-itself
  files:
    a.yaml: "include: [b.yaml]"
    b.yaml: "include: [a.yaml]"
  pipeline: |
    version: "3.0"
    include: [a.yaml, "modles/*.sql", gone.yaml]
  status: 2
  error: E-CYCLE-001
  says: ["a.yaml -> b.yaml -> a.yaml", "`modles/*.sql` matches no file", "`gone.yaml` does not exist"]

- name: include-stays-within-the-roots
  files:
    private/key.yaml: "hunter2: ["
    job/main.yaml: |
      version: "3.0"
      include: [../private/key.yaml, "../*/*.yaml", "*/../../private/*.yaml"]
    job/models/a.sql: SELECT 1
  pipeline: ""
  args: [run, job/main.yaml, --root, job]
  error: E-X-PATH
  never_says: [hunter2]

- name: reuse-is-not-portable
  files: {<<: *t, b.sql: SELECT 1}
  pipeline: |
    version: "3.0"
    include: [b.sql]
    functions: {f: "x -> x"}
    environments: {dev: {}}
    templates: [{name: one, steps: [{limit: {from: t, count: 1}}]}]
    input: [{name: t, format: csv, path: t.csv}]
    transformation: [{name: a, template: one}]
    output: [{name: a, format: json, path: a.json}]
  args: [validate, pipeline.yaml, --portable]
  status: 2
  error: E-X-UNSUPPORTED
  says: ["uses `include`", "uses `functions`", "uses `environments`", "uses a template"]

- name: environment-lies-between-given-variables-and-the-process
  files: *t
  pipeline: &environments |
    version: "3.0"
    environments:
      dev: {A: dev, B: dev, C: dev}
      prod: {A: prod, B: "${B}/${D}'", C: prod}
    input: [{name: t, format: csv, path: t.csv}]
    transformation: [{name: a, sql: {query: "SELECT '${A}' AS a, '${B}' AS b, '${C:x}' AS c, '${D}' AS d"}}]
    output: [{name: a, format: json, path: a.json}]
  args: [run, pipeline.yaml, --env, prod, --var, A=given]
  env: {A: process, B: process, D: process}
  expect:
    a.json: {columns: [a, b, c, d], rows: [[given, "process/process'", prod, process]]}

- name: environment-whose-variables-lead-in-a-circle
  files: *t
  pipeline: |
    version: "3.0"
    environments: {dev: {LEFT: "${RIGHT}", RIGHT: "${LEFT}"}}
    input: [{name: t, format: csv, path: t.csv}]
    output: [{name: t, format: json, path: "${LEFT}"}]
  args: [run, pipeline.yaml, --env, dev]
  status: 2
  error: E-VAR-001
  says: ["leads back to itself"]

- name: environment-that-is-not-declared
  files: *t
  pipeline: *environments
  args: [run, pipeline.yaml, --env, prdo]
  status: 2
  error: E-VAR-001
  says: ["did you mean `prod`?"]

- name: project-runs-in-the-order-of-its-paths
  files:
    <<: *t
    p/a.yaml: |
      version: "3.0"
      input: [{name: t, format: parquet, path: mid}]
      transformation: [{name: a, sql: {query: "SELECT sum(x) AS total FROM t"}}]
      output: [{name: a, format: json, path: a.json}]
    p/b.yaml: |
      version: "3.0"
      input: [{name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}]
      output: [{name: t, format: parquet, path: mid}]
  pipeline: ""
  before: [[validate, p]]
  args: [run, p]
  expect:
    a.json: {columns: [total], rows: [[2249]]}
