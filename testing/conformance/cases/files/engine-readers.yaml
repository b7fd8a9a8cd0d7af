# Files that some engine's own reader gets wrong. The Parquet files were written by PyArrow.

- name: nan-beside-one-number
  why: "Statistics leave out NaN, so they give one value for the whole column."
  files:
    t.parquet: {base64: "UEFSMRUGFSQVJFwVBBUAFQQVABUEFQASHBgIAAAAAAAA8D8YCAAAAAAAAPA/FgAoCAAAAAAAAPA/GAgAAAAAAADwPxERAAAABAEAAAAAAAD4fwAAAAAAAPA/FQQZLDUAGAZzY2hlbWEVAgAVCiUCGAF2ABYEGRwZHCYAHBUKGSUGABkYAXYVABYEFqwBFqwBJgg8GAgAAAAAAADwPxgIAAAAAAAA8D8WACgIAAAAAAAA8D8YCAAAAAAAAPA/EREAGRwVABUAFQIAPCkGGSYABAAAABasARYEJggWrAEAKCBwYXJxdWV0LWNwcC1hcnJvdyB2ZXJzaW9uIDI3LjAuMBkcHAAAAKwAAABQQVIx"}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: parquet, path: t.parquet}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: [v], rows: [["NaN"], [1.0]], ordered: true}

- name: extremes-of-floats-are-values
  why: "The statistics start at -0.0, and say nothing of NaN."
  files:
    t.parquet: {base64: "UEFSMRUGFSQVJFwVBBUAFQQVABUEFQASHBgIAAAAAAAA8D8YCAAAAAAAAACAFgAoCAAAAAAAAPA/GAgAAAAAAAAAgBERAAAABAEAAAAAAAAAAAAAAAAAAPA/FQYVJBUkXBUEFQAVBBUAFQQVABIcGAgAAAAAAADwPxgIAAAAAAAAAIAWACgIAAAAAAAA8D8YCAAAAAAAAACAEREAAAAEAgAAAAAAAAAAAAAAAAAA8D8VBBlMNQAYBnNjaGVtYRUEABUKJQIYAXYANQIYAXMVAgAVCiUCGAFmABYEGRwZLCYAHBUKGSUGABkYAXYVABYEFqwBFqwBJgg8GAgAAAAAAADwPxgIAAAAAAAAAIAWACgIAAAAAAAA8D8YCAAAAAAAAACAEREAGRwVABUAFQIAPCkGGSYABAAAACYAHBUKGSUGABkoAXMBZhUAFgQWrAEWrAEmtAE8GAgAAAAAAADwPxgIAAAAAAAAAIAWACgIAAAAAAAA8D8YCAAAAAAAAACAEREAGRwVABUAFQIAPCkGGTYAAAQAAAAW2AIWBCYIFtgCACggcGFycXVldC1jcHAtYXJyb3cgdmVyc2lvbiAyNy4wLjAZLBwAABwAAAAdAQAAUEFSMQ=="}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: parquet, path: t.parquet}
    transformation:
      - {name: r, sql: {query: "SELECT CAST(min(v) AS string) AS low, max(v) AS high, max(s.f) AS field FROM t"}}
    output:
      - {name: r, format: json, path: r.json}
  expect:
    r.json: {columns: [low, high, field], rows: [["0.0", 1.0, 1.0]]}

