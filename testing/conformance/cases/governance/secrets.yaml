# Model-written. Checked against docs/semantics.md and the v3.0 specification, and run on a throwaway Python prototype of them.

- name: secret-from-the-environment
  why: "§13.3: the alias in capitals, with _ for -."
  files:
    t.json: |
      {"id":1,"token":"plum-harbour-4821"}
      {"id":2,"token":"other"}
  pipeline: |
    version: "3.0"
    secrets:
      keys:
        api-token: {scope: shop, key: token}
    input:
      - {name: t, format: json, path: t.json}
    transformation:
      - {name: mine, where: {from: t, filter: "token = '{{secrets.api-token}}'"}}
      - {name: ids, select: {from: mine, columns: [id]}}
    output:
      - {name: ids, format: json, path: out.json}
  env: {TECKEL_SECRET__API_TOKEN: "plum-harbour-4821"}
  never_says: ["plum-harbour-4821"]
  expect:
    out.json: {columns: [id], rows: [[1]]}

- name: unresolved-secret-stops-before-the-hooks
  why: "§13.3"
  files:
    t.json: |
      {"id":1,"token":"plum-harbour-4821"}
      {"id":2,"token":"other"}
  pipeline: |
    version: "3.0"
    secrets:
      keys:
        api-token: {scope: shop, key: token}
    hooks:
      preExecution:
        - name: mark
          command: touch ran.txt
    input:
      - {name: t, format: json, path: t.json}
    transformation:
      - {name: mine, where: {from: t, filter: "token = '{{secrets.api-token}}'"}}
      - {name: ids, select: {from: mine, columns: [id]}}
    output:
      - {name: ids, format: json, path: out.json}
  error: E-SECRET-001
  says: ["api-token"]
  absent: [ran.txt, out.json]

- name: explain-hides-secrets
  why: "§26.3"
  files:
    t.json: |
      {"id":1,"token":"plum-harbour-4821"}
      {"id":2,"token":"other"}
  pipeline: |
    version: "3.0"
    secrets:
      keys:
        api-token: {scope: shop, key: token}
    input:
      - {name: t, format: json, path: t.json}
    transformation:
      - {name: mine, where: {from: t, filter: "token = '{{secrets.api-token}}'"}}
      - {name: ids, select: {from: mine, columns: [id]}}
    output:
      - {name: ids, format: json, path: out.json}
  env: {TECKEL_SECRET__API_TOKEN: "plum-harbour-4821"}
  args: [explain, pipeline.yaml]
  says: ["mine"]
  never_says: ["plum-harbour-4821"]

- name: secret-in-a-missing-path
  why: "§13.4"
  pipeline: |
    version: "3.0"
    secrets:
      keys:
        api-token: {scope: shop, key: token}
    input:
      - {name: t, format: json, path: "drop/{{secrets.api-token}}/t.json"}
    output:
      - {name: t, format: json, path: out.json}
  env: {TECKEL_SECRET__API_TOKEN: "plum-harbour-4821"}
  error: E-IO-001
  never_says: ["plum-harbour-4821"]

- name: secret-in-an-engine-error
  why: "§13.4: this message would show the value that could not be read."
  files:
    t.json: |
      {"id":1,"token":"plum-harbour-4821"}
      {"id":2,"token":"other"}
  pipeline: |
    version: "3.0"
    secrets:
      keys:
        api-token: {scope: shop, key: token}
    input:
      - {name: t, format: json, path: t.json}
    transformation:
      - {name: broken, select: {from: t, columns: ["CAST(concat('{{secrets.api-token}}', token) AS integer) as v"]}}
    output:
      - {name: broken, format: json, path: out.json}
  env: {TECKEL_SECRET__API_TOKEN: "plum-harbour-4821"}
  error: E-TYPE-001
  never_says: ["plum-harbour-4821"]

- name: secret-reaches-a-hook-as-text
  why: "The hook then fails, and its command is not shown with the value."
  files:
    t.json: |
      {"id":1}
  pipeline: |
    version: "3.0"
    secrets:
      keys:
        api-token: {scope: shop, key: token}
    hooks:
      preExecution:
        - name: login
          command: |-
            printf '%s\n' '{{secrets.api-token}}' > seen.txt; exit 1
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: json, path: out.json}
  env: {TECKEL_SECRET__API_TOKEN: "plum'harbour $(touch a.txt)"}
  error: E-HOOK-001
  never_says: ["harbour"]
  text:
    seen.txt: "plum'harbour $(touch a.txt)\n"
  absent: [a.txt]

- name: secret-printed-by-a-hook-is-masked
  why: "§26.3"
  files:
    t.json: |
      {"id":1}
  pipeline: |
    version: "3.0"
    secrets:
      keys:
        api-token: {scope: shop, key: token}
    hooks:
      preExecution:
        - name: chatty
          command: |-
            echo "using {{secrets.api-token}}"; echo "using {{secrets.api-token}}" >&2
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: json, path: out.json}
  env: {TECKEL_SECRET__API_TOKEN: "plum-harbour-4821"}
  never_says: ["plum-harbour-4821"]
  expect:
    out.json: {columns: [id], rows: [[1]]}

- name: escaped-braces-are-no-secret
  why: "§13.1"
  files:
    t.json: |
      {"id":1}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    transformation:
      - {name: shown, select: {from: t, columns: ["'{{{{secrets.api-token}}' as v"]}}
    output:
      - {name: shown, format: json, path: out.json}
  expect:
    out.json: {columns: [v], rows: [["{{secrets.api-token}}"]]}
