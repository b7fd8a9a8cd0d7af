# Steps over columns that are still text, over queries, and after joins. Model-written from docs/semantics.md.

- name: union-reads-text-as-dates-and-booleans
  why: "A string that meets a date or boolean is cast to that type"
  files:
    a.csv: "id,day,ok\n1,2024-01-01,true\n9,2024-01-09,false\n10,2024-01-10,true\n"
    raw.csv: "id,day,ok\n1,2024-01-01,true\n9,2024-01-09,false\n10,2024-01-10,true\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: a, format: csv, path: a.csv, options: {header: true, inferSchema: true}}
      - {name: raw, format: csv, path: raw.csv, options: {header: true}}
    transformation:
      - name: s1
        select: {from: a, columns: [day, ok]}
      - name: s2
        select: {from: raw, columns: [day, ok]}
      - name: s3
        intersect: {sources: [s2, s1]}
      - name: out
        select: {from: s3, columns: ["typeof(max(day)) as t", "count_if(ok = true) as n"]}
    output:
      - {name: out, format: json, path: out.json}
  expect:
    out.json: {columns: [t, n], rows: [["date", 2]]}

- name: union-of-text-and-numbers
  why: "In set operations a string and a number do not meet"
  files:
    a.csv: "id,day,ok\n1,2024-01-01,true\n9,2024-01-09,false\n10,2024-01-10,true\n"
    raw.csv: "id,day,ok\n1,2024-01-01,true\n9,2024-01-09,false\n10,2024-01-10,true\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: a, format: csv, path: a.csv, options: {header: true, inferSchema: true}}
      - {name: raw, format: csv, path: raw.csv, options: {header: true}}
    transformation:
      - name: out
        union: {sources: [a, raw]}
    output:
      - {name: out, format: json, path: out.json}
  error: E-SCHEMA-001

- name: where-reads-text-beside-a-condition
  why: "A string that meets a boolean is cast to that type"
  files:
    raw.csv: "id,day,ok\n1,2024-01-01,true\n9,2024-01-09,false\n10,2024-01-10,true\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: raw, format: csv, path: raw.csv, options: {header: true}}
    transformation:
      - name: s1
        where: {from: raw, filter: "ok AND id > 1"}
      - name: out
        select: {from: s1, columns: [id]}
    output:
      - {name: out, format: json, path: out.json}
  expect:
    out.json: {columns: [id], rows: [["10"]]}

- name: as-of-reads-text-as-its-tolerance-does
  why: "9 comes before 10 and 11, although not as text"
  files:
    raw.csv: "id,day,ok\n1,2024-01-01,true\n9,2024-01-09,false\n10,2024-01-10,true\n"
    other.json: '{"n": "11", "at": "2024-01-10T01:00:00+02:00"}'
  pipeline: |
    version: "3.0"
    input:
      - {name: raw, format: csv, path: raw.csv, options: {header: true}}
      - {name: other, format: json, path: other.json}
    transformation:
      - name: s1
        asOfJoin: {left: raw, right: other, leftAsOf: id, rightAsOf: n, direction: forward, tolerance: 2}
      - name: out
        select: {from: s1, columns: [id, n]}
    output:
      - {name: out, format: json, path: out.json}
  expect:
    out.json: {columns: [id, n], rows: [["1", null], ["9", "11"], ["10", "11"]]}

- name: as-of-reads-text-as-timestamps
  why: "The instant decides, not its spelling"
  files:
    raw.csv: "id,day,ok\n1,2024-01-01,true\n9,2024-01-09,false\n10,2024-01-10,true\n"
    other.json: '{"n": "11", "at": "2024-01-10T01:00:00+02:00"}'
  pipeline: |
    version: "3.0"
    input:
      - {name: raw, format: csv, path: raw.csv, options: {header: true}}
      - {name: other, format: json, path: other.json}
    transformation:
      - name: s1
        asOfJoin: {left: raw, right: other, leftAsOf: day, rightAsOf: at, type: inner, tolerance: INTERVAL 2 HOURS}
      - name: out
        select: {from: s1, columns: [id]}
    output:
      - {name: out, format: json, path: out.json}
  expect:
    out.json: {columns: [id], rows: [["10"]]}

- name: as-of-nearest-of-text
  why: "Strings have no distance"
  files:
    raw.csv: "id,day,ok\n1,2024-01-01,true\n9,2024-01-09,false\n10,2024-01-10,true\n"
    other.json: '{"n": "11", "at": "2024-01-10T01:00:00+02:00"}'
  pipeline: |
    version: "3.0"
    input:
      - {name: raw, format: csv, path: raw.csv, options: {header: true}}
      - {name: other, format: json, path: other.json}
    transformation:
      - name: out
        asOfJoin: {left: raw, right: other, leftAsOf: id, rightAsOf: n, direction: nearest}
    output:
      - {name: out, format: json, path: out.json}
  error: E-EXPR-001
  says: ["cast both as-of columns"]

