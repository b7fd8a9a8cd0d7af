# Model-written. Rows checked against Spark 4.1 (ANSI); names, errors and departures from Spark follow docs/semantics.md and the specification.

- name: offset-then-limit
  why: "§8.32; Row order"
  files:
    t.csv: "id,v\n4,d\n1,a\n5,e\n2,\n3,c\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: o
        orderBy: {from: t, columns: [id]}
      - name: skip
        offset: {from: o, count: 1}
      - name: page
        limit: {from: skip, count: 2}
    output:
      - {name: page, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, v]
      rows: [[2, null], [3, "c"]]
      ordered: true

- name: limit-then-offset
  why: "§8.32: the other way round is another result"
  files:
    t.csv: "id,v\n4,d\n1,a\n5,e\n2,\n3,c\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: top
        limit: {from: t, count: 3}
      - name: skip
        offset: {from: top, count: 2}
    output:
      - {name: skip, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, v]
      rows: [[5, "e"]]
      ordered: true

- name: offset-zero-and-past-the-end
  why: "§8.32"
  files:
    t.csv: "id,v\n4,d\n1,a\n5,e\n2,\n3,c\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: whole
        offset: {from: t, count: 0}
      - name: none
        offset: {from: t, count: 6}
    output:
      - {name: whole, format: json, path: out/whole.json}
      - {name: none, format: json, path: out/none.json}
  expect:
    out/whole.json:
      columns: [id, v]
      rows: [[4, "d"], [1, "a"], [5, "e"], [2, null], [3, "c"]]
      ordered: true
    out/none.json:
      columns: [id, v]
      rows: []

- name: offset-negative
  why: "§8.32"
  files:
    t.csv: "id,v\n4,d\n1,a\n5,e\n2,\n3,c\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: s
        offset: {from: t, count: -1}
    output:
      - {name: s, format: json, path: out.json}
  error: E-X-FIELD
  status: 2
  absent: [out.json]

- name: tail-keeps-file-order
  why: "§8.33; Row order"
  files:
    t.csv: "id,v\n4,d\n1,a\n5,e\n2,\n3,c\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: s
        tail: {from: t, count: 2}
    output:
      - {name: s, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, v]
      rows: [[2, null], [3, "c"]]
      ordered: true

- name: tail-of-a-sort-with-nulls-and-ties
  why: "Row order"
  files:
    t.csv: "id,v\n1,\n2,7\n3,7\n4,9\n5,7\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: o
        orderBy: {from: t, columns: [{column: v, direction: desc}]}
      - name: s
        tail: {from: o, count: 3}
    output:
      - {name: s, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, v]
      rows: [[3, 7], [5, 7], [1, null]]
      ordered: true

- name: tail-zero-and-more-than-there-is
  why: "§8.33"
  files:
    t.csv: "id,v\n4,d\n1,a\n5,e\n2,\n3,c\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: none
        tail: {from: t, count: 0}
      - name: whole
        tail: {from: t, count: 9}
    output:
      - {name: none, format: json, path: out/none.json}
      - {name: whole, format: json, path: out/whole.json}
  expect:
    out/none.json:
      columns: [id, v]
      rows: []
    out/whole.json:
      columns: [id, v]
      rows: [[4, "d"], [1, "a"], [5, "e"], [2, null], [3, "c"]]
      ordered: true

- name: sample-everything
  why: "§8.19; Row order"
  files:
    t.csv: "id,v\n4,d\n1,a\n5,e\n2,\n3,c\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: part
        sample: {from: t, fraction: 1.0, seed: 7, deterministicOrder: true}
      - name: span
        sample: {from: t, lowerBound: 0.0, upperBound: 1.0}
    output:
      - {name: part, format: json, path: out/part.json}
      - {name: span, format: json, path: out/span.json}
  expect:
    out/part.json:
      columns: [id, v]
      rows: [[4, "d"], [1, "a"], [5, "e"], [2, null], [3, "c"]]
      ordered: true
    out/span.json:
      columns: [id, v]
      rows: [[4, "d"], [1, "a"], [5, "e"], [2, null], [3, "c"]]
      ordered: true

- name: sample-takes-about-the-fraction
  why: "§8.19: 10% of 5000 rows, with a wide margin, none twice"
  files:
    big.csv: {text: "id\n", line: "{n}\n", times: 5000}
  pipeline: |
    version: "3.0"
    input:
      - {name: big, format: csv, path: big.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: s
        sample: {from: big, fraction: 0.1, withReplacement: false}
      - name: g
        groupingSets:
          from: s
          sets: [[]]
          agg: ["count(*) BETWEEN 300 AND 700 as near", "count(*) = count(DISTINCT id) as once"]
    output:
      - {name: g, format: json, path: out.json}
  expect:
    out.json:
      columns: [near, once]
      rows: [[true, true]]

- name: sample-with-replacement-repeats-rows
  why: "§8.19"
  files:
    big.csv: {text: "id\n", line: "{n}\n", times: 5000}
  pipeline: |
    version: "3.0"
    input:
      - {name: big, format: csv, path: big.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: s
        sample: {from: big, fraction: 0.9, withReplacement: true, seed: 5}
      - name: g
        groupingSets:
          from: s
          sets: [[]]
          agg: ["count(*) BETWEEN 4000 AND 5000 as near", "count(*) > count(DISTINCT id) as repeats"]
    output:
      - {name: g, format: json, path: out.json}
  expect:
    out.json:
      columns: [near, repeats]
      rows: [[true, true]]

- name: sample-has-one-value
  why: "Row order: both sides of the split see the same unseeded sample"
  files:
    big.csv: {text: "id\n", line: "{n}\n", times: 5000}
  pipeline: |
    version: "3.0"
    input:
      - {name: big, format: csv, path: big.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: s
        sample: {from: big, fraction: 0.5}
      - name: cut
        split: {from: s, condition: "id % 2 = 0", pass: even, fail: odd}
      - name: again
        union: {sources: [even, odd]}
      - name: gap
        except: {left: s, right: again}
    output:
      - {name: gap, format: json, path: out.json}
  expect:
    out.json:
      columns: [id]
      rows: []

- name: sample-seed-repeats
  why: "§8.19"
  files:
    big.csv: {text: "id\n", line: "{n}\n", times: 5000}
  pipeline: |
    version: "3.0"
    input:
      - {name: big, format: csv, path: big.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: one
        sample: {from: big, fraction: 0.5, seed: 11}
      - name: two
        sample: {from: big, fraction: 0.5, seed: 11}
      - name: gap
        except: {left: one, right: two}
    output:
      - {name: gap, format: json, path: out.json}
  expect:
    out.json:
      columns: [id]
      rows: []

- name: sample-fraction-out-of-range
  why: "§8.19"
  files:
    t.csv: "id,v\n4,d\n1,a\n5,e\n2,\n3,c\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: s
        sample: {from: t, fraction: 0.0}
    output:
      - {name: s, format: json, path: out.json}
  error: E-X-FIELD
  status: 2
  says: ["fraction"]
  absent: [out.json]

- name: sample-fraction-and-bounds
  why: "§8.19 forbids both, and names no code"
  files:
    t.csv: "id,v\n4,d\n1,a\n5,e\n2,\n3,c\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: s
        sample: {from: t, fraction: 0.5, lowerBound: 0.1, upperBound: 0.6}
    output:
      - {name: s, format: json, path: out.json}
  error: [E-X-FIELD, E-OP-004]
  status: 2
  absent: [out.json]
