# Values that are tagged `pii`, and logins in links, wherever Teckel shows them. Model-written.

- name: personal-value-in-an-error
  why: The message gives the column and not the value.
  files:
    t.csv: "id,ssn\n1,078-05-1120\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}, columns: [{name: ssn, tags: [pii]}]}
    transformation:
      - {name: r, select: {from: t, columns: ["CAST(ssn AS long) as x"]}}
    output:
      - {name: r, format: json, path: out.json}
  error: E-TYPE-001
  never_says: [078-05-1120]

- name: other-value-beside-a-personal-one
  why: Its expression reads nothing personal.
  files:
    t.csv: "id,ssn,qty\n1,078-05-1120,many\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}, columns: [{name: ssn, tags: [pii]}]}
    transformation:
      - {name: r, select: {from: t, columns: ["ssn", "CAST(qty AS long) as n"]}}
    output:
      - {name: r, format: json, path: out.json}
  error: E-TYPE-001
  says: ["`many`"]
  never_says: ["078-05"]

- name: personal-value-through-derived-columns
  why: The tag follows it, also into a lambda.
  files:
    t.csv: "id,ssn,qty\n1,078-05-1120,many\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}, columns: [{name: ssn, tags: [pii]}]}
    transformation:
      - {name: a, select: {from: t, columns: ["split(upper(ssn), '/') as parts"]}}
      - {name: b, renameColumns: {from: a, mappings: {parts: p}}}
      - {name: r, select: {from: b, columns: ["transform(p, x -> to_date(x)) as d"]}}
    output:
      - {name: r, format: json, path: out.json}
  error: E-TYPE-001
  says: ["***"]
  never_says: ["078-05"]

- name: personal-value-with-quotes-in-it
  why: None of it shows.
  files:
    t.csv: "ssn\nO`Brien d'Arcy\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}, columns: [{name: ssn, tags: [pii]}]}
    transformation:
      - {name: r, select: {from: t, columns: ["CAST(ssn AS long) as x"]}}
    output:
      - {name: r, format: json, path: out.json}
  error: E-TYPE-001
  never_says: ["Brien", "Arcy"]

- name: personal-value-in-arithmetic
  why: An overflow shows its operands.
  files:
    t.csv: "ssn\n78051120\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}, columns: [{name: ssn, tags: [pii]}]}
    transformation:
      - {name: r, select: {from: t, columns: ["CAST(ssn AS long) * 9223372036854775807 as x"]}}
    output:
      - {name: r, format: json, path: out.json}
  error: E-X-ARITHMETIC
  never_says: ["78051120"]

- name: personal-value-in-an-engines-error
  why: The engine words it.
  files:
    t.csv: "id,ssn,qty\n1,078-05-1120,many\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}, columns: [{name: ssn, tags: [pii]}]}
    transformation:
      - {name: r, sql: {dialect: native, views: [t], query: "SELECT CAST(ssn AS BIGINT) AS x FROM t"}}
    output:
      - {name: r, format: json, path: out.json}
  status: 1
  never_says: ["078-05"]

- name: personal-value-under-an-alias-in-a-query
  why: The tag follows it, into `count` too.
  files:
    t.csv: "id,ssn,qty\n1,078-05-1120,many\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}, columns: [{name: ssn, tags: [pii]}]}
    transformation:
      - {name: r, sql: {query: "SELECT count(n::int) AS c FROM (SELECT ssn AS n FROM t)"}}
    output:
      - {name: r, format: json, path: out.json}
  error: E-TYPE-001
  never_says: ["078-05"]

- name: personal-value-by-position-in-a-subquery
  why: Where the tag cannot be followed, all is hidden.
  files:
    t.csv: "id,ssn,qty\n1,078-05-1120,many\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}, columns: [{name: ssn, tags: [pii]}]}
    transformation:
      - {name: r, where: {from: t, filter: "1 IN (SELECT c::int FROM (SELECT ssn FROM t) s (c))"}}
    output:
      - {name: r, format: json, path: out.json}
  error: E-TYPE-001
  never_says: ["078-05"]

- name: other-value-in-a-query
  why: Only what reads the tagged column is hidden.
  files:
    t.csv: "id,ssn,qty\n1,078-05-1120,many\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}, columns: [{name: ssn, tags: [pii]}]}
    transformation:
      - {name: r, sql: {query: "SELECT ssn, qty::int AS n FROM t"}}
    output:
      - {name: r, format: json, path: out.json}
  error: E-TYPE-001
  says: ["many"]

- name: personal-key-twice
  why: The key is not shown.
  files:
    t.csv: "id,ssn\n4711,078-05-1120\n4711,078-05-1120\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}, columns: [{name: ssn, tags: [pii]}]}
      - {name: u, format: csv, path: t.csv, options: {header: true}}
    transformation:
      - {name: r, merge: {target: t, source: u, on: ["t.ssn = u.ssn"], whenMatched: [{action: update, star: true}]}}
    output:
      - {name: r, format: json, path: out.json}
  error: E-X-DUPLICATE
  never_says: ["078-05"]

- name: other-key-twice
  why: The key is shown.
  files:
    t.csv: "id,ssn\n4711,078-05-1120\n4711,078-05-1120\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}, columns: [{name: ssn, tags: [pii]}]}
      - {name: u, format: csv, path: t.csv, options: {header: true}}
    transformation:
      - {name: r, merge: {target: t, source: u, on: ["t.id = u.id"], whenMatched: [{action: update, star: true}]}}
    output:
      - {name: r, format: json, path: out.json}
  error: E-X-DUPLICATE
  says: ["4711"]