- name: tail-of-rows-without-order
  why: "Any rows will do, and as many as were asked for"
  files:
    a.csv: "id,day,ok\n1,2024-01-01,true\n9,2024-01-09,false\n10,2024-01-10,true\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: a, format: csv, path: a.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: s1
        distinct: {from: a}
      - name: s2
        tail: {from: s1, count: 2}
      - name: out
        select: {from: s2, columns: ["count(DISTINCT id) as n"]}
    output:
      - {name: out, format: json, path: out.json}
  expect:
    out.json: {columns: [n], rows: [[2]]}

- name: sql-repeats-a-name
  why: "Any other repeated name in a result is E-NAME-003"
  files:
    a.csv: "id,day,ok\n1,2024-01-01,true\n9,2024-01-09,false\n10,2024-01-10,true\n"
    raw.csv: "id,day,ok\n1,2024-01-01,true\n9,2024-01-09,false\n10,2024-01-10,true\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: a, format: csv, path: a.csv, options: {header: true, inferSchema: true}}
      - {name: raw, format: csv, path: raw.csv, options: {header: true}}
    transformation:
      - name: out
        sql: {views: [a, raw], query: "SELECT a.id, raw.id FROM a, raw"}
    output:
      - {name: out, format: json, path: out.json}
  error: E-NAME-003

- name: sql-numbers-its-own-names
  why: "Only a repeated name is refused"
  files:
    a.csv: "id,day,ok\n1,2024-01-01,true\n9,2024-01-09,false\n10,2024-01-10,true\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: a, format: csv, path: a.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: out
        sql: {views: [a], query: "SELECT id, id + 1 AS id_1 FROM a WHERE id = 1"}
    output:
      - {name: out, format: json, path: out.json}
  expect:
    out.json: {columns: [id, id_1], rows: [[1, 2]]}

- name: qualifier-of-a-changed-column
  why: "A qualifier works for as long as the column is passed on unchanged"
  files:
    a.csv: "id,day,ok\n1,2024-01-01,true\n9,2024-01-09,false\n10,2024-01-10,true\n"
    other.json: '{"n": "11", "at": "2024-01-10T01:00:00+02:00"}'
  pipeline: |
    version: "3.0"
    input:
      - {name: a, format: csv, path: a.csv, options: {header: true, inferSchema: true}}
      - {name: other, format: json, path: other.json}
    transformation:
      - name: s1
        join: {left: a, right: [{name: other, type: cross, on: []}]}
      - name: s2
        fillNa: {from: s1, value: 0}
      - name: out
        select: {from: s2, columns: [a.id]}
    output:
      - {name: out, format: json, path: out.json}
  error: E-COL-001
  says: ["write `id`"]

- name: broken-expression-of-words-alone
  why: "It is no misspelt column"
  files:
    a.csv: "id,day,ok\n1,2024-01-01,true\n9,2024-01-09,false\n10,2024-01-10,true\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: a, format: csv, path: a.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: out
        select: {from: a, columns: ["CASE WHEN ok THEN 1"]}
    output:
      - {name: out, format: json, path: out.json}
  error: E-X-SYNTAX

- name: lateral-on-a-computed-key-of-text
  why: "A key that can fail is still joined on, and not tried on 400 million pairs"
  files:
    a.csv: {text: "id\n", line: "{n}\n", times: 20000}
  pipeline: |
    version: "3.0"
    input:
      - {name: a, format: csv, path: a.csv, options: {header: true, inferSchema: true}}
      - {name: raw, format: csv, path: a.csv, options: {header: true}}
    transformation:
      - name: next
        where: {from: raw, filter: "raw.id = a.id + 1"}
      - name: first
        limit: {from: next, count: 1}
      - name: pairs
        lateralJoin: {left: a, right: first}
      - name: out
        select: {from: pairs, columns: ["count(*) as n", "max(a.id) as last"]}
    output:
      - {name: out, format: json, path: out.json}
  expect:
    out.json: {columns: [n, last], rows: [[19999, 19999]]}

- name: enforce-adds-a-name-in-backticks
  why: "They quote the name, whether or not the column is there"
  files:
    a.csv: "id\n1\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: a, format: csv, path: a.csv, options: {header: true}}
    transformation:
      - name: out
        schemaEnforce: {from: a, mode: evolve, columns: [{name: "`Unit Price`", dataType: double}]}
    output:
      - {name: out, format: json, path: out.json}
  expect:
    out.json: {columns: ["Unit Price", id], rows: [[null, "1"]]}

- name: expression-cut-at-a-comma
  why: "YAML ends an unquoted entry of a flow list at a comma"
  files:
    a.csv: "id\n1\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: a, format: csv, path: a.csv, options: {header: true}}
    transformation:
      - name: out
        select: {from: a, columns: [round(id, 2) as r]}
    output:
      - {name: out, format: json, path: out.json}
  error: E-X-SYNTAX
  says: ["put quotes around an expression that holds a comma"]
