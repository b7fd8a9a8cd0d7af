# Numbers, nesting and declared types of JSON, beyond the common cases.
- name: numbers-that-no-type-holds-are-text
  why: "Beyond a long, or a long that a double would round."
  files:
    t.json: "{\"a\":12345678901234567890,\"b\":9007199254740993}\n{\"a\":1,\"b\":0.50}\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: ["a", "b"], rows: [["12345678901234567890", "9007199254740993"], ["1", "0.50"]], ordered: true}

- name: mixed-kinds-within-arrays-and-objects
  why: "Only the place that is mixed becomes text."
  files:
    t.json: "{\"l\":[1,\"a\",{\"k\": 1}],\"s\":{\"v\":1,\"n\":1}}\n{\"l\":[],\"s\":{\"v\":\"x\",\"n\":2}}\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: ["l", "s"], rows: [[["1", "a", "{\"k\":1}"], {"v": "1", "n": 1}], [[], {"v": "x", "n": 2}]], ordered: true}

- name: nan-as-python-writes-it
  why: "It is a double."
  files:
    t.json: "{\"v\":NaN}\n{\"v\":1.5}\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: ["v"], rows: [["NaN"], [1.5]], ordered: true}

- name: an-empty-key
  why: "It names a column like any other."
  files:
    t.json: "{\"\":1,\"a\":2}\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: ["", "a"], rows: [[1, 2]], ordered: true}

- name: json-in-utf16
  why: "As PowerShell saves it."
  files:
    t.json: {text: "\ufeff[{\"name\":\"Zoë\"}]\r\n", encoding: "utf-16-le"}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: ["name"], rows: [["Zoë"]], ordered: true}

- name: an-array-that-is-cut-short
  why: "No mode can tell what is missing."
  files:
    t.json: "[{\"id\":1},\n{\"id\":2}"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json, options: {mode: DROPMALFORMED}}
    output:
      - {name: t, format: json, path: out.json}
  says: ["line 2"]
  error: E-X-DATA
  status: 1
  absent: [out.json]

- name: an-empty-array-has-no-columns
  why: "Nothing gives it a schema."
  files:
    t.json: "[]\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: json, path: out.json}
  error: E-X-DATA
  status: 1
  absent: [out.json]

- name: declared-types-read-strings-and-maps
  why: "A string that spells a number is one, and keys may be data."
  files:
    t.json: "{\"qty\":\"30\",\"tags\":{\"a\":1},\"day\":\"31.01.2024\"}\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json, options: {schema: "qty long, tags map<string,long>, day date", dateFormat: dd.MM.yyyy}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: ["qty", "tags", "day"], rows: [[30, {"a": 1}, "2024-01-31"]], ordered: true}

- name: a-fraction-in-a-declared-json-long
  why: "It is not rounded, at any depth."
  files:
    t.json: "{\"s\":{\"n\":1}}\n{\"s\":{\"n\":2.6}}\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json, options: {schema: "s struct<n: long>"}}
    output:
      - {name: t, format: json, path: out.json}
  says: ["line 2", "s.n"]
  error: E-X-DATA
  status: 1
  absent: [out.json]
