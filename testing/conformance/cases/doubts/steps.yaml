# Steps that would cut a value, misread a zone, or repeat a random value. Model-written.

- name: merge-would-cut-a-fraction
  why: The target happens to hold whole numbers.
  files:
    t.csv: "id,price\n1,20\n"
    u.csv: "id,price\n1,19.99\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
      - {name: u, format: csv, path: u.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: r, merge: {target: t, source: u, on: ["t.id = u.id"], whenMatched: [{action: update, star: true}]}}
    output:
      - {name: r, format: json, path: out.json}
  error: E-TYPE-001
  says: ['19.99']
  absent: [out.json]

- name: merge-would-cut-a-decimal-place
  why: The target has two.
  files:
    t.csv: "id\n1\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: a, select: {from: t, columns: ["id", "CAST(1 AS decimal(10,2)) as v"]}}
      - {name: b, select: {from: t, columns: ["id", "CAST(19.995 * id AS decimal(10,3)) as v"]}}
      - {name: r, merge: {target: a, source: b, on: ["a.id = b.id"], whenMatched: [{action: update, set: {v: b.v}}]}}
    output:
      - {name: r, format: json, path: out.json}
  error: E-TYPE-001
  says: ["19.995", "`v`"]

- name: merge-would-cut-a-time-of-day
  why: The target holds dates.
  files:
    t.csv: "id\n1\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: a, select: {from: t, columns: ["id", "DATE '2020-01-01' as v"]}}
      - {name: b, select: {from: t, columns: ["id", "TIMESTAMP '2024-03-01 13:05:00' as v"]}}
      - {name: r, merge: {target: a, source: b, on: ["a.id = b.id"], whenMatched: [{action: update, star: true}]}}
    output:
      - {name: r, format: json, path: out.json}
  error: E-TYPE-001
  says: ["13:05", "`v`"]

- name: merge-would-cut-a-time-in-text
  why: A cast would read only the date.
  files:
    t.csv: "id\n1\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: a, select: {from: t, columns: ["id", "DATE '2020-01-01' as v"]}}
      - {name: b, select: {from: t, columns: ["id", "concat('2024-03-0', id, ' 13:05:00') as v"]}}
      - {name: r, merge: {target: a, source: b, on: ["a.id = b.id"], whenMatched: [{action: update, star: true}]}}
    output:
      - {name: r, format: json, path: out.json}
  error: E-TYPE-001
  says: ["13:05", "`v`"]

- name: merge-would-cut-the-digits-of-a-double
  why: A float has seven.
  files:
    t.csv: "id\n1\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: a, select: {from: t, columns: ["id", "CAST(1 AS float) as v"]}}
      - {name: b, select: {from: t, columns: ["id", "123456.789 * id as v"]}}
      - {name: r, merge: {target: a, source: b, on: ["a.id = b.id"], whenMatched: [{action: update, star: true}]}}
    output:
      - {name: r, format: json, path: out.json}
  error: E-TYPE-001
  says: ["123456.789", "`v`"]

- name: merge-would-cut-the-digits-of-a-long
  why: A double has fifteen.
  files:
    t.csv: "id\n1\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: a, select: {from: t, columns: ["id", "1.5 as v"]}}
      - {name: b, select: {from: t, columns: ["id", "9007199254740992 + id as v"]}}
      - {name: r, merge: {target: a, source: b, on: ["a.id = b.id"], whenMatched: [{action: update, star: true}]}}
    output:
      - {name: r, format: json, path: out.json}
  error: E-TYPE-001
  says: ["9007199254740993", "`v`"]

- name: merge-would-cut-a-nested-fraction
  why: It is in a struct in an array.
  files:
    t.csv: "id\n1\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: a, select: {from: t, columns: ["id", "array(named_struct('p', 1)) as v"]}}
      - {name: b, select: {from: t, columns: ["id", "array(named_struct('p', 19.99 * id)) as v"]}}
      - {name: r, merge: {target: a, source: b, on: ["a.id = b.id"], whenMatched: [{action: update, star: true}]}}
    output:
      - {name: r, format: json, path: out.json}
  error: E-TYPE-001
  says: ["19.99", "`v`"]

- name: merge-would-cut-a-value-of-a-map
  why: The target holds whole numbers.
  files:
    t.csv: "id\n1\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: a, select: {from: t, columns: ["id", "map('k', 1) as v"]}}
      - {name: b, select: {from: t, columns: ["id", "map('k', 19.99 * id) as v"]}}
      - {name: r, merge: {target: a, source: b, on: ["a.id = b.id"], whenMatched: [{action: update, star: true}]}}
    output:
      - {name: r, format: json, path: out.json}
  error: E-TYPE-001
  says: ["19.99", "`v`"]

