# Checks on awkward columns, under filters, and on personal data. Model-written.

- name: a-filter-guards-its-checks
  why: "A row outside the filter raises nothing, although the suites share a pass."
  files:
    t.csv: "id,n\n1,0\n2,5\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    quality:
      - suite: gate
        target: t
        filter: "n <> 0"
        checks:
          - {type: custom, condition: "10 / n = 2"}
          - {type: statistical, column: n, min: {min: 5}}
      - {suite: all, target: t, checks: [{type: volume, rowCount: {min: 2}}]}
    output:
      - {name: t, format: json, path: out.json}
  present: [out.json]

- name: a-window-sees-the-filtered-rows
  why: "§17.2"
  files:
    t.csv: "id,code,qty\n1,a,5\n2,a,-1\n3,,\n4,b,2\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    quality:
      - suite: gate
        target: t
        filter: "id > 2"
        checks:
          - {type: custom, condition: "count(*) OVER () = 2"}
    output:
      - {name: t, format: json, path: out.json}
  present: [out.json]

- name: checks-take-qualified-and-spaced-names
  why: "Columns"
  files:
    t.csv: "id,Order Date,_check_1\n1,2024-01-01,x\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    quality:
      - suite: gate
        target: t
        checks:
          - {type: completeness, column: Order Date}
          - {type: completeness, column: "`order date`"}
          - {type: uniqueness, columns: [t.id, t.Order Date]}
          - {type: custom, condition: "t.id = 1 AND `_check_1` = 'x'"}
    output:
      - {name: t, format: json, path: out.json}
  present: [out.json]

- name: checks-after-a-join
  why: "Both sides' qualifiers keep working."
  files:
    t.csv: "id,code,qty\n1,a,5\n2,a,-1\n3,,\n4,b,2\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: u, where: {from: t, filter: "qty > 0"}}
      - {name: j, join: {left: t, right: [{name: u, type: left, on: ["t.id = u.id"]}]}}
    quality:
      - suite: gate
        target: j
        checks:
          - {type: uniqueness, columns: [t.id]}
          - {type: referential, column: u.id, reference: {asset: t, column: id}}
          - {type: custom, condition: "j.`t.id` > 0 AND t.id > 0"}
          - {type: completeness, column: u.id}
    output:
      - {name: t, format: json, path: out.json}
  error: E-QUALITY-001
  status: 1
  absent: [out.json]
  says: ["`u.id` is NULL in 2 of 4 rows"]
  never_says: [E-COL-001, E-QUALITY-005]

- name: an-assertions-name-qualifies-its-columns
  why: "Columns"
  files:
    t.csv: "id,code,qty\n1,a,5\n2,a,-1\n3,,\n4,b,2\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: a, assertion: {from: t, checks: [{rule: "t.id > 0"}]}}
      - {name: j, join: {left: a, right: [{name: t, type: inner, on: ["a.id = t.qty"]}]}}
      - {name: s, select: {from: j, columns: [a.id, t.id]}}
    output:
      - {name: s, format: json, path: out.json}
  expect:
    out.json: {columns: ["a.id", "t.id"], rows: [[2, 4]]}

- name: a-stray-value-fails-a-check-and-raises-nothing
  why: "Text that is no number is neither accepted nor in range."
  files:
    t.csv: "v\n1\nn/a\nNaN\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    quality:
      - suite: gate
        target: t
        checks:
          - {type: validity, column: v, acceptedValues: [1, 2]}
          - {type: validity, column: v, range: {min: 0}}
    output:
      - {name: t, format: json, path: out.json}
  error: E-QUALITY-001
  status: 1
  absent: [out.json]
  says: ["not at least 0 in 2 of 3 rows"]
  never_says: [E-TYPE-001]

- name: accepted-values-take-the-columns-type
  why: "§17.3.4 lists them as strings."
  files:
    t.csv: "n,day,ok\n1,2024-01-01,true\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    quality:
      - suite: gate
        target: t
        checks:
          - {type: validity, column: n, acceptedValues: ["1", other]}
          - {type: validity, column: day, acceptedValues: [2024-01-01]}
          - {type: validity, column: ok, acceptedValues: [true]}
          - {type: validity, column: n, pattern: "^1$", lengthBetween: [1, 1]}
    output:
      - {name: t, format: json, path: out.json}
  present: [out.json]

