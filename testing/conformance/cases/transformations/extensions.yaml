# Fields and syntax beyond the specification. Model-written from docs/semantics.md and docs/transformations.md.

- name: star-except
  why: "`* EXCEPT` leaves columns out"
  files:
    t.csv: "id,day,qty\n1,2023-05-01,2\n2,2024-01-01,3\n3,2024-06-01,5\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: s
        select: {from: t, columns: ["* EXCEPT (day, QTY)", "qty * 2 as qty"]}
    output:
      - {name: s, format: json, path: out.json}
  expect:
    out.json:
      columns: ["id", "qty"]
      rows: [[1, 4], [2, 6], [3, 10]]
      ordered: true

- name: star-except-unknown-column
  why: "A slip is not ignored"
  files:
    t.csv: "id,day,qty\n1,2023-05-01,2\n2,2024-01-01,3\n3,2024-06-01,5\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: s
        select: {from: t, columns: ["* EXCEPT (dya)"]}
    output:
      - {name: s, format: json, path: out.json}
  error: E-COL-001
  says: ["dya"]

- name: group-by-expression
  why: "The alias names the key, and the aggregates may use it"
  files:
    t.csv: "id,day,qty\n1,2023-05-01,2\n2,2024-01-01,3\n3,2024-06-01,5\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: g
        group: {from: t, by: ["year(day) as y"], agg: ["sum(qty) as total", "y + count(*) as odd"]}
    output:
      - {name: g, format: json, path: out.json}
  expect:
    out.json:
      columns: ["y", "total", "odd"]
      rows: [[2023, 2, 2024], [2024, 8, 2026]]

- name: group-key-hides-its-column
  why: "Inside an aggregate the name is still the source column"
  files:
    t.csv: "id,day,qty\n1,2023-05-01,2\n2,2024-01-01,3\n3,2024-06-01,5\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: g
        group: {from: t, by: ["qty > 2 as qty"], agg: ["sum(qty) as total", "NOT qty as small"]}
    output:
      - {name: g, format: json, path: out.json}
  expect:
    out.json:
      columns: ["qty", "total", "small"]
      rows: [[false, 2, true], [true, 8, false]]

- name: flatten-outer
  why: "Rows whose array is empty or NULL stay, in order"
  files:
    t.json: "{\"id\":1,\"xs\":[{\"a\":1},{\"a\":2}]}\n{\"id\":2,\"xs\":[]}\n{\"id\":3}\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    transformation:
      - name: f
        flatten: {from: t, explodeArrays: true, outer: true}
    output:
      - {name: f, format: json, path: out.json}
  expect:
    out.json:
      columns: ["id", "xs_a"]
      rows: [[1, 1], [1, 2], [2, null], [3, null]]
      ordered: true

- name: tail-of-exploded-rows
  why: "Elements keep their order within their row"
  files:
    t.json: "{\"id\":1,\"xs\":[{\"a\":1},{\"a\":2}]}\n{\"id\":2,\"xs\":[]}\n{\"id\":3}\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    transformation:
      - name: f
        flatten: {from: t, explodeArrays: true}
      - name: l
        tail: {from: f, count: 1}
    output:
      - {name: l, format: json, path: out.json}
  expect:
    out.json:
      columns: ["id", "xs_a"]
      rows: [[1, 2]]

- name: scd2-effective-column
  why: "A change's time comes from the data"
  files:
    dim.csv: "id,town,since,until,live\n1,Bern,2020-01-01T00:00:00Z,,true\n2,Graz,2021-01-01T00:00:00Z,,true\n2,Linz,2019-01-01T00:00:00Z,2021-01-01T00:00:00Z,false\n"
    feed.csv: "id,town,at\n1,Oslo,2022-01-01\n3,Riga,2023-01-01\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: dim, format: csv, path: dim.csv, options: {header: true, inferSchema: true}}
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
          effectiveColumn: at
    output:
      - {name: s, format: json, path: out.json}
  expect:
    out.json:
      columns: ["id", "town", "since", "until", "live"]
      rows: [[1, "Bern", "2020-01-01T00:00:00Z", "2022-01-01T00:00:00Z", false], [1, "Oslo", "2022-01-01T00:00:00Z", null, true], [2, "Graz", "2021-01-01T00:00:00Z", null, true], [2, "Linz", "2019-01-01T00:00:00Z", "2021-01-01T00:00:00Z", false], [3, "Riga", "2023-01-01T00:00:00Z", null, true]]

- name: scd2-late-change
  why: "A row cannot end before it began"
  files:
    dim.csv: "id,town,since,until,live\n1,Bern,2020-01-01T00:00:00Z,,true\n2,Graz,2021-01-01T00:00:00Z,,true\n2,Linz,2019-01-01T00:00:00Z,2021-01-01T00:00:00Z,false\n"
    feed.csv: "id,town,at\n1,Oslo,2019-01-01\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: dim, format: csv, path: dim.csv, options: {header: true, inferSchema: true}}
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
          effectiveColumn: at
    output:
      - {name: s, format: json, path: out.json}
  error: E-X-DATA
  absent: [out.json]

- name: scd2-undated-change
  why: "A change needs a time"
  files:
    dim.csv: "id,town,since,until,live\n1,Bern,2020-01-01T00:00:00Z,,true\n2,Graz,2021-01-01T00:00:00Z,,true\n2,Linz,2019-01-01T00:00:00Z,2021-01-01T00:00:00Z,false\n"
    feed.csv: "id,town,at\n1,Oslo,2022-01-01\n41,Riga,\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: dim, format: csv, path: dim.csv, options: {header: true, inferSchema: true}}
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
          effectiveColumn: at
    output:
      - {name: s, format: json, path: out.json}
  error: E-X-DATA
  says: ["41"]

- name: scd2-close-missing
  why: "An absent key closes at the run's time, and an unchanged one stays open"
  files:
    dim.csv: "id,town,since,until,live\n1,Bern,2020-01-01T00:00:00Z,,true\n2,Graz,2021-01-01T00:00:00Z,,true\n2,Linz,2019-01-01T00:00:00Z,2021-01-01T00:00:00Z,false\n"
    feed.csv: "id,town\n1,Bern\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: dim, format: csv, path: dim.csv, options: {header: true, inferSchema: true}}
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
          closeMissing: true
    output:
      - {name: s, format: json, path: out.json}
  expect:
    out.json:
      columns: ["id", "town", "since", "until", "live"]
      rows: [[1, "Bern", "2020-01-01T00:00:00Z", null, true], [2, "Graz", "2021-01-01T00:00:00Z", "2025-01-01T00:00:00Z", false], [2, "Linz", "2019-01-01T00:00:00Z", "2021-01-01T00:00:00Z", false]]
  args: [run, pipeline.yaml, --now, "2025-01-01T00:00:00Z"]
