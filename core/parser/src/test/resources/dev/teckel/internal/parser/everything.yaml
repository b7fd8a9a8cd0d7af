# Every section, transformation and check once. It is valid, and is not meant to be run.
version: "3.0"
pipeline:
  name: all
  owner: {name: Data, email: data@example.com, type: steward}
  meta: {n: 1, list: [true, null, 2.50], x-kept: {a: b}}
  freshness: P1DT2H
  links: [{label: docs, url: "https://example.com"}]
  contacts: [{name: Data, role: support}]
  catalog: {target: atlas}
secrets:
  keys:
    api-token: {scope: shop, key: token}
config:
  backend: duckdb
  cache: {autoCacheThreshold: 2, defaultStorageLevel: DISK_ONLY}
  notifications:
    onSuccess: [{channel: log}, {channel: file, path: done.log}]
    onFailure: [{channel: webhook, url: "https://example.com/{{secrets.api-token}}"}]
  components:
    readers: [{name: xml, class: com.example.Xml, options: {strict: true}}]
hooks:
  preExecution: [{name: greet, command: "echo ${WHO:world}"}]
templates:
  - {name: unused, parameters: {a: "${NEVER_READ}"}}
input:
  - &t
    name: t
    format: csv
    path: t.csv
    options: {header: true, nullValue: NULL, schema: a long, x-note: ignored}
    columns: [{name: a, tags: [pii], constraints: [unique], glossaryTerm: key}]
  - {<<: *t, name: web-orders, format: xml, options: {}}
  - {name: db, format: jdbc, path: ""}
streamingInput:
  - {name: clicks, format: kafka, trigger: "processingTime:10 seconds"}
