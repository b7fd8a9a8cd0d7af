# Model-written. Checked against docs/semantics.md and the v3.0 specification, and run on a throwaway Python prototype of them.

- name: lines-as-windows-saves-them
  why: "A byte order mark, CRLF, a blank line, and no last line end."
  files:
    t.json: "\ufeff{\"id\":1,\"name\":\"Ann\"}\r\n\r\n{\"id\":2,\"name\":\"Bob\"}"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: [id, name], rows: [[1, "Ann"], [2, "Bob"]], ordered: true}

- name: one-array
  why: "No option is needed; escapes are decoded."
  files:
    t.json: |
      [
        {"id": 1, "name": "Zo\u00eb"},
        {"id": 2, "name": "\ud83d\ude42"}
      ]
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: [id, name], rows: [[1, "Zoë"], [2, "🙂"]], ordered: true}

- name: one-object
  why: "Spread over several lines, it is one row."
  files:
    t.json: |
      {
        "id": 1,
        "tags": ["a", "b"]
      }
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: [id, tags], rows: [[1, ["a", "b"]]]}

- name: columns-in-order-of-first-appearance
  why: "A missing key and null are NULL; the empty string is not."
  files:
    t.json: |
      {"zone":"a","id":1}
      {"id":2,"bonus":5,"zone":""}
      {"zone":null,"area":"x"}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json:
      columns: [zone, id, bonus, area]
      rows: [["a", 1, null, null], ["", 2, 5, null], [null, null, null, "x"]]
      ordered: true

- name: json-types
  why: "Whole numbers are long and exact; objects are structs."
  files:
    t.json: |
      {"id":9007199254740993,"price":1,"paid":true,"site":{"city":"Oslo","floor":2}}
      {"id":2,"price":2.5,"paid":false,"site":{"city":"Rome"}}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    transformation:
      - {name: one, limit: {from: t, count: 1}}
      - name: types
        select:
          from: one
          columns:
            - "typeof(id) as id"
            - "typeof(price) as price"
            - "typeof(paid) as paid"
            - "typeof(site) as site"
    output:
      - {name: t, format: json, path: out.json}
      - {name: types, format: json, path: types.json}
  expect:
    out.json:
      columns: [id, price, paid, site]
      rows: [[9007199254740993, 1.0, true, {city: "Oslo", floor: 2}], [2, 2.5, false, {city: "Rome", floor: null}]]
      ordered: true
    types.json:
      columns: [id, price, paid, site]
      rows: [["long", "double", "boolean", "struct<city:string,floor:long>"]]

- name: strings-stay-strings
  why: "Whatever they look like."
  files:
    t.json: |
      {"qty":"30","sold":"25-11-2024","seen":"2024-03-01T10:00:00+02:00","token":"0F8FAD5B-D9CB-469F-A165-70867728950E"}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    transformation:
      - {name: one, limit: {from: t, count: 1}}
      - name: types
        select:
          from: one
          columns:
            - "typeof(qty) as qty"
            - "typeof(sold) as sold"
            - "typeof(seen) as seen"
            - "typeof(token) as token"
    output:
      - {name: t, format: json, path: out.json}
      - {name: types, format: json, path: types.json}
  expect:
    out.json:
      columns: [qty, sold, seen, token]
      rows: [["30", "25-11-2024", "2024-03-01T10:00:00+02:00", "0F8FAD5B-D9CB-469F-A165-70867728950E"]]
    types.json: {columns: [qty, sold, seen, token], rows: [["string", "string", "string", "string"]]}

- name: mixed-kinds-are-text
  why: "A string is itself; anything else is its JSON text."
  files:
    t.json: |
      {"v":1}
      {"v":"one"}
      {"v":true}
      {"v":[1,2]}
      {"v":{"k":1}}
      {"v":null}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: [v], rows: [["1"], ["one"], ["true"], ["[1,2]"], ["{\"k\":1}"], [null]], ordered: true}

- name: keys-that-differ-in-case
  why: "A column keeps its own spelling."
  files:
    t.json: |
      {"id":1,"ID":2}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: [id, ID], rows: [[1, 2]]}

- name: schema-for-json
  why: "It chooses, orders and types the columns."
  files:
    t.json: |
      {"sold":"2024-03-01","extra":true,"id":1}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json, options: {schema: "id integer, sold date, note string"}}
    transformation:
      - {name: one, limit: {from: t, count: 1}}
      - name: types
        select:
          from: one
          columns:
            - "typeof(id) as id"
            - "typeof(sold) as sold"
            - "typeof(note) as note"
    output:
      - {name: t, format: json, path: out.json}
      - {name: types, format: json, path: types.json}
  expect:
    out.json: {columns: [id, sold, note], rows: [[1, "2024-03-01", null]]}
    types.json: {columns: [id, sold, note], rows: [["integer", "date", "string"]]}

- name: last-line-cut-short
  why: "As a killed exporter leaves it."
  files:
    t.json: {line: "{\"id\":1}\n", times: 736, tail: "{\"id\":"}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: json, path: out.json}
  error: E-X-DATA
  status: 1
  says: ["t.json", "737"]
  absent: [out.json]
