# Where DataFusion's optimiser, or what it lacks, once gave another answer. Model-written.

- name: a-constant-is-none-after-an-outer-join
  why: "§8.3"
  files:
    t.csv: "k\n1\n2\n3\n4\n"
    u.csv: "j,c\n1,7\n3,7\n4,8\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, schema: "k long"}}
      - {name: u, format: csv, path: u.csv, options: {header: true, schema: "j long, c long"}}
    transformation:
      - {name: marked, select: {from: u, columns: [j, "1 as found"]}}
      - {name: both, join: {left: t, right: [{name: marked, type: left, on: ["k = j"]}]}}
      - {name: shown, select: {from: both, columns: [k, found]}}
      - {name: sorted, orderBy: {from: shown, columns: [{column: found, nulls: first}, k]}}
      - {name: matched, join: {left: t, right: [{name: u, type: left, on: ["k = j AND c = 7"]}]}}
      - {name: counted, group: {from: matched, by: [c], agg: ["count(*) as n"]}}
      - {name: counts, orderBy: {from: counted, columns: [{column: c, nulls: first}]}}
    output:
      - {name: sorted, format: json, path: sorted.json}
      - {name: counts, format: json, path: counts.json}
  expect:
    sorted.json: {columns: [k, found], rows: [[2, null], [1, 1], [3, 1], [4, 1]], ordered: true}
    counts.json: {columns: [c, n], rows: [[null, 2], [7, 2]], ordered: true}

- name: a-long-guarded-condition-of-a-join-is-planned
  why: "Types and expressions"
  files:
    t.csv: "k,h\n1,1\n2,25\n3,3\n"
    u.csv: "j,m\n1,2\n2,0\n3,4\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, schema: "k long, h integer"}}
      - {name: u, format: csv, path: u.csv, options: {header: true, schema: "j long, m integer"}}
    transformation:
      - name: both
        join:
          left: t
          right:
            - {name: u, type: left, on: ["k = j AND CASE WHEN h < 24 THEN CAST(make_time(h, m, 3.5) AS string) LIKE '01:02%' END"]}
      - {name: shown, select: {from: both, columns: [k, j]}}
    output:
      - {name: shown, format: json, path: out.json}
  expect:
    out.json: {columns: [k, j], rows: [[1, 1], [2, null], [3, null]]}

- name: a-window-is-ordered-by-bytes-a-time-or-a-struct
  why: "§8.15"
  files:
    t.csv: "s,h\nb,2\n,\na,1\nb,2\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, schema: "s string, h integer"}}
    transformation:
      - name: counted
        select:
          from: t
          columns:
            - "count(*) OVER (ORDER BY CAST(s AS binary) DESC NULLS FIRST) as bytes"
            - "count(*) OVER (ORDER BY make_time(h, 0, 0)) as times"
            - "count(*) OVER (ORDER BY struct(h, s)) as structs"
    output:
      - {name: counted, format: json, path: out.json}
  expect:
    out.json: {columns: [bytes, times, structs], rows: [[3, 3, 3], [1, 4, 4], [4, 1, 1], [3, 3, 3]], ordered: true}

- name: a-parquet-output-keeps-the-order-of-its-source-after-a-window
  why: "Row order"
  files:
    t.csv: "k\n1\n3\n2\n4\n"
    first.yaml: |
      version: "3.0"
      input:
        - {name: t, format: csv, path: t.csv, options: {header: true, schema: "k long"}}
      transformation:
        - {name: both, union: {sources: [t, t], all: true}}
        - {name: counted, select: {from: both, columns: [k, "count(k) OVER (ORDER BY k DESC) as n"]}}
        - {name: ranked, select: {from: t, columns: [k, "CAST(rank() OVER (ORDER BY k DESC) AS long) as n"]}}
      output:
        - {name: counted, format: parquet, path: counted.parquet}
        - {name: ranked, format: parquet, path: ranked.parquet}
  before: [[run, first.yaml]]
  pipeline: |
    version: "3.0"
    input:
      - {name: counted, format: parquet, path: counted.parquet}
      - {name: ranked, format: parquet, path: ranked.parquet}
    output:
      - {name: counted, format: json, path: counted.json}
      - {name: ranked, format: json, path: ranked.json}
  expect:
    counted.json: {columns: [k, n], rows: [[1, 8], [3, 4], [2, 6], [4, 2], [1, 8], [3, 4], [2, 6], [4, 2]], ordered: true}
    ranked.json: {columns: [k, n], rows: [[1, 4], [3, 2], [2, 3], [4, 1]], ordered: true}