- name: merge-would-cut-a-field
  why: The target lacks it.
  files:
    t.csv: "id\n1\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: a, select: {from: t, columns: ["id", "named_struct('p', 1) as v"]}}
      - {name: b, select: {from: t, columns: ["id", "named_struct('p', id, 'q', 'lost') as v"]}}
      - {name: r, merge: {target: a, source: b, on: ["a.id = b.id"], whenMatched: [{action: update, star: true}]}}
    output:
      - {name: r, format: json, path: out.json}
  error: E-TYPE-001
  says: ["lost", "`v`"]

- name: merge-stores-what-fits
  why: The types differ, and no value is changed.
  files:
    t.csv: "id\n1\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: a, select: {from: t, columns: ["id", "1 as c0", "CAST(1 AS decimal(10,2)) as c1", "CAST(1 AS float) as c2", "DATE '2020-01-01' as c3", "CAST(1 AS decimal(10,2)) as c4", "array(1) as c5", "1.5 as c6", "1 as c7"]}}
      - {name: b, select: {from: t, columns: ["id", "20.0 * id as c0", "19.99 * id as c1", "19.99 * id as c2", "TIMESTAMP '2024-03-01 00:00:00' as c3", "concat(id, '.500') as c4", "array(2.0 * id, NULL) as c5", "CAST(id AS long) as c6", "CAST(NULL AS double) as c7"]}}
      - {name: r, merge: {target: a, source: b, on: ["a.id = b.id"], whenMatched: [{action: update, star: true}]}}
    output:
      - {name: r, format: json, path: out.json}
  expect:
    out.json: {columns: ["id", "c0", "c1", "c2", "c3", "c4", "c5", "c6", "c7"], rows: [[1, 20, 19.99, 19.99, "2024-03-01", 1.5, [2, null], 1.0, null]]}

- name: merge-judges-only-what-it-stores
  why: One row is not matched, and the other is rounded as the document asks.
  files:
    t.csv: "id,v\n1,20\n"
    u.csv: "id,v\n1,19.99\n2,0.5\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
      - {name: u, format: csv, path: u.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: r, merge: {target: t, source: u, on: ["t.id = u.id"], whenMatched: [{action: update, set: {v: round(u.v)}}]}}
    output:
      - {name: r, format: json, path: out.json}
  expect:
    out.json: {columns: ["id", "v"], rows: [[1, 20]]}

- name: scd2-would-cut-a-time-of-day
  why: The change would not be seen.
  files:
    t.csv: "id,v,f,u,cur\n1,2024-03-01,2024-01-01,,true\n"
    u.csv: "id,v\n1,2024-03-01 13:05:00\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
      - {name: u, format: csv, path: u.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: h, scd2: {current: t, incoming: u, keyColumns: [id], trackColumns: [v], startDateColumn: f, endDateColumn: u, currentFlagColumn: cur}}
      - {name: r, select: {from: h, columns: ["v"]}}
    output:
      - {name: r, format: json, path: out.json}
  error: E-TYPE-001
  says: ["13:05"]

- name: scd2-key-with-a-null-part
  why: The key has one open row afterwards.
  files:
    t.csv: "id,unit,v,f,u,cur\n1,,x,2024-01-01,,true\n2,a,z,2024-01-01,,true\n"
    u.csv: "id,unit,v\n1,,x\n2,a,z\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
      - {name: u, format: csv, path: u.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: h, scd2: {current: t, incoming: u, keyColumns: [id, unit], trackColumns: [v], startDateColumn: f, endDateColumn: u, currentFlagColumn: cur}}
      - {name: o, where: {from: h, filter: "id = 1"}}
      - {name: r, select: {from: o, columns: ["count(*) as n", "sum(CASE WHEN cur THEN 1 ELSE 0 END) as open"]}}
    output:
      - {name: r, format: json, path: out.json}
  expect:
    out.json: {columns: [n, open], rows: [[1, 1]]}

- name: scd2-closes-by-a-key-with-a-null-part
  why: One such key is unchanged, one is changed, and one is gone.
  files:
    t.csv: "unit,id,v,f,u,cur\n,1,x,2024-01-01,,true\n,2,x,2024-01-01,,true\n,3,x,2024-01-01,,true\n"
    u.csv: "unit,id,v\n,1,x\n,2,y\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
      - {name: u, format: csv, path: u.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: h, scd2: {current: t, incoming: u, keyColumns: [unit, id], trackColumns: [v], startDateColumn: f, endDateColumn: u, currentFlagColumn: cur, closeMissing: true}}
      - {name: r, select: {from: h, columns: ["id", "v", "cur"]}}
    output:
      - {name: r, format: json, path: out.json}
  expect:
    out.json: {columns: ["id", "v", "cur"], rows: [[1, "x", true], [2, "x", false], [2, "y", true], [3, "x", false]]}

