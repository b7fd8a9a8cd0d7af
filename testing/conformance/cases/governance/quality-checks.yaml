# Model-written. Checked against docs/semantics.md and the v3.0 specification, and run on a throwaway Python prototype of them.

- name: schema-passes
  why: "§17.3.1; integer accepts any whole-number type."
  files:
    orders.csv: "id,amount,pii_phone\n1,2.5,x\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: orders, format: csv, path: orders.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: ids, select: {from: orders, columns: [id]}}
    output:
      - {name: ids, format: json, path: out.json}
    quality:
      - suite: gate
        target: orders
        
        checks:
          - {type: schema, columns: {required: [id, amount], forbidden: ["card_*"]}, types: {id: integer, amount: double}}
  expect:
    out.json: {columns: [id], rows: [[1]]}

- name: schema-fails-on-a-missing-column
  why: "§17.3.1"
  files:
    orders.csv: "id,amount,pii_phone\n1,2.5,x\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: orders, format: csv, path: orders.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: ids, select: {from: orders, columns: [id]}}
    output:
      - {name: ids, format: json, path: out.json}
    quality:
      - suite: gate
        target: orders
        
        checks:
          - {type: schema, columns: {required: [id, currency]}}
  error: E-QUALITY-001
  status: 1
  says: ["currency"]
  absent: [out.json]

- name: schema-fails-on-a-forbidden-pattern
  why: "§17.3.1"
  files:
    orders.csv: "id,amount,pii_phone\n1,2.5,x\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: orders, format: csv, path: orders.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: ids, select: {from: orders, columns: [id]}}
    output:
      - {name: ids, format: json, path: out.json}
    quality:
      - suite: gate
        target: orders
        
        checks:
          - {type: schema, columns: {forbidden: ["pii_*"]}}
  error: E-QUALITY-001
  status: 1
  absent: [out.json]

- name: completeness-passes-at-its-threshold
  why: "§17.3.2: three of four."
  files:
    orders.csv: "id,email\n1,a@example.com\n2,\n3,c@example.com\n4,d@example.com\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: orders, format: csv, path: orders.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: ids, select: {from: orders, columns: [id]}}
    output:
      - {name: ids, format: json, path: out.json}
    quality:
      - suite: gate
        target: orders
        
        checks:
          - {type: completeness, column: id}
          - {type: completeness, column: email, threshold: 0.75}
  expect:
    out.json: {columns: [id], rows: [[1], [2], [3], [4]], ordered: true}

- name: completeness-fails
  why: "§17.3.2: the threshold is 1 by default. The message names the asset."
  files:
    orders.csv: "id,email\n1,a@example.com\n2,\n3,c@example.com\n4,d@example.com\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: orders, format: csv, path: orders.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: ids, select: {from: orders, columns: [id]}}
    output:
      - {name: ids, format: json, path: out.json}
    quality:
      - suite: gate
        target: orders
        
        checks:
          - {type: completeness, column: email}
  error: E-QUALITY-001
  status: 1
  says: ["orders"]
  absent: [out.json]

- name: uniqueness-passes
  why: "§17.3.3: a composite key, and NULLs are ignored."
  files:
    orders.csv: "id,shop,ticket,coupon\n1,1,23,\n2,12,3,\n3,1,3,A\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: orders, format: csv, path: orders.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: ids, select: {from: orders, columns: [id]}}
    output:
      - {name: ids, format: json, path: out.json}
    quality:
      - suite: gate
        target: orders
        
        checks:
          - {type: uniqueness, columns: [shop, ticket]}
          - {type: uniqueness, columns: [coupon]}
  expect:
    out.json: {columns: [id], rows: [[1], [2], [3]], ordered: true}

- name: uniqueness-fails
  why: "§17.3.3"
  files:
    orders.csv: "id,shop,ticket,coupon\n1,1,23,\n2,12,3,\n3,1,3,A\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: orders, format: csv, path: orders.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: ids, select: {from: orders, columns: [id]}}
    output:
      - {name: ids, format: json, path: out.json}
    quality:
      - suite: gate
        target: orders
        
        checks:
          - {type: uniqueness, columns: [shop]}
  error: E-QUALITY-001
  status: 1
  absent: [out.json]

- name: validity-passes
  why: "§17.3.4: bounds are inclusive, length counts characters, and NULLs are ignored."
  files:
    orders.csv: "id,state,amount,code\n1,open,0,AB1\n2,paid,100,ÅÄÖ12\n3,,,\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: orders, format: csv, path: orders.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: ids, select: {from: orders, columns: [id]}}
    output:
      - {name: ids, format: json, path: out.json}
    quality:
      - suite: gate
        target: orders
        
        checks:
          - {type: validity, column: state, acceptedValues: [open, paid]}
          - {type: validity, column: amount, range: {min: 0, max: 100}}
          - {type: validity, column: state, pattern: "^[a-z]{4}$"}
          - {type: validity, column: code, lengthBetween: [3, 5]}
  expect:
    out.json: {columns: [id], rows: [[1], [2], [3]], ordered: true}

