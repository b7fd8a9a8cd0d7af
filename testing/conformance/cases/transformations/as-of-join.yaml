# Model-written. Rows checked against a rendering of docs/semantics.md in Spark 4.1 queries; errors follow docs/semantics.md and the specification.

- name: as-of-backward-by-default
  why: "§8.39: a left join that takes exact matches"
  files:
    l.csv: "at\n5\n10\n14\n15\n25\n"
    r.csv: "since,rate\n10,a\n20,b\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: l, format: csv, path: l.csv, options: {header: true, inferSchema: true}}
      - {name: r, format: csv, path: r.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: j
        asOfJoin: {left: l, right: r, leftAsOf: at, rightAsOf: since}
    output:
      - {name: j, format: json, path: out.json}
  expect:
    out.json:
      columns: [at, since, rate]
      rows: [[5, null, null], [10, 10, "a"], [14, 10, "a"], [15, 10, "a"], [25, 20, "b"]]

- name: as-of-forward-inner
  why: "§8.39"
  files:
    l.csv: "at\n5\n10\n14\n15\n25\n"
    r.csv: "since,rate\n10,a\n20,b\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: l, format: csv, path: l.csv, options: {header: true, inferSchema: true}}
      - {name: r, format: csv, path: r.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: j
        asOfJoin: {left: l, right: r, leftAsOf: at, rightAsOf: since, direction: forward, type: inner}
    output:
      - {name: j, format: json, path: out.json}
  expect:
    out.json:
      columns: [at, since, rate]
      rows: [[5, 10, "a"], [10, 10, "a"], [14, 20, "b"], [15, 20, "b"]]

- name: as-of-nearest
  why: "Transformations: a tie goes backward"
  files:
    l.csv: "at\n5\n15\n16\n25\n"
    r.csv: "since,rate\n10,a\n20,b\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: l, format: csv, path: l.csv, options: {header: true, inferSchema: true}}
      - {name: r, format: csv, path: r.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: j
        asOfJoin: {left: l, right: r, leftAsOf: at, rightAsOf: since, direction: nearest, type: left}
    output:
      - {name: j, format: json, path: out.json}
  expect:
    out.json:
      columns: [at, since, rate]
      rows: [[5, 10, "a"], [15, 10, "a"], [16, 20, "b"], [25, 20, "b"]]

- name: as-of-without-exact-matches
  why: "§8.39: the next candidate is taken"
  files:
    l.csv: "at\n10\n20\n"
    r.csv: "since,rate\n10,a\n20,b\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: l, format: csv, path: l.csv, options: {header: true, inferSchema: true}}
      - {name: r, format: csv, path: r.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: back
        asOfJoin:
          left: l
          right: r
          leftAsOf: at
          rightAsOf: since
          direction: backward
          allowExactMatches: false
      - name: ahead
        asOfJoin:
          left: l
          right: r
          leftAsOf: at
          rightAsOf: since
          direction: forward
          allowExactMatches: false
    output:
      - {name: back, format: json, path: out/back.json}
      - {name: ahead, format: json, path: out/ahead.json}
  expect:
    out/back.json:
      columns: [at, since, rate]
      rows: [[10, null, null], [20, 10, "a"]]
    out/ahead.json:
      columns: [at, since, rate]
      rows: [[10, 20, "b"], [20, null, null]]

- name: as-of-tolerance-is-inclusive
  why: "§8.39: a row beyond it stays, unmatched"
  files:
    l.csv: "at\n5\n10\n14\n15\n25\n"
    r.csv: "since,rate\n10,a\n20,b\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: l, format: csv, path: l.csv, options: {header: true, inferSchema: true}}
      - {name: r, format: csv, path: r.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: j
        asOfJoin: {left: l, right: r, leftAsOf: at, rightAsOf: since, tolerance: "4"}
    output:
      - {name: j, format: json, path: out.json}
  expect:
    out.json:
      columns: [at, since, rate]
      rows:
        - [5, null, null]
        - [10, 10, "a"]
        - [14, 10, "a"]
        - [15, null, null]
        - [25, null, null]

- name: as-of-interval-tolerance
  why: "§8.39"
  files:
    l.csv: "id,at\n1,2024-03-01T00:01:00Z\n2,2024-03-01T00:01:01Z\n"
    r.csv: "since,rate\n2024-02-29T23:59:00Z,a\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: l, format: csv, path: l.csv, options: {header: true, inferSchema: true}}
      - {name: r, format: csv, path: r.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: j
        asOfJoin: {left: l, right: r, leftAsOf: at, rightAsOf: since, tolerance: INTERVAL 2 MINUTES}
      - name: s
        select: {from: j, columns: [id, rate]}
    output:
      - {name: s, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, rate]
      rows: [[1, "a"], [2, null]]

- name: as-of-by-key-with-shared-names
  why: "§8.39; Columns"
  files:
    l.csv: "coin,at\neur,10\nusd,10\n,10\n"
    r.csv: "coin,at,rate\neur,3,1.5\nusd,11,2.5\n,9,3.5\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: l, format: csv, path: l.csv, options: {header: true, inferSchema: true}}
      - {name: r, format: csv, path: r.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: j
        asOfJoin: {left: l, right: r, leftAsOf: at, rightAsOf: at, on: ["l.coin = r.coin"]}
    output:
      - {name: j, format: json, path: out.json}
  expect:
    out.json:
      columns: ["l.coin", "l.at", "r.coin", "r.at", rate]
      rows:
        - ["eur", 10, "eur", 3, 1.5]
        - ["usd", 10, null, null, null]
        - [null, 10, null, null, null]

- name: as-of-null-matches-nothing
  why: "Transformations: on either side"
  files:
    l.csv: "id,at\n1,\n2,30\n"
    r.csv: "since,rate\n,none\n10,a\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: l, format: csv, path: l.csv, options: {header: true, inferSchema: true}}
      - {name: r, format: csv, path: r.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: j
        asOfJoin: {left: l, right: r, leftAsOf: at, rightAsOf: since, direction: forward}
    output:
      - {name: j, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, at, since, rate]
      rows: [[1, null, null, null], [2, 30, null, null]]

- name: as-of-each-left-row-once
  why: "Transformations: equal left rows both stay, equal right rows do not multiply"
  files:
    l.csv: "at\n12\n12\n"
    r.csv: "since,rate\n10,a\n10,b\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: l, format: csv, path: l.csv, options: {header: true, inferSchema: true}}
      - {name: r, format: csv, path: r.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: j
        asOfJoin: {left: l, right: r, leftAsOf: at, rightAsOf: since}
    output:
      - {name: j, format: json, path: out.json}
  expect:
    out.json:
      columns: [at, since, rate]
      rows: [[12, 10, "<any>"], [12, 10, "<any>"]]

- name: as-of-unknown-direction
  why: "§8.39"
  files:
    l.csv: "at\n5\n10\n14\n15\n25\n"
    r.csv: "since,rate\n10,a\n20,b\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: l, format: csv, path: l.csv, options: {header: true, inferSchema: true}}
      - {name: r, format: csv, path: r.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: j
        asOfJoin: {left: l, right: r, leftAsOf: at, rightAsOf: since, direction: closest}
    output:
      - {name: j, format: json, path: out.json}
  error: E-ENUM-001
  status: 2
  absent: [out.json]
