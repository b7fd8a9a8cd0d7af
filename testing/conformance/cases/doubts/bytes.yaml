# Text is UTF-8, or what its byte order mark or `encoding` says. Model-written.

- name: bytes-that-are-not-utf8
  why: No code page is guessed.
  files:
    t.csv: {text: "id,town\n1,Łódź\n", encoding: cp1250}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    output:
      - {name: t, format: json, path: out.json}
  error: E-X-DATA
  says: [encoding]
  absent: [out.json]

- name: encoding-given
  why: The option settles it.
  files:
    t.csv: {text: "id,town\n1,Łódź\n", encoding: cp1250}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true, encoding: windows-1250}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: [id, town], rows: [[1, Łódź]]}

- name: json-that-is-not-utf8
  why: No mode passes over it.
  files:
    t.json: {text: "{\"a\":\"x\"}\n{\"a\":\"café\"}\n", encoding: cp1252}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json, options: {mode: PERMISSIVE}}
    output:
      - {name: t, format: json, path: out.json}
  error: E-X-DATA
  says: ["line 2", encoding]
  absent: [out.json]

- name: utf16-without-a-mark
  why: Its bytes are also UTF-8, with zeros between the letters.
  files:
    t.csv: {text: "id,name\n1,Ann\n", encoding: utf-16-le}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}}
    output:
      - {name: t, format: json, path: out.json}
  error: E-X-DATA
  says: [encoding]
  absent: [out.json]

- name: utf16-given-without-a-byte-order
  why: The wrong order would give Chinese letters.
  files:
    t.csv: {text: "id,name\n1,Ann\n", encoding: utf-16-le}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, encoding: UTF-16}}
    output:
      - {name: t, format: json, path: out.json}
  error: E-X-DATA
  says: [UTF-16LE]
  absent: [out.json]

- name: utf16-given-with-its-byte-order
  why: The option settles it.
  files:
    t.csv: {text: "id,name\n1,Zoë\n", encoding: utf-16-be}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, encoding: UTF-16BE}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: [id, name], rows: [['1', Zoë]]}

- name: mark-before-a-quoted-name-that-ends-in-the-separator
  why: The quote after the mark opens the first name, and no row is taken for a part of the header.
  files:
    t.csv: "\ufeff\"Size,\",Name\n3,Ann\n4,Bo\n"
    u.csv: "\ufeff\"Size,\"\"in\"\"\",Name\n5,Cy\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}}
      - {name: u, format: csv, path: u.csv, options: {header: true}}
    output:
      - {name: t, format: json, path: t.json}
      - {name: u, format: json, path: u.json}
  expect:
    t.json: {columns: ['Size,', Name], rows: [['3', Ann], ['4', Bo]]}
    u.json: {columns: ['Size,"in"', Name], rows: [['5', Cy]]}

- name: mark-overrules-the-option
  why: The supplier has moved to UTF-8, and the older file stays.
  files:
    d/1.csv: {text: "note\n“5 €”\n", encoding: cp1252}
    d/2.csv: "\ufeffnote\ncafé\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: d, options: {header: true, encoding: windows-1252}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: [note], rows: [[“5 €”], [café]]}

- name: replacement-character-in-the-file
  why: It is a character like any other.
  files:
    t.csv: "note\na\ufffdb\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: [note], rows: [["a\ufffdb"]]}

- name: document-in-utf16-without-a-mark
  why: No encoding is guessed.
  files:
    p.yaml: {text: "version: \"3.0\"\n", encoding: utf-16-le}
  args: [run, p.yaml]
  pipeline: ""
  error: E-X-SYNTAX
  says: [UTF-8]

- name: document-with-a-no-break-space
  why: As pasted from a web page. The message names what cannot be seen.
  files:
    p.yaml: "version:\u00a0\"3.0\"\ninput: []\n"
  args: [run, p.yaml]
  pipeline: ""
  status: 2
  says: [no-break space]

- name: document-indented-with-no-break-spaces
  files:
    p.yaml: "version: \"3.0\"\ninput:\n  - name: t\n\u00a0\u00a0\u00a0\u00a0format: csv\n    path: t.csv\n"
  pipeline: ""
  args: [validate, p.yaml]
  status: 2
  error: E-X-SYNTAX
  says: [no-break space, "p.yaml:4:1"]

- name: document-with-a-no-break-space-after-a-word
  files:
    p.yaml: "version: \"3.0\"\ninput: [{name: t, format: csv\u00a0, path: t.csv}]\noutput: [{name: t, format: csv, path: o.csv}]\n"
  pipeline: ""
  args: [validate, p.yaml]
  status: 2
  error: E-FMT-001
  says: ["column 30 holds a no-break space (U+00A0)"]

- name: document-with-an-unquoted-call-in-a-list
  pipeline: |
    version: "3.0"
    transformation:
      - {name: a, select: {from: t, columns: [id, coalesce(s, 'x') as s]}}
  status: 2
  error: E-X-SYNTAX
  says: [put quotes around an expression]
