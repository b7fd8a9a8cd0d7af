# Conditions whose parts are guarded against overflow or bad text.

- name: join-on-a-guarded-inequality
  why: "§8.5"
  files:
    a.csv: "id,n\n1,10\n2,200\n"
    b.csv: "least\n1.5\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: a, format: csv, path: a.csv, options: {header: true, schema: "id long, n decimal(38,2)"}}
      - {name: b, format: csv, path: b.csv, options: {header: true}}
    transformation:
      - name: j
        join:
          left: a
          right: [{name: b, type: left_semi, on: ["n > cast(least as decimal(38,4)) * 100", "id * length(least) + 1 > id"]}]
    output:
      - {name: j, format: json, path: out.json}
  expect:
    out.json: {columns: [id, n], rows: [[2, 200]]}