- name: test-that-is-true-or-null
  why: "The statistics say that each value passes, but a field or a CASE is NULL where its column is not."
  files:
    t.parquet: {base64: "UEFSMRUGFRgVGFwVBBUAFQQVABUEFQASHDYAKAFiGAFhEREAAAAEAQEAAABhAQAAAGIVBhUWFRZcFQQVAhUEFQAVBhUAEhwYCAEAAAAAAAAAGAgBAAAAAAAAABYCKAgBAAAAAAAAABgIAQAAAAAAAAAREQAAAAMGAAEAAAAAAAAAFQQZTDUAGAZzY2hlbWEVBAAVDCUCGAFrJQBMHAAAADUCGAFzFQIAFQQlAhgBbgAWBBkcGSwmABwVDBklBgAZGAFrFQAWBBZcFlwmCDw2ACgBYhgBYRERABkcFQAVABUCADwWBBkGGSYABAAAACYAHBUEGSUGABkoAXMBbhUAFgQWngEWngEmZDwYCAEAAAAAAAAAGAgBAAAAAAAAABYCKAgBAAAAAAAAABgIAQAAAAAAAAAREQAZHBUAFQAVAgA8KQYZNgACAgAAABb6ARYEJggW+gEAKCBwYXJxdWV0LWNwcC1hcnJvdyB2ZXJzaW9uIDI3LjAuMBksHAAAHAAAAAABAABQQVIx"}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: parquet, path: t.parquet}
    transformation:
      - {name: field, where: {from: t, filter: "s.n IN (1, 2, 7)"}}
      - {name: labelled, select: {from: t, columns: [k, "CASE WHEN k = 'a' THEN 'first' END AS label"]}}
      - {name: label, where: {from: labelled, filter: "label LIKE 'f%'"}}
    output:
      - {name: field, format: json, path: field.json}
      - {name: label, format: json, path: label.json}
  expect:
    field.json: {columns: [k, s], rows: [[a, {n: 1}]]}
    label.json: {columns: [k, label], rows: [[a, first]]}

- name: maps-of-two-writers
  why: "The items of the lists are named `element` in one file, and `item` in the other."
  files:
    in/1.parquet: {base64: "UEFSMRUGFRIVElwVAhUAFQIVABUEFQQSHAAAAAIAAgIBAAAAaxUGFRgVGFwVAhUAFQIVABUEFQQSHAAAAAIAAgUBAAAAAAAAABUEGXw1ABgGc2NoZW1hFQIANQIYAW0VAhUCTCwAAAA1BBgJa2V5X3ZhbHVlFQQAFQwlABgDa2V5JQBMHAAAADUCGAV2YWx1ZRUCFQZMPAAAADUEGARsaXN0FQIAFQQlAhgHZWxlbWVudAAWAhkcGSwmABwVDBklBgAZOAFtCWtleV92YWx1ZQNrZXkVABYCFkIWQiYISRwVABUAFQIAPBYCGSYCABk2AAACAAAAJgAcFQQZJQYAGVgBbQlrZXlfdmFsdWUFdmFsdWUEbGlzdAdlbGVtZW50FQAWAhZIFkgmSkkcFQAVABUCADwpNgIAABlmAAAAAAACAAAAFooBFgImCBaKAQAoIHBhcnF1ZXQtY3BwLWFycm93IHZlcnNpb24gMjcuMC4wGSwcAAAcAAAAMQEAAFBBUjE="}
    in/2.parquet: {base64: "UEFSMRUGFRIVElwVAhUAFQIVABUEFQQSHAAAAAIAAgIBAAAAaxUGFRgVGFwVAhUAFQIVABUEFQQSHAAAAAIAAgUCAAAAAAAAABUEGXw1ABgGc2NoZW1hFQIANQIYAW0VAhUCTCwAAAA1BBgJa2V5X3ZhbHVlFQQAFQwlABgDa2V5JQBMHAAAADUCGAV2YWx1ZRUCFQZMPAAAADUEGARsaXN0FQIAFQQlAhgEaXRlbQAWAhkcGSwmABwVDBklBgAZOAFtCWtleV92YWx1ZQNrZXkVABYCFkIWQiYISRwVABUAFQIAPBYCGSYCABk2AAACAAAAJgAcFQQZJQYAGVgBbQlrZXlfdmFsdWUFdmFsdWUEbGlzdARpdGVtFQAWAhZIFkgmSkkcFQAVABUCADwpNgIAABlmAAAAAAACAAAAFooBFgImCBaKAQAoIHBhcnF1ZXQtY3BwLWFycm93IHZlcnNpb24gMjcuMC4wGSwcAAAcAAAAKwEAAFBBUjE="}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: parquet, path: in}
    transformation:
      - {name: n, select: {from: t, columns: ["count(*) as n"]}}
    output:
      - {name: t, format: json, path: t.json}
      - {name: n, format: json, path: n.json}
  expect:
    t.json: {columns: [m], rows: [[{k: [1]}], [{k: [2]}]], ordered: true}
    n.json: {columns: [n], rows: [[2]]}

