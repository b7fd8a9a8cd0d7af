# Model-written. Rows checked against Spark 4.1 (ANSI); names, errors and departures from Spark follow docs/semantics.md and the specification.

- name: union-keeps-duplicates-by-position
  why: "§8.6: names come from the first source"
  files:
    a.csv: "x,z\n1,2\n1,2\n"
    b.csv: "z,x\n3,4\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: a, format: csv, path: a.csv, options: {header: true, inferSchema: true}}
      - {name: b, format: csv, path: b.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: u
        union: {sources: [a, b, a]}
    output:
      - {name: u, format: json, path: out.json}
  expect:
    out.json:
      columns: [x, z]
      rows: [[1, 2], [1, 2], [3, 4], [1, 2], [1, 2]]
      ordered: true

- name: union-distinct
  why: "§8.6, §11.6"
  files:
    a.csv: "k,v\n1,p\n1,p\n1,p\n2,\n2,\n3,r\n"
    b.csv: "k,v\n1,p\n1,p\n2,\n4,s\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: a, format: csv, path: a.csv, options: {header: true, inferSchema: true}}
      - {name: b, format: csv, path: b.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: u
        union: {sources: [a, b], all: false}
    output:
      - {name: u, format: json, path: out.json}
  expect:
    out.json:
      columns: [k, v]
      rows: [[1, "p"], [2, null], [3, "r"], [4, "s"]]

- name: union-by-name
  why: "§8.6"
  files:
    a.csv: "x,z\n1,2\n"
    b.csv: "z,X\n3,4\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: a, format: csv, path: a.csv, options: {header: true, inferSchema: true}}
      - {name: b, format: csv, path: b.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: u
        union: {sources: [a, b], byName: true}
    output:
      - {name: u, format: json, path: out.json}
  expect:
    out.json:
      columns: [x, z]
      rows: [[1, 2], [4, 3]]
      ordered: true

- name: union-fills-missing-columns
  why: "§8.6: new columns are appended"
  files:
    a.csv: "id,colour\n1,red\n"
    b.csv: "size,id\n40,2\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: a, format: csv, path: a.csv, options: {header: true, inferSchema: true}}
      - {name: b, format: csv, path: b.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: u
        union: {sources: [a, b], byName: true, allowMissingColumns: true}
    output:
      - {name: u, format: json, path: out.json}
  expect:
    out.json:
      columns: [id, colour, size]
      rows: [[1, "red", null], [2, null, 40]]
      ordered: true

- name: union-widens
  why: "§8.6, §10.2"
  files:
    a.csv: "n,x\n1,2\n"
    b.csv: "n,x\n5000000000,0.5\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: a, format: csv, path: a.csv, options: {header: true, schema: "n integer, x long"}}
      - {name: b, format: csv, path: b.csv, options: {header: true, schema: "n long, x double"}}
    transformation:
      - name: u
        union: {sources: [a, b]}
      - name: s
        select: {from: u, columns: [n, x, "typeof(n) as tn", "typeof(x) as tx"]}
    output:
      - {name: s, format: json, path: out.json}
  expect:
    out.json:
      columns: ["n", x, tn, tx]
      rows: [[1, 2.0, "long", "double"], [5000000000, 0.5, "long", "double"]]
      ordered: true

- name: union-different-column-counts
  why: "§8.6"
  files:
    a.csv: "k,v\n1,p\n1,p\n1,p\n2,\n2,\n3,r\n"
    b.csv: "k\n1\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: a, format: csv, path: a.csv, options: {header: true, inferSchema: true}}
      - {name: b, format: csv, path: b.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: u
        union: {sources: [a, b]}
    output:
      - {name: u, format: json, path: out.json}
  error: E-SCHEMA-001
  absent: [out.json]

- name: union-incompatible-types
  why: "§8.6: a boolean is not a number"
  files:
    a.csv: "k,v\n1,p\n1,p\n1,p\n2,\n2,\n3,r\n"
    b.csv: "k,v\ntrue,p\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: a, format: csv, path: a.csv, options: {header: true, inferSchema: true}}
      - {name: b, format: csv, path: b.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: u
        union: {sources: [a, b]}
    output:
      - {name: u, format: json, path: out.json}
  error: E-SCHEMA-001
  absent: [out.json]

- name: union-by-name-with-other-names
  why: "§8.6"
  files:
    a.csv: "k,v\n1,p\n1,p\n1,p\n2,\n2,\n3,r\n"
    b.csv: "k,w\n1,p\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: a, format: csv, path: a.csv, options: {header: true, inferSchema: true}}
      - {name: b, format: csv, path: b.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: u
        union: {sources: [a, b], byName: true}
    output:
      - {name: u, format: json, path: out.json}
  error: E-SCHEMA-001
  absent: [out.json]

- name: union-of-one-source
  why: "§8.6 asks for two, and names no code"
  files:
    a.csv: "k,v\n1,p\n1,p\n1,p\n2,\n2,\n3,r\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: a, format: csv, path: a.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: u
        union: {sources: [a]}
    output:
      - {name: u, format: json, path: out.json}
  error: [E-LIST-001, E-X-FIELD]
  status: 2
  absent: [out.json]

- name: missing-columns-need-by-name
  why: "§8.6"
  files:
    a.csv: "k,v\n1,p\n1,p\n1,p\n2,\n2,\n3,r\n"
    b.csv: "k,v\n1,p\n1,p\n2,\n4,s\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: a, format: csv, path: a.csv, options: {header: true, inferSchema: true}}
      - {name: b, format: csv, path: b.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: u
        union: {sources: [a, b], allowMissingColumns: true}
    output:
      - {name: u, format: json, path: out.json}
  error: [E-X-FIELD, E-REQ-001]
  status: 2
  absent: [out.json]

- name: intersect-distinct-and-all
  why: "§8.7: NULLs are equal, and all keeps the smaller count"
  files:
    a.csv: "k,v\n1,p\n1,p\n1,p\n2,\n2,\n3,r\n"
    b.csv: "k,v\n1,p\n1,p\n2,\n4,s\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: a, format: csv, path: a.csv, options: {header: true, inferSchema: true}}
      - {name: b, format: csv, path: b.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: once
        intersect: {sources: [a, b]}
      - name: each
        intersect: {sources: [a, b], all: true}
    output:
      - {name: once, format: json, path: out/once.json}
      - {name: each, format: json, path: out/each.json}
  expect:
    out/once.json:
      columns: [k, v]
      rows: [[1, "p"], [2, null]]
    out/each.json:
      columns: [k, v]
      rows: [[1, "p"], [1, "p"], [2, null]]

- name: intersect-three-by-name
  why: "§8.7"
  files:
    a.csv: "k,v\n1,p\n1,p\n1,p\n2,\n2,\n3,r\n"
    b.csv: "k,v\n1,p\n1,p\n2,\n4,s\n"
    c.csv: "v,k\np,1\nr,3\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: a, format: csv, path: a.csv, options: {header: true, inferSchema: true}}
      - {name: b, format: csv, path: b.csv, options: {header: true, inferSchema: true}}
      - {name: c, format: csv, path: c.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: i
        intersect: {sources: [a, b, c], byName: true}
    output:
      - {name: i, format: json, path: out.json}
  expect:
    out.json:
      columns: [k, v]
      rows: [[1, "p"]]

- name: intersect-with-missing-columns
  why: "§8.7: the filled NULL equals a real one"
  files:
    a.csv: "k,v\n1,p\n1,p\n1,p\n2,\n2,\n3,r\n"
    c.csv: "k\n1\n2\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: a, format: csv, path: a.csv, options: {header: true, inferSchema: true}}
      - {name: c, format: csv, path: c.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: i
        intersect: {sources: [a, c], byName: true, allowMissingColumns: true}
    output:
      - {name: i, format: json, path: out.json}
  expect:
    out.json:
      columns: [k, v]
      rows: [[2, null]]

- name: except-distinct-and-all
  why: "§8.8: all subtracts counts"
  files:
    a.csv: "k,v\n1,p\n1,p\n1,p\n2,\n2,\n3,r\n"
    b.csv: "k,v\n1,p\n1,p\n2,\n4,s\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: a, format: csv, path: a.csv, options: {header: true, inferSchema: true}}
      - {name: b, format: csv, path: b.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: once
        except: {left: a, right: b}
      - name: each
        except: {left: a, right: b, all: true}
    output:
      - {name: once, format: json, path: out/once.json}
      - {name: each, format: json, path: out/each.json}
  expect:
    out/once.json:
      columns: [k, v]
      rows: [[3, "r"]]
    out/each.json:
      columns: [k, v]
      rows: [[1, "p"], [2, null], [3, "r"]]

- name: except-by-name-with-missing-columns
  why: "§8.8"
  files:
    a.csv: "k,v\n1,p\n1,p\n1,p\n2,\n2,\n3,r\n"
    c.csv: "k\n2\n3\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: a, format: csv, path: a.csv, options: {header: true, inferSchema: true}}
      - {name: c, format: csv, path: c.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: e
        except: {left: a, right: c, byName: true, allowMissingColumns: true}
    output:
      - {name: e, format: json, path: out.json}
  expect:
    out.json:
      columns: [k, v]
      rows: [[1, "p"], [3, "r"]]
