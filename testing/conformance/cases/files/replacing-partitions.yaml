# `replaceWhere` on partitioned folders.

- name: replace-where-clears-a-partition-that-gets-no-row
  why: "The third day is named and has no rows, so it goes."
  files:
    "t.json": "{\"id\":20,\"day\":\"2025-03-02\"}\n"
    "out/day=2025-03-01/part-00000.json": "{\"id\":1}\n"
    "out/day=2025-03-02/part-00000.json": "{\"id\":2}\n"
    "out/day=2025-03-03/part-00000.json": "{\"id\":3}\n"
    "write.yaml": |
      version: "3.0"
      input:
        - {name: t, format: json, path: t.json}
      output:
        - {name: t, format: json, path: out, mode: overwrite, options: {partitionBy: "day", replaceWhere: "day >= '2025-03-02'"}}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: out}
    output:
      - {name: t, format: json, path: all.json}
  before: [["run", "write.yaml"]]
  expect: {"all.json": {"columns": ["id", "day"], "rows": [[1, "2025-03-01"], [20, "2025-03-02"]]}}
  absent: ["out/day=2025-03-03"]
  unchanged: ["out/day=2025-03-01/part-00000.json"]

- name: replace-where-takes-any-condition-on-the-partitions
  why: "NULL does not match."
  files:
    "t.json": "{\"id\":20,\"day\":\"2025-03-02\"}\n"
    "out/day=2025-03-01/part-00000.json": "{\"id\":1}\n"
    "out/day=2025-03-02/part-00000.json": "{\"id\":2}\n"
    "out/day=2025-03-03/part-00000.json": "{\"id\":3}\n"
    "out/day=__HIVE_DEFAULT_PARTITION__/part-00000.json": "{\"id\":0}\n"
    "write.yaml": |
      version: "3.0"
      input:
        - {name: t, format: json, path: t.json}
      output:
        - {name: t, format: json, path: out, mode: overwrite, options: {partitionBy: "day", replaceWhere: "day(CAST(day AS date)) % 2 = 0 OR day LIKE '%1'"}}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: out}
    output:
      - {name: t, format: json, path: all.json}
  before: [["run", "write.yaml"]]
  expect: {"all.json": {"columns": ["id", "day"], "rows": [[0, null], [3, "2025-03-03"], [20, "2025-03-02"]]}}

- name: replace-where-with-an-empty-day
  why: "Columns without values have guessed types, which must not stop the day from being cleared."
  files:
    "a.json": "{\"id\":1,\"day\":\"2025-03-01\"}\n{\"id\":2,\"day\":\"2025-03-02\"}\n"
    "t.csv": "id,day\n"
    "first.yaml": |
      version: "3.0"
      input:
        - {name: t, format: json, path: a.json}
      output:
        - {name: t, format: parquet, path: out, mode: overwrite, options: {partitionBy: "day", replaceWhere: "true"}}
    "write.yaml": |
      version: "3.0"
      input:
        - {name: t, format: csv, path: t.csv, options: {header: true}}
      output:
        - {name: t, format: parquet, path: out, mode: overwrite, options: {partitionBy: "day", replaceWhere: "day = DATE '2025-03-02'"}}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: parquet, path: out}
    output:
      - {name: t, format: json, path: all.json}
  before: [["run", "first.yaml"], ["run", "write.yaml"]]
  expect: {"all.json": {"columns": ["id", "day"], "rows": [[1, "2025-03-01"]]}}

- name: replace-where-that-leaves-nothing-keeps-the-columns
  why: "As after an overwrite with no rows."
  files:
    "t.json": "{\"id\":20,\"day\":\"2025-03-02\"}\n"
    "out/day=2025-03-01/part-00000.json": "{\"id\":1}\n"
    "out/day=2025-03-02/part-00000.json": "{\"id\":2}\n"
    "out/day=2025-03-03/part-00000.json": "{\"id\":3}\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: s, format: json, path: t.json}
    transformation:
      - {name: t, where: {from: s, filter: "id < 0"}}
    output:
      - {name: t, format: json, path: out, mode: overwrite, options: {partitionBy: "day", replaceWhere: "day IS NOT NULL"}}
  present: ["out/day=__HIVE_DEFAULT_PARTITION__/part-00000.json"]
  absent: ["out/day=2025-03-01", "out/day=2025-03-02", "out/day=2025-03-03"]