- name: scd2-key-with-a-null-part-twice
  why: Both rows claim one key.
  files:
    t.csv: "id,unit,v,f,u,cur\n1,a,x,2024-01-01,,true\n"
    u.csv: "id,unit,v\n1,,x\n1,,y\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
      - {name: u, format: csv, path: u.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: h, scd2: {current: t, incoming: u, keyColumns: [id, unit], trackColumns: [v], startDateColumn: f, endDateColumn: u, currentFlagColumn: cur}}
      - {name: r, select: {from: h, columns: ["v"]}}
    output:
      - {name: r, format: json, path: out.json}
  error: E-X-DUPLICATE

- name: zone-name-with-several-meanings
  why: The name belongs to more than one zone.
  files:
    t.csv: "at\n2024-07-01 12:00 BST\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}}
    transformation:
      - {name: r, select: {from: t, columns: ["to_timestamp(at, 'yyyy-MM-dd HH:mm z') as at"]}}
    output:
      - {name: r, format: json, path: out.json}
  error: E-TYPE-001
  says: [BST]
  absent: [out.json]

- name: constant-zone-with-several-meanings
  why: India, Ireland and Israel use it.
  files:
    t.csv: "id\n1\n2\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: r, select: {from: t, columns: ["from_utc_timestamp(TIMESTAMP '2024-07-01 12:00:00', 'IST') as at"]}}
    output:
      - {name: r, format: json, path: out.json}
  error: E-TYPE-001
  says: ["IST", "Europe/London"]

- name: zone-with-several-meanings-in-the-data
  why: Chicago and China use it.
  files:
    t.csv: "z\nCST\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: r, select: {from: t, columns: ["to_utc_timestamp(TIMESTAMP '2024-07-01 12:00:00', z) as at"]}}
    output:
      - {name: r, format: json, path: out.json}
  error: E-TYPE-001
  says: ["CST"]

- name: zone-with-several-meanings-in-a-cast
  why: No pattern is needed to name one.
  files:
    t.csv: "at\n2024-07-01 12:00:00 BST\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}}
    transformation:
      - {name: r, select: {from: t, columns: ["CAST(at AS timestamp) as at"]}}
    output:
      - {name: r, format: json, path: out.json}
  error: E-TYPE-001
  says: ["BST"]

- name: zone-with-several-meanings-in-a-file
  why: The pattern is an option of the input.
  files:
    t.csv: "at\n2024-07-01 12:00 BST\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, schema: at timestamp, timestampFormat: 'yyyy-MM-dd HH:mm z'}}
    output:
      - {name: t, format: json, path: out.json}
  error: [E-TYPE-001, E-X-DATA]
  says: ["BST"]

- name: zone-names-with-one-meaning
  why: They are read.
  files:
    t.csv: "at\n2024-01-01 12:00 JST\n2024-01-01 12:00 CET\n2024-01-01 12:00 PST\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}}
    transformation:
      - {name: r, select: {from: t, columns: ["hour(to_timestamp(at, 'yyyy-MM-dd HH:mm z')) as h"]}}
    output:
      - {name: r, format: json, path: out.json}
  expect:
    out.json: {columns: ["h"], rows: [[3], [11], [20]]}

- name: parse-counts-what-it-loses
  why: One row is no JSON, and one has a word for a number.
  files:
    t.csv: "s\n\"{\"\"n\"\": 1}\"\nnull\n\"{\"\"n\"\": null}\"\n{oops\n\"{\"\"n\"\": \"\"x\"\"}\"\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}}
    transformation:
      - {name: r, parse: {from: t, column: s, format: json, schema: [{name: n, dataType: long}]}}
    output:
      - {name: r, format: json, path: out.json}
  says: ["in 2 rows"]
  expect:
    out.json: {columns: ["n"], rows: [[1], [null], [null], [null], [null]]}

- name: parse-that-loses-nothing
  why: A field is empty, and a separator ends a line.
  files:
    t.csv: "s\n1;\n;a;\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, sep: ","}}
    transformation:
      - {name: r, parse: {from: t, column: s, format: csv, options: {sep: ";"}, schema: [{name: n, dataType: long}, {name: w, dataType: string}]}}
    output:
      - {name: r, format: json, path: out.json}
  never_says: ["warning"]
  expect:
    out.json: {columns: ["n", "w"], rows: [[1, null], [null, "a"]]}

- name: uuid-below-a-group
  why: Each row has its own.
  files:
    t.csv: "id,g\n1,a\n2,a\n3,a\n4,b\n5,b\n6,b\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: k, select: {from: t, columns: ["*", "uuid() as token"]}}
      - {name: r, group: {from: k, by: [g], agg: ["count(DISTINCT token) as n"]}}
    output:
      - {name: r, format: json, path: out.json}
  expect:
    out.json: {columns: ["g", "n"], rows: [["a", 3], ["b", 3]]}

