# Model-written. Checked against docs/semantics.md and the v3.0 specification, and run on a throwaway Python prototype of them.

- name: the-six-inferred-types
  why: "Empty cells do not change a type."
  files:
    t.csv: |
      id,price,paid,sold,seen,name
      1,2.5,true,2024-03-01,2024-03-01T10:30:00Z,Ann
      -2,,false,,,
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: one, limit: {from: t, count: 1}}
      - name: types
        select:
          from: one
          columns:
            - "typeof(id) as id"
            - "typeof(price) as price"
            - "typeof(paid) as paid"
            - "typeof(sold) as sold"
            - "typeof(seen) as seen"
            - "typeof(name) as name"
    output:
      - {name: t, format: json, path: out.json}
      - {name: types, format: json, path: types.json}
  expect:
    out.json:
      columns: [id, price, paid, sold, seen, name]
      rows: [[1, 2.5, true, "2024-03-01", "2024-03-01T10:30:00Z", "Ann"], [-2, null, false, null, null, null]]
      ordered: true
    types.json:
      columns: [id, price, paid, sold, seen, name]
      rows: [["long", "double", "boolean", "date", "timestamp", "string"]]

- name: spellings-of-a-double
  why: "Whole numbers beside fractions, exponents, and a trailing point zero."
  files:
    t.csv: "a,b,c\n1,1.5e3,12.0\n0.25,2E-2,7.0\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: one, limit: {from: t, count: 1}}
      - {name: types, select: {from: one, columns: ["typeof(a) as a", "typeof(b) as b", "typeof(c) as c"]}}
    output:
      - {name: t, format: json, path: out.json}
      - {name: types, format: json, path: types.json}
  expect:
    out.json: {columns: [a, b, c], rows: [[1.0, 1500.0, 12.0], [0.25, 0.02, 7.0]], ordered: true}
    types.json: {columns: [a, b, c], rows: [["double", "double", "double"]]}

- name: leading-zeros-stay-text
  why: "One such value settles the column; a lone 0 is a number."
  files:
    t.csv: "zip,stock\n10115,0\n01067,10\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: [zip, stock], rows: [["10115", 0], ["01067", 10]], ordered: true}

- name: numbers-of-too-many-digits-stay-text
  why: "A long is exact; beyond a long, or beyond a double, the text is kept."
  files:
    t.csv: |
      fits,serial,ratio
      9007199254740993,12345678901234567890123,0.1234567890123456789012
      1,2,0.5
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json:
      columns: [fits, serial, ratio]
      rows: [[9007199254740993, "12345678901234567890123", "0.1234567890123456789012"], [1, "2", "0.5"]]
      ordered: true

- name: codes-that-resemble-other-types-stay-text
  why: "Only true and false are booleans, and there is no hexadecimal, suffix or weekday."
  files:
    t.csv: "reply,grade,mask,seat,exam\nyes,T,0x1F,12D,SAT\nno,F,0x20,3F,SUN\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json:
      columns: [reply, grade, mask, seat, exam]
      rows: [["yes", "T", "0x1F", "12D", "SAT"], ["no", "F", "0x20", "3F", "SUN"]]
      ordered: true

- name: one-cell-that-is-no-number-keeps-the-column-text
  why: "No cell turns into NULL, and the others keep their spelling."
  files:
    t.csv: "a,b,c\n1.50,2,3\nn/a,#DIV/0!,4 kg\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: [a, b, c], rows: [["1.50", "2", "3"], ["n/a", "#DIV/0!", "4 kg"]], ordered: true}

- name: serial-dates-and-an-empty-column
  why: "A number is never guessed to be a date; as in Spark, a column without values is a string."
  files:
    t.csv: "sold,note\n45352,\n20240301,\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: one, limit: {from: t, count: 1}}
      - {name: types, select: {from: one, columns: ["typeof(sold) as sold", "typeof(note) as note"]}}
    output:
      - {name: t, format: json, path: out.json}
      - {name: types, format: json, path: types.json}
  expect:
    out.json: {columns: [sold, note], rows: [[45352, null], [20240301, null]], ordered: true}
    types.json: {columns: [sold, note], rows: [["long", "string"]]}

