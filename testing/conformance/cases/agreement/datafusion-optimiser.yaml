# Faults of DataFusion 55 that the tests of its next release show. Model-written.

- name: a-constant-may-come-first-in-a-condition
  why: "Of two bounds the stricter holds, and an equality said twice is one."
  files:
    t.csv: "id,a,y,s\n1,1,0.0,p\n2,2,0.5,q\n3,3,-1.0,p\n4,,,\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, schema: "id long, a int, y double, s string"}}
    transformation:
      - name: r
        sql:
          query: |
            SELECT 'above' AS k, id FROM t WHERE a >= 2 AND 2 < a
            UNION ALL SELECT 'below', id FROM t WHERE a <= 2 AND 2 > a
            UNION ALL SELECT 'equal', id FROM t WHERE a = 2 AND 2 = a
    output:
      - {name: r, format: json, path: r.json}
  expect:
    r.json: {columns: [k, id], rows: [[above, 3], [below, 1], [equal, 2]]}

- name: a-bound-may-be-a-constant-column
  why: "A comparison with NULL keeps no row, whatever other bounds there are."
  files:
    t.csv: "id,a,y,s\n1,1,0.0,p\n2,2,0.5,q\n3,3,-1.0,p\n4,,,\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, schema: "id long, a int, y double, s string"}}
    transformation:
      - name: r
        sql:
          query: |
            SELECT 'above' AS k, id FROM (SELECT *, 2 AS z FROM t) WHERE a >= 2 AND z < a
            UNION ALL SELECT 'equal', id FROM (SELECT *, 2 AS z FROM t) WHERE a = 2 AND z = a
            UNION ALL SELECT 'null', id FROM (SELECT *, CAST(NULL AS int) AS z FROM t) WHERE a > z AND a > 2
    output:
      - {name: r, format: json, path: r.json}
  expect:
    r.json: {columns: [k, id], rows: [[above, 3], [equal, 2]]}

- name: either-zero-is-the-same-bound
  why: "The two zeros are equal."
  files:
    t.csv: "id,a,y,s\n1,1,0.0,p\n2,2,0.5,q\n3,3,-1.0,p\n4,,,\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, schema: "id long, a int, y double, s string"}}
    transformation:
      - name: r
        sql:
          query: |
            SELECT 'above' AS k, id FROM t WHERE y >= 0 AND y > -0.0D
            UNION ALL SELECT 'other', id FROM t WHERE y = 0.0D AND y <> -0.0D
    output:
      - {name: r, format: json, path: r.json}
  expect:
    r.json: {columns: [k, id], rows: [[above, 2]]}

- name: two-lists-leave-null-unknown
  why: "NULL is neither in a list nor outside it, and nothing is outside a list that holds NULL."
  files:
    t.csv: "id,a,y,s\n1,1,0.0,p\n2,2,0.5,q\n3,3,-1.0,p\n4,,,\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, schema: "id long, a int, y double, s string"}}
    transformation:
      - name: r
        sql:
          query: |
            SELECT 'either' AS k, id FROM t WHERE a NOT IN (1, 5, 6, 7) OR a NOT IN (2, 3, 8, 9)
            UNION ALL SELECT 'null', id FROM t WHERE a IN (1, 2, 3, 4) AND a NOT IN (1, NULL, 7, 8)
            UNION ALL SELECT 'unknown', id FROM (SELECT id, (a = 1 OR a = 2) AND (a = 3 OR a = 4) AS p FROM t) WHERE p IS NULL
    output:
      - {name: r, format: json, path: r.json}
  expect:
    r.json: {columns: [k, id], rows: [[either, 1], [either, 2], [either, 3], [unknown, 4]]}

- name: a-pattern-for-any-text-gives-null-for-null
  why: "A function of NULL is NULL."
  files:
    t.csv: "id,a,y,s\n1,1,0.0,p\n2,2,0.5,q\n3,3,-1.0,p\n4,,,\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, schema: "id long, a int, y double, s string"}}
    transformation:
      - name: r
        sql:
          query: |
            SELECT id, s RLIKE '.*' AS p FROM t WHERE id > 2
    output:
      - {name: r, format: json, path: r.json}
  expect:
    r.json: {columns: [id, p], rows: [[3, true], [4, null]]}

