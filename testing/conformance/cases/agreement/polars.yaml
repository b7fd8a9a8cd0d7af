# Model-written. What Polars does, or once did, otherwise by itself; the expected results are DuckDB's.
- name: narrow-whole-numbers-in-json
  why: "Polars' JSON reader takes no byte or short"
  files:
    t.json: "{\"b\": -128, \"s\": 32767, \"l\": [1, null]}\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json, options: {schema: "b byte, s short, l array<short>"}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: [b, s, l], rows: [[-128, 32767, [1, null]]]}

- name: text-that-starts-as-a-zlib-stream-does
  why: "Polars unpacks a file that starts with x^"
  files:
    t.csv: "x^2,y\n4,2\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: ["x^2", y], rows: [["4", "2"]]}

- name: names-that-look-like-patterns
  why: "Polars takes * and ^…$ for selections of columns"
  files:
    t.json: "{\"*\": 1, \"^a$\": {\"*\": 2, \"^.*$\": 3}, \"a\": 4}\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: json, path: out.json}
  text:
    out.json: "{\"*\":1,\"^a$\":{\"*\":2,\"^.*$\":3},\"a\":4}\n"

- name: division-by-a-constant-is-exact
  why: "Polars multiplies by the inverse of a constant, and 49 * (1 / 49) is below 1"
  files:
    t.csv: {text: "x\n", line: "{n}\n", times: 5000}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, schema: "x double"}}
    transformation:
      - {name: out, select: {from: t, columns: ["count_if(x * 49 / 49 = x) as exact"]}}
    output:
      - {name: out, format: json, path: out.json}
  expect:
    out.json: {columns: [exact], rows: [[5000]]}

- name: binaries-joined-and-an-array-that-starts-with-null
  why: "Polars joins only strings, and does not broadcast the first element of a list"
  files:
    t.csv: "s\na\nb\nc\nd\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}}
    transformation:
      - name: out
        select:
          from: t
          columns: ["hex(concat(unbase64('/w=='), CAST(s AS binary))) as bytes", "array(NULL, s) as pair"]
    output:
      - {name: out, format: json, path: out.json}
  expect:
    out.json:
      columns: [bytes, pair]
      rows: [[FF61, [null, a]], [FF62, [null, b]], [FF63, [null, c]], [FF64, [null, d]]]

- name: frames-without-a-value
  why: "An aggregate of an empty frame, or of one NULL, is NULL"
  files:
    t.json: "{\"id\": 1, \"x\": null}\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json, options: {schema: "id integer, x double"}}
    transformation:
      - name: out
        select:
          from: t
          columns:
            - "min(id) OVER (ORDER BY id ROWS BETWEEN 3 FOLLOWING AND 3 FOLLOWING) as least"
            - "stddev_pop(x) OVER (ORDER BY id ROWS 2 PRECEDING) as spread"
    output:
      - {name: out, format: json, path: out.json}
  expect:
    out.json: {columns: [least, spread], rows: [[null, null]]}

- name: keys-of-a-json-map-are-read-as-their-type
  why: "Polars' JSON reader takes only strings as keys"
  files:
    t.json: "{\"m\": {\"1\": 2, \"3\": null}}\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json, options: {schema: "m map<integer,long>"}}
    transformation:
      - {name: out, select: {from: t, columns: ["map_keys(m) as keys"]}}
    output:
      - {name: out, format: json, path: out.json}
  expect:
    out.json: {columns: [keys], rows: [[[1, 3]]]}

- name: a-sum-beyond-128-bits-fails
  why: "Polars wraps around, and four of these would make a sum that fits"
  files:
    t.csv: {text: "x\n", line: "90000000000000000000000000000000000000\n", times: 4}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, schema: "x decimal(38,0)"}}
    transformation:
      - {name: out, select: {from: t, columns: ["sum(x) as total"]}}
    output:
      - {name: out, format: json, path: out.json}
  error: E-X-ARITHMETIC

- name: a-struct-beside-a-constant-null
  why: "Polars compares such structs wrongly, or panics"
  files:
    t.csv: "x\n1\n2\n3\n4\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, schema: "x integer"}}
    transformation:
      - name: both
        select:
          from: t
          columns:
            - "struct(x AS a, '12' AS b) as s"
            - "CASE WHEN x > 9 THEN named_struct('a', 1, 'b', 'x') END as none"
      - name: kept
        where:
          from: both
          filter: "(s = CASE WHEN CAST(NULL AS boolean) THEN named_struct('a', 1, 'b', 'x') END) IS NOT FALSE"
      - name: out
        select:
          from: kept
          columns: ["count(*) as kept", "count(s = none) as equal", "count(s < none) as less"]
    output:
      - {name: out, format: json, path: out.json}
  expect:
    out.json: {columns: [kept, equal, less], rows: [[4, 0, 0]]}

- name: a-literal-is-compared-with-a-constant-column-in-a-branch
  why: "Types and expressions"
  files:
    t.csv: "s\na\nab\nb\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}}
    transformation:
      - name: compared
        select:
          from: t
          columns: ["CASE WHEN s LIKE 'a%' THEN CAST('f' AS binary) > unbase64(base64(CAST('e' AS binary))) END as above"]
    output:
      - {name: compared, format: json, path: out.json}
  expect:
    out.json: {columns: [above], rows: [[true], [true], [null]], ordered: true}

- name: a-join-with-no-rows-leaves-a-window-unread
  why: "§8.15"
  files:
    t.csv: "k,s\n1,a\n2,\n3,c\n"
    u.csv: "j,r\n1,a\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, schema: "k long, s string"}}
      - {name: u, format: csv, path: u.csv, options: {header: true, schema: "j long, r string"}}
    transformation:
      - {name: shifted, select: {from: t, columns: [k, "lag(s) IGNORE NULLS OVER (ORDER BY k) as earlier"]}}
      - {name: matched, join: {left: shifted, right: [{name: u, type: left_semi, on: ["j > 5"]}]}}
      - {name: sorted, orderBy: {from: matched, columns: [earlier]}}
    output:
      - {name: sorted, format: json, path: out.json}
  expect:
    out.json: {columns: [k, earlier], rows: []}

- name: an-offset-beyond-a-limit-of-several-files
  why: "Row order"
  files:
    t.csv: "k,x\n1,5\n2,6\n3,7\n"
    prepare.yaml: |
      version: "3.0"
      input: [{name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}]
      output: [{name: t, format: parquet, path: in/a.parquet}, {name: t, format: parquet, path: in/b.parquet}]
  before: [[run, prepare.yaml]]
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: parquet, path: in}
    transformation:
      - {name: first, limit: {from: t, count: 4}}
      - {name: rest, offset: {from: first, count: 8}}
      - {name: sorted, orderBy: {from: rest, columns: [x]}}
      - {name: last, tail: {from: sorted, count: 3}}
    output:
      - {name: last, format: json, path: out.json}
  expect:
    out.json: {columns: [k, x], rows: []}

- name: a-power-in-a-batch-of-one-row
  why: "By IEEE 754, this power is no square root, which would be NaN."
  files:
    t.csv: "x\n-Infinity\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, schema: "x double"}}
    transformation:
      - {name: r, select: {from: t, columns: ["isnan(power(x, 0.5)) as undefined"]}}
    output:
      - {name: r, format: json, path: r.json}
  expect:
    r.json: {columns: [undefined], rows: [[false]]}