- name: thousands-commas-are-not-decimal-commas
  why: "1,234 must not become 1.234."
  files:
    t.csv: |
      id,amount
      1,"1,234"
      2,"12,500"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: [id, amount], rows: [[1, "1,234"], [2, "12,500"]], ordered: true}

- name: day-first-dates
  why: "The last row settles the first."
  files:
    t.csv: "id,sold\n1,02/03/2024\n2,31/01/2024\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: one, limit: {from: t, count: 1}}
      - {name: types, select: {from: one, columns: ["typeof(sold) as sold"]}}
    output:
      - {name: t, format: json, path: out.json}
      - {name: types, format: json, path: types.json}
  expect:
    out.json: {columns: [id, sold], rows: [[1, "2024-03-02"], [2, "2024-01-31"]], ordered: true}
    types.json: {columns: [sold], rows: [["date"]]}

- name: month-first-dates
  why: "Without leading zeros, as a US spreadsheet saves them."
  files:
    t.csv: "id,sold\n1,2/3/2024\n2,1/31/2024\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: [id, sold], rows: [[1, "2024-02-03"], [2, "2024-01-31"]], ordered: true}

- name: year-first-dates-and-month-names
  why: "Each column has one spelling."
  files:
    t.csv: "sold,due\n2024/01/31,31 Jan 2024\n2024/02/03,03 Feb 2024\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json:
      columns: [sold, due]
      rows: [["2024-01-31", "2024-01-31"], ["2024-02-03", "2024-02-03"]]
      ordered: true

- name: unsettled-dates-stay-text
  why: "Nothing tells day from month, so the warning names the option that would."
  files:
    t.csv: "id,sold\n1,02/03/2024\n2,04/05/2024\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    output:
      - {name: t, format: json, path: out.json}
  says: ["dateFormat"]
  expect:
    out.json: {columns: [id, sold], rows: [[1, "02/03/2024"], [2, "04/05/2024"]], ordered: true}

- name: date-and-timestamp-formats
  why: "Java patterns settle what the data cannot."
  files:
    t.csv: "sold,seen\n02/03/2024,04.05.2024 17:45\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true, dateFormat: dd/MM/yyyy, timestampFormat: "dd.MM.yyyy HH:mm"}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: [sold, seen], rows: [["2024-03-02", "2024-05-04T17:45:00Z"]]}

- name: timestamps-ignore-the-machine-zone
  why: "02:30 did not exist in New York on that day."
  files:
    t.csv: "plain,shifted\n2024-03-10 02:30:00,2024-03-10T02:30:00+02:00\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    output:
      - {name: t, format: json, path: out.json}
  env: {TZ: "America/New_York"}
  expect:
    out.json: {columns: [plain, shifted], rows: [["2024-03-10T02:30:00Z", "2024-03-10T00:30:00Z"]]}

- name: schema-names-and-types-the-columns
  why: "Without a header the schema gives the names."
  files:
    t.csv: "1,007,2.50,2024-03-01\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {schema: "id integer, code string, price decimal(10,2), sold date"}}
    transformation:
      - {name: one, limit: {from: t, count: 1}}
      - name: types
        select:
          from: one
          columns:
            - "typeof(id) as id"
            - "typeof(code) as code"
            - "typeof(price) as price"
            - "typeof(sold) as sold"
    output:
      - {name: t, format: json, path: out.json}
      - {name: types, format: json, path: types.json}
  expect:
    out.json: {columns: [id, code, price, sold], rows: [[1, "007", 2.5, "2024-03-01"]]}
    types.json: {columns: [id, code, price, sold], rows: [["integer", "string", "decimal(10,2)", "date"]]}

- name: schema-follows-the-header
  why: "Files are matched by column name."
  files:
    t.csv: "high,low\n9,1\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, schema: "low long, high long"}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: [low, high], rows: [[1, 9]]}

- name: fraction-in-a-declared-long
  why: "It is not rounded."
  files:
    t.csv: "id,qty\n1,2\n2,2.6\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, schema: "id long, qty long"}}
    output:
      - {name: t, format: json, path: out.json}
  error: E-X-DATA
  status: 1
  says: ["t.csv"]
  absent: [out.json]
