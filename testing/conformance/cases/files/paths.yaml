# Model-written. Checked against docs/semantics.md and the v3.0 specification, and run on a throwaway Python prototype of them.

- name: folder-in-path-order-without-hidden-files
  why: "Names that start with _ or . are skipped."
  files:
    in/b.csv: "id\n3\n4\n"
    in/a.csv: "id\n1\n2\n"
    in/_draft.csv: "id\n8\n"
    in/.old.csv: "id\n9\n"
    in/_SUCCESS: ""
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: in, options: {header: true}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: [id], rows: [["1"], ["2"], ["3"], ["4"]], ordered: true}

- name: glob
  why: "Only the matching files are read."
  files:
    in/2024-01.csv: "id\n1\n"
    in/2024-02.csv: "id\n2\n"
    in/2023-12.csv: "id\n9\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: "in/2024-*.csv", options: {header: true}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: [id], rows: [["1"], ["2"]], ordered: true}

- name: files-are-matched-by-column-name
  why: "The second file has its columns the other way round."
  files:
    in/a.csv: "origin,target\nOslo,Rome\n"
    in/b.csv: "target,origin\nBern,Riga\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: in, options: {header: true}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: [origin, target], rows: [["Oslo", "Rome"], ["Riga", "Bern"]], ordered: true}

- name: inference-spans-the-files
  why: "Types hold for the whole input; a file without rows adds nothing."
  files:
    in/a.csv: "qty,code\n"
    in/b.csv: "qty,code\n1,10\n"
    in/c.csv: "qty,code\n2.5,007\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: in, options: {header: true, inferSchema: true}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: [qty, code], rows: [[1.0, "10"], [2.5, "007"]], ordered: true}

- name: key-value-folders-become-columns
  why: "They follow the columns of the files."
  files:
    "in/region=north/month=01/a.csv": "id\n1\n"
    "in/region=south/month=02/a.csv": "id\n2\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: in, options: {header: true}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: [id, region, month], rows: [["1", "north", "01"], ["2", "south", "02"]], ordered: true}

- name: key-value-folder-above-the-path-is-only-a-name
  why: "It neither adds a column nor replaces one."
  files:
    "id=9/t.csv": "id,name\n1,Ann\n2,Bob\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: "id=9/t.csv", options: {header: true}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: [id, name], rows: [["1", "Ann"], ["2", "Bob"]], ordered: true}

- name: gzip-and-zstd-beside-plain
  why: "The files hold 1, 2 and 3 under the header id."
  files:
    in/a.csv: "id\n1\n"
    in/b.csv.gz: {base64: "H4sIAAAAAAACA8tM4TLiAgDMunbmBQAAAA=="}
    in/c.csv.zst: {base64: "KLUv/QRYKQAAaWQKMwrA46hW"}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: in, options: {header: true}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: [id], rows: [["1"], ["2"], ["3"]], ordered: true}

- name: compression-option
  why: "The name does not show that the file is packed."
  files:
    export.dat: {base64: "H4sIAAAAAAACA8tM0clLzE3lMtRxzMvjMtJxyk/iAgCk9wY9FAAAAA=="}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: export.dat, options: {header: true, compression: gzip}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: [id, name], rows: [["1", "Ann"], ["2", "Bob"]], ordered: true}

- name: brackets-in-a-file-name
  why: "A path that exists is that file, not a pattern."
  files:
    "sales[1].csv": "id\n1\n"
    sales1.csv: "id\n9\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: "sales[1].csv", options: {header: true}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: [id], rows: [["1"]]}

- name: odd-names-in-an-ascii-locale
  why: "Spaces, quotes, % and other scripts, for reading and writing."
  files:
    "Zoë's files (copy 2)/売上 100%.CSV": "id,name\n1,Ann\n2,Bob\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: "Zoë's files (copy 2)/売上 100%.CSV", options: {header: true}}
    output:
      - {name: t, format: json, path: "résultats/l'été #1.json"}
  env: {LC_ALL: "C", LANG: "C"}
  expect:
    "résultats/l'été #1.json": {columns: [id, name], rows: [["1", "Ann"], ["2", "Bob"]], ordered: true}

- name: empty-file-with-a-schema
  why: "§6.7: no rows, and the declared columns."
  files:
    t.csv: ""
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, schema: "id long, name string"}}
    transformation:
      - {name: names, select: {from: t, columns: [name]}}
    output:
      - {name: names, format: json, path: out.json}
  expect:
    out.json: {columns: [name], rows: []}

- name: missing-file
  why: "§6.7"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: orders.csv, options: {header: true}}
    output:
      - {name: t, format: json, path: out.json}
  error: E-IO-001
  status: 1
  says: ["orders.csv"]
  absent: [out.json]

- name: glob-that-matches-nothing
  why: "It is not an empty input."
  files:
    in/2023.csv: "id\n1\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: "in/2024*.csv", options: {header: true}}
    output:
      - {name: t, format: json, path: out.json}
  error: E-IO-001
  status: 1
  says: ["2024"]
  absent: [out.json]

- name: if-missing-empty
  why: "A missing path has no rows, but has the declared columns."
  files:
    new.csv: "1,Ann\n2,Bob\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: old, format: parquet, path: history, options: {schema: "id long, name string", ifMissing: empty}}
      - {name: fresh, format: csv, path: new.csv, options: {schema: "id long, name string", ifMissing: empty}}
    transformation:
      - {name: both, union: {sources: [old, fresh]}}
    output:
      - {name: both, format: json, path: out.json}
  expect:
    out.json: {columns: [id, name], rows: [[1, "Ann"], [2, "Bob"]], ordered: true}

- name: parquet-files-are-matched-by-column-name
  why: "a.parquet holds low 1, high 9; b.parquet holds high 8, low 2."
  files:
    in/a.parquet: {base64: "UEFSMRUAFRwVHCwVAhUAFQYVBhwAAAACAAAAAgEBAAAAAAAAABUAFRwVHCwVAhUAFQYVBhwAAAACAAAAAgEJAAAAAAAAABUEGTw1ABgGc2NoZW1hFQQAFQQlAhgDbG93ABUEJQIYBGhpZ2gAFgIZHBksJgAcFQQZJQYAGRgDbG93FQAWAhZCFkImCEkcFQAVABUCADwpBhkmAAIAAAAmABwVBBklBgAZGARoaWdoFQAWAhZCFkImSkkcFQAVABUCADwpBhkmAAIAAAAWhAEWAiYIFoQBACggcGFycXVldC1jcHAtYXJyb3cgdmVyc2lvbiAyMC4wLjAZLBwAABwAAAC7AAAAUEFSMQ=="}
    in/b.parquet: {base64: "UEFSMRUAFRwVHCwVAhUAFQYVBhwAAAACAAAAAgEIAAAAAAAAABUAFRwVHCwVAhUAFQYVBhwAAAACAAAAAgECAAAAAAAAABUEGTw1ABgGc2NoZW1hFQQAFQQlAhgEaGlnaAAVBCUCGANsb3cAFgIZHBksJgAcFQQZJQYAGRgEaGlnaBUAFgIWQhZCJghJHBUAFQAVAgA8KQYZJgACAAAAJgAcFQQZJQYAGRgDbG93FQAWAhZCFkImSkkcFQAVABUCADwpBhkmAAIAAAAWhAEWAiYIFoQBACggcGFycXVldC1jcHAtYXJyb3cgdmVyc2lvbiAyMC4wLjAZLBwAABwAAAC7AAAAUEFSMQ=="}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: parquet, path: in}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: [low, high], rows: [[1, 9], [2, 8]], ordered: true}
