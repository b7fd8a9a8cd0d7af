# Model-written. Rows checked against Spark 4.1 (ANSI); names, errors and departures from Spark follow docs/semantics.md and the specification.

- name: flatten-structs-in-place
  why: "§8.18; Transformations: arrays stay"
  files:
    t.jsonl: |
      {"id":1,"home":{"town":"Bern","geo":{"lat":46.5}},"tags":["p","q"]}
      {"id":2,"home":null,"tags":[]}
      {"id":3,"home":{"town":"Graz"},"tags":null}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.jsonl}
    transformation:
      - name: f
        flatten: {from: t}
    output:
      - {name: f, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, home_town, home_geo_lat, tags]
      rows: [[1, "Bern", 46.5, ["p", "q"]], [2, null, null, []], [3, "Graz", null, null]]
      ordered: true

- name: flatten-with-dot-separator
  why: "§8.18; Columns"
  files:
    t.jsonl: |
      {"id":1,"home":{"town":"Bern","geo":{"lat":46.5}},"tags":["p","q"]}
      {"id":2,"home":null,"tags":[]}
      {"id":3,"home":{"town":"Graz"},"tags":null}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.jsonl}
    transformation:
      - name: f
        flatten: {from: t, separator: "."}
      - name: s
        select: {from: f, columns: [home.town, "`home.geo.lat` * 2 as twice"]}
    output:
      - {name: s, format: json, path: out.json}
  expect:
    out.json:
      columns: ["home.town", twice]
      rows: [["Bern", 93.0], [null, null], ["Graz", null]]
      ordered: true

- name: flatten-explode-drops-empty-and-null
  why: "§8.18"
  files:
    t.jsonl: |
      {"id":1,"home":{"town":"Bern","geo":{"lat":46.5}},"tags":["p","q"]}
      {"id":2,"home":null,"tags":[]}
      {"id":3,"home":{"town":"Graz"},"tags":null}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.jsonl}
    transformation:
      - name: f
        flatten: {from: t, explodeArrays: true}
    output:
      - {name: f, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, home_town, home_geo_lat, tags]
      rows: [[1, "Bern", 46.5, "p"], [1, "Bern", 46.5, "q"]]

- name: flatten-explode-keeps-null-elements
  why: "§8.18"
  files:
    t.jsonl: |
      {"id":1,"xs":[4,null,4]}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.jsonl}
    transformation:
      - name: f
        flatten: {from: t, explodeArrays: true}
    output:
      - {name: f, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, xs]
      rows: [[1, 4], [1, null], [1, 4]]

- name: flatten-arrays-multiply
  why: "Transformations: they are not zipped"
  files:
    t.jsonl: |
      {"size":[1,2],"colour":["red","blue"]}
      {"size":[3],"colour":[]}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.jsonl}
    transformation:
      - name: f
        flatten: {from: t, explodeArrays: true}
    output:
      - {name: f, format: json, path: out.json}
  expect:
    out.json:
      columns: [size, colour]
      rows: [[1, "red"], [1, "blue"], [2, "red"], [2, "blue"]]

- name: flatten-array-of-structs
  why: "§8.18: flattening goes on inside the elements"
  files:
    t.jsonl: |
      {"order":{"lines":[{"sku":"a","lots":[1,2]},{"sku":"b","lots":[3]}]},"id":9}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.jsonl}
    transformation:
      - name: f
        flatten: {from: t, separator: __, explodeArrays: true}
    output:
      - {name: f, format: json, path: out.json}
  expect:
    out.json:
      columns: [order__lines__sku, order__lines__lots, id]
      rows: [["a", 1, 9], ["a", 2, 9], ["b", 3, 9]]

- name: flatten-leaves-maps
  why: "Transformations"
  files:
    t.csv: "id\n1\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: a
        addColumns: {from: t, columns: [{name: box, expression: "named_struct('m', map('k', id), 'n', 2)"}]}
      - name: f
        flatten: {from: a}
    output:
      - {name: f, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, box_m, box_n]
      rows: [[1, {"k": 1}, 2]]

- name: flatten-name-collision
  why: "Columns"
  files:
    t.jsonl: |
      {"a":{"b":1},"a_b":2}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.jsonl}
    transformation:
      - name: f
        flatten: {from: t}
    output:
      - {name: f, format: json, path: out.json}
  error: E-NAME-003
  says: ["a_b"]
  absent: [out.json]