- name: a-map-that-is-null-in-every-row-stays-null
  why: "§9.13"
  files:
    t.csv: "b\nfalse\nfalse\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, schema: "b boolean"}}
    transformation:
      - name: filtered
        select: {from: t, columns: [b, "map_keys(map_filter(if(b, map('a', 1), NULL), (k, v) -> v > 0)) as kept"]}
    output:
      - {name: filtered, format: json, path: out.json}
  expect:
    out.json: {columns: [b, kept], rows: [[false, null], [false, null]]}

- name: rows-are-numbered-in-the-order-of-bytes-or-a-time
  why: "Row order"
  files:
    t.csv: "s,h\nb,1\na,3\nc,2\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, schema: "s string, h integer"}}
    transformation:
      - {name: typed, select: {from: t, columns: [s, "CAST(s AS binary) as bytes", "make_time(h, 0, 0) as at"]}}
      - {name: by_bytes, orderBy: {from: typed, columns: [bytes]}}
      - {name: by_time, orderBy: {from: typed, columns: [at]}}
      - {name: both, union: {sources: [by_bytes, by_time], all: true}}
      - {name: shown, select: {from: both, columns: [s]}}
    output:
      - {name: shown, format: json, path: out.json}
  expect:
    out.json: {columns: [s], rows: [["a"], ["b"], ["c"], ["b"], ["c"], ["a"]], ordered: true}

- name: a-window-over-all-rows-follows-one-over-partitions
  why: "Row order"
  files:
    t.csv: {text: "k,x\n", line: "{n},1\n", times: 12}
  args: [run, pipeline.yaml, --threads, "2"]
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, schema: "k long, x long"}}
    transformation:
      - {name: groups, group: {from: t, by: [k], agg: ["sum(x) as x"]}}
      - {name: within, select: {from: groups, columns: [k, "sum(x) OVER (PARTITION BY k) as x", "1 as one"]}}
      - {name: across, select: {from: within, columns: [k, "sum(x) OVER (ORDER BY one) as total"]}}
      - {name: sorted, orderBy: {from: across, columns: [k]}}
    output:
      - {name: sorted, format: json, path: out.json}
  expect:
    out.json:
      columns: [k, total]
      rows: [[1, 12], [2, 12], [3, 12], [4, 12], [5, 12], [6, 12], [7, 12], [8, 12], [9, 12], [10, 12], [11, 12], [12, 12]]
      ordered: true

- name: a-moving-frame-forgets-the-pairs-that-left-it
  why: "§8.15"
  files:
    t.csv: "k,x,y\n1,NaN,0.1\n2,0.7,0.3\n3,3,1\n4,3,2\n5,,3\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, schema: "k long, x double, y double"}}
    transformation:
      - name: moving
        select:
          from: t
          columns:
            - k
            - "corr(x, y) OVER (ORDER BY k ROWS BETWEEN CURRENT ROW AND 1 FOLLOWING) as r"
            - "covar_samp(x, y) OVER (ORDER BY k ROWS BETWEEN CURRENT ROW AND 1 FOLLOWING) as sample"
            - "covar_pop(x, y) OVER (ORDER BY k ROWS BETWEEN CURRENT ROW AND 1 FOLLOWING) as whole"
      - {name: later, where: {from: moving, filter: "k > 1"}}
    output:
      - {name: later, format: json, path: out.json}
  expect:
    out.json: {columns: [k, r, sample, whole], rows: [[2, 1.0, 0.805, 0.4025], [3, null, 0.0, 0.0], [4, null, null, 0.0], [5, null, null, null]]}

- name: a-wide-decimal-is-no-long-and-either-zero-is-in-a-list
  why: "Casts"
  files:
    t.csv: "d,x\n9999999999999999999999999999.9999999999,-0.0\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, schema: "d decimal(38,10), x double"}}
    transformation:
      - {name: tried, select: {from: t, columns: ["TRY_CAST(d AS long) as n", "x IN (0.0, 1.5, 2.5, 3.5, 4.5) as listed"]}}
    output:
      - {name: tried, format: json, path: out.json}
  expect:
    out.json: {columns: [n, listed], rows: [[null, true]]}

- name: second-value-ahead-that-is-not-null
  why: "Every third row has a value, and all rows but the last four have two after them."
  files:
    t.csv: {text: "n\n", line: "{n}\n", times: 3000}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: ahead
        select:
          from: t
          columns:
            - n
            - "lead(if(n % 3 = 0, n, NULL), 2) IGNORE NULLS OVER (ORDER BY n) as x"
            - "lag(if(n % 3 = 0, n, NULL), 2, -1) IGNORE NULLS OVER (ORDER BY n DESC ROWS BETWEEN 1 PRECEDING AND CURRENT ROW) as y"
      - {name: r, select: {from: ahead, columns: ["count_if(x = n - n % 3 + 6) as x", "count_if(y = coalesce(x, -1)) as y"]}}
    output:
      - {name: r, format: json, path: r.json}
  expect:
    r.json: {columns: [x, y], rows: [[2996, 3000]]}
