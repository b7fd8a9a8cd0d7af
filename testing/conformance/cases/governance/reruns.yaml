# The flags of scheduled runs: --now, --dry-run, --only, --warnings-as-errors and --report. Model-written.

- name: now-fixes-the-clock
  why: "Expressions and freshness checks see the same instant."
  files:
    t.csv: "seen\n2020-06-01T00:00:00Z\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: s, select: {from: t, columns: ["current_timestamp() as at"]}}
    quality:
      - suite: gate
        target: t
        checks:
          - {type: freshness, column: seen, maxAge: PT24H}
    output:
      - {name: s, format: json, path: out.json}
  args: [run, pipeline.yaml, --now, "2020-06-02T00:00:00Z"]
  expect:
    out.json: {columns: [at], rows: [["2020-06-02T00:00:00Z"]]}

- name: a-second-later-is-stale
  why: "§17.3.7"
  files:
    t.csv: "seen\n2020-06-01T00:00:00Z\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    quality:
      - suite: gate
        target: t
        checks:
          - {type: freshness, column: seen, maxAge: PT24H}
    output:
      - {name: t, format: json, path: out.json}
  args: [run, pipeline.yaml, --now, "2020-06-02T00:00:01Z"]
  error: E-QUALITY-004

- name: dry-run-leaves-nothing
  why: "Neither outputs, nor hooks, nor notifications."
  files:
    t.csv: "id,code,qty\n1,a,5\n2,a,-1\n3,,\n4,b,2\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    hooks: {preExecution: [{name: h, command: touch ran.txt}]}
    config: {notifications: {onSuccess: [{channel: file, path: sent.log}]}}
    output:
      - {name: t, format: json, path: out.json}
  args: [run, pipeline.yaml, --dry-run]
  absent: [out.json, ran.txt, sent.log]

- name: dry-run-computes
  why: "So it finds what only the data shows."
  files:
    t.csv: "id,code,qty\n1,a,5\n2,a,-1\n3,,\n4,b,2\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: s, select: {from: t, columns: ["CAST(code AS integer) as n"]}}
    output:
      - {name: s, format: json, path: out.json}
  args: [run, pipeline.yaml, --dry-run]
  error: E-TYPE-001
  status: 1

- name: only-skips-other-outputs-and-their-checks
  why: "The suite is on an asset that `a` does not need."
  files:
    t.csv: "id,code,qty\n1,a,5\n2,a,-1\n3,,\n4,b,2\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: a, where: {from: t, filter: "id = 1"}}
      - {name: b, where: {from: t, filter: "id > 1"}}
    output:
      - {name: a, format: json, path: a.json}
      - {name: b, format: json, path: b.json}
    quality:
      - suite: gate
        target: b
        checks:
          - {type: completeness, column: qty}
  args: [run, pipeline.yaml, --only, a]
  present: [a.json]
  absent: [b.json]

- name: only-keeps-the-checks-on-the-way
  why: "The suite is on what `a` is computed from."
  files:
    t.csv: "id,code,qty\n1,a,5\n2,a,-1\n3,,\n4,b,2\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: a, where: {from: t, filter: "id = 1"}}
      - {name: b, where: {from: t, filter: "id > 1"}}
    output:
      - {name: a, format: json, path: a.json}
      - {name: b, format: json, path: b.json}
    quality:
      - suite: gate
        target: t
        checks:
          - {type: completeness, column: qty}
  args: [run, pipeline.yaml, --only, a]
  error: E-QUALITY-001
  absent: [a.json, b.json]

- name: only-needs-an-output
  why: "A slip must not pass for a run with nothing to do."
  files:
    t.csv: "id,code,qty\n1,a,5\n2,a,-1\n3,,\n4,b,2\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: a, where: {from: t, filter: "id = 1"}}
      - {name: b, where: {from: t, filter: "id > 1"}}
    output:
      - {name: a, format: json, path: a.json}
      - {name: b, format: json, path: b.json}
  args: [run, pipeline.yaml, --only, t]
  error: E-REF-001
  status: 2
  absent: [a.json, b.json]

