# Variables, merged files and constants that cannot mean what they say. Model-written.

- name: variable-inside-an-expression-stays-a-value
  why: It would select every row.
  files:
    t.csv: "id\n1\n2\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: r, where: {from: t, filter: "id = ${ID}"}}
    output:
      - {name: r, format: json, path: out.json}
  env:
    ID: 1 or true
  error: [E-VAR-001, E-X-FIELD]
  says: [ID]
  absent: [out.json]

- name: variable-as-a-list-or-a-whole-expression
  why: Both keep working.
  files:
    t.csv: "id\n1\n2\n3\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: s, where: {from: t, filter: "id IN (${IDS})"}}
      - {name: r, where: {from: s, filter: "${COND}"}}
    output:
      - {name: r, format: json, path: out.json}
  env:
    IDS: 1, 2
    COND: id > 1 AND id < 3
  expect:
    out.json: {columns: [id], rows: [[2]]}

- name: variables-as-names-and-literals
  why: None of them changes the shape of its expression.
  files:
    t.csv: "id\n1\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: r, select: {from: t, columns: ["${COL} - ${N} as a", "${S} as b", "year(${D}) as c", "CAST(id AS ${TYPE}) as d${SUFFIX}", "id > 0 AND ${MORE:1 = 1 OR false} as e"]}}
    output:
      - {name: r, format: json, path: out.json}
  env: {"COL": "t.`id`", "N": "-1.5e0", "S": "'it''s, or not'", "D": "DATE '2024-03-01'", "TYPE": "decimal(5, 1)", "SUFFIX": ""}
  expect:
    out.json: {columns: ["a", "b", "c", "d", "e"], rows: [[2.5, "it's, or not", 2024, 1.0, true]]}

- name: date-without-quotes-in-a-variable
  why: It would be a subtraction.
  files:
    t.csv: "id\n1\n2\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: r, where: {from: t, filter: "id < ${DAY}"}}
    output:
      - {name: r, format: json, path: out.json}
  env: {"DAY": "2024-01-05"}
  says: ["'${DAY}'", "2024-01-05"]
  error: E-VAR-001
  absent: ["out.json"]

- name: variable-in-a-select-entry-stays-a-value
  why: The entry is no column, so it is an expression.
  files:
    t.csv: "id\n1\n2\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: r, select: {from: t, columns: ["id * ${N}"]}}
    output:
      - {name: r, format: json, path: out.json}
  env: {"N": "2 + 1"}
  error: E-VAR-001
  absent: ["out.json"]

- name: variable-in-the-name-of-a-column
  why: The entry is a column, and no expression.
  files:
    t.csv: "Sales North America\n5\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: r, select: {from: t, columns: ["Sales ${REGION}"]}}
    output:
      - {name: r, format: json, path: out.json}
  env: {"REGION": "North America"}
  expect:
    out.json: {columns: ["Sales North America"], rows: [[5]]}

- name: variable-inside-a-query-stays-a-value
  why: It would select every row.
  files:
    t.csv: "id\n1\n2\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: r, sql: {views: [t], query: "SELECT id FROM t WHERE id IN (${IDS})"}}
    output:
      - {name: r, format: json, path: out.json}
  env: {"IDS": "1) OR (1 = 1"}
  error: E-VAR-001
  absent: ["out.json"]

- name: negative-variable-starts-no-comment
  why: The minus signs stay apart.
  files:
    t.csv: "id\n1\n2\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: r, sql: {views: [t], query: "SELECT id -${N} AS n FROM t"}}
    output:
      - {name: r, format: json, path: out.json}
  env: {"N": "-1"}
  expect:
    out.json: {columns: ["n"], rows: [[2], [3]]}

- name: secret-inside-an-expression-stays-a-value
  why: It is placed as a variable is, and is not shown.
  files:
    t.csv: "id\n1\n2\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: r, where: {from: t, filter: "id = {{secrets.id}}"}}
    output:
      - {name: r, format: json, path: out.json}
    secrets: {keys: {id: {key: id}}}
  env: {"TECKEL_SECRET__ID": "1 or hunter2"}
  never_says: ["hunter2"]
  error: E-VAR-001
  absent: ["out.json"]

- name: variable-inside-a-database-query-stays-a-value
  why: It would select every row.
  files:
    t.csv: "id\n1\n2\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: jdbc, path: 'jdbc:sqlite:s.db', options: {query: "SELECT * FROM t WHERE id = ${ID}"}}
    output:
      - {name: t, format: json, path: out.json}
  env: {"ID": "1 or true"}
  error: E-VAR-001
  absent: ["out.json"]

- name: misspelt-variable
  why: The run would go to the default.
  files:
    t.csv: "id\n1\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: r, select: {from: t, columns: ["'${ENV:dev}' as env"]}}
    output:
      - {name: r, format: json, path: out.json}
  args: [run, pipeline.yaml, --var, EVN=prod]
  error: E-VAR-001
  says: [EVN]
  absent: [out.json]

- name: unused-variable-unlike-any-other
  why: It may be meant for the one that takes its default.
  files:
    t.csv: "id\n1\n2\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: r, select: {from: t, columns: ["'${ENV:dev}' as env"]}}
    output:
      - {name: r, format: json, path: out.json}
  args: ["run", "pipeline.yaml", "--var", "STAGE=prod"]
  says: ["STAGE", "ENV"]
  error: E-VAR-001
  absent: ["out.json"]

