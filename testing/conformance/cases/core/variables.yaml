# Model-written. Derived from docs/semantics.md and the specification; any expected rows were also checked against Spark 4.1 (ANSI).

- name: variable-in-path
  why: "§12.3"
  files:
    in/2024/a.csv: "id\n7\n"
  env: {CASE_DIR: in/2024}
  pipeline: |
    version: "3.0"
    input:
      - {name: a, format: csv, path: "${CASE_DIR}/a.csv", options: {header: true}}
    output:
      - {name: a, format: json, path: out.json}
  expect:
    out.json:
      columns: [id]
      rows: [["7"]]

- name: variable-default-is-code
  why: "Documents: outside a literal, the value is part of the expression"
  files:
    t.csv: "id,who\n1,Ana\n2,O'Neil\n3,Bo\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: s
        where: {from: t, filter: "${CASE_COND:id <> 2}"}
    output:
      - {name: s, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, who]
      rows: [[1, "Ana"], [3, "Bo"]]
      ordered: true

- name: environment-beats-default
  why: "§12.3"
  files:
    t.csv: "id,who\n1,Ana\n2,O'Neil\n3,Bo\n"
  env: {CASE_COND: "who = 'Bo'"}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: s
        where: {from: t, filter: "${CASE_COND:id <> 2}"}
    output:
      - {name: s, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, who]
      rows: [[3, "Bo"]]
      ordered: true

- name: variable-default-with-colons-or-empty
  why: "§12.1: the default runs from the first colon to the brace"
  files:
    t.csv: "id,who\n1,Ana\n2,O'Neil\n3,Bo\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: s
        select: {from: t, columns: ["'${case.at:12:30:00}' as at_time", "'[${CASE_NONE:}]' as nothing"]}
      - name: one
        limit: {from: s, count: 1}
    output:
      - {name: one, format: json, path: out.json}
  expect:
    out.json:
      columns: [at_time, nothing]
      rows: [["12:30:00", "[]"]]

- name: variable-unresolved
  why: "§12.3"
  files:
    t.csv: "id,who\n1,Ana\n2,O'Neil\n3,Bo\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: s
        where: {from: t, filter: "id > ${CASE_FLOOR}"}
    output:
      - {name: s, format: json, path: out.json}
  error: E-VAR-001
  status: 2
  says: ["CASE_FLOOR"]
  absent: [out.json]

- name: variable-typed-after-substitution
  why: "Documents: an unquoted placeholder can give an integer"
  files:
    t.csv: "id,who\n1,Ana\n2,O'Neil\n3,Bo\n"
  env: {CASE_N: "2"}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: s
        limit:
          from: t
          count: ${CASE_N}
    output:
      - {name: s, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, who]
      rows: [[1, "Ana"], [2, "O'Neil"]]
      ordered: true

- name: variable-unquoted-between-braces
  why: "§12.6: the placeholder's own braces are not YAML"
  files:
    t.csv: "id,who\n1,Ana\n2,O'Neil\n3,Bo\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: s
        limit: {from: t, count: ${CASE_N:1}}
    output:
      - {name: s, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, who]
      rows: [[1, "Ana"]]

- name: variable-set-but-empty
  why: "§12.3: it resolves, so the default is not used"
  files:
    t.csv: "id,who\n1,Ana\n2,O'Neil\n3,Bo\n"
  env: {CASE_WHO: ""}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: s
        where: {from: t, filter: "who = 'Bo${CASE_WHO:b}'"}
    output:
      - {name: s, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, who]
      rows: [[3, "Bo"]]

- name: variable-with-quote-stays-in-literal
  why: "Documents"
  files:
    t.csv: "id,who\n1,Ana\n2,O'Neil\n3,Bo\n"
  env: {CASE_WHO: "O'Neil"}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: s
        where: {from: t, filter: "who = '${CASE_WHO}'"}
    output:
      - {name: s, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, who]
      rows: [[2, "O'Neil"]]

- name: variable-cannot-end-its-literal
  why: "Documents: the value is compared as text and matches nobody"
  files:
    t.csv: "id,who\n1,Ana\n2,O'Neil\n3,Bo\n"
  env: {CASE_WHO: "x' OR 'a' = 'a"}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: s
        where: {from: t, filter: "who = '${CASE_WHO}'"}
    output:
      - {name: s, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, who]
      rows: []

- name: variable-does-not-change-structure
  why: "Documents: quotes, colons, #, backslashes and line breaks"
  files:
    t.csv: "id,who\n1,Ana\n2,O'Neil\n3,Bo\n"
  env: {CASE_NOTE: "say \"hi\": C:\\new #1\nnext: [x"}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: one
        limit: {from: t, count: 1}
      - name: s
        select: {from: one, columns: ["'${CASE_NOTE}' as note"]}
    output:
      - {name: s, format: json, path: out.json}
  expect:
    out.json:
      columns: [note]
      rows: [["say \"hi\": C:\\new #1\nnext: [x"]]

- name: variable-value-is-not-expanded-again
  why: "§12.5"
  files:
    t.csv: "id,who\n1,Ana\n2,O'Neil\n3,Bo\n"
  env: {CASE_A: "${CASE_B} $1", CASE_B: wrong}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: one
        limit: {from: t, count: 1}
      - name: s
        select: {from: one, columns: ["'${CASE_A}' as v"]}
    output:
      - {name: s, format: json, path: out.json}
  expect:
    out.json:
      columns: [v]
      rows: [["${CASE_B} $1"]]

- name: dollar-escapes
  why: "§12.4: $$ is one dollar, and a lone dollar is itself"
  files:
    t.csv: "id,who\n1,Ana\n2,O'Neil\n3,Bo\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: one
        limit: {from: t, count: 1}
      - name: s
        select: {from: one, columns: ["'$${CASE_X}' as a", "'$$5' as b", "'US$ 5' as c"]}
    output:
      - {name: s, format: json, path: out.json}
  expect:
    out.json:
      columns: [a, b, c]
      rows: [["${CASE_X}", "$5", "US$ 5"]]

- name: placeholder-in-comment
  why: "Documents"
  files:
    t.csv: "id,who\n1,Ana\n2,O'Neil\n3,Bo\n"
  pipeline: |
    version: "3.0"
    # Set ${CASE_NOT_SET} before the next release.
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: s
        limit: {from: t, count: 1}
    output:
      - {name: s, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, who]
      rows: [[1, "Ana"]]

- name: explicit-variable-wins-over-the-environment
  why: "§12.3"
  files:
    t.csv: "id\n1\n"
  env: {WHO: "environment"}
  args: [run, pipeline.yaml, --var, "WHO=a=b"]
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}}
    transformation:
      - {name: s, select: {from: t, columns: ["'${WHO:default}' as who"]}}
    output:
      - {name: s, format: json, path: out.json}
  expect:
    out.json: {columns: [who], rows: [["a=b"]]}