- name: uuid-in-aggregates
  why: Each row has its own, also in a branch or a lambda.
  files:
    t.csv: "id,g\n1,a\n2,a\n3,a\n4,b\n5,b\n6,b\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: k, select: {from: t, columns: ["*", "uuid() as token"]}}
      - {name: r, select: {from: k, columns: ["count(DISTINCT token) as a", "count(DISTINCT uuid()) as b", "count(DISTINCT CASE WHEN id > 2 THEN upper(uuid()) END) as c", "sum(size(array_distinct(transform(array(1, 2), x -> uuid())))) as d"]}}
    output:
      - {name: r, format: json, path: out.json}
  expect:
    out.json: {columns: ["a", "b", "c", "d"], rows: [[6, 6, 4, 12]]}

- name: uuid-as-a-key
  why: No two rows share a group.
  files:
    t.csv: "id,g\n1,a\n2,a\n3,a\n4,b\n5,b\n6,b\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: k, group: {from: t, by: ["uuid() as token"], agg: ["count(*) as n"]}}
      - {name: r, select: {from: k, columns: ["count(*) as n", "max(n) as most"]}}
    output:
      - {name: r, format: json, path: out.json}
  expect:
    out.json: {columns: ["n", "most"], rows: [[6, 1]]}

- name: uuid-below-a-window
  why: No two rows share a partition.
  files:
    t.csv: "id,g\n1,a\n2,a\n3,a\n4,b\n5,b\n6,b\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: k, select: {from: t, columns: ["*", "uuid() as token"]}}
      - {name: w, select: {from: k, columns: ["count(*) OVER (PARTITION BY token) as n", "lag(token) OVER (ORDER BY id) = token as same"]}}
      - {name: r, select: {from: w, columns: ["max(n) as n", "count(*) FILTER (WHERE same) as same"]}}
    output:
      - {name: r, format: json, path: out.json}
  expect:
    out.json: {columns: ["n", "same"], rows: [[1, 0]]}

- name: uuid-below-a-join
  why: A row keeps its value however often it is repeated.
  files:
    t.csv: "id,g\n1,a\n2,a\n3,a\n4,b\n5,b\n6,b\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: k, select: {from: t, columns: ["*", "uuid() as token"]}}
      - {name: j, join: {left: k, right: [{name: t, type: inner, on: ["k.g = t.g"]}]}}
      - {name: x, select: {from: j, columns: ["token", "explode(array(1, 2)) as e"]}}
      - {name: r, select: {from: x, columns: ["count(*) as n", "count(DISTINCT token) as tokens"]}}
    output:
      - {name: r, format: json, path: out.json}
  expect:
    out.json: {columns: ["n", "tokens"], rows: [[36, 6]]}

- name: uuid-used-twice
  why: One call has one value in a row, and two calls have two.
  files:
    t.csv: "id,g\n1,a\n2,a\n3,a\n4,b\n5,b\n6,b\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: k, select: {from: t, columns: ["uuid() as a", "uuid() as b"]}}
      - {name: x, select: {from: k, columns: ["a", "b", "a as c", "upper(a) as d"]}}
      - {name: w, where: {from: x, filter: "a = c AND a = lower(d) AND a <> b"}}
      - {name: r, select: {from: w, columns: ["count(DISTINCT a) as n"]}}
    output:
      - {name: r, format: json, path: out.json}
  expect:
    out.json: {columns: ["n"], rows: [[6]]}

- name: uuid-below-a-filter
  why: The rows that pass show the value that was tested.
  files:
    t.csv: {"text": "id\n", "line": "{n}\n", "times": 200}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: k, select: {from: t, columns: ["*", "uuid() as token"]}}
      - {name: w, where: {from: k, filter: "token < '8'"}}
      - {name: r, select: {from: w, columns: ["max(token) < '8' as tested", "count(*) BETWEEN 1 AND 199 as some"]}}
    output:
      - {name: r, format: json, path: out.json}
  expect:
    out.json: {columns: ["tested", "some"], rows: [[true, true]]}

- name: merge-would-drop-the-zeros-of-a-code
  why: The target happens to hold no postal code that starts with a zero.
  files:
    t.csv: "id,zip\n1,10001\n"
    u.csv: "id,zip\n1,00501\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
      - {name: u, format: csv, path: u.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: r, merge: {target: t, source: u, on: ["t.id = u.id"], whenMatched: [{action: update, star: true}]}}
    output:
      - {name: r, format: json, path: out.json}
  error: E-TYPE-001
  says: ['00501']