- name: validity-fails-on-a-value
  why: "§17.3.4: letter case counts."
  files:
    orders.csv: "id,state,amount,code\n1,open,0,AB1\n2,paid,100,ÅÄÖ12\n3,,,\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: orders, format: csv, path: orders.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: ids, select: {from: orders, columns: [id]}}
    output:
      - {name: ids, format: json, path: out.json}
    quality:
      - suite: gate
        target: orders
        
        checks:
          - {type: validity, column: state, acceptedValues: [open, PAID]}
  error: E-QUALITY-001
  status: 1
  absent: [out.json]

- name: validity-fails-on-a-strict-bound
  why: "§17.3.4"
  files:
    orders.csv: "id,state,amount,code\n1,open,0,AB1\n2,paid,100,ÅÄÖ12\n3,,,\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: orders, format: csv, path: orders.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: ids, select: {from: orders, columns: [id]}}
    output:
      - {name: ids, format: json, path: out.json}
    quality:
      - suite: gate
        target: orders
        
        checks:
          - {type: validity, column: amount, range: {min: 0, strictMin: true}}
  error: E-QUALITY-001
  status: 1
  absent: [out.json]

- name: validity-fails-on-a-pattern
  why: "§17.3.4"
  files:
    orders.csv: "id,state,amount,code\n1,open,0,AB1\n2,paid,100,ÅÄÖ12\n3,,,\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: orders, format: csv, path: orders.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: ids, select: {from: orders, columns: [id]}}
    output:
      - {name: ids, format: json, path: out.json}
    quality:
      - suite: gate
        target: orders
        
        checks:
          - {type: validity, column: code, pattern: "^[A-Z]+[0-9]+$"}
  error: E-QUALITY-001
  status: 1
  absent: [out.json]

- name: statistical-passes
  why: "§17.3.5: the NULL is left out."
  files:
    orders.csv: "id,amount\n1,10\n2,20\n3,30\n4,40\n5,50\n6,\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: orders, format: csv, path: orders.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: ids, select: {from: orders, columns: [id]}}
    output:
      - {name: ids, format: json, path: out.json}
    quality:
      - suite: gate
        target: orders
        
        checks:
          - type: statistical
            column: amount
            mean: {between: [30, 31]}
            min: {min: 10}
            max: {max: 50}
            sum: {between: [150, 150]}
            stdev: {between: [14, 16]}
            quantiles: {0.25: {max: 20}, 0.5: {between: [30, 30]}}
  expect:
    out.json: {columns: [id], rows: [[1], [2], [3], [4], [5], [6]], ordered: true}

- name: statistical-fails
  why: "§17.3.5: one bound of two is missed."
  files:
    orders.csv: "id,amount\n1,10\n2,20\n3,30\n4,40\n5,50\n6,\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: orders, format: csv, path: orders.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: ids, select: {from: orders, columns: [id]}}
    output:
      - {name: ids, format: json, path: out.json}
    quality:
      - suite: gate
        target: orders
        
        checks:
          - {type: statistical, column: amount, min: {min: 0}, mean: {max: 29.9}}
  error: E-QUALITY-001
  status: 1
  absent: [out.json]

- name: volume-passes
  why: "§17.3.6: between is inclusive."
  files:
    orders.csv: "id,amount\n1,10\n2,20\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: orders, format: csv, path: orders.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: ids, select: {from: orders, columns: [id]}}
    output:
      - {name: ids, format: json, path: out.json}
    quality:
      - suite: gate
        target: orders
        
        checks:
          - {type: volume, rowCount: {between: [2, 2]}, columnCount: {max: 2}}
  expect:
    out.json: {columns: [id], rows: [[1], [2]], ordered: true}

- name: volume-fails
  why: "§17.3.6"
  files:
    orders.csv: "id,amount\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: orders, format: csv, path: orders.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: ids, select: {from: orders, columns: [id]}}
    output:
      - {name: ids, format: json, path: out.json}
    quality:
      - suite: gate
        target: orders
        
        checks:
          - {type: volume, rowCount: {min: 1}}
  error: E-QUALITY-001
  status: 1
  absent: [out.json]