- name: replace-where-removes-the-part-of-an-empty-result
  why: "Its guessed types do not bind later rows."
  files:
    "t.json": "{\"id\":20,\"day\":\"2025-03-02\"}\n"
    "a.csv": "id,day\n"
    "first.yaml": |
      version: "3.0"
      input:
        - {name: t, format: csv, path: a.csv, options: {header: true}}
      output:
        - {name: t, format: parquet, path: out, mode: overwrite, options: {partitionBy: "day", replaceWhere: "day = '2025-03-01'"}}
    "write.yaml": |
      version: "3.0"
      input:
        - {name: t, format: json, path: t.json}
      output:
        - {name: t, format: parquet, path: out, mode: overwrite, options: {partitionBy: "day", replaceWhere: "day = '2025-03-02'"}}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: parquet, path: out}
    output:
      - {name: t, format: json, path: all.json}
  before: [["run", "first.yaml"], ["run", "write.yaml"]]
  expect: {"all.json": {"columns": ["id", "day"], "rows": [[20, "2025-03-02"]]}}
  absent: ["out/day=__HIVE_DEFAULT_PARTITION__"]

- name: replace-where-compares-values-and-not-names
  why: "As text, 9 would come after 10."
  files:
    "t.json": "{\"id\":5,\"n\":10,\"k\":\"a/b\"}\n"
    "out/n=9/k=a%2Fb/part-0.json": "{\"id\":1}\n"
    "out/n=11/k=a%2Fb/part-0.json": "{\"id\":2}\n"
    "out/n=11/k=c/part-0.json": "{\"id\":3}\n"
    "write.yaml": |
      version: "3.0"
      input:
        - {name: t, format: json, path: t.json}
      output:
        - {name: t, format: json, path: out, mode: overwrite, options: {partitionBy: "n,k", replaceWhere: "n >= 10 AND k = 'a/b'"}}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: out}
    output:
      - {name: t, format: json, path: all.json}
  before: [["run", "write.yaml"]]
  expect: {"all.json": {"columns": ["id", "n", "k"], "rows": [[1, 9, "a/b"], [3, 11, "c"], [5, 10, "a/b"]]}}

- name: replace-where-on-each-type-of-partition
  why: "A folder gives back the value that named it."
  files:
    "t.json": "{\"id\":1}\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: s, format: json, path: t.json}
    transformation:
      - {name: t, select: {from: s, columns: [id, "TIMESTAMP '2025-03-01 10:30:00.5' as at", "TIMESTAMP_NTZ '2025-03-01 10:30:00' as wall", "DATE '2025-03-01' as d", "true as yes", "CAST(1.5 AS decimal(5,2)) as price", "CAST(0.1 AS double) as x", "CAST('10:30:00' AS time) as clock"]}}
    output:
      - {name: t, format: json, path: out, mode: overwrite, options: {partitionBy: "at,wall,d,yes,price,x,clock", replaceWhere: "at = TIMESTAMP '2025-03-01 10:30:00.5' AND wall = TIMESTAMP_NTZ '2025-03-01 10:30:00' AND d = DATE '2025-03-01' AND yes AND price = 1.5 AND x = 0.1 AND clock = CAST('10:30:00' AS time)", dateFormat: dd/MM/yyyy}}
  before: [["run", "pipeline.yaml"]]
  expect: {"out": {"columns": ["id"], "rows": [[1]]}}

- name: replace-where-names-the-partition-of-nulls
  why: "Only `IS NULL` does."
  files:
    "t.json": "{\"id\":20,\"day\":\"2025-03-02\"}\n"
    "out/day=2025-03-01/part-00000.json": "{\"id\":1}\n"
    "out/day=2025-03-02/part-00000.json": "{\"id\":2}\n"
    "out/day=2025-03-03/part-00000.json": "{\"id\":3}\n"
    "out/day=__HIVE_DEFAULT_PARTITION__/part-00000.json": "{\"id\":0}\n"
    "write.yaml": |
      version: "3.0"
      input:
        - {name: t, format: json, path: t.json}
      output:
        - {name: t, format: json, path: out, mode: overwrite, options: {partitionBy: "day", replaceWhere: "day IS NULL OR (day IS NOT NULL AND day NOT IN ('2025-03-01', '2025-03-09'))"}}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: out}
    output:
      - {name: t, format: json, path: all.json}
  before: [["run", "write.yaml"]]
  expect: {"all.json": {"columns": ["id", "day"], "rows": [[1, "2025-03-01"], [20, "2025-03-02"]]}}

