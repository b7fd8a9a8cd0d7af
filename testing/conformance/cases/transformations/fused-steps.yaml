# What must hold although steps are fused into one query: errors, guards, order and sharing. Model-written from docs/semantics.md and docs/transformations.md.

- name: error-names-step-line-and-value
  why: "Although three steps run as one query"
  files:
    t.csv: "id,kind,v\n1,num,12\n2,text,twelve\n"
    u.csv: "id,n\n1,12\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
      - {name: u, format: csv, path: u.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: early
        where: {from: t, filter: "id > 0"}
      - name: typed
        select: {from: early, columns: ["CAST(v AS integer) as v"]}
      - name: late
        where: {from: typed, filter: "v > 0"}
    output:
      - {name: late, format: json, path: out.json}
  error: E-TYPE-001
  status: 1
  says: ["asset `typed`", "pipeline.yaml:9:", "`twelve`"]

- name: overflow-shows-its-operands
  why: "A run-time error shows the values"
  files:
    t.csv: "id,kind,v\n1,num,12\n2,text,twelve\n"
    u.csv: "id,n\n1,12\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
      - {name: u, format: csv, path: u.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: big
        select: {from: t, columns: ["9223372036854775806 + id as v"]}
    output:
      - {name: big, format: json, path: out.json}
  error: E-X-ARITHMETIC
  says: ["asset `big`", "9223372036854775806 + 2"]

- name: join-protects-a-later-cast
  why: "A row that a join removed raises nothing"
  files:
    t.csv: "id,kind,v\n1,num,12\n2,text,twelve\n"
    u.csv: "id,n\n1,12\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
      - {name: u, format: csv, path: u.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: j
        join: {left: t, right: [{name: u, type: inner, on: ["t.id = u.id"]}]}
      - name: w
        where: {from: j, filter: "CAST(v AS integer) > 0"}
      - name: s
        select: {from: w, columns: [v]}
    output:
      - {name: s, format: json, path: out.json}
  expect:
    out.json:
      columns: ["v"]
      rows: [["12"]]

- name: condition-protects-a-join-key
  why: "An earlier condition on the same side shields the cast"
  files:
    t.csv: "id,kind,v\n1,num,12\n2,text,twelve\n"
    u.csv: "id,n\n1,12\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
      - {name: u, format: csv, path: u.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: j
        join: {left: t, right: [{name: u, type: left, on: ["t.kind = 'num'", "CAST(t.v AS long) = u.n"]}]}
      - name: s
        select: {from: j, columns: [v, n]}
    output:
      - {name: s, format: json, path: out.json}
  expect:
    out.json:
      columns: ["v", "n"]
      rows: [["12", 12], ["twelve", null]]

- name: guard-in-left-semi-join
  why: "It is tried only on pairs that meet the equality"
  files:
    t.csv: "id,kind,v\n1,num,12\n2,text,twelve\n"
    u.csv: "id,n\n1,12\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
      - {name: u, format: csv, path: u.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: j
        join: {left: t, right: [{name: u, type: left_semi, on: ["t.id = u.id", "CAST(t.v AS long) + u.n > 0"]}]}
      - name: s
        select: {from: j, columns: [t.id]}
    output:
      - {name: s, format: json, path: out.json}
  expect:
    out.json:
      columns: ["id"]
      rows: [[1]]

- name: guard-in-left-anti-join
  why: "It is tried only on pairs that meet the equality"
  files:
    t.csv: "id,kind,v\n1,num,12\n2,text,twelve\n"
    u.csv: "id,n\n1,12\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
      - {name: u, format: csv, path: u.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: j
        join: {left: t, right: [{name: u, type: left_anti, on: ["t.id = u.id", "CAST(t.v AS long) + u.n > 0"]}]}
      - name: s
        select: {from: j, columns: [t.id]}
    output:
      - {name: s, format: json, path: out.json}
  expect:
    out.json:
      columns: ["id"]
      rows: [[2]]

- name: guard-in-outer-join
  why: "It is tried only on pairs that meet the equality"
  files:
    t.csv: "id,kind,v\n1,num,12\n2,text,twelve\n"
    u.csv: "id,n\n1,12\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
      - {name: u, format: csv, path: u.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: j
        join: {left: t, right: [{name: u, type: outer, on: ["t.id = u.id", "CAST(t.v AS long) + u.n > 0"]}]}
      - name: s
        select: {from: j, columns: [t.id]}
    output:
      - {name: s, format: json, path: out.json}
  expect:
    out.json:
      columns: ["id"]
      rows: [[1], [2]]

- name: distinct-protects-a-later-division
  why: "Also across a window and a limit"
  files:
    t.csv: "id,day,qty\n1,2023-05-01,2\n2,2024-01-01,3\n3,2024-06-01,5\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: l
        limit: {from: t, count: 1}
      - name: w
        where: {from: l, filter: "1 / (id - 2) < 0"}
    output:
      - {name: w, format: json, path: out.json}
  expect:
    out.json:
      columns: ["id", "day", "qty"]
      rows: [[1, "2023-05-01", 2]]

- name: uuid-has-one-value
  why: "Both readers see the same random values"
  files:
    t.csv: "id,day,qty\n1,2023-05-01,2\n2,2024-01-01,3\n3,2024-06-01,5\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: a
        addColumns: {from: t, columns: [{name: u, expression: "uuid()"}]}
      - name: b
        select: {from: a, columns: ["*"]}
      - name: gap
        except: {left: a, right: b}
    output:
      - {name: gap, format: json, path: out.json}
  expect:
    out.json:
      columns: ["id", "day", "qty", "u"]
      rows: []

- name: union-of-sorted-large-sources
  why: "Each source keeps its own order"
  files:
    big.csv: {text: "id\n", line: "{n}\n", times: 300000}
  pipeline: |
    version: "3.0"
    input:
      - {name: big, format: csv, path: big.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: down
        orderBy: {from: big, columns: [{column: id, direction: desc}]}
      - name: u
        union: {sources: [down, big]}
      - name: skip
        offset: {from: u, count: 299998}
      - name: l
        limit: {from: skip, count: 4}
    output:
      - {name: l, format: json, path: out.json}
  expect:
    out.json:
      columns: ["id"]
      rows: [[2], [1], [1], [2]]
      ordered: true

- name: tail-of-a-union
  why: "The last rows are the last source's"
  files:
    big.csv: {text: "id\n", line: "{n}\n", times: 300000}
  pipeline: |
    version: "3.0"
    input:
      - {name: big, format: csv, path: big.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: few
        limit: {from: big, count: 2}
      - name: u
        union: {sources: [big, few]}
      - name: l
        tail: {from: u, count: 3}
    output:
      - {name: l, format: json, path: out.json}
  expect:
    out.json:
      columns: ["id"]
      rows: [[300000], [1], [2]]
      ordered: true

- name: order-survives-an-inline-window
  why: "The window sorts the other way"
  files:
    big.csv: {text: "id\n", line: "{n}\n", times: 300000}
  pipeline: |
    version: "3.0"
    input:
      - {name: big, format: csv, path: big.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: a
        select: {from: big, columns: [id, "row_number() OVER (ORDER BY id DESC) as n"]}
      - name: l
        limit: {from: a, count: 2}
    output:
      - {name: l, format: json, path: out.json}
  expect:
    out.json:
      columns: ["id", "n"]
      rows: [[1, 300000], [2, 299999]]
      ordered: true

- name: adjoining-samples-partition-an-unordered-source
  why: "Equal rows are drawn apart too"
  files:
    big.csv: {text: "id\n", line: "{n}\n", times: 300000}
  pipeline: |
    version: "3.0"
    input:
      - {name: big, format: csv, path: big.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: g
        select: {from: big, columns: ["id % 3 as k"]}
      - name: r
        repartition: {from: g, numPartitions: 2}
      - name: a
        sample: {from: r, lowerBound: 0.0, upperBound: 0.3, seed: 1}
      - name: b
        sample: {from: r, lowerBound: 0.3, upperBound: 1.0, seed: 1}
      - name: u
        union: {sources: [a, b]}
      - name: n
        group: {from: u, by: [k], agg: ["count(*) as n"]}
    output:
      - {name: n, format: json, path: out.json}
  expect:
    out.json:
      columns: ["k", "n"]
      rows: [[0, 100000], [1, 100000], [2, 100000]]