- name: freshness-passes
  why: "§17.3.7: only the newest value counts."
  files:
    orders.csv: "id,seen\n1,2020-01-01T00:00:00Z\n2,2020-06-01T00:00:00Z\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: orders, format: csv, path: orders.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: touched, select: {from: orders, columns: ["CASE WHEN id = 1 THEN current_timestamp() ELSE seen END as seen"]}}
      - {name: ids, select: {from: orders, columns: [id]}}
    output:
      - {name: ids, format: json, path: out.json}
    quality:
      - suite: gate
        target: touched
        
        checks:
          - {type: freshness, column: seen, maxAge: PT1H}
  env: {TZ: "Asia/Tokyo"}
  expect:
    out.json: {columns: [id], rows: [[1], [2]], ordered: true}

- name: freshness-fails
  why: "§17.3.7"
  files:
    orders.csv: "id,seen\n1,2020-01-01T00:00:00Z\n2,2020-06-01T00:00:00Z\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: orders, format: csv, path: orders.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: ids, select: {from: orders, columns: [id]}}
    output:
      - {name: ids, format: json, path: out.json}
    quality:
      - suite: gate
        target: orders
        
        checks:
          - {type: freshness, column: seen, maxAge: P7D}
  error: E-QUALITY-004
  status: 1
  absent: [out.json]

- name: referential-passes
  why: "§17.3.8: a NULL key is ignored, and no output needs the referenced asset."
  files:
    orders.csv: "id,customer\n1,7\n2,\n3,7\n"
    customers.csv: "id\n7\n8\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: orders, format: csv, path: orders.csv, options: {header: true, inferSchema: true}}
      - {name: customers, format: csv, path: customers.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: ids, select: {from: orders, columns: [id]}}
    output:
      - {name: ids, format: json, path: out.json}
    quality:
      - suite: gate
        target: orders
        
        checks:
          - {type: referential, column: customer, reference: {asset: customers, column: id}}
  expect:
    out.json: {columns: [id], rows: [[1], [2], [3]], ordered: true}

- name: referential-fails
  why: "§17.3.8: a NULL in the referenced column matches nothing."
  files:
    orders.csv: "id,customer\n1,7\n2,9\n"
    customers.csv: "id,name\n7,Ann\n,Bob\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: orders, format: csv, path: orders.csv, options: {header: true, inferSchema: true}}
      - {name: customers, format: csv, path: customers.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: ids, select: {from: orders, columns: [id]}}
    output:
      - {name: ids, format: json, path: out.json}
    quality:
      - suite: gate
        target: orders
        
        checks:
          - {type: referential, column: customer, reference: {asset: customers, column: id}}
  error: E-QUALITY-005
  status: 1
  absent: [out.json]

- name: cross-column-passes
  why: "§17.3.9"
  files:
    orders.csv: "id,placed,shipped\n1,2024-03-01,2024-03-01\n2,2024-03-02,\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: orders, format: csv, path: orders.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: ids, select: {from: orders, columns: [id]}}
    output:
      - {name: ids, format: json, path: out.json}
    quality:
      - suite: gate
        target: orders
        
        checks:
          - {type: crossColumn, condition: "shipped IS NULL OR shipped >= placed"}
  expect:
    out.json: {columns: [id], rows: [[1], [2]], ordered: true}

- name: cross-column-fails-on-null
  why: "A row whose condition is NULL does not satisfy it."
  files:
    orders.csv: "id,placed,shipped\n1,2024-03-01,2024-03-01\n2,2024-03-02,\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: orders, format: csv, path: orders.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: ids, select: {from: orders, columns: [id]}}
    output:
      - {name: ids, format: json, path: out.json}
    quality:
      - suite: gate
        target: orders
        
        checks:
          - {type: crossColumn, condition: "shipped >= placed"}
  error: E-QUALITY-001
  status: 1
  absent: [out.json]

- name: custom-passes-at-its-threshold
  why: "§17.3.10"
  files:
    orders.csv: "id,amount\n1,5\n2,-1\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: orders, format: csv, path: orders.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: ids, select: {from: orders, columns: [id]}}
    output:
      - {name: ids, format: json, path: out.json}
    quality:
      - suite: gate
        target: orders
        
        checks:
          - {type: custom, condition: "amount > 0", threshold: 0.5}
  expect:
    out.json: {columns: [id], rows: [[1], [2]], ordered: true}

- name: custom-fails
  why: "§17.3.10"
  files:
    orders.csv: "id,amount\n1,5\n2,-1\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: orders, format: csv, path: orders.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: ids, select: {from: orders, columns: [id]}}
    output:
      - {name: ids, format: json, path: out.json}
    quality:
      - suite: gate
        target: orders
        
        checks:
          - {type: custom, condition: "amount > 0", description: Amounts are positive}
  error: E-QUALITY-001
  status: 1
  absent: [out.json]