- name: null-beside-one-string
  why: "The page has no dictionary, and its own statistics give one value."
  files:
    t.parquet: {base64: "UEFSMRUGFSQVJFwVBBUAFQQVABUEFQASHAAAAAQBAQAAAAAAAAACAAAAAAAAABUGFQ4VDlwVBBUCFQQVABUEFQASHDYCKAFhGAFhEREAAAADAQEAAABhFQYVEBUQXBUEFQIVBBUAFQYVABIcNgIoAWEYAWEREQAAAAMJAAEAAABhFQQZXDUAGAZzY2hlbWEVBgAVBCUCGAJpZAAVDCUCGAF2JQBMHAAAADUCGAFzFQIAFQwlAhgBYgAWBBkcGTwmABwVBBklBgAZGAJpZBUAFgQWVBZUJghJHBUAFQAVAgA8KQYZJgAEAAAAJgAcFQwZJQYAGRgBdhUAFgQWUhZSJlw8NgIoAWEYAWEREQAZHBUAFQAVAgA8FgIZBhkmAgIAAAAmABwVDBklBgAZKAFzAWIVABYEFlQWVCauATw2AigBYRgBYRERABkcFQAVABUCADwWAhkGGTYAAgIAAAAW+gEWBCYIFvoBACggcGFycXVldC1jcHAtYXJyb3cgdmVyc2lvbiAyNy4wLjAZPBwAABwAABwAAAAWAQAAUEFSMQ=="}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: parquet, path: t.parquet}
    transformation:
      - {name: plain, sql: {query: "SELECT id FROM t WHERE v IS NULL"}}
      - {name: filled, sql: {query: "SELECT id FROM t WHERE coalesce(v, 'b') = 'b'"}}
      - {name: nested, sql: {query: "SELECT id FROM t WHERE s.b IS NULL"}}
    output:
      - {name: plain, format: json, path: plain.json}
      - {name: filled, format: json, path: filled.json}
      - {name: nested, format: json, path: nested.json}
  expect:
    plain.json: {columns: [id], rows: [[2]]}
    filled.json: {columns: [id], rows: [[2]]}
    nested.json: {columns: [id], rows: [[1]]}

- name: nanoseconds-before-1970-are-cut
  why: "Reading files: the digits beyond the microsecond are dropped."
  files:
    t.parquet: {base64: "UEFSMRUGFRQVFFwVAhUAFQIVABUEFQASHBgIJPr///////8YCCT6////////FgAoCCT6////////GAgk+v///////xERAAAAAgEk+v///////xUEGSw1ABgGc2NoZW1hFQIAFQQlAhgBdmyMEhw8AAAAAAAWAhkcGRwmABwVBBklBgAZGAF2FQAWAhacARacASYIPBgIJPr///////8YCCT6////////FgAoCCT6////////GAgk+v///////xERABkcFQAVABUCADwpBhkmAAIAAAAWnAEWAiYIFpwBACggcGFycXVldC1jcHAtYXJyb3cgdmVyc2lvbiAyNy4wLjAZHBwAAAC1AAAAUEFSMQ=="}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: parquet, path: t.parquet, options: {nanoseconds: drop}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: [v], rows: [["1969-12-31T23:59:59.999998"]], ordered: true}

- name: int96-is-an-instant
  why: "Spark and Hive store instants so, also beyond the range of nanoseconds."
  files:
    t.parquet: {base64: "UEFSMRUGFRwVHFwVAhUAFQIVABUEFQASHAAAAAIBADa0VZROAAAs/lEAFQQZLDUAGAZzY2hlbWEVAgAVBiUCGAF2ABYCGRwZHCYAHBUGGSUGABkYAXYVABYCFkwWTCYISRwVABUAFQIAPCkGGSYAAgAAABZMFgImCBZMACggcGFycXVldC1jcHAtYXJyb3cgdmVyc2lvbiAyNy4wLjAZHBwAAAB6AAAAUEFSMQ=="}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: parquet, path: t.parquet}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: [v], rows: [["9999-12-31T23:59:59Z"]], ordered: true}

- name: nested-keys-that-differ-in-case
  why: "Columns: `k` and `K` are two names."
  files:
    t.json: '{"c": {"k": 1, "K": 2}}'
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: [c], rows: [[{k: 1, K: 2}]], ordered: true}

