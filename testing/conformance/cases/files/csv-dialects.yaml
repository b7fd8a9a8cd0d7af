# Model-written. Checked against docs/semantics.md and the v3.0 specification, and run on a throwaway Python prototype of them.

- name: columns-are-strings-by-default
  why: "Nothing is inferred unless asked for."
  files:
    t.csv: "id,price,sold\n1,2.50,2024-03-01\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: [id, price, sold], rows: [["1", "2.50", "2024-03-01"]]}

- name: no-header-names-columns-by-position
  why: "A first row that looks like a header is still data."
  files:
    t.csv: "id,name\n1,Ann\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {inferSchema: true}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: [_c0, _c1], rows: [["id", "name"], ["1", "Ann"]], ordered: true}

- name: header-names-are-trimmed-filled-and-numbered
  why: "Spaces, empty names and repeats; the last name is a trailing separator."
  files:
    t.csv: " id ,,name,name,name,\n1,x,a,b,c,\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: [id, _c1, name, name_2, name_3, _c5], rows: [["1", "x", "a", "b", "c", null]]}

- name: only-an-unquoted-empty-field-is-null
  why: "The empty string and words for \"nothing\" are values."
  files:
    t.csv: |
      id,note
      1,
      2,""
      3,null
      4,NULL
      5,NA
      ,
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, note]
      rows: [["1", null], ["2", ""], ["3", "null"], ["4", "NULL"], ["5", "NA"], [null, null]]
      ordered: true

- name: quotes-hold-separators-quotes-and-line-breaks
  why: "RFC 4180 needs no option, and a backslash in a valid file is a character."
  files:
    t.csv: |
      "id","note"
      "1","a, b"
      "2","say ""hi"""
      "3","one

      two"
      "4","C:\data\"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, note]
      rows: [["1", "a, b"], ["2", "say \"hi\""], ["3", "one\n\ntwo"], ["4", "C:\\data\\"]]
      ordered: true

- name: backslash-escaped-quotes
  why: "Accepted because the file is not valid RFC 4180."
  files:
    t.csv: |
      id,note
      1,"say \"hi\", then go"
      2,plain
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: [id, note], rows: [["1", "say \"hi\", then go"], ["2", "plain"]], ordered: true}

- name: apostrophes-hashes-and-inch-marks-are-data
  why: "No quote or comment character is guessed."
  files:
    t.csv: |
      code,item
      #1,'tis
      #2,5" nail
      3,dogs'
      4,'x'
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json:
      columns: [code, item]
      rows: [["#1", "'tis"], ["#2", "5\" nail"], ["3", "dogs'"], ["4", "'x'"]]
      ordered: true

- name: carriage-return-line-ends
  why: "As old Mac programs save."
  files:
    t.csv: "id,name\r1,Ann\r2,Bob\r"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: [id, name], rows: [["1", "Ann"], ["2", "Bob"]], ordered: true}

- name: mixed-line-ends
  why: "As after edits on two systems; the last line has no end."
  files:
    t.csv: "id,name\r\n1,Ann\n2,Bob\r\n3,Cy"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: [id, name], rows: [["1", "Ann"], ["2", "Bob"], ["3", "Cy"]], ordered: true}

- name: blank-lines-are-skipped
  why: "Between rows, of spaces only, and at the end."
  files:
    t.csv: "id,name\n\n1,Ann\n   \n2,Bob\n\n\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: [id, name], rows: [["1", "Ann"], ["2", "Bob"]], ordered: true}

- name: semicolons-and-decimal-commas
  why: "Every row holds one comma, yet the header is no title."
  files:
    t.csv: "id;price\r\n1;12,5\r\n2;-0,25\r\n3;7,0\r\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: one, limit: {from: t, count: 1}}
      - {name: types, select: {from: one, columns: ["typeof(id) as id", "typeof(price) as price"]}}
    output:
      - {name: t, format: json, path: out.json}
      - {name: types, format: json, path: types.json}
  expect:
    out.json: {columns: [id, price], rows: [[1, 12.5], [2, -0.25], [3, 7.0]], ordered: true}
    types.json: {columns: [id, price], rows: [["long", "double"]]}

- name: pipes-are-detected
  why: "A comma in one value does not make it the separator."
  files:
    t.csv: "id|name\n1|Lee, Ann\n2|Bob\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: [id, name], rows: [["1", "Lee, Ann"], ["2", "Bob"]], ordered: true}