- name: built-in-formats-accept
  why: "§17.3.4.1"
  files:
    orders.csv: |
      id,mail,token,link,v4,v6,sold,seen,tel
      1,ann.lee+shop@example.com,0f8fad5b-d9cb-469f-a165-70867728950e,https://example.com/a?b=1,192.0.2.255,2001:db8::1,2024-02-29,2024-03-01T10:30:00Z,+442079460000
  pipeline: |
    version: "3.0"
    input:
      - {name: orders, format: csv, path: orders.csv, options: {header: true}}
    transformation:
      - {name: ids, select: {from: orders, columns: [id]}}
    output:
      - {name: ids, format: json, path: out.json}
    quality:
      - suite: gate
        target: orders
        
        checks:
          - {type: validity, column: mail, format: email}
          - {type: validity, column: token, format: uuid}
          - {type: validity, column: link, format: url}
          - {type: validity, column: v4, format: ipv4}
          - {type: validity, column: v6, format: ipv6}
          - {type: validity, column: sold, format: date}
          - {type: validity, column: seen, format: timestamp}
          - {type: validity, column: tel, format: phone}
  expect:
    out.json: {columns: [id], rows: [["1"]]}

- name: format-email-rejects
  why: "§17.3.4.1: one accepted value would reach the threshold."
  files:
    orders.csv: "id,v\n1,ann.example.com\n2,ann@\n3,@example.com\n4,ann lee@example.com\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: orders, format: csv, path: orders.csv, options: {header: true}}
    transformation:
      - {name: ids, select: {from: orders, columns: [id]}}
    output:
      - {name: ids, format: json, path: out.json}
    quality:
      - suite: gate
        target: orders
        
        checks:
          - {type: validity, column: v, format: email, threshold: 0.1}
  error: E-QUALITY-001
  status: 1
  absent: [out.json]

- name: format-uuid-rejects
  why: "§17.3.4.1: one accepted value would reach the threshold."
  files:
    orders.csv: |
      id,v
      1,0f8fad5b-d9cb-469f-a165
      2,0f8fad5b-d9cb-469f-a165-70867728950g
      3,1-1-1-1-1
  pipeline: |
    version: "3.0"
    input:
      - {name: orders, format: csv, path: orders.csv, options: {header: true}}
    transformation:
      - {name: ids, select: {from: orders, columns: [id]}}
    output:
      - {name: ids, format: json, path: out.json}
    quality:
      - suite: gate
        target: orders
        
        checks:
          - {type: validity, column: v, format: uuid, threshold: 0.1}
  error: E-QUALITY-001
  status: 1
  absent: [out.json]

- name: format-url-rejects
  why: "§17.3.4.1: one accepted value would reach the threshold."
  files:
    orders.csv: "id,v\n1,example.com/a\n2,://example.com\n3,not a link\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: orders, format: csv, path: orders.csv, options: {header: true}}
    transformation:
      - {name: ids, select: {from: orders, columns: [id]}}
    output:
      - {name: ids, format: json, path: out.json}
    quality:
      - suite: gate
        target: orders
        
        checks:
          - {type: validity, column: v, format: url, threshold: 0.1}
  error: E-QUALITY-001
  status: 1
  absent: [out.json]

- name: format-ipv4-rejects
  why: "§17.3.4.1: one accepted value would reach the threshold."
  files:
    orders.csv: "id,v\n1,192.0.2.256\n2,192.0.2\n3,192.0.2.1.5\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: orders, format: csv, path: orders.csv, options: {header: true}}
    transformation:
      - {name: ids, select: {from: orders, columns: [id]}}
    output:
      - {name: ids, format: json, path: out.json}
    quality:
      - suite: gate
        target: orders
        
        checks:
          - {type: validity, column: v, format: ipv4, threshold: 0.1}
  error: E-QUALITY-001
  status: 1
  absent: [out.json]

- name: format-date-rejects
  why: "§17.3.4.1: one accepted value would reach the threshold."
  files:
    orders.csv: "id,v\n1,2023-02-29\n2,2024-13-01\n3,01/03/2024\n4,2024-3-1\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: orders, format: csv, path: orders.csv, options: {header: true}}
    transformation:
      - {name: ids, select: {from: orders, columns: [id]}}
    output:
      - {name: ids, format: json, path: out.json}
    quality:
      - suite: gate
        target: orders
        
        checks:
          - {type: validity, column: v, format: date, threshold: 0.1}
  error: E-QUALITY-001
  status: 1
  absent: [out.json]