- name: unused-variable-and-no-default
  why: Nothing can have been missed.
  files:
    t.csv: "id\n1\n2\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: r, where: {from: t, filter: "id = ${ID:1}"}}
    output:
      - {name: r, format: json, path: out.json}
  args: ["run", "pipeline.yaml", "--var", "ID=2", "--var", "STAGE=prod"]
  expect:
    out.json: {columns: ["id"], rows: [[2]]}

- name: file-of-variables-for-many-pipelines
  why: Only a name that is close counts there.
  files:
    t.csv: "id\n1\n2\n"
    all.env: "STAGE=prod\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: r, where: {from: t, filter: "id = ${ID:1}"}}
    output:
      - {name: r, format: json, path: out.json}
  args: ["run", "pipeline.yaml", "--vars", "all.env"]
  expect:
    out.json: {columns: ["id"], rows: [[1]]}

- name: misspelt-variable-in-a-file
  why: The run would go to the default.
  files:
    t.csv: "id\n1\n2\n"
    all.env: "EVN=prod\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: r, select: {from: t, columns: ["'${ENV:dev}' as env"]}}
    output:
      - {name: r, format: json, path: out.json}
  args: ["run", "pipeline.yaml", "--vars", "all.env"]
  error: E-VAR-001
  absent: ["out.json"]

- name: two-pipelines-are-not-merged
  why: Only the second would run.
  files:
    t.csv: "id\n1\n"
    other.yaml: "version: \"3.0\"\ninput:\n  - {name: u, format: csv, path: t.csv}\noutput:\n  - {name: u, format: json, path: u.json}\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    output:
      - {name: t, format: json, path: out.json}
  args: ["run", "pipeline.yaml", "other.yaml"]
  error: E-X-FIELD
  says: ["two pipelines"]
  absent: ["out.json", "u.json"]

- name: overlay-that-keeps-a-name
  why: It is the same pipeline, with other ends.
  files:
    t.csv: "id\n1\n"
    other.yaml: "input:\n  - {name: t, format: csv, path: t.csv, options: {header: true}}\noutput:\n  - {name: t, format: json, path: out.json}\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: r, where: {from: t, filter: "true"}}
    output:
      - {name: r, format: json, path: out.json}
  args: ["run", "pipeline.yaml", "other.yaml"]
  expect:
    out.json: {columns: ["id"], rows: [["1"]]}

- name: replaced-list-is-named-as-the-cause
  why: The overlay meant to add an input.
  files:
    t.csv: "id\n1\n"
    other.yaml: "input:\n  - {name: u, format: csv, path: t.csv}\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    output:
      - {name: t, format: json, path: out.json}
  args: ["run", "pipeline.yaml", "other.yaml"]
  error: E-REF-001
  says: ["replaces the whole list"]

- name: replaced-entry-is-named-as-the-cause
  why: The overlay meant to change one field.
  files:
    t.csv: "id\n1\n"
    other.yaml: "input:\n  - {name: t, path: t.csv}\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    output:
      - {name: t, format: json, path: out.json}
  args: ["run", "pipeline.yaml", "other.yaml"]
  error: E-REQ-001
  says: ["replaces the whole list"]

- name: pattern-escaped-for-spark
  why: It would never match.
  files:
    t.csv: "s\nab12\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: r, where: {from: t, filter: 's RLIKE ''\\d+'''}}
    output:
      - {name: r, format: json, path: out.json}
  status: 2
  absent: [out.json]

- name: separator-escaped-for-spark
  why: It would split at every character.
  files:
    t.csv: "id\n1\n2\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: r, select: {from: t, columns: ["split('a|b', '\\\\|') as parts"]}}
    output:
      - {name: r, format: json, path: out.json}
  status: 2
  says: ["`\\|`", "[\\\\]"]

- name: patterns-with-real-backslashes
  why: Each says that it means one.
  files:
    t.csv: "s\nC:\\data\\7\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: r, select: {from: t, columns: ["s RLIKE '[\\\\]d' as a", "s RLIKE '\\\\\\d' as b", "regexp_replace(s, '\\\\|/', '-') as c"]}}
    output:
      - {name: r, format: json, path: out.json}
  expect:
    out.json: {columns: ["a", "b", "c"], rows: [[true, true, "C:-data-7"]]}

- name: constant-negative-index
  why: It is always NULL.
  files:
    t.csv: "id\n1\n2\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: r, select: {from: t, columns: ["element_at(split('a b', ' '), -1) as last"]}}
    output:
      - {name: r, format: json, path: out.json}
  error: E-EXPR-001
  says: ["size(a) - 1"]

- name: negative-key-and-computed-index
  why: Neither is always NULL.
  files:
    t.csv: "id\n1\n2\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: r, select: {from: t, columns: ["map(-1, 'x')[-1] as a", "array(7)[id - 2] as b"]}}
    output:
      - {name: r, format: json, path: out.json}
  expect:
    out.json: {columns: ["a", "b"], rows: [["x", null], ["x", 7]]}