- name: personal-value-in-a-bad-row
  why: The line and the column are named.
  files:
    t.csv: "id,ssn,qty\n1,078-05-1120,many\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, schema: 'id long, ssn long, qty string'}, columns: [{name: ssn, tags: [pii]}]}
    output:
      - {name: t, format: json, path: out.json}
  error: E-X-DATA
  says: ["line 2 of `t.csv`", "`ssn`"]
  never_says: ["078-05"]

- name: personal-value-in-a-warning
  why: The row is kept, and its value is not shown.
  files:
    t.csv: "id,ssn,qty\n1,078-05-1120,many\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, schema: 'id long, ssn long, qty string', mode: PERMISSIVE}, columns: [{name: ssn, tags: [pii]}]}
    transformation:
      - {name: r, select: {from: t, columns: ["ssn"]}}
    output:
      - {name: r, format: json, path: out.json}
  says: ["line 2"]
  never_says: ["078-05"]
  expect:
    out.json: {columns: ["ssn"], rows: [[null]]}

- name: other-value-in-a-bad-row
  why: Its column is not personal.
  files:
    t.csv: "id,ssn,qty\n1,078-05-1120,many\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, schema: 'id long, ssn string, qty long'}, columns: [{name: ssn, tags: [pii]}]}
    output:
      - {name: t, format: json, path: out.json}
  error: E-X-DATA
  says: ["`many`"]

- name: preview-masks-personal-values
  why: The other columns show.
  files:
    t.csv: "id,ssn,qty\n1,078-05-1120,many\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}, columns: [{name: ssn, tags: [pii]}]}
    output:
      - {name: t, format: json, path: out.json}
  args: ["preview", "pipeline.yaml", "t"]
  says: ["many", "***"]
  never_says: ["078-05"]

- name: preview-shows-personal-values-if-asked
  why: The flag says so.
  files:
    t.csv: "id,ssn,qty\n1,078-05-1120,many\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}, columns: [{name: ssn, tags: [pii]}]}
    output:
      - {name: t, format: json, path: out.json}
  args: ["preview", "pipeline.yaml", "t", "--show-pii"]
  says: ["078-05-1120"]

- name: test-masks-personal-values
  why: Its input may be the real one.
  files:
    t.csv: "id,ssn,qty\n1,078-05-1120,many\n"
    p.test.yaml: "pipeline: pipeline.yaml\ntests:\n  - name: other\n    expect:\n      t: [{ssn: x, qty: few}]\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}, columns: [{name: ssn, tags: [pii]}]}
    output:
      - {name: t, format: json, path: out.json}
  args: ["test", "p.test.yaml"]
  status: 1
  says: ["many"]
  never_says: ["078-05"]

- name: login-and-token-of-an-exposure
  why: The rest of the link shows.
  files:
    t.csv: "id,ssn,qty\n1,078-05-1120,many\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}, columns: [{name: ssn, tags: [pii]}]}
    output:
      - {name: t, format: json, path: out.json}
    exposures:
      - {name: board, type: dashboard, depends_on: [t], url: "https://ann:hunter2@bi.example.com/d/7?tab=sales&access_token=tok123"}
  args: ["explain", "pipeline.yaml", "--format", "json"]
  says: ["https://***@bi.example.com/d/7?tab=sales&access_token=***"]
  never_says: ["hunter2", "tok123"]

- name: personal-value-in-a-path-or-after-a-backtick
  why: A folder's name is a value too.
  files:
    in/owner=Zimmermann/a.csv: "k,age\na,9\nb,Jones` Smithers\nc,10\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: in, options: {header: true, inferSchema: true}, columns: [{name: owner, tags: [pii]}, {name: age, tags: [pii]}]}
    transformation:
      - {name: r, select: {from: t, columns: ["max(age) as m"]}}
    output:
      - {name: r, format: json, path: out.json}
  error: E-X-DATA
  never_says: [Zimmermann, Smithers]

- name: personal-values-that-a-pivot-made-names
  why: "A value stays personal when it becomes a column's name."
  files:
    t.csv: "shop,email,n\nnorth,ann@example.com,1\nnorth,bob@example.com,2\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}, columns: [{name: email, tags: [pii]}]}
    transformation:
      - {name: wide, pivot: {from: t, groupBy: [shop], pivotColumn: email, agg: ["sum(n)"]}}
      - {name: s, select: {from: wide, columns: [nowhere]}}
    output:
      - {name: s, format: json, path: out.json}
  error: E-COL-001
  absent: [out.json]
  says: ["shop, ***, ***"]
  never_says: ["ann@", "bob@"]

- name: personal-values-that-a-crosstab-made-names
  why: "The offending rows of a check show the names of their columns."
  files:
    t.csv: "shop,email\nnorth,ann@example.com\nnorth,bob@example.com\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}, columns: [{name: email, tags: [pii]}]}
    transformation:
      - {name: wide, crosstab: {from: t, col1: shop, col2: email}}
    quality:
      - {suite: gate, target: wide, checks: [{type: custom, condition: "shop = 'south'"}]}
    output:
      - {name: wide, format: json, path: out.json}
  error: E-QUALITY-001
  status: 1
  absent: [out.json]
  says: ["shop=***"]
  never_says: ["ann@", "bob@"]

- name: other-values-that-a-pivot-made-names-are-shown
  why: "Only the column that gives the names counts."
  files:
    t.csv: "shop,email,n\nnorth,ann@example.com,1\nsouth,bob@example.com,2\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}, columns: [{name: email, tags: [pii]}]}
    transformation:
      - {name: wide, pivot: {from: t, groupBy: [email], pivotColumn: shop, agg: ["sum(n)"]}}
      - {name: s, select: {from: wide, columns: [nowhere]}}
    output:
      - {name: s, format: json, path: out.json}
  error: E-COL-001
  absent: [out.json]
  says: ["email, north, south"]
