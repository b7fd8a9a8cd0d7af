# Detection, options and declared types of CSV, beyond the common cases.
- name: one-column-blank-lines
  why: "They are NULL before the last row, and dropped after it."
  files:
    t.csv: "name\n\nAnn\n\nBob\n\n\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: ["name"], rows: [[null], ["Ann"], [null], ["Bob"]], ordered: true}

- name: one-column-with-commas
  why: "No separator splits the header."
  files:
    t.csv: "name\nLee, Ann\nBob\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: ["name"], rows: [["Lee, Ann"], ["Bob"]], ordered: true}

- name: one-column-of-decimal-commas
  why: "The first value is no header below a title."
  files:
    t.csv: "price\n1,5\n2,25\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: ["price"], rows: [[1.5], [2.25]], ordered: true}

- name: narrower-lines-that-end-at-a-blank-line
  why: "They are a title although they hold the separator."
  files:
    t.csv: "Report,March\nBy,Ann\n\nid,name,city\n1,Bob,Oslo\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}}
    output:
      - {name: t, format: json, path: out.json}
  says: ["skipRows: 3"]
  expect:
    out.json: {columns: ["id", "name", "city"], rows: [["1", "Bob", "Oslo"]], ordered: true}

- name: the-shortest-title-wins
  why: "Commas also fit, if the header is taken for a title."
  files:
    t.csv: "Report\n\nid;price\na;1,5\nb;2,5\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: ["id", "price"], rows: [["a", 1.5], ["b", 2.5]], ordered: true}

- name: a-header-above-a-bad-row-is-no-title
  why: "Commas would fit the rows below it."
  files:
    t.csv: "id;price\na;1,5\nb;2,5\nc;x;3,5\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    output:
      - {name: t, format: json, path: out.json}
  says: ["line 4"]
  error: E-X-DATA
  status: 1
  absent: [out.json]

- name: skip-rows
  why: "Lines are skipped whatever they hold."
  files:
    t.csv: "5\" nails,\n\nid,name\n1,Ann\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, skipRows: 2}}
    output:
      - {name: t, format: json, path: out.json}
  never_says: ["pin this"]
  expect:
    out.json: {columns: ["id", "name"], rows: [["1", "Ann"]], ordered: true}

- name: the-first-separator-that-splits-the-header
  why: "None fits, so the other rows are bad rows."
  files:
    t.csv: "id;name\n1;Ann\n2,Bob\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}}
    output:
      - {name: t, format: json, path: out.json}
  says: ["line 3"]
  error: E-X-DATA
  status: 1
  absent: [out.json]

- name: a-separator-of-several-characters
  why: "One of them alone is text."
  files:
    t.csv: "id||name\n1||a|b\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, sep: "||"}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: ["id", "name"], rows: [["1", "a|b"]], ordered: true}

- name: no-quote-character
  why: "Quotes are then text."
  files:
    t.csv: "id,name\n1,\"Ann\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, quote: ""}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: ["id", "name"], rows: [["1", "\"Ann"]], ordered: true}

- name: spaces-around-fields
  why: "A quote may then follow a space."
  files:
    t.csv: "id , name\n1 , \"Lee, Ann\"\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true, ignoreLeadingWhiteSpace: true, ignoreTrailingWhiteSpace: true}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: ["id", "name"], rows: [[1, "Lee, Ann"]], ordered: true}

- name: a-space-before-a-quote-makes-it-text
  why: "RFC 4180 has no other quoted field."
  files:
    t.csv: "id,name\n1, \"Ann\"\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: ["id", "name"], rows: [["1", " \"Ann\""]], ordered: true}

- name: a-line-break-in-the-header
  why: "After a byte order mark, in a file of CRLF."
  files:
    t.csv: "\ufeff\"unit\nprice\",id\r\n5,1\r\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: ["unit\nprice", "id"], rows: [["5", "1"]], ordered: true}

- name: an-open-quote-costs-one-row
  why: "The rows after it are still read."
  files:
    t.csv: "id,note\n1,\"open\n2,next\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, mode: DROPMALFORMED}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: ["id", "note"], rows: [["2", "next"]], ordered: true}

- name: dropped-rows-do-not-change-types
  why: "Inference sees the rows that are kept."
  files:
    t.csv: "id,qty\n1,2\nTotal\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true, mode: DROPMALFORMED}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: ["id", "qty"], rows: [[1, 2]], ordered: true}

- name: a-workbook-is-not-text
  why: "The message names what it is."
  files:
    t.csv: {base64: "UEsDBBQAAAAIAA=="}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}}
    output:
      - {name: t, format: json, path: out.json}
  says: ["workbook"]
  error: E-X-DATA
  status: 1
  absent: [out.json]

- name: an-empty-file-has-no-columns
  why: "Nothing gives it a schema."
  files:
    t.csv: ""
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}}
    output:
      - {name: t, format: json, path: out.json}
  error: E-X-DATA
  status: 1
  absent: [out.json]

- name: decimal-separator
  why: "It holds for quoted numbers between commas too."
  files:
    t.csv: "id,amount\n1,\"1,234\"\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true, decimalSeparator: ","}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: ["id", "amount"], rows: [[1, 1.234]], ordered: true}

- name: declared-columns-take-decimal-commas
  why: "And spaces around a value, as a cast does."
  files:
    t.csv: "id;price\n 1 ;12,50\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, schema: "id long, price decimal(4,2)"}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: ["id", "price"], rows: [[1, 12.5]], ordered: true}

- name: a-declared-decimal-is-not-rounded
  why: "It has one digit too many."
  files:
    t.csv: "price\n1.005\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, schema: "price decimal(4,2)"}}
    output:
      - {name: t, format: json, path: out.json}
  says: ["line 2", "1.005"]
  error: E-X-DATA
  status: 1
  absent: [out.json]

- name: a-declared-date-needs-its-format
  why: "Only ISO is taken without one."
  files:
    t.csv: "sold\n31/01/2024\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, schema: "sold date"}}
    output:
      - {name: t, format: json, path: out.json}
  says: ["dateFormat"]
  error: E-X-DATA
  status: 1
  absent: [out.json]

- name: permissive-makes-a-bad-value-null
  why: "The rest of the row is kept."
  files:
    t.csv: "id,qty\n1,many\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, schema: "id long, qty long", mode: PERMISSIVE}}
    output:
      - {name: t, format: json, path: out.json}
  says: ["1 row"]
  expect:
    out.json: {columns: ["id", "qty"], rows: [[1, null]], ordered: true}

- name: a-bad-option-value
  why: "It is not taken for false."
  files:
    t.csv: "id\n1\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: maybe}}
    output:
      - {name: t, format: json, path: out.json}
  error: E-X-FIELD
  status: 2
  absent: [out.json]
