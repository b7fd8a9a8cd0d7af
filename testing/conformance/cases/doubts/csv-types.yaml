# Model-written: the values of a CSV file that have one reading, and those that have two.

- name: point-that-may-group-thousands
  why: With `;` between fields, 1.200 is twelve hundred as often as 1.2.
  files:
    t.csv: "ort;stueck\nUlm;1.200\nKiel;950\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: r, select: {from: t, columns: ["sum(stueck) as n"]}}
    output:
      - {name: r, format: json, path: out.json}
  error: E-X-DATA
  says: [decimalSeparator]
  absent: [out.json]

- name: thousands-points-beside-decimal-commas
  why: The other column settles what the point means.
  files:
    t.csv: "stueck;preis\n1.200;2,5\n950;1.234,50\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: [stueck, preis], rows: [[1200, 2.5], [950, 1234.5]]}

- name: missing-marker-among-numbers
  why: One NA must not make the maximum "NA".
  files:
    t.csv: "id,depth\n1,9\n2,NA\n3,120\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: r, select: {from: t, columns: ["max(depth) as m", "count(depth) as n"]}}
    output:
      - {name: r, format: json, path: out.json}
  expect:
    out.json: {columns: [m, n], rows: [[120, 2]]}

- name: missing-marker-among-words-is-a-word
  why: NA is Namibia here.
  files:
    t.csv: "id,country\n1,NO\n2,NA\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: [id, country], rows: [[1, 'NO'], [2, NA]]}

- name: quoted-empty-among-numbers
  why: An export that quotes everything writes a missing number as "".
  files:
    t.csv: "\"id\",\"qty\"\n\"1\",\"9\"\n\"2\",\"\"\n\"3\",\"10\"\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: r, select: {from: t, columns: ["max(qty) as m"]}}
    output:
      - {name: r, format: json, path: out.json}
  expect:
    out.json: {columns: [m], rows: [[10]]}

- name: amounts-are-not-ordered-as-text
  why: As text, $9.00 is above $12.50.
  files:
    t.csv: "item,price\na,$12.50\nb,$9.00\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: r, select: {from: t, columns: ["max(price) as m"]}}
    output:
      - {name: r, format: json, path: out.json}
  error: E-X-DATA
  says: [price]
  absent: [out.json]

- name: amounts-pass-through
  why: Nothing is in doubt while they are only copied.
  files:
    t.csv: "item,price\na,$12.50\nb,$9.00\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: [item, price], rows: [[a, $12.50], [b, $9.00]]}

- name: one-stray-word-among-numbers
  why: The message names the value that kept the column text.
  files:
    t.csv: {text: "id,qty\n", line: "{n},{n}\n", times: 200, tail: "201,pending\n"}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: r, orderBy: {from: t, columns: [qty]}}
    output:
      - {name: r, format: json, path: out.json}
  error: E-X-DATA
  says: [pending]
  absent: [out.json]

- name: code-that-looks-like-an-exponent
  why: A part number is not twelve thousand.
  files:
    t.csv: "part,n\n12E3,1\n7741,2\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: [part, n], rows: [['12E3', 1], ['7741', 2]]}

- name: timestamp-with-one-reading
  why: 25 cannot be a month.
  files:
    t.csv: "id;zeit\n1;25.03.2024 13:05\n2;02.04.2024 08:00\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: r, select: {from: t, columns: ["max(zeit) as m"]}}
    output:
      - {name: r, format: json, path: out.json}
  expect:
    out.json: {columns: [m], rows: [['2024-04-02T08:00:00Z']]}

- name: undecided-dates-are-not-compared-as-text
  why: Day and month cannot be told apart.
  files:
    t.csv: "id,day\n1,01/02/2024\n2,03/01/2024\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: r, orderBy: {from: t, columns: [day]}}
    output:
      - {name: r, format: json, path: out.json}
  error: E-X-DATA
  says: [dateFormat]
  absent: [out.json]

- name: date-pattern-that-fits-no-column
  why: The option is wrong.
  files:
    t.csv: "id,day\n1,31.01.2024\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true, dateFormat: "MM/dd/yyyy"}}
    output:
      - {name: t, format: json, path: out.json}
  error: [E-X-DATA, E-X-FIELD]
  says: [dateFormat]
  absent: [out.json]