transformation:
  - {name: select, select: {from: t, columns: [a, "upper(b) as c"]}, removeTags: [pii]}
  - name: where
    where:
      from: t
      filter: >
        b ILIKE 'é%'
        AND a > ${FLOOR:0}
  - {name: group, group: {from: t, by: ["a % 2 as odd"], agg: ["median(a) as m"]}}
  - {name: orderBy, orderBy: {from: t, columns: [a, {column: b, direction: desc, nulls: first}]}}
  - {name: join, join: {left: t, right: [{name: db, type: left_semi, on: ["t.a = db.a"]}]}}
  - {name: union, union: {sources: [t, db], byName: true, allowMissingColumns: true}}
  - {name: intersect, intersect: {sources: [t, db], all: true}}
  - {name: except, except: {left: t, right: db}}
  - {name: distinct, distinct: {from: t, columns: [a]}}
  - {name: limit, limit: {from: t, count: 1}}
  - {name: addColumns, addColumns: {from: t, columns: [{name: c, expression: 1}]}}
  - {name: dropColumns, dropColumns: {from: t, columns: [a]}}
  - {name: renameColumns, renameColumns: {from: t, mappings: {a: b}}}
  - {name: castColumns, castColumns: {from: t, columns: [{name: a, targetType: "decimal(5,2)"}]}}
  - name: window
    window:
      from: t
      partitionBy: [a]
      orderBy: [b]
      frame: {type: rows, start: 2 preceding, end: unbounded following}
      functions: [{expression: "lag(a, 1)", alias: p}]
  - {name: pivot, pivot: {from: t, groupBy: [a], pivotColumn: b, values: [x, 1], agg: ["sum(c)"]}}
  - {name: unpivot, unpivot: {from: t, ids: [a], values: [b], variableColumn: k, valueColumn: v}}
  - {name: flatten, flatten: {from: t, separator: ".", explodeArrays: true, outer: true}}
  - {name: sample, sample: {from: t, lowerBound: 0.1, upperBound: 0.5, seed: -3}}
  - {name: conditional, conditional: {from: t, outputColumn: c, branches: [{condition: a, value: null}], otherwise: 0}}
  - {name: split, split: {from: t, condition: "a > 1", pass: high, fail: low}}
  - {name: sql, sql: {views: [t, high], query: "SELECT * FROM t"}}
  - {name: rollup, rollup: {from: t, by: [a], agg: ["count(*)"]}}
  - {name: cube, cube: {from: t, by: [a], agg: ["count(*)"]}}
  - name: scd2
    scd2: {current: t, incoming: db, keyColumns: [a], trackColumns: [b], startDateColumn: s, endDateColumn: e, currentFlagColumn: f, closeMissing: true}
  - name: enrich
    enrich: {from: t, url: "https://example.com/${a}", method: POST, keyColumn: a, responseColumn: r, headers: {x-key: k}, onError: null, timeout: 5}
  - {name: schemaEnforce, schemaEnforce: {from: t, mode: evolve, columns: [{name: a, dataType: long, nullable: false, default: 0}]}}
  - name: assertion
    assertion: {from: t, checks: [{column: a, rule: unique}, {rule: "a > 0"}], onFailure: drop, rejects: {path: r.csv, format: csv}}
  - {name: repartition, repartition: {from: t, numPartitions: 2, columns: [a]}}
  - {name: coalesce, coalesce: {from: t, numPartitions: 1}}
  - {name: custom, custom: {from: t, component: mask, options: {keep: 4}}}
  - {name: offset, offset: {from: t, count: 0}}
  - {name: tail, tail: {from: t, count: 0x10}}
  - {name: fillNa, fillNa: {from: t, values: {a: 0, b: none}}}
  - {name: dropNa, dropNa: {from: t, how: all, minNonNulls: 1}}
  - {name: replace, replace: {from: t, mappings: [{old: "", new: null}]}}
  - name: merge
    merge:
      target: t
      source: web-orders
      on: ["t.a = web-orders.a"]
      whenMatched: [{action: update, condition: "a > 1", set: {b: NULL}}]
      whenNotMatched: [{action: insert, star: true}]
      whenNotMatchedBySource: [{action: delete}]
  - {name: parse, parse: {from: t, column: b, format: json, schema: [{name: c, dataType: "array<int>"}]}}
  - {name: asOfJoin, asOfJoin: {left: t, right: db, leftAsOf: a, rightAsOf: a, direction: nearest, tolerance: INTERVAL 5 MINUTES}}
  - {name: lateralJoin, lateralJoin: {left: t, right: low, type: cross}}
  - {name: transpose, transpose: {from: t, indexColumns: [a]}}
  - {name: groupingSets, groupingSets: {from: t, sets: [[a], []], agg: ["count(*)"]}}
  - {name: describe, describe: {from: t, statistics: [mean, 25%]}}
  - {name: crosstab, crosstab: {from: t, col1: a, col2: b}}
  - {name: hint, hint: {from: t, hints: [{name: repartition, parameters: [3]}]}}
quality:
  - suite: gate
    target: t
    filter: a > 0
    severity: warn
    checks:
      - {type: schema, columns: {required: [a], forbidden: [pii_*]}, types: {a: integer}}
      - {type: completeness, column: a, threshold: 0.9, escalate: {threshold: 0.5, severity: error}}
      - {type: uniqueness, columns: [a]}
      - {type: validity, column: b, acceptedValues: [x], range: {min: 0, strictMin: true}, pattern: "^x", format: email, lengthBetween: [1, 2]}
      - {type: statistical, column: a, mean: {between: [1, 2]}, quantiles: {0.5: {max: 3}, "0.9": {min: 1}}}
      - {type: volume, rowCount: {min: 1}}
      - {type: freshness, column: d, maxAge: P1M}
      - {type: referential, column: a, reference: {asset: db, column: a}}
      - {type: crossColumn, condition: a < b}
      - {type: custom, condition: a > 0, description: positive, severity: info}
output:
  - {name: high, format: parquet, path: out, mode: append, freshness: PT1H, maturity: low}
streamingOutput:
  - {name: clicks, format: json, path: stream, outputMode: update, checkpointLocation: state, trigger: once}
exposures:
  - {name: board, type: dashboard, depends_on: [high]}
