# Model-written. Checked against docs/semantics.md and the v3.0 specification, and run on a throwaway Python prototype of them.

- name: file-notification-on-success
  why: "§14.3; a second pipeline checks that the file is not empty."
  files:
    t.json: |
      {"id":1}
    first.yaml: |
      version: "3.0"
      config:
        notifications:
          onSuccess:
            - {channel: file, path: sent.log}
            - {channel: log}
          onFailure:
            - {channel: file, path: failed.log}
      input:
        - {name: t, format: json, path: t.json}
      output:
        - {name: t, format: json, path: first.json}
  pipeline: |
    version: "3.0"
    hooks:
      preExecution:
        - name: was-notified
          command: test -s sent.log
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: json, path: out.json}
  before: [[run, first.yaml]]
  expect:
    out.json: {columns: [id], rows: [[1]]}
  absent: [failed.log]

- name: file-notification-on-failure
  why: "§14.3"
  pipeline: |
    version: "3.0"
    config:
      notifications:
        onSuccess:
          - {channel: file, path: sent.log}
          - {channel: log}
        onFailure:
          - {channel: file, path: alerts/failed.log}
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: json, path: out.json}
  error: E-IO-001
  status: 1
  present: [alerts/failed.log]
  absent: [sent.log]

- name: file-notification-needs-a-path
  why: "§14.3"
  files:
    t.json: |
      {"id":1}
  pipeline: |
    version: "3.0"
    config:
      notifications:
        onSuccess:
          - {channel: file}
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: json, path: out.json}
  error: E-REQ-001
  status: 2
  absent: [out.json]