- name: quoted-value-that-ends-in-the-separator
  why: A thread of DuckDB starts at byte 2,000,000, and would take the closing quote for an opening one.
  files:
    t.csv: {text: "a,b\r\n", line: "x,yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy\r\n", times: 19999, tail: "x,yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy\r\n\"Smith,\",1\r\nLee,2\r\nRoy,3\r\n"}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}}
    transformation:
      - {name: r, where: {from: t, filter: "a <> 'x'"}}
    output:
      - {name: r, format: json, path: r.json}
  expect:
    r.json: {columns: [a, b], rows: [['Smith,', '1'], [Lee, '2'], [Roy, '3']], ordered: true}

- name: rows-that-start-with-a-byte-order-mark
  why: Only the first in a file is a mark. DataFusion would drop one wherever a thread starts.
  files:
    t.csv: {text: "a,b\n", line: "\ufeffx,yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy\n", times: 110000}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}}
    transformation:
      - {name: r, select: {from: t, columns: ["sum(length(a)) as n"]}}
    output:
      - {name: r, format: json, path: r.json}
  expect:
    r.json: {columns: [n], rows: [[220000]]}

- name: json-numbers-of-declared-types
  why: "Reading files: no value is changed to fit a type."
  files:
    a.json: '{"v": 0.97, "w": [95090.90909]}'
    b.json: '{"v": 7.038531e-26}'
    c.json: '{"v": -0}'
  pipeline: |
    version: "3.0"
    input:
      - {name: a, format: json, path: a.json, options: {schema: "v decimal(38,20), w array<decimal(28,15)>"}}
      - {name: b, format: json, path: b.json, options: {schema: "v float"}}
      - {name: c, format: json, path: c.json, options: {schema: "v double"}}
    transformation:
      - {name: x, select: {from: a, columns: ["CAST(v AS string) as v", "CAST(w[0] AS string) as w"]}}
      - {name: y, select: {from: b, columns: ["CAST(v AS double) * 1e26 as v"]}}
      - {name: z, select: {from: c, columns: ["CAST(v AS string) as v"]}}
    output:
      - {name: x, format: json, path: x.json}
      - {name: y, format: json, path: y.json}
      - {name: z, format: json, path: z.json}
  expect:
    x.json: {columns: [v, w], rows: [['0.97000000000000000000', '95090.909090000000000']]}
    y.json: {columns: [v], rows: [[7.038530691851209]]}
    z.json: {columns: [v], rows: [['-0.0']]}

- name: json-minus-zero-without-a-fraction
  why: A double keeps its sign, and a long has none.
  files:
    t.json: "{\"d\":-0,\"n\":-0}\n{\"d\":0.5,\"n\":1}\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: json, path: r.json}
  text:
    r.json: "{\"d\":-0.0,\"n\":0}\n{\"d\":0.5,\"n\":1}\n"

- name: json-numbers-beyond-128-bits
  why: Polars would refuse them, even under a key that is not declared.
  files:
    a.json: '{"id": 1, "wei": 115792089237316195423570985008687907853269984665640564039457584007913129639935}'
    b.json: '{"id": 2, "far": [1e999]}'
    c.json: '{"v": 100000000000000000000000000000000000000000000000000}'
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: "[ab].json", options: {schema: "id long"}}
      - {name: u, format: json, path: c.json, options: {schema: "v double"}}
    output:
      - {name: t, format: json, path: t.json}
      - {name: u, format: json, path: u.json}
  expect:
    t.json: {columns: [id], rows: [[1], [2]]}
    u.json: {columns: [v], rows: [[1.0e+50]]}

- name: sample-of-files-that-differ-in-layout
  why: Some engines scan these files apart and some copy them to one form. All draw as from a single file.
  files:
    in/1.csv: {text: "n;v\n", line: "{n};1,5\n", times: 40}
    in/2.csv: {text: "v;n\r\n", line: "2,5;{n}\r\n", times: 40, tail: "bad\r\n"}
    in/3.csv: {text: "v;n\n", line: "3,5;{n}\n", times: 40}
    all.csv: {text: "n\n", line: "{n}\n", times: 120}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: in, options: {header: true, inferSchema: true, mode: DROPMALFORMED}}
      - {name: u, format: csv, path: all.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: a, sample: {from: t, fraction: 0.5, seed: 1}}
      - {name: b, sample: {from: u, fraction: 0.5, seed: 1}}
      - {name: r, sql: {views: [a, b], query: "SELECT (SELECT sum(n + 40 * (v - 1.5)) FROM a) - (SELECT sum(n) FROM b) AS apart"}}
    output:
      - {name: r, format: json, path: r.json}
  expect:
    r.json: {columns: [apart], rows: [[0]]}

