# The options of an output, and how values are spelled.

- name: csv-options-by-any-of-their-names
  why: "Option names ignore case."
  files:
    t.json: |
      {"id":1,"name":"a;b"}
      {"id":null,"name":"NA"}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: csv, path: out.csv, options: {HEADER: "true", delimiter: ";", quote: "'", nullvalue: NA, lineSep: "\r\n"}}
  text:
    out.csv: "id;name\r\n1;'a;b'\r\nNA;'NA'\r\n"

- name: a-pattern-writes-early-years-as-java-does
  why: "The first day of the year 1 often stands for no date."
  files:
    t.csv: "n\n0\n-700\n739000\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, schema: "n integer"}}
    transformation:
      - {name: days, select: {from: t, columns: ["date_add(make_date(1, 1, 1), n) as d"]}}
      - {name: r, select: {from: days, columns: [d, "date_format(d, 'y/yy/yyyy') as s"]}}
    output:
      - {name: r, format: csv, path: out.csv, options: {header: false, dateFormat: "y/yy/yyyy M"}}
  text:
    out.csv: "1/01/0001 1,1/01/0001\n-1/01/-0001 2,-1/01/-0001\n2024/24/2024 4,2024/24/2024\n"

- name: csv-quotes-what-looks-like-a-byte-order-mark
  why: "A reader would drop it from the start of a file."
  files:
    t.json: |
      {"\ufeffa":"\ufeffx","b":"y\ufeff"}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: csv, path: out.csv, options: {header: true}}
  text:
    out.csv: "\"\ufeffa\",b\n\"\ufeffx\",y\ufeff\n"

- name: tsv-defaults-to-tab
  why: "A comma and a hash need no quotes there."
  files:
    t.json: |
      {"id":1,"name":"#1, 2"}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: csv, path: out.tsv}
  text:
    out.tsv: "1\t#1, 2\n"

- name: nested-values-in-csv-are-json
  why: "They are quoted like any text."
  files:
    t.json: |
      {"tags":[1,2],"home":{"city":"Oslo"}}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: csv, path: out.csv}
  text:
    out.csv: "\"[1,2]\",\"{\"\"city\"\":\"\"Oslo\"\"}\"\n"

- name: json-spells-special-values
  why: "NaN is a string, and a decimal a number."
  files:
    t.json: |
      {"x":"NaN","d":"1.5"}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    transformation:
      - {name: u, select: {from: t, columns: ["array(CAST(x AS double)) as x", "CAST(d AS decimal(5,2)) as d", "map(1, d) as m"]}}
    output:
      - {name: u, format: json, path: out.json}
  text:
    out.json: "{\"x\":[\"NaN\"],\"d\":1.50,\"m\":{\"1\":\"1.5\"}}\n"

- name: json-may-leave-nulls-out
  why: "As Spark does by default."
  files:
    t.json: |
      {"id":1,"name":null}
      {"id":null,"name":"Bob"}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: json, path: out.json, options: {ignoreNullFields: true}}
  text:
    out.json: "{\"id\":1}\n{\"name\":\"Bob\"}\n"

- name: date-patterns
  why: "They are Java's."
  files:
    t.json: |
      {"at":"2024-03-01 10:30:00"}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    transformation:
      - {name: u, select: {from: t, columns: ["CAST(CAST(at AS timestamp) AS date) as d", "CAST(at AS timestamp) as s"]}}
    output:
      - {name: u, format: csv, path: out.csv, options: {dateFormat: dd/MM/yyyy, timestampFormat: "yyyy-MM-dd HH:mm"}}
  text:
    out.csv: "01/03/2024,2024-03-01 10:30\n"

- name: encoding-is-written
  why: "Read as Latin-1, the euro sign of Windows-1252 is U+0080."
  files:
    t.json: |
      {"id":1,"name":"Zoë €"}
    first.yaml: |
      version: "3.0"
      input:
        - {name: t, format: json, path: t.json}
      output:
        - {name: t, format: csv, path: mid.csv, options: {header: true, encoding: windows-1252}}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: mid.csv, options: {header: true, encoding: ISO-8859-1}}
    output:
      - {name: t, format: json, path: out.json}
  before: [[run, first.yaml]]
  expect:
    out.json: {columns: [id, name], rows: [["1", "Zoë \u0080"]]}

- name: a-character-that-the-encoding-lacks
  why: "It is never written as a question mark."
  files:
    t.json: |
      {"id":1,"name":"5 €"}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: csv, path: out.csv, options: {encoding: ISO-8859-1}}
  error: E-X-DATA
  says: ["€"]
  absent: ["out.csv"]

- name: a-bad-option-value
  why: "It is found before any work."
  files:
    t.json: |
      {"id":1,"name":"Ann"}
      {"id":2,"name":"Bob"}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: parquet, path: out, options: {compression: rar}}
  error: E-X-FIELD
  status: 2
  absent: ["out"]
