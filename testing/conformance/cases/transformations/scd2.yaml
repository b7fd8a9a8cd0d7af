# Model-written. Rows checked against a rendering of docs/semantics.md in Spark 4.1 queries; errors follow docs/semantics.md and the specification.

- name: scd2-change-new-and-absent
  why: "§8.25; Transformations: an absent key stays open"
  files:
    dim.csv: |
      id,town,since,until,live
      1,Bern,2020-01-01T00:00:00Z,,true
      2,Graz,2021-01-01T00:00:00Z,,true
    feed.csv: "id,town\n1,Oslo\n3,Riga\n"
  pipeline: |
    version: "3.0"
    input:
      - name: dim
        format: csv
        path: dim.csv
        options: {header: true, schema: "id long, town string, since timestamp, until timestamp, live boolean"}
      - {name: feed, format: csv, path: feed.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: s
        scd2:
          current: dim
          incoming: feed
          keyColumns: [id]
          trackColumns: [town]
          startDateColumn: since
          endDateColumn: until
          currentFlagColumn: live
    output:
      - {name: s, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, town, since, until, live]
      rows:
        - [2, "Graz", "2021-01-01T00:00:00Z", null, true]
        - [1, "Bern", "2020-01-01T00:00:00Z", "<any>", false]
        - [1, "Oslo", "<any>", null, true]
        - [3, "Riga", "<any>", null, true]

- name: scd2-untracked-change-is-ignored
  why: "§8.25; a new version does take untracked values"
  files:
    dim.csv: |
      id,town,memo,since,until,live
      1,Bern,old,2020-01-01T00:00:00Z,,true
      2,Graz,old,2020-01-01T00:00:00Z,,true
    feed.csv: "memo,town,id\nnew,Bern,1\nnew,Oslo,2\n"
  pipeline: |
    version: "3.0"
    input:
      - name: dim
        format: csv
        path: dim.csv
        options:
          header: true
          schema: "id long, town string, memo string, since timestamp, until timestamp, live boolean"
      - {name: feed, format: csv, path: feed.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: s
        scd2:
          current: dim
          incoming: feed
          keyColumns: [id]
          trackColumns: [town]
          startDateColumn: since
          endDateColumn: until
          currentFlagColumn: live
      - name: v
        select: {from: s, columns: [id, town, memo, live]}
    output:
      - {name: v, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, town, memo, live]
      rows: [[1, "Bern", "old", true], [2, "Graz", "old", false], [2, "Oslo", "new", true]]

- name: scd2-compares-null-safely
  why: "Transformations"
  files:
    dim.csv: |
      id,town,since,until,live
      1,,2020-01-01T00:00:00Z,,true
      2,,2020-01-01T00:00:00Z,,true
      3,Bern,2020-01-01T00:00:00Z,,true
    feed.csv: "id,town\n1,\n2,Oslo\n3,\n"
  pipeline: |
    version: "3.0"
    input:
      - name: dim
        format: csv
        path: dim.csv
        options: {header: true, schema: "id long, town string, since timestamp, until timestamp, live boolean"}
      - {name: feed, format: csv, path: feed.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: s
        scd2:
          current: dim
          incoming: feed
          keyColumns: [id]
          trackColumns: [town]
          startDateColumn: since
          endDateColumn: until
          currentFlagColumn: live
      - name: v
        select: {from: s, columns: [id, town, live]}
    output:
      - {name: v, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, town, live]
      rows:
        - [1, null, true]
        - [2, null, false]
        - [2, "Oslo", true]
        - [3, "Bern", false]
        - [3, null, true]

- name: scd2-history-passes-through
  why: "Transformations: a return to an old value is a change, and a closed key is new"
  files:
    dim.csv: |
      id,town,since,until,live
      1,Bern,2020-01-01T00:00:00Z,2021-01-01T00:00:00Z,false
      1,Graz,2021-01-01T00:00:00Z,,true
      2,Riga,2020-01-01T00:00:00Z,2022-01-01T00:00:00Z,false
    feed.csv: "id,town\n1,Bern\n2,Riga\n"
  pipeline: |
    version: "3.0"
    input:
      - name: dim
        format: csv
        path: dim.csv
        options: {header: true, schema: "id long, town string, since timestamp, until timestamp, live boolean"}
      - {name: feed, format: csv, path: feed.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: s
        scd2:
          current: dim
          incoming: feed
          keyColumns: [id]
          trackColumns: [town]
          startDateColumn: since
          endDateColumn: until
          currentFlagColumn: live
      - name: v
        select: {from: s, columns: [id, town, until, live]}
    output:
      - {name: v, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, town, until, live]
      rows:
        - [1, "Bern", "2021-01-01T00:00:00Z", false]
        - [1, "Bern", null, true]
        - [2, "Riga", "2022-01-01T00:00:00Z", false]
        - [2, "Riga", null, true]
        - [1, "Graz", "<any>", false]

- name: scd2-leaves-no-gap
  why: "Row order: the current timestamp is one instant"
  files:
    dim.csv: |
      id,town,since,until,live
      1,Bern,2020-01-01T00:00:00Z,,true
      2,Graz,2021-01-01T00:00:00Z,,true
    feed.csv: "id,town\n1,Oslo\n"
  pipeline: |
    version: "3.0"
    input:
      - name: dim
        format: csv
        path: dim.csv
        options: {header: true, schema: "id long, town string, since timestamp, until timestamp, live boolean"}
      - {name: feed, format: csv, path: feed.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: s
        scd2:
          current: dim
          incoming: feed
          keyColumns: [id]
          trackColumns: [town]
          startDateColumn: since
          endDateColumn: until
          currentFlagColumn: live
      - name: one
        where: {from: s, filter: "id = 1"}
      - name: g
        group: {from: one, by: [id], agg: ["max(until) = max(since) as seamless"]}
    output:
      - {name: g, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, seamless]
      rows: [[1, true]]

- name: scd2-first-run
  why: "Reading files: ifMissing"
  files:
    feed.csv: "id,town\n1,Oslo\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: feed, format: csv, path: feed.csv, options: {header: true, inferSchema: true}}
      - name: dim
        format: csv
        path: store/dim
        options:
          schema: "id long, town string, since timestamp, until timestamp, live boolean"
          ifMissing: empty
    transformation:
      - name: s
        scd2:
          current: dim
          incoming: feed
          keyColumns: [id]
          trackColumns: [town]
          startDateColumn: since
          endDateColumn: until
          currentFlagColumn: live
      - name: v
        select: {from: s, columns: ["*", "typeof(until) as kind"]}
    output:
      - {name: v, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, town, since, until, live, kind]
      rows: [[1, "Oslo", "<any>", null, true, "timestamp"]]

- name: scd2-key-twice-in-incoming
  why: "Transformations"
  files:
    dim.csv: |
      id,town,since,until,live
      1,Bern,2020-01-01T00:00:00Z,,true
      2,Graz,2021-01-01T00:00:00Z,,true
    feed.csv: "id,town\n3,Oslo\n3,Riga\n"
  pipeline: |
    version: "3.0"
    input:
      - name: dim
        format: csv
        path: dim.csv
        options: {header: true, schema: "id long, town string, since timestamp, until timestamp, live boolean"}
      - {name: feed, format: csv, path: feed.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: s
        scd2:
          current: dim
          incoming: feed
          keyColumns: [id]
          trackColumns: [town]
          startDateColumn: since
          endDateColumn: until
          currentFlagColumn: live
    output:
      - {name: s, format: json, path: out.json}
  error: E-X-DUPLICATE
  status: 1
  absent: [out.json]