- name: byte-order-mark-across-gzip-members
  why: The first member of one file ends within the mark, and that of the other just after it.
  files:
    in/1.csv.gz: {base64: "H4sIAAAAAAACA3sPAGQQt+IBAAAAH4sIAAAAAAACA9u9P1EniQsACRKLVgYAAAA="}
    in/2.csv.gz: {base64: "H4sIAAAAAAACA3u/ez8A4ZcQAQMAAAAfiwgAAAAAAAIDS9ZJ4QIAyH/E2AQAAAA="}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: in}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: [_c0, _c1], rows: [[a, b], [c, d]], ordered: true}

- name: bounds-in-signed-order-skip-no-rows
  why: Before 1.10, parquet-mr compared strings and the bytes of decimals as signed, so its bounds leave values out.
  files:
    t.parquet: {base64: "UEFSMRUAFSQVJCwVBhUAFQYVBhwAAAACAAAABgEBAAAAAgAAAAMAAAAVABUwFTAsFQYVABUGFQYcAAAAAgAAAAYBAwAAAGHDqQIAAABhegEAAABiFQAVJBUkLBUGFQAVBhUGHAAAAAIAAAAGAQAAAGQAAADIAAABLBUAFSQVJCwVBhUAFQYVBhwAAAACAAAABgEBAAAAAF7QsgIAAAAVABUwFTAsFQYVABUGFQYcAAAAAgAAAAYCAwAAAGHDqQIAAABhegEAAABiFQQZfDUAGAZzY2hlbWEVCgAVAiUCGAJpZAAVDCUCGAFzJQAAFQ4VCBUCGAFkJQoVBBUSABUCJQIYAXUlGgA1AhgBbhUCABUMJQIYAXMlAAAWBhkcGVwmABwVAhklBgAZGAJpZBUAFgYWShZKJgg8GAQDAAAAGAQBAAAAFgAAAAAmABwVDBklBgAZGAFzFQAWBhZWFlYmUjwYAWIYA2HDqRYAAAAAJgAcFQ4ZJQYAGRgBZBUAFgYWShZKJqgBPBgEAAABLBgEAAAAyBYAAAAAJgAcFQIZJQYAGRgBdRUAFgYWShZKJvIBPBgEAgAAABgEAF7QshYAAAAAJgAcFQwZJQYAGSgBbgFzFQAWBhZWFlYmvAI8GAFiGANhw6kWAAAAABaKAxYGJggWigMAKBhwYXJxdWV0LW1yIHZlcnNpb24gMS44LjEARwEAAFBBUjE="}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: parquet, path: t.parquet}
    transformation:
      - name: r
        sql:
          views: [t]
          query: >
            SELECT 'string' AS kind, id FROM t WHERE s = 'az'
            UNION ALL SELECT 'field', id FROM t WHERE n.s = 'az'
            UNION ALL SELECT 'decimal', id FROM t WHERE d < 1.5
            UNION ALL SELECT 'unsigned', id FROM t WHERE u = 1
    output:
      - {name: r, format: json, path: r.json}
  expect:
    r.json: {columns: [kind, id], rows: [[string, 2], [field, 2], [decimal, 1], [unsigned, 1]]}