- name: a-reference-that-repeats-counts-no-row-twice
  why: "One of two values is found."
  files:
    t.csv: "id\n1\n2\n"
    r.csv: "id\n1\n01\n1\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
      - {name: r, format: csv, path: r.csv, options: {header: true}}
    quality:
      - suite: gate
        target: t
        checks:
          - {type: referential, column: id, reference: {asset: r, column: id}, threshold: 0.6}
    output:
      - {name: t, format: json, path: out.json}
  error: E-QUALITY-005
  says: ["1 of 2 rows"]

- name: statistics-and-freshness-fail-on-no-rows
  why: "Transformations"
  files:
    t.csv: "n,day\n1,2024-01-01\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    quality:
      - suite: gate
        target: t
        filter: "n > 1"
        checks:
          - {type: statistical, column: n, sum: {min: 0}}
          - {type: freshness, column: day, maxAge: P9999Y}
    output:
      - {name: t, format: json, path: out.json}
  error: E-QUALITY-001
  status: 1
  absent: [out.json]
  says: [E-QUALITY-004, undefined]

- name: statistics-need-numbers
  why: "§17.3.5"
  files:
    t.csv: "day\n2024-01-01\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    quality:
      - suite: gate
        target: t
        checks:
          - {type: statistical, column: day, min: {min: 0}}
    output:
      - {name: t, format: json, path: out.json}
  error: E-EXPR-001
  status: 2

- name: a-checked-sample-is-the-one-written
  why: "An asset has one value in a run."
  files:
    t.csv: "id\n0\n1\n2\n3\n4\n5\n6\n7\n8\n9\n10\n11\n12\n13\n14\n15\n16\n17\n18\n19\n20\n21\n22\n23\n24\n25\n26\n27\n28\n29\n30\n31\n32\n33\n34\n35\n36\n37\n38\n39\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: s, sample: {from: t, fraction: 0.5}}
    quality:
      - suite: gate
        target: s
        checks:
          - {type: referential, column: id, reference: {asset: s, column: id}}
    output:
      - {name: s, format: json, path: out.json}
  present: [out.json]

- name: personal-data-stays-masked-under-other-names
  why: "The tag follows renames and expressions."
  files:
    t.csv: "id,email\n1,ann@example.com\n2,bob@example.com\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}, columns: [{name: email, tags: [pii]}]}
    transformation:
      - {name: r, renameColumns: {from: t, mappings: {email: contact}}}
      - {name: s, addColumns: {from: r, columns: [{name: loud, expression: "upper(contact)"}]}}
    quality:
      - suite: gate
        target: s
        checks:
          - {type: custom, condition: "id > 1"}
    output:
      - {name: t, format: json, path: out.json}
  error: E-QUALITY-001
  status: 1
  absent: [out.json]
  says: ["id=1, contact=***, loud=***"]
  never_says: ["ann@", "ANN@"]

- name: personal-data-that-cannot-be-followed-masks-the-row
  why: "When in doubt, nothing is shown."
  files:
    t.csv: "id,email\n1,ann@example.com\n2,bob@example.com\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}, columns: [{name: email, tags: [pii]}]}
    transformation:
      - {name: s, sql: {dialect: native, query: "SELECT id, email AS x FROM t", views: [t]}}
    quality:
      - suite: gate
        target: s
        checks:
          - {type: custom, condition: "id > 1"}
    output:
      - {name: t, format: json, path: out.json}
  error: E-QUALITY-001
  status: 1
  absent: [out.json]
  says: ["id=***, x=***"]
  never_says: ["ann@"]

- name: a-secret-in-an-offending-row-is-masked
  why: "§13.4"
  files:
    t.csv: "id,token\n1,plum-harbour-4821\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    secrets: {keys: {token: {key: token}}}
    quality:
      - suite: gate
        target: t
        checks:
          - {type: custom, condition: "token <> '{{secrets.token}}'"}
    output:
      - {name: t, format: json, path: out.json}
  error: E-QUALITY-001
  status: 1
  absent: [out.json]
  env: {TECKEL_SECRET__TOKEN: plum-harbour-4821}
  never_says: [plum]

- name: a-check-reaches-into-a-struct
  why: "A field is named as in an expression."
  files:
    t.csv: "id\n1\n"
    n.json: "{\"id\":1,\"to\":{\"city\":\"Lund\"}}\n{\"id\":2,\"to\":{\"city\":null}}\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
      - {name: n, format: json, path: n.json}
    quality:
      - suite: gate
        target: n
        checks:
          - {type: completeness, column: to.city}
    output:
      - {name: t, format: json, path: out.json}
  error: E-QUALITY-001
  status: 1
  absent: [out.json]
  says: ["`to.city` is NULL in 1 of 2 rows"]
