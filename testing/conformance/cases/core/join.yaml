# Model-written. Rows checked against Spark 4.1 (ANSI); names, errors and departures from Spark follow docs/semantics.md and the specification.

- name: join-inner
  why: "§8.5.1, §11.7: NULL keys do not match"
  files:
    pets.csv: "pet,owner\ncat,1\ndog,1\neel,2\nfox,\n"
    people.csv: "id,person\n1,Ida\n3,Max\n,Noa\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: pets, format: csv, path: pets.csv, options: {header: true, inferSchema: true}}
      - {name: people, format: csv, path: people.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: j
        join: {left: pets, right: [{name: people, type: inner, on: ["pets.owner = people.id"]}]}
    output:
      - {name: j, format: json, path: out.json}
  expect:
    out.json:
      columns: [pet, owner, id, person]
      rows: [["cat", 1, 1, "Ida"], ["dog", 1, 1, "Ida"]]

- name: join-left-condition-does-not-filter
  why: "§8.5.1: every condition belongs to the match"
  files:
    pets.csv: "pet,owner\ncat,1\ndog,1\neel,2\nfox,\n"
    people.csv: "id,person\n1,Ida\n3,Max\n,Noa\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: pets, format: csv, path: pets.csv, options: {header: true, inferSchema: true}}
      - {name: people, format: csv, path: people.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: j
        join:
          left: pets
          right: [{name: people, type: left, on: ["pets.owner = people.id", "pets.pet <> 'dog'"]}]
    output:
      - {name: j, format: json, path: out.json}
  expect:
    out.json:
      columns: [pet, owner, id, person]
      rows:
        - ["cat", 1, 1, "Ida"]
        - ["dog", 1, null, null]
        - ["eel", 2, null, null]
        - ["fox", null, null, null]

- name: join-right
  why: "§8.5.1: left columns still come first"
  files:
    pets.csv: "pet,owner\ncat,1\ndog,1\neel,2\nfox,\n"
    people.csv: "id,person\n1,Ida\n3,Max\n,Noa\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: pets, format: csv, path: pets.csv, options: {header: true, inferSchema: true}}
      - {name: people, format: csv, path: people.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: j
        join: {left: pets, right: [{name: people, type: right, on: ["pets.owner = people.id"]}]}
    output:
      - {name: j, format: json, path: out.json}
  expect:
    out.json:
      columns: [pet, owner, id, person]
      rows:
        - ["cat", 1, 1, "Ida"]
        - ["dog", 1, 1, "Ida"]
        - [null, null, 3, "Max"]
        - [null, null, null, "Noa"]

- name: join-outer
  why: "§8.5.1"
  files:
    pets.csv: "pet,owner\ncat,1\ndog,1\neel,2\nfox,\n"
    people.csv: "id,person\n1,Ida\n3,Max\n,Noa\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: pets, format: csv, path: pets.csv, options: {header: true, inferSchema: true}}
      - {name: people, format: csv, path: people.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: j
        join: {left: pets, right: [{name: people, type: outer, on: ["pets.owner = people.id"]}]}
    output:
      - {name: j, format: json, path: out.json}
  expect:
    out.json:
      columns: [pet, owner, id, person]
      rows:
        - ["cat", 1, 1, "Ida"]
        - ["dog", 1, 1, "Ida"]
        - ["eel", 2, null, null]
        - ["fox", null, null, null]
        - [null, null, 3, "Max"]
        - [null, null, null, "Noa"]

- name: join-cross
  why: "§8.5.1; Columns: only colliding names are qualified"
  files:
    a.csv: "id,x\n1,p\n2,q\n"
    b.csv: "id\n7\n7\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: a, format: csv, path: a.csv, options: {header: true, inferSchema: true}}
      - {name: b, format: csv, path: b.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: j
        join: {left: a, right: [{name: b, type: cross, on: []}]}
    output:
      - {name: j, format: json, path: out.json}
  expect:
    out.json:
      columns: ["a.id", x, "b.id"]
      rows: [[1, "p", 7], [1, "p", 7], [2, "q", 7], [2, "q", 7]]

- name: join-semi
  why: "§8.5.1: several matches give one row, and names stay bare"
  files:
    a.csv: "id\n1\n1\n2\n"
    b.csv: "id\n1\n1\n1\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: a, format: csv, path: a.csv, options: {header: true, inferSchema: true}}
      - {name: b, format: csv, path: b.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: j
        join: {left: a, right: [{name: b, type: left_semi, on: ["a.id = b.id"]}]}
    output:
      - {name: j, format: json, path: out.json}
  expect:
    out.json:
      columns: [id]
      rows: [[1], [1]]

- name: join-anti-with-null-keys
  why: "§8.5.1: unlike NOT IN"
  files:
    pets.csv: "pet,owner\ncat,1\ndog,1\neel,2\nfox,\n"
    people.csv: "id,person\n1,Ida\n3,Max\n,Noa\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: pets, format: csv, path: pets.csv, options: {header: true, inferSchema: true}}
      - {name: people, format: csv, path: people.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: j
        join: {left: pets, right: [{name: people, type: left_anti, on: ["pets.owner = people.id"]}]}
    output:
      - {name: j, format: json, path: out.json}
  expect:
    out.json:
      columns: [pet, owner]
      rows: [["eel", 2], ["fox", null]]

- name: join-null-safe-on-bare-names
  why: "§9.3.1; Columns: a name that fits one column needs no qualifier"
  files:
    pets.csv: "pet,owner\ncat,1\ndog,1\neel,2\nfox,\n"
    people.csv: "id,person\n1,Ida\n3,Max\n,Noa\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: pets, format: csv, path: pets.csv, options: {header: true, inferSchema: true}}
      - {name: people, format: csv, path: people.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: j
        join: {left: pets, right: [{name: people, type: inner, on: ["owner <=> id"]}]}
    output:
      - {name: j, format: json, path: out.json}
  expect:
    out.json:
      columns: [pet, owner, id, person]
      rows: [["cat", 1, 1, "Ida"], ["dog", 1, 1, "Ida"], ["fox", null, null, "Noa"]]

- name: join-conditions-are-each-whole
  why: "§8.5.2: an OR stays inside its own condition"
  files:
    pets.csv: "pet,owner\ncat,1\ndog,1\neel,2\nfox,\n"
    people.csv: "id,person\n1,Ida\n3,Max\n,Noa\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: pets, format: csv, path: pets.csv, options: {header: true, inferSchema: true}}
      - {name: people, format: csv, path: people.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: j
        join:
          left: pets
          right:
            - name: people
              type: inner
              on: ["pets.pet = 'cat' OR pets.pet = 'eel'", "pets.owner < people.id"]
    output:
      - {name: j, format: json, path: out.json}
  expect:
    out.json:
      columns: [pet, owner, id, person]
      rows: [["cat", 1, 3, "Max"], ["eel", 2, 3, "Max"]]

- name: join-targets-apply-in-turn
  why: "§8.5.3: the inner join removes what the left join padded"
  files:
    pets.csv: "pet,owner\ncat,1\ndog,1\neel,2\nfox,\n"
    people.csv: "id,person\n1,Ida\n3,Max\n,Noa\n"
    homes.csv: "resident,town\nIda,Oslo\nMax,Graz\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: pets, format: csv, path: pets.csv, options: {header: true, inferSchema: true}}
      - {name: people, format: csv, path: people.csv, options: {header: true, inferSchema: true}}
      - {name: homes, format: csv, path: homes.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: j
        join:
          left: pets
          right:
            - {name: people, type: left, on: ["pets.owner = people.id"]}
            - {name: homes, type: inner, on: ["people.person = homes.resident"]}
      - name: s
        select: {from: j, columns: [pet, town]}
    output:
      - {name: s, format: json, path: out.json}
  expect:
    out.json:
      columns: [pet, town]
      rows: [["cat", "Oslo"], ["dog", "Oslo"]]

- name: join-pads-constants-with-null
  why: "§11.7"
  files:
    pets.csv: "pet,owner\ncat,1\ndog,1\neel,2\nfox,\n"
    people.csv: "id,person\n1,Ida\n3,Max\n,Noa\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: pets, format: csv, path: pets.csv, options: {header: true, inferSchema: true}}
      - {name: people, format: csv, path: people.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: marked
        select: {from: people, columns: [id, "'known' as mark"]}
      - name: j
        join: {left: pets, right: [{name: marked, type: left, on: ["pets.owner = marked.id"]}]}
      - name: s
        select: {from: j, columns: [pet, mark]}
    output:
      - {name: s, format: json, path: out.json}
  expect:
    out.json:
      columns: [pet, mark]
      rows: [["cat", "known"], ["dog", "known"], ["eel", null], ["fox", null]]

- name: join-with-a-copy-of-itself
  why: "§8.5.4"
  files:
    staff.csv: "id,boss\n1,\n2,1\n3,2\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: staff, format: csv, path: staff.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: heads
        select: {from: staff, columns: ["*"]}
      - name: j
        join: {left: staff, right: [{name: heads, type: inner, on: ["staff.boss = heads.id"]}]}
    output:
      - {name: j, format: json, path: out.json}
  expect:
    out.json:
      columns: ["staff.id", "staff.boss", "heads.id", "heads.boss"]
      rows: [[2, 1, 1, null], [3, 2, 2, 1]]

- name: join-text-key-to-number
  why: "Types and expressions: compared exactly, as numbers"
  files:
    a.csv: "code\n007\n9007199254740993\n"
    b.csv: "n\n7\n9007199254740992\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: a, format: csv, path: a.csv, options: {header: true}}
      - {name: b, format: csv, path: b.csv, options: {header: true, schema: "n long"}}
    transformation:
      - name: j
        join: {left: a, right: [{name: b, type: inner, on: ["a.code = b.n"]}]}
    output:
      - {name: j, format: json, path: out.json}
  expect:
    out.json:
      columns: [code, "n"]
      rows: [["007", 7]]

- name: join-ambiguous-condition
  why: "§8.5.4"
  files:
    people.csv: "id,person\n1,Ida\n3,Max\n,Noa\n"
    b.csv: "id\n1\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: people, format: csv, path: people.csv, options: {header: true, inferSchema: true}}
      - {name: b, format: csv, path: b.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: j
        join: {left: people, right: [{name: b, type: inner, on: ["id = b.id"]}]}
    output:
      - {name: j, format: json, path: out.json}
  error: E-JOIN-001
  absent: [out.json]

- name: join-without-conditions-field
  why: "§8.5: on is required"
  files:
    pets.csv: "pet,owner\ncat,1\ndog,1\neel,2\nfox,\n"
    people.csv: "id,person\n1,Ida\n3,Max\n,Noa\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: pets, format: csv, path: pets.csv, options: {header: true, inferSchema: true}}
      - {name: people, format: csv, path: people.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: j
        join: {left: pets, right: [{name: people, type: inner}]}
    output:
      - {name: j, format: json, path: out.json}
  error: E-REQ-001
  status: 2
  absent: [out.json]

- name: join-condition-not-boolean
  why: "§8.5.2"
  files:
    pets.csv: "pet,owner\ncat,1\ndog,1\neel,2\nfox,\n"
    people.csv: "id,person\n1,Ida\n3,Max\n,Noa\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: pets, format: csv, path: pets.csv, options: {header: true, inferSchema: true}}
      - {name: people, format: csv, path: people.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: j
        join: {left: pets, right: [{name: people, type: inner, on: ["pets.owner + people.id"]}]}
    output:
      - {name: j, format: json, path: out.json}
  error: E-EXPR-001
  absent: [out.json]

- name: join-unknown-type
  why: "§8.5.1"
  files:
    pets.csv: "pet,owner\ncat,1\ndog,1\neel,2\nfox,\n"
    people.csv: "id,person\n1,Ida\n3,Max\n,Noa\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: pets, format: csv, path: pets.csv, options: {header: true, inferSchema: true}}
      - {name: people, format: csv, path: people.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: j
        join: {left: pets, right: [{name: people, type: sideways, on: ["pets.owner = people.id"]}]}
    output:
      - {name: j, format: json, path: out.json}
  error: E-ENUM-001
  status: 2
  says: ["sideways"]
  absent: [out.json]

- name: join-cross-with-a-condition
  why: "§8.5.1"
  files:
    pets.csv: "pet,owner\ncat,1\ndog,1\neel,2\nfox,\n"
    people.csv: "id,person\n1,Ida\n3,Max\n,Noa\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: pets, format: csv, path: pets.csv, options: {header: true, inferSchema: true}}
      - {name: people, format: csv, path: people.csv, options: {header: true, inferSchema: true}}
    transformation:
      - name: j
        join: {left: pets, right: [{name: people, type: cross, on: ["pets.owner = people.id"]}]}
    output:
      - {name: j, format: json, path: out.json}
  error: E-X-FIELD
  status: 2
  absent: [out.json]