- name: statistics-that-a-writer-gets-wrong-skip-no-rows
  why: Arrow 4 counts no NULLs in a dictionary of strings, and Parquet.Net moves the bounds of timestamps to UTC.
  files:
    arrow.parquet: {base64: "UEFSMRUEFRAVEEwVBBUAEgAAAQAAAAIAAAAVABUSFRIsFQQVEBUGFQYcGAQCAAAAGAQBAAAAFgAoBAIAAAAYBAEAAAAREQAAAAIAAAAEAQEDAhUEFQoVCkwVAhUAEgAAAQAAAGEVABUSFRIsFQQVEBUGFQYcNgIoAWEYAWEREQAAAAIAAAADAQECABUEFSAVIEwVBBUAEgAAAJ7RvXYBAACAjAi+dgEAABUAFRIVEiwVBBUQFQYVBhwYCICMCL52AQAAGAgAntG9dgEAABYAKAiAjAi+dgEAABgIAJ7RvXYBAAAREQAAAAIAAAAEAQEDAhUEGUw1ABgGc2NoZW1hFQYAFQIlAhgCaWQAFQwlAhgBcyUATBwAAAAVBCUCGAF0JRJMjBIcHAAAAAAAFgQZHBk8JgAcFQIZNQAGEBkYAmlkFQAWBBacARacASY0JggcGAQCAAAAGAQBAAAAFgAoBAIAAAAYBAEAAAAREQAZLBUEFQAVAgAVABUQFQIAAAAmABwVDBk1AAYQGRgBcxUAFgQWchZyJsoBJqQBHDYAKAFhGAFhEREAGSwVBBUAFQIAFQAVEBUCAAAAJgAcFQQZNQAGEBkYAXQVABYEFswBFswBJtICJpYCHBgIgIwIvnYBAAAYCACe0b12AQAAFgAoCICMCL52AQAAGAgAntG9dgEAABERABksFQQVABUCABUAFRAVAgAAABbaAxYEJggW2gMAKB9wYXJxdWV0LWNwcC1hcnJvdyB2ZXJzaW9uIDQuMC4xGTwcAAAcAAAcAAAAXgEAAFBBUjE="}
    net.parquet: {base64: "UEFSMRUEFRAVEEwVBBUAEgAAAQAAAAIAAAAVABUSFRIsFQQVEBUGFQYcGAQCAAAAGAQBAAAAFgAoBAIAAAAYBAEAAAAREQAAAAIAAAAEAQEDAhUEFQoVCkwVAhUAEgAAAQAAAGEVABUSFRIsFQQVEBUGFQYcNgIoAWEYAWEREQAAAAIAAAADAQECABUEFSAVIEwVBBUAEgAAAJ7RvXYBAACAjAi+dgEAABUAFRIVEiwVBBUQFQYVBhwYCICMCL52AQAAGAgAntG9dgEAABYAKAiAjAi+dgEAABgIAJ7RvXYBAAAREQAAAAIAAAAEAQEDAhUEGUw1ABgGc2NoZW1hFQYAFQIlAhgCaWQAFQwlAhgBcyUATBwAAAAVBCUCGAF0JRJMjBIcHAAAAAAAFgQZHBk8JgAcFQIZNQAGEBkYAmlkFQAWBBacARacASY0JggcGAQCAAAAGAQBAAAAFgAoBAIAAAAYBAEAAAAREQAZLBUEFQAVAgAVABUQFQIAAAAmABwVDBk1AAYQGRgBcxUAFgQWchZyJsoBJqQBHDYCKAFhGAFhEREAGSwVBBUAFQIAFQAVEBUCAAAAJgAcFQQZNQAGEBkYAXQVABYEFswBFswBJtICJpYCHBgIgBhRvHYBAAAYCAAqGrx2AQAAFgAoCIAYUbx2AQAAGAgAKhq8dgEAABERABksFQQVABUCABUAFRAVAgAAABbaAxYEJggW2gMAKBpQYXJxdWV0Lk5ldCB2ZXJzaW9uIDQuMjUuMBk8HAAAHAAAHAAAAFkBAABQQVIx"}
  pipeline: |
    version: "3.0"
    input:
      - {name: arrow, format: parquet, path: arrow.parquet}
      - {name: net, format: parquet, path: net.parquet}
    transformation:
      - {name: a, sql: {query: "SELECT id FROM arrow WHERE s IS NULL"}}
      - {name: b, sql: {query: "SELECT id FROM net WHERE t = CAST('2021-01-01 12:00:00' AS timestamp_ntz)"}}
    output:
      - {name: a, format: json, path: a.json}
      - {name: b, format: json, path: b.json}
  expect:
    a.json: {columns: [id], rows: [[2]]}
    b.json: {columns: [id], rows: [[1]]}