- name: decimal-separator-given
  why: The option settles it.
  files:
    t.csv: "ort;stueck\nUlm;1.200\nKiel;950\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true, decimalSeparator: ","}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: [ort, stueck], rows: [["Ulm", 1200], ["Kiel", 950]]}

- name: point-that-may-group-thousands-in-a-declared-column
  why: A type does not tell what the point means.
  files:
    t.csv: "ort;stueck\nUlm;1.200\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, schema: "ort string, stueck double"}}
    output:
      - {name: t, format: json, path: out.json}
  error: E-X-DATA
  says: ["decimalSeparator", "line 2"]

- name: padded-and-grouped-numbers
  why: Each has one reading.
  files:
    t.csv: "a,b,c\n 12 ,\"1,234.50\",1 234\n7,8,9\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: [a, b, c], rows: [[12, 1234.5, 1234], [7, 8, 9]]}

- name: timestamps-of-the-united-states-and-with-a-spaced-offset
  why: Each has one reading.
  files:
    t.csv: "a,b\n3/25/2024 1:05 PM,2024-03-25 13:05:00 +01:00\n4/2/2024 12:30 AM,2024-03-25 00:00:00 -0500\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: [a, b], rows: [["2024-03-25T13:05:00Z", "2024-03-25T12:05:00Z"], ["2024-04-02T00:30:00Z", "2024-03-25T05:00:00Z"]]}

- name: nearly-typed-through-other-steps
  why: The values are the same text after a union, a grouping and a new name.
  files:
    t.csv: "id,qty\n1,9\n2,?\n3,120\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: u, union: {sources: [t, t]}}
      - {name: g, group: {from: u, by: ["trim(qty) as q"], agg: ["count(*) as n"]}}
      - {name: r, select: {from: g, columns: ["rank() OVER (ORDER BY coalesce(q, '0')) as place"]}}
    output:
      - {name: r, format: json, path: out.json}
  error: E-X-DATA
  says: ["`?` on line 3", "nullValue"]

- name: nearly-typed-is-matched-and-cast
  why: Neither depends on the order of text.
  files:
    t.csv: "id,qty\n1,9\n2,?\n3,120\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: w, where: {from: t, filter: "qty <> '?'"}}
      - {name: r, select: {from: w, columns: ["max(CAST(qty AS long)) as m"]}}
    output:
      - {name: r, format: json, path: out.json}
  expect:
    out.json: {columns: [m], rows: [[120]]}

- name: nearly-typed-declared-a-string
  why: The schema settles it.
  files:
    t.csv: "item,price\na,$12.50\nb,$9.00\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, schema: "item string, price string"}}
    transformation:
      - {name: r, select: {from: t, columns: ["max(price) as m"]}}
    output:
      - {name: r, format: json, path: out.json}
  expect:
    out.json: {columns: [m], rows: [["$9.00"]]}

- name: codes-are-ordered-as-text
  why: A postal code is no number.
  files:
    t.csv: "zip,item\n10115,85123A\n01067,71053\n80331,84406B\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: r, select: {from: t, columns: ["min(zip) as z", "min(item) as i"]}}
    output:
      - {name: r, format: json, path: out.json}
  expect:
    out.json: {columns: [z, i], rows: [["01067", "71053"]]}

- name: amounts-without-their-currency-are-still-text
  why: Removing a character makes no number.
  files:
    t.csv: "item,price\na,$12.50\nb,$9.00\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: r, select: {from: t, columns: ["max(replace(price, '$', '')) as m"]}}
    output:
      - {name: r, format: json, path: out.json}
  error: E-X-DATA
  says: ["$12.50"]

- name: one-program-settles-nothing-for-another
  why: The file with commas does not tell what the point means in the other.
  files:
    in/a.csv: "a;n\nx;1.200\n"
    in/b.csv: "a,n\nx,2.5\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: in, options: {header: true, inferSchema: true}}
    output:
      - {name: t, format: json, path: out.json}
  error: E-X-DATA
  says: ["decimalSeparator"]
