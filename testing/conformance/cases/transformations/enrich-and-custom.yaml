# `enrich` where it makes no call, and `custom` with the built-in component. Model-written.

- name: enrich-null-keys-make-no-call
  why: "Their rows stay, in order, even under `skip`."
  files:
    t.csv: "id,code\n2,\n1,\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: e, enrich: {from: t, url: "https://rates.invalid/${code}", keyColumn: code, responseColumn: body, onError: skip}}
    output:
      - {name: e, format: json, path: out.json}
  expect:
    out.json: {columns: [id, code, body], rows: [[2, null, null], [1, null, null]], ordered: true}

- name: enrich-of-no-rows-has-its-column
  why: "§8.26: the response is a string."
  files:
    t.csv: "id,code\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: e, enrich: {from: t, url: "https://rates.invalid/", keyColumn: code, responseColumn: body, onError: fail}}
      - {name: s, select: {from: e, columns: ["count(body) as n", "typeof(max(body)) as type"]}}
    output:
      - {name: s, format: json, path: out.json}
  expect:
    out.json: {columns: ["n", type], rows: [[0, "string"]]}

- name: enrich-unknown-key
  why: "§8.26"
  files:
    t.csv: "id\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: e, enrich: {from: t, url: "https://rates.invalid/", keyColumn: code, responseColumn: body}}
    output:
      - {name: e, format: json, path: out.json}
  error: E-COL-001
  status: 2

- name: enrich-over-http-warns
  why: "§26.4"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: e, enrich: {from: t, url: "http://rates.invalid/", keyColumn: code, responseColumn: body}}
    output:
      - {name: e, format: json, path: out.json}
  args: [validate, pipeline.yaml]
  says: ["plain `http`"]

- name: enrich-key-cannot-be-the-host
  why: "The data never chooses the server."
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: e, enrich: {from: t, url: "https://${code}.invalid/", keyColumn: code, responseColumn: body}}
    output:
      - {name: e, format: json, path: out.json}
  args: [validate, pipeline.yaml]
  error: E-X-FIELD
  status: 2

- name: custom-built-in
  why: "The component reads the columns and keeps the order."
  files:
    t.csv: "Order ID,unitPrice,HTTPStatus,Größe (cm)\n2,3,4,5\n1,3,4,5\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: c, custom: {from: t, component: snakeCaseColumns, options: {prefix: x_}}}
      - {name: w, where: {from: c, filter: "c.x_order_id > 0"}}
    output:
      - {name: w, format: json, path: out.json}
  expect:
    out.json: {columns: [x_order_id, x_unit_price, x_http_status, x_größe_cm], rows: [[2, 3, 4, 5], [1, 3, 4, 5]], ordered: true}

- name: custom-wrong-option
  why: "§8.31"
  files:
    t.csv: "id,code,qty\n1,a,5\n2,a,-1\n3,,\n4,b,2\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: c, custom: {from: t, component: snakeCaseColumns, options: {prefx: x}}}
    output:
      - {name: c, format: json, path: out.json}
  error: E-X-FIELD
  status: 2
  says: [prefx]

- name: custom-unknown-stops-before-the-hooks
  why: "§8.31"
  files:
    t.csv: "id,code,qty\n1,a,5\n2,a,-1\n3,,\n4,b,2\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    hooks: {preExecution: [{name: h, command: touch ran.txt}]}
    transformation:
      - {name: c, custom: {from: t, component: snakeCaseColumn}}
    output:
      - {name: c, format: json, path: out.json}
  error: E-COMP-001
  says: [snakeCaseColumns]
  absent: [ran.txt]

- name: custom-class-must-be-a-component
  why: "A document cannot have any class made."
  files:
    t.csv: "id,code,qty\n1,a,5\n2,a,-1\n3,,\n4,b,2\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    hooks: {preExecution: [{name: h, command: touch ran.txt}]}
    config: {components: {transformers: [{name: c, class: java.util.Timer}]}}
    transformation:
      - {name: c, custom: {from: t, component: c}}
    output:
      - {name: c, format: json, path: out.json}
  error: E-COMP-001
  says: ["does not implement"]
  absent: [ran.txt]

- name: custom-readers-are-refused
  why: "§14"
  files:
    t.csv: "id,code,qty\n1,a,5\n2,a,-1\n3,,\n4,b,2\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
      - {name: r, format: sheets, path: t.csv}
    config: {components: {readers: [{name: sheets, class: example.Sheets}]}}
    output:
      - {name: r, format: json, path: out.json}
  error: E-X-UNSUPPORTED
  says: [sheets]
  absent: [out.json]
