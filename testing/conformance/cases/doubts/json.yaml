# JSON whose types or keys are in doubt. Model-written.

- name: json-fraction-longer-than-a-double
  why: No digit is lost.
  files:
    t.json: "{\"x\": 0.12345678901234567891}\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    transformation:
      - {name: r, select: {from: t, columns: ["CAST(x AS string) as s"]}}
    output:
      - {name: r, format: json, path: out.json}
  expect:
    out.json: {columns: [s], rows: [['0.12345678901234567891']]}

- name: json-fractions-that-a-double-gives-back
  why: Only the other two would change.
  files:
    t.json: "{\"a\":0.30000000000000004,\"b\":[0.5,-1234567890123456.78],\"c\":1e-400}\n{\"a\":-1.500000000000000000E-7}\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: [a, b, c], rows: [[0.30000000000000004, ['0.5', '-1234567890123456.78'], '1e-400'], [-0.00000015, null, null]]}

- name: object-with-ever-new-keys
  why: The keys are ids, and their values have one shape.
  files:
    t.json: {text: "", line: "{\"by\":{\"u{n}\":{\"qty\":{n}}}}\n", times: 12000, tail: "{\"by\":{\"U1\":{\"qty\":0.5,\"note\":\"x\"},\"u1\":null}}\n{\"by\":{}}\n"}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    transformation:
      - {name: r, select: {from: t, columns: ["count(*) as n", "sum(by['u7'].qty) as seventh", "max(by['U1'].note) as note"]}}
    output:
      - {name: r, format: json, path: out.json}
  expect:
    out.json: {columns: [n, seventh, note], rows: [[12002, 7, x]]}

- name: object-with-ever-new-keys-below-the-limit
  why: A struct would hold four million NULLs. Mixed values are strings.
  files:
    t.json: {text: "", line: "{\"m\":{\"k{n}\":{n}}}\n", times: 2000, tail: "{\"m\":{\"z\":\"text\"}}\n"}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    transformation:
      - {name: r, where: {from: t, filter: "m['k7'] = '7'"}}
    output:
      - {name: r, format: json, path: out.json}
  expect:
    out.json: {columns: [m], rows: [[{k7: '7'}]]}

- name: one-object-with-more-keys-than-the-limit
  why: It becomes a map while it is read.
  files:
    t.json: {text: "{\"m\":{", line: "\"k{n}\":{n},", times: 12000, tail: "\"z\":0}}\n"}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    transformation:
      - {name: r, select: {from: t, columns: ["size(m) as n", "m['k12000'] as last"]}}
    output:
      - {name: r, format: json, path: out.json}
  expect:
    out.json: {columns: [n, last], rows: [[12001, 12000]]}

- name: map-with-a-key-twice
  why: The first of the two came while it was a struct.
  files:
    t.json: {text: "{\"m\":{", line: "\"k{n}\":{n},", times: 12000, tail: "\"k1\":0}}\n"}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: json, path: out.json}
  error: E-X-DATA
  says: [k1, twice]
  absent: [out.json]

- name: misspelt-declared-key
  why: Another key is much like it.
  files:
    t.json: "{\"id\":1,\"lines\":[{\"amount\":5}]}\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json, options: {schema: "id long, lines array<struct<amuont: long>>"}}
    output:
      - {name: t, format: json, path: out.json}
  error: E-X-DATA
  says: [lines.amuont, amount, missingColumns]
  absent: [out.json]

- name: declared-key-that-no-record-has
  why: JSON leaves out what is NULL.
  files:
    d/1.json: "{\"ID\":1,\"ids\":[],\"created_at\":\"x\",\"notes\":2}\n"
    d/2.json: "{\"id\":2,\"note\":\"y\"}\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: d, options: {schema: "id long, updated_at string, note string"}}
    output:
      - {name: t, format: json, path: out.json}
  args: [run, pipeline.yaml, --warnings-as-errors]
  expect:
    out.json: {columns: [id, updated_at, note], rows: [[1, null, null], [2, null, y]]}

- name: declared-key-that-may-be-missing
  why: The option settles it.
  files:
    t.json: "{\"rate\":1}\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json, options: {schema: "date date", missingColumns: "null"}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: [date], rows: [[null]]}

- name: json-date-pattern-without-a-date
  why: The dates would stay strings.
  files:
    t.json: "{\"day\":\"31.01.2024\"}\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json, options: {dateFormat: dd.MM.yyyy}}
    output:
      - {name: t, format: json, path: out.json}
  error: E-X-DATA
  says: [dateFormat, schema]
  absent: [out.json]

- name: json-timestamp-pattern-for-a-nested-field
  why: It has a use.
  files:
    t.json: "{\"a\":[\"31.01.2024 10:00\"]}\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json, options: {schema: "a array<timestamp>", timestampFormat: "dd.MM.yyyy HH:mm"}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: [a], rows: [[['2024-01-31T10:00:00Z']]]}

- name: a-stray-string-among-numbers-is-not-ordered-as-text
  why: As text, "NA" is above every number.
  files:
    t.json: "{\"depth\": 9}\n{\"depth\": \"NA\"}\n{\"depth\": 120}\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    transformation:
      - {name: r, select: {from: t, columns: ["max(depth) as m"]}}
    output:
      - {name: r, format: json, path: out.json}
  error: E-X-DATA
  says: ["`\"NA\"` on line 2"]
