# Model-written. Checked against docs/semantics.md and the v3.0 specification, and run on a throwaway Python prototype of them.

- name: late-fraction
  why: "It makes the column a double, and is not rounded."
  files:
    t.csv: {text: "id,qty\n", line: "{n},1\n", times: 50000, tail: "0,2.6\n"}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: counts, group: {from: t, by: [qty], agg: ["count(*) as total"]}}
    output:
      - {name: counts, format: json, path: out.json}
  expect:
    out.json: {columns: [qty, total], rows: [[1.0, 50000], [2.6, 1]]}

- name: late-leading-zero
  why: "It makes the whole column text."
  files:
    t.csv: {text: "id,code\n", line: "{n},7\n", times: 50000, tail: "0,007\n"}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: counts, group: {from: t, by: [code], agg: ["count(*) as total"]}}
    output:
      - {name: counts, format: json, path: out.json}
  expect:
    out.json: {columns: [code, total], rows: [["7", 50000], ["007", 1]]}

- name: late-first-value
  why: "A column that is empty for long still gets its type."
  files:
    t.csv: {text: "id,refund\n", line: "{n},\n", times: 50000, tail: "0,12\n"}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: counts, group: {from: t, by: [refund], agg: ["count(*) as total"]}}
    output:
      - {name: counts, format: json, path: out.json}
  expect:
    out.json: {columns: [refund, total], rows: [[null, 50000], [12, 1]]}

- name: late-date-settles-month-first
  why: "Only the last row tells day from month."
  files:
    t.csv: {text: "id,sold\n", line: "{n},02/03/2024\n", times: 50000, tail: "0,12/31/2024\n"}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: counts, group: {from: t, by: [sold], agg: ["count(*) as total"]}}
    output:
      - {name: counts, format: json, path: out.json}
  expect:
    out.json: {columns: [sold, total], rows: [["2024-02-03", 50000], ["2024-12-31", 1]]}

- name: late-first-quote
  why: "Quoting works although no early row uses it."
  files:
    t.csv: {text: "id,note\n", line: "{n},plain\n", times: 50000, tail: "0,\"a \"\"b\"\", c\"\n"}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}}
    transformation:
      - {name: counts, group: {from: t, by: [note], agg: ["count(*) as total"]}}
    output:
      - {name: counts, format: json, path: out.json}
  expect:
    out.json: {columns: [note, total], rows: [["plain", 50000], ["a \"b\", c", 1]]}

- name: late-windows-1252-byte
  why: "The first megabytes are plain ASCII."
  files:
    t.csv: {text: "id,city\n", line: "{n},Copenhagen\n", times: 200000, tail: "0,Malmö\n", encoding: cp1252}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}}
    transformation:
      - {name: counts, group: {from: t, by: [city], agg: ["count(*) as total"]}}
    output:
      - {name: counts, format: json, path: out.json}
  error: E-X-DATA
  says: ["line 200002", encoding]
  absent: [out.json]

- name: late-long-row
  why: "The line is counted from the top of the file."
  files:
    t.csv: {text: "id,name\n", line: "{n},Ann\n", times: 50000, tail: "0,Lee, Bob\n"}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}}
    output:
      - {name: t, format: json, path: out.json}
  error: E-X-DATA
  status: 1
  says: ["t.csv", "50002"]
  absent: [out.json]

- name: field-of-three-megabytes
  why: "A document in a cell."
  files:
    t.csv: {text: "id,body\n1,", line: "0123456789", times: 300000, tail: "\n2,short\n"}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}}
    transformation:
      - {name: sizes, select: {from: t, columns: [id, "length(body) as chars"]}}
    output:
      - {name: sizes, format: json, path: out.json}
  expect:
    out.json: {columns: [id, chars], rows: [["1", 3000000], ["2", 5]], ordered: true}

- name: late-json-key
  why: "It becomes a column."
  files:
    t.json: {line: "{\"id\":{n}}\n", times: 50000, tail: "{\"id\":0,\"coupon\":\"SPRING\"}\n"}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    transformation:
      - {name: counts, group: {from: t, by: [coupon], agg: ["count(*) as total"]}}
    output:
      - {name: counts, format: json, path: out.json}
  expect:
    out.json: {columns: [coupon, total], rows: [[null, 50000], ["SPRING", 1]]}

- name: late-json-fraction
  why: "It is not rounded."
  files:
    t.json: {line: "{\"qty\":1}\n", times: 50000, tail: "{\"qty\":2.6}\n"}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    transformation:
      - {name: counts, group: {from: t, by: [qty], agg: ["count(*) as total"]}}
    output:
      - {name: counts, format: json, path: out.json}
  expect:
    out.json: {columns: [qty, total], rows: [[1.0, 50000], [2.6, 1]]}
