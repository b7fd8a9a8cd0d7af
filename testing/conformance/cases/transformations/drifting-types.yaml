# Structs and types that differ between the sides of a union, merge or scd2, and NaN in statistics. Model-written from docs/semantics.md and Spark's documentation.

- name: union-by-name-pairs-fields-by-name
  why: "§8.6, within structs too"
  files:
    a.json: |
      {"id": 1, "home": {"city": "Oslo", "zip": "0150"}}
    b.json: |
      {"id": 1, "home": {"zip": "5003", "city": "Bergen"}}
  pipeline: |
    version: "3.0"
    input:
      - {name: a, format: json, path: a.json}
      - {name: b, format: json, path: b.json}
    transformation:
      - name: s1
        union: {sources: [a, b], byName: true}
      - name: out
        select: {from: s1, columns: ["home.city as city"]}
    output:
      - {name: out, format: json, path: out.json}
  expect:
    out.json: {columns: [city], rows: [["Oslo"], ["Bergen"]], ordered: true}

- name: union-fills-missing-fields
  why: "§8.6"
  files:
    a.json: |
      {"id": 1, "home": {"city": "Oslo", "zip": "0150"}}
    b.json: |
      {"id": 2, "home": {"zip": "5003", "land": "NO"}}
      {"id": 3, "home": null}
  pipeline: |
    version: "3.0"
    input:
      - {name: a, format: json, path: a.json}
      - {name: b, format: json, path: b.json}
    transformation:
      - name: out
        union: {sources: [a, b], byName: true, allowMissingColumns: true}
    output:
      - {name: out, format: json, path: out.json}
  expect:
    out.json: {columns: [id, home], rows: [[1, {"city": "Oslo", "zip": "0150", "land": null}], [2, {"city": null, "zip": "5003", "land": "NO"}], [3, null]]}

- name: union-by-name-with-other-fields
  why: "§8.6"
  files:
    a.json: |
      {"id": 1, "home": {"city": "Oslo", "zip": "0150"}}
    b.json: |
      {"id": 2, "home": {"zip": "5003", "land": "NO"}}
      {"id": 3, "home": null}
  pipeline: |
    version: "3.0"
    input:
      - {name: a, format: json, path: a.json}
      - {name: b, format: json, path: b.json}
    transformation:
      - name: out
        union: {sources: [a, b], byName: true}
    output:
      - {name: out, format: json, path: out.json}
  error: E-SCHEMA-001

- name: merge-star-pairs-fields-by-name
  why: "The order of the keys in a JSON object means nothing"
  files:
    a.json: |
      {"id": 1, "home": {"city": "Oslo", "zip": "0150"}}
    b.json: |
      {"id": 1, "home": {"zip": "5003", "city": "Bergen"}}
  pipeline: |
    version: "3.0"
    input:
      - {name: a, format: json, path: a.json}
      - {name: b, format: json, path: b.json}
    transformation:
      - name: out
        merge: {target: a, source: b, on: ["a.id = b.id"], whenMatched: [{action: update, star: true}]}
    output:
      - {name: out, format: json, path: out.json}
  expect:
    out.json: {columns: [id, home], rows: [[1, {"city": "Bergen", "zip": "5003"}]]}

- name: merge-set-pairs-fields-by-name
  why: "The order of the keys in a JSON object means nothing"
  files:
    a.json: |
      {"id": 1, "home": {"city": "Oslo", "zip": "0150"}}
    b.json: |
      {"id": 1, "home": {"zip": "5003", "city": "Bergen"}}
  pipeline: |
    version: "3.0"
    input:
      - {name: a, format: json, path: a.json}
      - {name: b, format: json, path: b.json}
    transformation:
      - name: out
        merge: {target: a, source: b, on: ["a.id = b.id"], whenMatched: [{action: update, set: {home: b.home}}]}
    output:
      - {name: out, format: json, path: out.json}
  expect:
    out.json: {columns: [id, home], rows: [[1, {"city": "Bergen", "zip": "5003"}]]}

- name: scd2-sees-a-change-by-a-fraction
  why: "A price that was whole so far is not cut to a whole number"
  files:
    a.json: |
      {"id": 1, "price": 10, "since": "2024-01-01", "until": null, "open": true}
    b.json: |
      {"id": 1, "price": 10.5}
  pipeline: |
    version: "3.0"
    input:
      - {name: a, format: json, path: a.json}
      - {name: b, format: json, path: b.json}
    transformation:
      - name: s1
        scd2: {current: a, incoming: b, keyColumns: [id], trackColumns: [price], startDateColumn: since, endDateColumn: until, currentFlagColumn: open}
      - name: out
        select: {from: s1, columns: [price, open]}
    output:
      - {name: out, format: json, path: out.json}
  error: E-TYPE-001
  says: ["10.5", "`price`"]

- name: scd2-pairs-fields-by-name
  why: "The order of the keys in a JSON object is no change"
  files:
    a.json: |
      {"id": 1, "home": {"city": "Oslo", "zip": "0150"}, "since": "2024-01-01", "until": null, "open": true}
    b.json: |
      {"id": 1, "home": {"zip": "0150", "city": "Oslo"}}
  pipeline: |
    version: "3.0"
    input:
      - {name: a, format: json, path: a.json}
      - {name: b, format: json, path: b.json}
    transformation:
      - name: s1
        scd2: {current: a, incoming: b, keyColumns: [id], trackColumns: [home], startDateColumn: since, endDateColumn: until, currentFlagColumn: open}
      - name: out
        select: {from: s1, columns: ["home.city as city", open]}
    output:
      - {name: out, format: json, path: out.json}
  expect:
    out.json: {columns: [city, open], rows: [["Oslo", true]]}

- name: replacing-one-of-two-joined-columns
  why: "The other keeps its name"
  files:
    a.json: |
      {"id": 1}
    b.json: |
      {"id": 2}
  pipeline: |
    version: "3.0"
    input:
      - {name: a, format: json, path: a.json}
      - {name: b, format: json, path: b.json}
    transformation:
      - name: s1
        join: {left: a, right: [{name: b, type: cross, on: []}]}
      - name: out
        addColumns: {from: s1, columns: [{name: a.id, expression: "a.id * 10"}]}
    output:
      - {name: out, format: json, path: out.json}
  expect:
    out.json: {columns: [a.id, b.id], rows: [[10, 2]]}

- name: statistics-of-nan
  why: "NaN spreads, and raises nothing"
  files:
    a.json: |
      {"x": 1}
      {"x": -1}
      {"x": 4}
      {"x": 9}
  pipeline: |
    version: "3.0"
    input:
      - {name: a, format: json, path: a.json}
    transformation:
      - name: out
        select: {from: a, columns: ["isnan(skewness(sqrt(x))) as s", "isnan(kurtosis(exp(x * 100))) as k", "isnan(corr(x, sqrt(x))) as c"]}
    output:
      - {name: out, format: json, path: out.json}
  expect:
    out.json: {columns: [s, k, c], rows: [[true, true, true]]}
