# Model-written. Checked against docs/semantics.md and the v3.0 specification, and run on a throwaway Python prototype of them.

- name: short-row
  why: "The message gives the file and the line."
  files:
    t.csv: {text: "id,name,city\n", line: "{n},Ann,Oslo\n", times: 735, tail: "900,Bob\n901,Cy,Rome\n"}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}}
    output:
      - {name: t, format: json, path: out.json}
  error: E-X-DATA
  status: 1
  says: ["t.csv", "737"]
  absent: [out.json]

- name: long-row-fails-even-if-its-columns-are-unused
  why: "An unquoted comma shifts the rest of the row."
  files:
    t.csv: "id,name,city\n1,Ann,Oslo\n2,Lee, Bob,Rome\n3,Cy,Bern\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}}
    transformation:
      - {name: ids, select: {from: t, columns: [id]}}
    output:
      - {name: ids, format: json, path: out.json}
  error: E-X-DATA
  status: 1
  says: ["t.csv"]
  absent: [out.json]

- name: header-narrower-than-every-row
  why: "The header is not a title, and the first row is not a header."
  files:
    t.csv: "id,name,city\n1,Ann,Oslo,0\n2,Bob,Rome,0\n3,Cy,Bern,0\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}}
    output:
      - {name: t, format: json, path: out.json}
  error: E-X-DATA
  status: 1
  says: ["t.csv"]
  absent: [out.json]

- name: quote-never-closed
  why: "The later rows must not vanish into one field."
  files:
    t.csv: |
      id,note
      1,fine
      2,"open
      3,next
      4,last
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}}
    output:
      - {name: t, format: json, path: out.json}
  error: E-X-DATA
  status: 1
  says: ["t.csv"]
  absent: [out.json]

- name: bytes-that-contradict-the-given-encoding
  why: "No other encoding is tried, and no character is replaced."
  files:
    t.csv: {text: "id,note\n1,café au lait\n", encoding: cp1252}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, encoding: UTF-8}}
    output:
      - {name: t, format: json, path: out.json}
  error: E-X-DATA
  status: 1
  says: ["t.csv"]
  absent: [out.json]

- name: dropmalformed-drops-and-counts
  why: "The warning gives the count."
  files:
    t.csv: {text: "id,name\n1,Ann\n2,Bob\n", line: "0,x,extra\n", times: 136, tail: "3\n4,Cy\n"}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, sep: ",", mode: DROPMALFORMED}}
    output:
      - {name: t, format: json, path: out.json}
  says: ["137"]
  expect:
    out.json: {columns: [id, name], rows: [["1", "Ann"], ["2", "Bob"], ["4", "Cy"]], ordered: true}

- name: permissive-pads-cuts-and-counts
  why: "The warning gives the count."
  files:
    t.csv: {text: "id,name\n1,Ann\n2,\"Bob\nLee\"\n", line: "{n},Cy,extra\n", times: 136, tail: "3\n"}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, sep: ",", mode: PERMISSIVE}}
    transformation:
      - {name: counts, group: {from: t, by: [name], agg: ["count(*) as total"]}}
    output:
      - {name: counts, format: json, path: out.json}
  says: ["137"]
  expect:
    out.json: {columns: [name, total], rows: [["Ann", 1], ["Bob\nLee", 1], ["Cy", 136], [null, 1]]}

- name: gzip-cut-short
  why: "As an interrupted download leaves it."
  files:
    t.csv.gz: {base64: "H4sIAAAAAAACAzXNsRGAMAxD0V5TMABFbCtxMg53pKCA/UvuiKj0Kv3r3J/jnrBvtkj4UhKxZGagyI4q9oq26O5IsQ50cTQMvUY="}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv.gz, options: {header: true}}
    output:
      - {name: t, format: json, path: out.json}
  error: E-X-DATA
  status: 1
  says: ["t.csv.gz"]
  absent: [out.json]

- name: csv-named-parquet
  why: "The content does not fit the format."
  files:
    t.parquet: "id,name\n1,Ann\n2,Bob\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: parquet, path: t.parquet}
    output:
      - {name: t, format: json, path: out.json}
  error: E-X-DATA
  status: 1
  says: ["t.parquet"]
  absent: [out.json]