- name: one-column-with-a-semicolon-in-a-value
  why: "The rows above that value are not a title."
  files:
    t.csv: "colour\nred\ngreen\nblue;grey\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: [colour], rows: [["red"], ["green"], ["blue;grey"]], ordered: true}

- name: sep-line
  why: "The first line names the separator and is not data."
  files:
    t.csv: "sep=;\nid;name\n1;Ann\n2;Bob\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: [id, name], rows: [["1", "Ann"], ["2", "Bob"]], ordered: true}

- name: title-rows-above-the-header
  why: "A title, export details and a blank line."
  files:
    t.csv: "Sales report\nExported 2024-03-01\n\nid,name\n1,Ann\n2,Bob\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: [id, name], rows: [["1", "Ann"], ["2", "Bob"]], ordered: true}

- name: utf8-byte-order-mark
  why: "The mark is no part of the first name, which also resolves in another case."
  files:
    t.csv: "\ufeff\"ID\",name\r\n1,Ann\r\n2,Bob\r\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}}
    transformation:
      - {name: found, where: {from: t, filter: "id = '2'"}}
    output:
      - {name: found, format: json, path: out.json}
  expect:
    out.json: {columns: [ID, name], rows: [["2", "Bob"]]}

- name: utf16-with-tabs
  why: "A spreadsheet's \"Unicode text\", with a character beyond the basic plane."
  files:
    t.csv: {text: "\ufeffid\tname\r\n1\tZoë\r\n2\t東京 🙂\r\n", encoding: utf-16-le}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: [id, name], rows: [["1", "Zoë"], ["2", "東京 🙂"]], ordered: true}

- name: text-is-kept-as-it-is
  why: "Scripts, separate accents, spaces and control characters, in an ASCII locale."
  files:
    t.csv: "id,note\n1,Ольга 서울 39 ℃\n2,Zoe\u0308\n3, padded \n4,a\tb\n5,\u001b[1mbold\n6,end\u0000\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}}
    output:
      - {name: t, format: json, path: out.json}
  env: {LC_ALL: "C", LANG: "C"}
  expect:
    out.json:
      columns: [id, note]
      rows:
        - ["1", "Ольга 서울 39 ℃"]
        - ["2", "Zoe\u0308"]
        - ["3", " padded "]
        - ["4", "a\tb"]
        - ["5", "\u001b[1mbold"]
        - ["6", "end\u0000"]
      ordered: true

- name: header-only
  why: "§6.7: no rows, but the columns exist."
  files:
    t.csv: "id,name\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}}
    transformation:
      - {name: names, select: {from: t, columns: [name]}}
    output:
      - {name: names, format: json, path: out.json}
  expect:
    out.json: {columns: [name], rows: []}

- name: given-separator-is-obeyed
  why: "Detection would have chosen the semicolon."
  files:
    t.csv: "id;name\n1;Ann\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, sep: ","}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: ["id;name"], rows: [["1;Ann"]]}

- name: given-encoding-is-obeyed
  why: "These bytes are also valid UTF-8."
  files:
    t.csv: {text: "id,note\n1,Ã©\n", encoding: iso-8859-1}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, encoding: ISO-8859-1}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: [id, note], rows: [["1", "Ã©"]]}

- name: quote-escape-and-null-value
  why: "§6.4"
  files:
    t.csv: |
      id,note
      1,'a, b'
      2,'it\'s'
      3,NA
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, quote: "'", escape: "\\", nullValue: NA}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: [id, note], rows: [["1", "a, b"], ["2", "it's"], ["3", null]], ordered: true}

- name: option-spellings
  why: "Any letter case, \"true\" as text, and Spark's names."
  files:
    t.csv: |
      id:note
      1:"a
      b"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {HEADER: "true", inferschema: "true", delimiter: ":", multiLine: true}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: [id, note], rows: [[1, "a\nb"]]}

- name: comment-marks-whole-lines-only
  why: "As in Spark, the mark counts only at the start of a line."
  files:
    t.csv: "# export\nid,address\n1,Flat #4\n# checked, twice\n2,Mill Lane\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, comment: "#"}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: [id, address], rows: [["1", "Flat #4"], ["2", "Mill Lane"]], ordered: true}
