# Model-written. Checked against docs/semantics.md and the v3.0 specification, and run on a throwaway Python prototype of them.

- name: hooks-run-in-order
  why: "§16.2"
  files:
    t.json: |
      {"id":1}
  pipeline: |
    version: "3.0"
    hooks:
      preExecution:
        - name: z
          command: echo one >> log.txt
        - name: a
          command: echo two >> log.txt
      postExecution:
        - name: m
          command: echo three >> log.txt
        - name: b
          command: echo "$TECKEL_PIPELINE_STATUS" >> log.txt
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: [id], rows: [[1]]}
  text:
    log.txt: "one\ntwo\nthree\nSUCCESS\n"

- name: pre-hook-makes-the-input
  why: "§16.2: no input is opened before the hooks have run."
  files:
    incoming.json: |
      {"id":1}
  pipeline: |
    version: "3.0"
    hooks:
      preExecution:
        - name: fetch
          command: cp incoming.json t.json
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: [id], rows: [[1]]}

- name: post-hook-sees-published-outputs
  why: "A path with the format's extension is one file; any other is a folder."
  files:
    t.json: |
      {"id":1}
  pipeline: |
    version: "3.0"
    hooks:
      postExecution:
        - name: look
          command: test -f out.csv.gz && test -f out.parquet && test -d parts && cp out.json copy.json
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: json, path: out.json}
      - {name: t, format: csv, path: out.csv.gz}
      - {name: t, format: parquet, path: out.parquet}
      - {name: t, format: json, path: parts}
  expect:
    copy.json: {columns: [id], rows: [[1]]}

- name: failing-pre-hook-stops-the-run
  why: "§16.2"
  files:
    t.json: |
      {"id":1}
  pipeline: |
    version: "3.0"
    hooks:
      preExecution:
        - name: check-disk
          command: exit 3
        - name: mark
          command: touch ran.txt
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: json, path: out.json}
  error: E-HOOK-001
  status: 1
  says: ["check-disk"]
  absent: [ran.txt, out.json]

- name: failing-post-hook-is-only-logged
  why: "§16.2: the run succeeds, and the next hook runs."
  files:
    t.json: |
      {"id":1}
  pipeline: |
    version: "3.0"
    hooks:
      postExecution:
        - name: tidy-up
          command: exit 3
        - name: report
          command: echo "$TECKEL_PIPELINE_STATUS" > status.txt
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: json, path: out.json}
  says: ["tidy-up"]
  expect:
    out.json: {columns: [id], rows: [[1]]}
  text:
    status.txt: "SUCCESS\n"

- name: post-hook-after-a-failure
  why: "§24.5"
  pipeline: |
    version: "3.0"
    hooks:
      postExecution:
        - name: report
          command: echo "$TECKEL_PIPELINE_STATUS" > status.txt
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: json, path: out.json}
  error: E-IO-001
  status: 1
  text:
    status.txt: "FAILURE\n"

- name: hook-environment
  why: "§16.3 and §12.4: the caller's variables, and the document's absolute path."
  files:
    t.json: |
      {"id":1}
  pipeline: |
    version: "3.0"
    hooks:
      preExecution:
        - name: look
          command: |-
            echo "$${SHIFT_NAME}" > seen.txt
            case "$TECKEL_PIPELINE_FILE" in /*/pipeline.yaml) echo absolute >> seen.txt ;; esac
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: json, path: out.json}
  env: {SHIFT_NAME: "night"}
  text:
    seen.txt: "night\nabsolute\n"

- name: hooks-run-beside-the-document
  why: "§16.3, while data paths start at the working directory (§22.2)."
  files:
    t.json: |
      {"id":1}
    jobs/job.yaml: |
      version: "3.0"
      hooks:
        preExecution:
          - name: look
            command: echo here > seen.txt
      input:
        - {name: t, format: json, path: t.json}
      output:
        - {name: t, format: json, path: out.json}
  pipeline: |
    # Not used: the document is jobs/job.yaml.
  args: [run, jobs/job.yaml]
  expect:
    out.json: {columns: [id], rows: [[1]]}
  text:
    jobs/seen.txt: "here\n"
  absent: [seen.txt, jobs/out.json]

- name: variables-reach-the-shell-as-text
  why: "Bare, in double quotes and in single quotes."
  files:
    t.json: |
      {"id":1}
  pipeline: |
    version: "3.0"
    hooks:
      preExecution:
        - name: note
          command: |-
            printf '%s\n' ${NOTE} "<${NOTE}>" '<${NOTE}>' > seen.txt
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: json, path: out.json}
  args: [run, pipeline.yaml, --var, "NOTE=it's  \"x\" * $(touch a.txt); touch b.txt"]
  text:
    seen.txt: "it's  \"x\" * $(touch a.txt); touch b.txt\n<it's  \"x\" * $(touch a.txt); touch b.txt>\n<it's  \"x\" * $(touch a.txt); touch b.txt>\n"
  absent: [a.txt, b.txt]

- name: validate-and-explain-have-no-effects
  why: "No hook runs and nothing is written."
  files:
    t.json: |
      {"id":1}
  pipeline: |
    version: "3.0"
    hooks:
      preExecution:
        - name: mark
          command: touch ran.txt
      postExecution:
        - name: mark
          command: touch ran.txt
    input:
      - {name: orders, format: json, path: t.json}
    output:
      - {name: orders, format: json, path: out.json}
  before: [[validate, pipeline.yaml]]
  args: [explain, pipeline.yaml]
  says: ["orders"]
  absent: [ran.txt, out.json]

- name: invalid-document-runs-no-hook
  why: "§4.1: validation comes first."
  files:
    t.json: |
      {"id":1}
  pipeline: |
    version: "3.0"
    hooks:
      preExecution:
        - name: mark
          command: touch ran.txt
      postExecution:
        - name: mark
          command: touch ran.txt
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: missing, format: json, path: out.json}
  error: E-REF-001
  status: 2
  absent: [ran.txt]
