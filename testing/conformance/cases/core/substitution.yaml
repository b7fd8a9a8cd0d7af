# Model-written, from docs/documents.md. Covers where a value stays text, files of variables, and documents as Windows saves them.

- name: variable-stays-inside-backticks
  why: "Documents: a name in backticks cannot be ended by a value"
  files:
    t.csv: "a`b,c\n1,2\n"
  env: {CASE_COLUMN: "a`b"}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}}
    transformation:
      - {name: s, select: {from: t, columns: ["`${CASE_COLUMN}` as v"]}}
    output:
      - {name: s, format: json, path: out.json}
  expect:
    out.json: {columns: [v], rows: [["1"]]}

- name: variable-in-a-query-with-comments
  why: "Documents: an apostrophe in a comment opens no literal, and a value cannot end a comment"
  files:
    t.csv: "who\nO'Neil\nBo\n"
  env: {CASE_WHO: "O'Neil", CASE_NOTE: "x\nWHERE false"}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}}
    transformation:
      - name: s
        sql:
          views: [t]
          query: |
            SELECT who FROM t -- it's ${CASE_NOTE}
            WHERE who = '${CASE_WHO}'
    output:
      - {name: s, format: json, path: out.json}
  expect:
    out.json: {columns: [who], rows: [["O'Neil"]]}

- name: variables-from-files
  why: "Documents: a later file wins, and --var wins over both"
  files:
    t.csv: "id\n1\n"
    one.env: "# first\nA=1\nB=1\nC=1\n"
    two.yaml: "B: 007\nC: 2\n"
  args: [run, pipeline.yaml, --var, C=3, --vars, one.env, --vars, two.yaml]
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}}
    transformation:
      - {name: s, select: {from: t, columns: ["'${A} ${B} ${C}' as v"]}}
    output:
      - {name: s, format: json, path: out.json}
  expect:
    out.json: {columns: [v], rows: [["1 007 3"]]}

- name: document-in-utf-16-with-crlf-and-tabs
  why: "Documents"
  files:
    t.csv: "größe\n1\n"
    windows.yaml:
      encoding: utf-16
      text: "transformation:\r\n  - name:\ts\t# note\r\n    select:\r\n      from: t\r\n      columns:\r\n        - >\r\n          größe\r\n          + 1 as v\r\n"
  args: [run, pipeline.yaml, windows.yaml]
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    output:
      - {name: s, format: json, path: out.json}
  expect:
    out.json: {columns: [v], rows: [[2]]}

- name: portable-lists-every-extension
  why: "The command line: validate --portable"
  args: [validate, pipeline.yaml, --portable]
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, fileColumn: file}}
    transformation:
      - {name: s, where: {from: t, filter: "initcap(a) ILIKE 'x'"}}
    output:
      - {name: s, format: json, path: out.json}
  status: 2
  says: [fileColumn, initcap, "`ILIKE`"]