- name: replace-where-on-times-and-decimals
  why: "Without the types that only an engine compares."
  files:
    "t.json": "{\"id\":1}\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: s, format: json, path: t.json}
    transformation:
      - {name: t, select: {from: s, columns: [id, "TIMESTAMP '2025-03-01 10:30:00.5' as at", "TIMESTAMP_NTZ '2025-03-01 10:30:00' as wall", "true as yes", "CAST(1.5 AS decimal(5,2)) as price"]}}
    output:
      - {name: t, format: json, path: out, mode: overwrite, options: {partitionBy: "at,wall,yes,price", replaceWhere: "at = TIMESTAMP '2025-03-01 10:30:00.5' AND wall >= '2025-03-01 10:30:00' AND yes AND price IN (1.5, 2)"}}
  before: [["run", "pipeline.yaml"]]
  expect: {"out": {"columns": ["id"], "rows": [[1]]}}

- name: replace-where-refuses-a-row-outside
  why: "Nothing changes."
  files:
    "t.json": "{\"id\":20,\"day\":\"2025-03-02\"}\n"
    "out/day=2025-03-01/part-00000.json": "{\"id\":1}\n"
    "out/day=2025-03-02/part-00000.json": "{\"id\":2}\n"
    "out/day=2025-03-03/part-00000.json": "{\"id\":3}\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: json, path: out, mode: overwrite, options: {partitionBy: "day", replaceWhere: "day = '2025-03-01'"}}
  error: "E-X-DATA"
  says: ["has a row outside its `replaceWhere`, in which column `day` is `2025-03-02`"]
  unchanged: ["out/day=2025-03-01/part-00000.json", "out/day=2025-03-02/part-00000.json", "out/day=2025-03-03/part-00000.json"]

- name: replace-where-keeps-a-variable-a-value
  why: "Its quote ends no literal."
  files:
    "t.json": "{\"id\":2,\"k\":\"x' OR 'a'='a\"}\n"
    "out/k=b/part-0.json": "{\"id\":1}\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: json, path: out, mode: overwrite, options: {partitionBy: "k", replaceWhere: "k = '${K}'"}}
  args: ["run", "pipeline.yaml", "--var", "K=x' OR 'a'='a"]
  unchanged: ["out/k=b/part-0.json"]

- name: replace-where-names-only-partition-columns
  why: "A file is replaced whole."
  files:
    "t.json": "{\"id\":20,\"day\":\"2025-03-02\"}\n"
    "out/day=2025-03-01/part-00000.json": "{\"id\":1}\n"
    "out/day=2025-03-02/part-00000.json": "{\"id\":2}\n"
    "out/day=2025-03-03/part-00000.json": "{\"id\":3}\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: json, path: out, mode: overwrite, options: {partitionBy: "day", replaceWhere: "id = 20"}}
  error: "E-X-FIELD"
  says: ["is not partitioned by it"]
  unchanged: ["out/day=2025-03-01/part-00000.json", "out/day=2025-03-02/part-00000.json", "out/day=2025-03-03/part-00000.json"]

- name: replace-where-needs-overwrite
  why: "An append replaces nothing."
  files:
    "t.json": "{\"id\":20,\"day\":\"2025-03-02\"}\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: json, path: out, mode: append, options: {partitionBy: "day", replaceWhere: "true"}}
  error: "E-X-FIELD"
  says: ["mode: overwrite"]

- name: replace-where-refuses-a-folder-with-other-partitions
  why: "Its rows could not be judged."
  files:
    "t.json": "{\"id\":20,\"day\":\"2025-03-02\"}\n"
    "out/part-0.json": "{\"id\":1,\"day\":\"2025-03-02\"}\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: json, path: out, mode: overwrite, options: {partitionBy: "day", replaceWhere: "true"}}
  error: "E-SCHEMA-001"
  unchanged: ["out/part-0.json"]

- name: replace-where-refuses-other-columns
  why: "The partitions that stay decide."
  files:
    "t.json": "{\"id\":20,\"note\":\"x\",\"day\":\"2025-03-02\"}\n"
    "out/day=2025-03-01/part-00000.json": "{\"id\":1}\n"
    "out/day=2025-03-02/part-00000.json": "{\"id\":2}\n"
    "out/day=2025-03-03/part-00000.json": "{\"id\":3}\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: json, path: out, mode: overwrite, options: {partitionBy: "day", replaceWhere: "day = '2025-03-02'"}}
  error: "E-SCHEMA-001"
  says: ["mergeSchema: true"]
  unchanged: ["out/day=2025-03-01/part-00000.json", "out/day=2025-03-02/part-00000.json", "out/day=2025-03-03/part-00000.json"]