- name: nulls-meet-only-in-the-key-that-lets-them
  why: "The filter after the join drops the pair whose texts are NULL."
  files:
    t.csv: "id,a,y,s\n1,1,0.0,p\n2,2,0.5,q\n3,3,-1.0,p\n4,,,\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, schema: "id long, a int, y double, s string"}}
    transformation:
      - name: r
        sql:
          query: |
            SELECT l.id, r.id AS other FROM t AS l LEFT JOIN t AS r ON l.a <=> r.a WHERE l.s = r.s
    output:
      - {name: r, format: json, path: r.json}
  expect:
    r.json: {columns: [id, other], rows: [[1, 1], [2, 2], [3, 3]]}

- name: a-row-group-without-bounds-has-its-own-values
  why: "PyArrow gives no bounds to the second row group, whose text is long."
  files:
    t.parquet: {base64: "UEFSMRUGFQ4VDlwVAhUAFQIVABUEFQASHDYAKAFtGAFtEREAAAACAQEAAABtFQYVnE4VMFwVAhUAFQIVABUEFQARHDYAAAAAAgEotS/9YIwSZQAAKIgTAAB6AQCE0wMtFQQZLDUAGAZzY2hlbWEVAgAVDCUCGAFzJQBMHAAAABYEGSwZHCYAHBUMGSUGABkYAXMVDBYCFlIWUiYIPDYAKAFtGAFtEREAGRwVABUAFQIAPBYCGQYZJgACAAAAFlIWAiYIFlIAGRwmABwVDBklBgAZGAFzFQwWAhbSThZmJlo8NgAAGRwVABUAFQIAPBaQThkGGSYAAgAAABbSThYCJloWZgAoIHBhcnF1ZXQtY3BwLWFycm93IHZlcnNpb24gMjcuMC4wGRwcAAAAzAAAAFBBUjE="}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: parquet, path: t.parquet}
    transformation:
      - name: r
        sql:
          query: |
            SELECT length(s) AS n FROM t
    output:
      - {name: r, format: json, path: r.json}
  expect:
    r.json: {columns: [n], rows: [[1], [5000]]}

- name: a-row-group-without-a-count-of-nulls-may-hold-some
  why: "Parquet makes that count optional. The column holds 5, NULL and 5."
  files:
    t.parquet: {base64: "UEFSMRUGFTQVNFwVBhUAFQYVABUEFQASHBgIAwAAAAAAAAAYCAEAAAAAAAAAFgAoCAMAAAAAAAAAGAgBAAAAAAAAABERAAAABgEBAAAAAAAAAAIAAAAAAAAAAwAAAAAAAAAVBhUkFSRcFQYVAhUGFQAVBBUAEhwYCAUAAAAAAAAAGAgFAAAAAAAAABYCKAgFAAAAAAAAABgIBQAAAAAAAAAREQAAAAMFBQAAAAAAAAAFAAAAAAAAABUEGTw1ABgGc2NoZW1hFQQAFQQlAhgCaWQAFQQlAhgBYQAWBhkcGSwmABwVBBklBgAZGAJpZBUAFgYWvAEWvAEmCDwYCAMAAAAAAAAAGAgBAAAAAAAAABYAKAgDAAAAAAAAABgIAQAAAAAAAAAREQAZHBUAFQAVAgA8KQYZJgAGAAAAJgAcFQQZJQYAGRgBYRUAFgYWrAEWrAEmxAE8GAgFAAAAAAAAABgIBQAAAAAAAAA4CAUAAAAAAAAAGAgFAAAAAAAAABERABkcFQAVABUCADwpBhkmAgQAAAAW6AIWBiYIFugCACggcGFycXVldC1jcHAtYXJyb3cgdmVyc2lvbiAyNy4wLjAZLBwAABwAAAASAQAAUEFSMQ=="}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: parquet, path: t.parquet}
    transformation:
      - name: r
        sql:
          query: |
            SELECT id FROM t WHERE a IS NULL
    output:
      - {name: r, format: json, path: r.json}
  expect:
    r.json: {columns: [id], rows: [[2]]}

