# Model-written. Checked against docs/semantics.md and the v3.0 specification, and run on a throwaway Python prototype of them.

- name: lists-are-replaced
  why: "§21.1: the overlay needs no version, and what it leaves out stays."
  files:
    t.json: |
      {"id":1}
    dev.yaml: "output:\n  - {name: t, format: json, path: dev.json}\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: json, path: a.json}
      - {name: t, format: json, path: b.json}
  args: [run, pipeline.yaml, dev.yaml]
  expect:
    dev.json: {columns: [id], rows: [[1]]}
  absent: [a.json, b.json]

- name: mappings-are-merged
  why: "§21.1: preExecution stays while postExecution is replaced."
  files:
    t.json: |
      {"id":1}
    dev.yaml: |
      hooks:
        postExecution:
          - name: dev
            command: echo dev-post >> log.txt
  pipeline: |
    version: "3.0"
    hooks:
      preExecution:
        - name: first
          command: echo base-pre >> log.txt
      postExecution:
        - name: last
          command: echo base-post >> log.txt
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: json, path: out.json}
  args: [run, pipeline.yaml, dev.yaml]
  text:
    log.txt: "base-pre\ndev-post\n"

- name: rightmost-document-wins
  why: "§21.2; variables reach every document."
  files:
    t.json: |
      {"id":1}
    b.yaml: "output:\n  - {name: t, format: json, path: b.json}\n"
    c.yaml: |
      output:
        - {name: t, format: json, path: "${TARGET}.json"}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: json, path: a.json}
  args: [run, pipeline.yaml, b.yaml, c.yaml, --var, "TARGET=c"]
  expect:
    c.json: {columns: [id], rows: [[1]]}
  absent: [a.json, b.json]

- name: only-the-merged-document-must-be-valid
  why: "§4.1: the base has no output, and a bad owner type that the overlay replaces."
  files:
    t.json: |
      {"id":1}
    dev.yaml: |
      pipeline:
        owner: {type: steward}
      output:
        - {name: t, format: json, path: out.json}
  pipeline: |
    version: "3.0"
    pipeline:
      owner: {name: Ann, email: ann@example.com, type: boss}
    input:
      - {name: t, format: json, path: t.json}
  before: [[validate, pipeline.yaml, dev.yaml]]
  args: [run, pipeline.yaml, dev.yaml]
  expect:
    out.json: {columns: [id], rows: [[1]]}

- name: list-entries-inherit-nothing
  why: "§21.3; the error is placed in the overlay."
  files:
    t.json: |
      {"id":1}
    dev.yaml: "output:\n  - {name: t, path: dev.json}\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: json, path: out.json}
  args: [run, pipeline.yaml, dev.yaml]
  error: E-REQ-001
  status: 2
  says: ["dev.yaml", "format"]
  absent: [out.json, dev.json]
