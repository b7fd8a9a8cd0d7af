# Model-written. Checked against docs/semantics.md and the v3.0 specification, and run on a throwaway Python prototype of them.

- name: metadata-changes-nothing
  why: "§18 and §19; constraints are not enforced (§18.4.1)."
  files:
    t.json: |
      {"id":1}
      {"id":1}
      {"id":null}
  pipeline: |
    version: "3.0"
    pipeline:
      name: Daily orders
      namespace: com.example.shop
      version: "1.2.0"
      description: "Orders, **daily**."
      owner: {name: Ann, email: ann@example.com, type: steward}
      tags: [sales]
      meta: {anything: {goes: [1, here]}}
      schedule: "0 6 * * *"
      freshness: PT24H
      links: [{label: Guide, url: "https://example.com/guide"}]
      contacts: [{name: Bob, email: bob@example.com, role: analyst}]
    input:
      - name: t
        format: json
        path: t.json
        tags: [pii]
        columns:
          - {name: id, constraints: [not_null, unique], glossaryTerm: Order, meta: {days: 30}}
    transformation:
      - {name: ids, select: {from: t, columns: [id]}, tags: [clean], removeTags: [pii]}
    output:
      - {name: ids, format: json, path: out.json, freshness: P1D, maturity: deprecated}
    exposures:
      - {name: board, type: dashboard, maturity: high, depends_on: [ids]}
  expect:
    out.json: {columns: [id], rows: [[1], [1], [null]], ordered: true}

- name: unknown-owner-type
  why: "§18.3"
  files:
    t.json: |
      {"id":1}
  pipeline: |
    version: "3.0"
    pipeline:
      owner: {name: Ann, email: ann@example.com, type: boss}
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: json, path: out.json}
  args: [validate, pipeline.yaml]
  error: E-META-001
  status: 2

- name: unknown-maturity
  why: "§18.6"
  files:
    t.json: |
      {"id":1}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: json, path: out.json, maturity: stable}
  args: [validate, pipeline.yaml]
  error: E-META-002
  status: 2

- name: freshness-is-no-iso-duration
  why: "§18.5"
  files:
    t.json: |
      {"id":1}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: json, path: out.json, freshness: 24h}
  args: [validate, pipeline.yaml]
  error: E-META-003
  status: 2

- name: column-metadata-for-a-missing-column
  why: "§18.4"
  files:
    t.json: |
      {"id":1}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json, columns: [{name: email}]}
    output:
      - {name: t, format: json, path: out.json}
  error: E-META-004
  says: ["email"]
  absent: [out.json]

- name: exposure-of-an-undefined-asset
  why: "§19.5"
  files:
    t.json: |
      {"id":1}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: json, path: out.json}
    exposures:
      - {name: board, type: dashboard, depends_on: [t, revenue]}
  args: [validate, pipeline.yaml]
  error: E-EXPOSE-001
  status: 2
  says: ["revenue"]

- name: unknown-exposure-type
  why: "§19.3"
  files:
    t.json: |
      {"id":1}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: json, path: out.json}
    exposures:
      - {name: board, type: poster, depends_on: [t]}
  args: [validate, pipeline.yaml]
  error: E-EXPOSE-002
  status: 2