- name: parse-json-in-place
  why: "Transformations: in schema order, and other keys are left out"
  files:
    t.jsonl: |
      {"id":1,"body":"{\"n\":5,\"s\":\"hi\",\"more\":0}","end":"z"}
      {"id":2,"body":"{\"s\":\"only\"}","end":"z"}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.jsonl}
    transformation:
      - name: p
        parse:
          from: t
          column: body
          format: json
          schema: [{name: s, dataType: string}, {name: n, dataType: integer}]
    output:
      - {name: p, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, s, "n", end]
      rows: [[1, "hi", 5, "z"], [2, "only", null, "z"]]
      ordered: true

- name: parse-json-malformed
  why: "§8.38: rows stay, and only the affected fields are NULL"
  files:
    t.jsonl: |
      {"id":1,"body":"not json"}
      {"id":2,"body":null}
      {"id":3,"body":"{\"n\":\"x\",\"s\":\"kept\"}"}
      {"id":4,"body":""}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.jsonl}
    transformation:
      - name: p
        parse:
          from: t
          column: body
          format: json
          schema: [{name: n, dataType: long}, {name: s, dataType: string}]
    output:
      - {name: p, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, "n", s]
      rows: [[1, null, null], [2, null, null], [3, null, "kept"], [4, null, null]]
      ordered: true

- name: parse-json-nested-types
  why: "§8.38"
  files:
    t.jsonl: |
      {"body":"{\"xs\":[1,2],\"m\":{\"k\":\"v\"},\"info\":{\"day\":\"2024-05-06\"}}"}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.jsonl}
    transformation:
      - name: p
        parse:
          from: t
          column: body
          format: json
          schema:
            - {name: xs, dataType: "array<long>"}
            - {name: m, dataType: "map<string, string>"}
            - {name: info, dataType: "struct<day: date>"}
      - name: s
        select: {from: p, columns: ["xs[1] as x1", "m['k'] as v", "month(info.day) as mon"]}
    output:
      - {name: s, format: json, path: out.json}
  expect:
    out.json:
      columns: [x1, v, mon]
      rows: [[2, "v", 5]]

- name: parse-json-awkward-keys
  why: "§8.38: a name is a key, not a path"
  files:
    t.jsonl: |
      {"body":"{\"a.b\":1,\"a\":{\"b\":2},\"it's ok\":3}"}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.jsonl}
    transformation:
      - name: p
        parse:
          from: t
          column: body
          format: json
          schema: [{name: a.b, dataType: long}, {name: "it's ok", dataType: long}]
    output:
      - {name: p, format: json, path: out.json}
  expect:
    out.json:
      columns: ["a.b", "it's ok"]
      rows: [[1, 3]]

- name: parse-json-infers
  why: "§8.38: over every row"
  files:
    t.jsonl: |
      {"body":"{\"a\":1}"}
      {"body":"{\"a\":2,\"b\":\"x\"}"}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.jsonl}
    transformation:
      - name: p
        parse: {from: t, column: body, format: json}
    output:
      - {name: p, format: json, path: out.json}
  expect:
    out.json:
      columns: [a, b]
      rows: [[1, null], [2, "x"]]
      ordered: true

- name: parse-csv
  why: "§8.38: quotes protect a comma; a bad or missing field is NULL"
  files:
    t.jsonl: |
      {"line":"1,\"Bern, CH\",2.5"}
      {"line":"x,Graz,1.5"}
      {"line":"3,Oslo"}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.jsonl}
    transformation:
      - name: p
        parse:
          from: t
          column: line
          format: csv
          schema: [{name: id, dataType: long}, {name: town, dataType: string}, {name: v, dataType: double}]
    output:
      - {name: p, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, town, v]
      rows: [[1, "Bern, CH", 2.5], [null, "Graz", 1.5], [3, "Oslo", null]]
      ordered: true

- name: parse-csv-delimiter
  why: "§8.38: the delimiter is no pattern, and a new column may take the old name"
  files:
    t.jsonl: |
      {"v":"a,b|7"}
      {"v":"|8"}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.jsonl}
    transformation:
      - name: p
        parse:
          from: t
          column: v
          format: csv
          options: {delimiter: "|"}
          schema: [{name: k, dataType: string}, {name: v, dataType: long}]
    output:
      - {name: p, format: json, path: out.json}
  expect:
    out.json:
      columns: [k, v]
      rows: [["a,b", 7], [null, 8]]
      ordered: true

- name: parse-name-collision
  why: "Columns"
  files:
    t.jsonl: |
      {"id":1,"body":"{\"id\":2}"}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.jsonl}
    transformation:
      - name: p
        parse: {from: t, column: body, format: json, schema: [{name: id, dataType: long}]}
    output:
      - {name: p, format: json, path: out.json}
  error: E-NAME-003
  absent: [out.json]