- name: the-least-text-is-not-that-of-the-least-number
  why: "The numbers are 9, 10 and 100."
  files:
    t.parquet: {base64: "UEFSMRUGFTQVNFwVBhUAFQYVABUEFQASHBgIZAAAAAAAAAAYCAkAAAAAAAAAFgAoCGQAAAAAAAAAGAgJAAAAAAAAABERAAAABgEJAAAAAAAAAAoAAAAAAAAAZAAAAAAAAAAVBBksNQAYBnNjaGVtYRUCABUEJQIYAW4AFgYZHBkcJgAcFQQZJQYAGRgBbhUAFgYWvAEWvAEmCDwYCGQAAAAAAAAAGAgJAAAAAAAAABYAKAhkAAAAAAAAABgICQAAAAAAAAAREQAZHBUAFQAVAgA8KQYZJgAGAAAAFrwBFgYmCBa8AQAoIHBhcnF1ZXQtY3BwLWFycm93IHZlcnNpb24gMjcuMC4wGRwcAAAArAAAAFBBUjE="}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: parquet, path: t.parquet}
    transformation:
      - name: r
        sql:
          query: |
            SELECT min(string(n)) AS least, max(string(n)) AS most FROM t
    output:
      - {name: r, format: json, path: r.json}
  expect:
    r.json: {columns: [least, most], rows: [["10", "9"]]}

- name: one-extreme-hides-no-rows-from-another
  why: "The first files have the least `id`, and only the last has values of `a`."
  files:
    t/1.parquet: &none {base64: "UEFSMRUGFYjiCRWaO1wVoJwBFQAVoJwBFQAVCBUAERwYCAMAAAAAAAAAGAgBAAAAAAAAABYAKAgDAAAAAAAAABgIAQAAAAAAAAAREQAAAKCcAQEotS/9oIA4AQDtdQBu4kSsA4IhAKoDqgOqA1mWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWZVmWy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7Isy7JZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlmVZlv+yLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMuyLMsCpw9UAgADARUGFQgVCFwVoJwBFaCcARWgnAEVABUIFQASHDagnAEAAACgnAEAFQQZPDUAGAZzY2hlbWEVBAAVBCUCGAJpZAAVBCUCGAFhABagnAEZHBksJgAcFQQZJQYAGRgCaWQVDBagnAEWnuMJFrA8Jgg8GAgDAAAAAAAAABgIAQAAAAAAAAAWACgIAwAAAAAAAAAYCAEAAAAAAAAAEREAGRwVABUAFQIAPCkGGSYAoJwBAAAAJgAcFQQZJQYAGRgBYRUMFqCcARZMFkwmuDw8NqCcAQAZHBUAFQAVAgA8KQYZJqCcAQAAAAAW6uMJFqCcASYIFvw8ACggcGFycXVldC1jcHAtYXJyb3cgdmVyc2lvbiAyNy4wLjAZLBwAABwAAAD4AAAAUEFSMQ=="}
    t/2.parquet: *none
    t/3.parquet: *none
    t/4.parquet: *none
    t/5.parquet: *none
    t/6.parquet: *none
    t/7.parquet: {base64: "UEFSMRUGFSQVJFwVBBUAFQQVABUEFQASHBgIBAAAAAAAAAAYCAMAAAAAAAAAFgAoCAQAAAAAAAAAGAgDAAAAAAAAABERAAAABAEDAAAAAAAAAAQAAAAAAAAAFQYVJBUkXBUEFQAVBBUAFQQVABIcGAgJAAAAAAAAABgIBwAAAAAAAAAWACgICQAAAAAAAAAYCAcAAAAAAAAAEREAAAAEAQcAAAAAAAAACQAAAAAAAAAVBBk8NQAYBnNjaGVtYRUEABUEJQIYAmlkABUEJQIYAWEAFgQZHBksJgAcFQQZJQYAGRgCaWQVABYEFqwBFqwBJgg8GAgEAAAAAAAAABgIAwAAAAAAAAAWACgIBAAAAAAAAAAYCAMAAAAAAAAAEREAGRwVABUAFQIAPCkGGSYABAAAACYAHBUEGSUGABkYAWEVABYEFqwBFqwBJrQBPBgICQAAAAAAAAAYCAcAAAAAAAAAFgAoCAkAAAAAAAAAGAgHAAAAAAAAABERABkcFQAVABUCADwpBhkmAAQAAAAW2AIWBCYIFtgCACggcGFycXVldC1jcHAtYXJyb3cgdmVyc2lvbiAyNy4wLjAZLBwAABwAAAAUAQAAUEFSMQ=="}
  args: [run, pipeline.yaml, --threads, "2"]
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: parquet, path: t}
    transformation:
      - name: r
        sql:
          query: |
            SELECT min(id) AS least, max(a) AS most FROM t WHERE id <> 2
    output:
      - {name: r, format: json, path: r.json}
  expect:
    r.json: {columns: [least, most], rows: [[1, 9]]}