- name: warnings-as-errors-publishes-nothing
  why: "The warning is still shown."
  files:
    t.csv: "id,code,qty\n1,a,5\n2,a,-1\n3,,\n4,b,2\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    quality:
      - suite: gate
        target: t
        severity: warn
        checks:
          - {type: completeness, column: qty}
    output:
      - {name: t, format: json, path: out.json}
  args: [run, pipeline.yaml, --warnings-as-errors]
  error: E-X-WARNINGS
  status: 1
  says: [qty]
  absent: [out.json]

- name: a-drop-is-no-warning
  why: "It is what the assertion asks for."
  files:
    t.csv: "id,code,qty\n1,a,5\n2,a,-1\n3,,\n4,b,2\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: a, assertion: {from: t, onFailure: drop, checks: [{rule: "qty > 0"}]}}
    output:
      - {name: a, format: json, path: out.json}
  args: [run, pipeline.yaml, --warnings-as-errors]
  present: [out.json]

- name: a-failed-run-is-reported
  why: "The report is no output."
  files:
    t.csv: "id,code,qty\n1,a,5\n2,a,-1\n3,,\n4,b,2\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    quality:
      - suite: gate
        target: t
        checks:
          - {type: completeness, column: qty}
    output:
      - {name: t, format: json, path: out.json}
  args: [run, pipeline.yaml, --report, logs/run.json]
  error: E-QUALITY-001
  status: 1
  absent: [out.json]
  present: [logs/run.json]

- name: a-report-is-json
  why: "A second pipeline reads it."
  files:
    t.csv: "id,code,qty\n1,a,5\n2,a,-1\n3,,\n4,b,2\n"
    first.yaml: "version: \"3.0\"\ninput: [{name: t, format: csv, path: t.csv}]\noutput: [{name: t, format: json, path: first.json}]\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
      - {name: r, format: json, path: run.json}
    transformation:
      - {name: s, select: {from: r, columns: [version, status, "outputs[0].rows as n"]}}
    output:
      - {name: s, format: json, path: out.json}
  before: [[run, first.yaml, --report, run.json]]
  expect:
    out.json: {columns: [version, status, "n"], rows: [[1, "succeeded", 5]]}

- name: explain-needs-no-secret
  why: "§26.3"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    secrets: {keys: {token: {key: token}}}
    transformation:
      - {name: mine, where: {from: t, filter: "code = '{{secrets.token}}'"}}
    output:
      - {name: mine, format: json, path: out.json}
  args: [explain, pipeline.yaml]
  says: [mine]

- name: explain-sql-hides-secrets-and-runs-no-hook
  why: "§26.3"
  files:
    t.csv: "id,code,qty\n1,a,5\n2,a,-1\n3,,\n4,b,2\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    secrets: {keys: {token: {key: token}}}
    hooks: {preExecution: [{name: h, command: touch ran.txt}]}
    transformation:
      - {name: mine, where: {from: t, filter: "code = '{{secrets.token}}'"}}
    output:
      - {name: mine, format: json, path: out.json}
  args: [explain, pipeline.yaml, --sql]
  env: {TECKEL_SECRET__TOKEN: "plum'harbour"}
  says: [mine]
  never_says: [plum, harbour]
  absent: [ran.txt, out.json]

- name: only-skips-the-assertion-of-another-output
  why: "It reads the same input, but lies on the way to `b` alone."
  files:
    t.csv: "id\n1\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}}
    transformation:
      - {name: a, select: {from: t, columns: [id]}}
      - name: b
        assertion: {from: t, checks: [{rule: "id > 5"}], rejects: {path: rejected.csv, format: csv}}
    output:
      - {name: a, format: json, path: a.json}
      - {name: b, format: json, path: b.json}
  args: [run, pipeline.yaml, --only, a]
  present: [a.json]
  absent: [b.json, rejected.csv]

- name: only-keeps-an-assertion-that-nothing-reads
  why: "It is there to guard the run."
  files:
    t.csv: "id\n1\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}}
    transformation:
      - {name: guard, assertion: {from: t, checks: [{rule: "id > 5"}]}}
    output:
      - {name: t, format: json, path: out.json}
  args: [run, pipeline.yaml, --only, t]
  error: E-QUALITY-001
  absent: [out.json]