- name: equal-arrays-are-peers-in-a-window
  why: "The default frame ends after the last row of the same order."
  files:
    t.csv: "id,a,y,s\n1,1,0.0,p\n2,2,0.5,q\n3,3,-1.0,p\n4,,,\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, schema: "id long, a int, y double, s string"}}
    transformation:
      - name: r
        sql:
          query: |
            SELECT id, count(*) OVER (ORDER BY array(s)) AS n FROM t
    output:
      - {name: r, format: json, path: r.json}
  expect:
    r.json: {columns: [id, n], rows: [[1, 2], [2, 3], [3, 2], [4, 4]]}

- name: a-position-may-lie-far-beyond-an-array
  why: "A slice ends with its array, and no element is there."
  files:
    t.csv: "id,a,y,s\n1,1,0.0,p\n2,2,0.5,q\n3,3,-1.0,p\n4,,,\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, schema: "id long, a int, y double, s string"}}
    transformation:
      - name: r
        sql:
          query: |
            SELECT slice(array(id, 7), 2, 2147483647) AS rest, try_element_at(array(id), id * 3000000000) AS far
            FROM t WHERE id = 1
    output:
      - {name: r, format: json, path: r.json}
  expect:
    r.json: {columns: [rest, far], rows: [[[7], null]]}

- name: a-window-follows-a-test-of-its-floats
  why: "Zero times any finite number is zero. The rows are (1, 0.0), (2, 0.5) and (3, -1.0)."
  files:
    t.parquet: {base64: "UEFSMRUGFTQVNFwVBhUAFQYVABUEFQASHBgIAwAAAAAAAAAYCAEAAAAAAAAAFgAoCAMAAAAAAAAAGAgBAAAAAAAAABERAAAABgEBAAAAAAAAAAIAAAAAAAAAAwAAAAAAAAAVBhU0FTRcFQYVABUGFQAVBBUAEhwYCAAAAAAAAOA/GAgAAAAAAADwvxYAKAgAAAAAAADgPxgIAAAAAAAA8L8REQAAAAYBAAAAAAAAAAAAAAAAAADgPwAAAAAAAPC/FQQZPDUAGAZzY2hlbWEVBAAVBCUCGAJpZAAVCiUCGAF5ABYGGRwZLCYAHBUEGSUGABkYAmlkFQAWBha8ARa8ASYIPBgIAwAAAAAAAAAYCAEAAAAAAAAAFgAoCAMAAAAAAAAAGAgBAAAAAAAAABERABkcFQAVABUCADwpBhkmAAYAAAAmABwVChklBgAZGAF5FQAWBha8ARa8ASbEATwYCAAAAAAAAOA/GAgAAAAAAADwvxYAKAgAAAAAAADgPxgIAAAAAAAA8L8REQAZHBUAFQAVAgA8KQYZJgAGAAAAFvgCFgYmCBb4AgAoIHBhcnF1ZXQtY3BwLWFycm93IHZlcnNpb24gMjcuMC4wGSwcAAAcAAAAFAEAAFBBUjE="}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: parquet, path: t.parquet}
    transformation:
      - name: r
        sql:
          query: |
            SELECT id, sum(id) OVER (ORDER BY y) AS n FROM t WHERE y * 0 = 0
            UNION ALL SELECT id, sum(id) OVER (PARTITION BY y ORDER BY id) FROM t WHERE y IN (0)
    output:
      - {name: r, format: json, path: r.json}
  expect:
    r.json: {columns: [id, n], rows: [[3, 3], [1, 4], [2, 6], [1, 1]]}
