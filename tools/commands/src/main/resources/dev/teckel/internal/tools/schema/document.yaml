# The shape of a document, which DocumentSchemaTest holds to the parser. The fields of the steps,
# `operations`, are not here: the parser tells them in this notation.
#
#   A mapping     lists fields, and `!` marks a required one. `_about` describes it, `_also` adds
#                 JSON Schema, `_oneOf` names fields of which exactly one is given, and `_byType`
#                 has a mapping for each value of `type`. `_is` is JSON Schema and nothing else,
#                 and `_list` is a list of `_least` items or more.
#   A list        is any one of its shapes.
#   Text          is a shape's name, `a|b`, `map of X`, or a list `[X]` with a `+` for each item that
#                 it must have. A description may follow ` -- `.

document:
  version!: version
  input: "[input] -- The data that is read."
  transformation: "[transformation] -- The steps. Each has a name and one operation."
  output: "[output] -- Where assets are written, all together or not at all."
  streamingInput: "[streamingInput] -- Streams that are read. They need Spark."
  streamingOutput: "[streamingOutput] -- Streams that are written."
  quality: "[suite] -- Checks, which run before anything is published."
  secrets: {keys: "map of secret -- By the alias in {{secrets.alias}}."}
  hooks:
    _about: Shell commands around a run.
    preExecution: "[hook]"
    postExecution: "[hook]"
  config: config
  pipeline: pipeline
  exposures: "[exposure] -- What uses the results, such as dashboards."
  include: [text, "[text] -- Files of YAML and SQL that add to this one. Paths and globs start in its folder."]
  functions: "map of text -- Expressions with parameters, such as x -> round(x / 100, 2)."
  templates: "[template] -- Groups of steps with parameters."
  environments: "map of environment -- Variables, of which --env chooses one set."
  _also:
    allOf:
      - anyOf: [{required: [input]}, {required: [streamingInput]}, {required: [include]}]
      - anyOf: [{required: [output]}, {required: [streamingOutput]}, {required: [include]}]

placeholder: {_is: {type: string, pattern: '\$\{|\{\{secrets\.'}}
text: {_is: {type: [string, number, boolean]}}
scalar: {_is: {type: [string, number, boolean, "null"]}}
anything: {_is: {}}
flag: [{_is: {type: boolean}}, placeholder]
number: [{_is: {type: number}}, placeholder]
integer: [{_is: {type: integer}}, placeholder]
count: [{_is: {type: integer, minimum: 0}}, placeholder]
positive: [{_is: {type: integer, minimum: 1}}, placeholder]
fraction: [{_is: {type: number, minimum: 0, maximum: 1}}, placeholder]
version: [{_is: {enum: ["3.0", "2.0", 3.0, 2.0]}}, placeholder]
asset: {_is: {description: The name of an input or a transformation., type: [string, boolean], pattern: '^\s*[A-Za-z][\w-]{0,127}\s*$|\$\{|\{\{secrets\.'}}
column: {_is: {description: The name of a column., type: [string, number, boolean, "null"]}}
expression: {_is: {description: "An expression, as in SQL.", type: [string, number, boolean, "null"]}}
dataType: {_is: {description: A type., type: [string, "null"], examples: [string, long, integer, double, "decimal(10,2)", boolean, date, timestamp, "array<string>"]}}
duration: {_is: {description: "An ISO 8601 duration, such as PT6H or P1D.", type: string}}
format: [csv|json|parquet|delta|orc|avro|jdbc|rest|excel|xml|iceberg, text -- A format that config.components adds.]
streamFormat: [kafka|csv|json|parquet|delta|orc|avro|jdbc, text -- A format that config.components adds.]
options: map of scalar
severity: error|warn|info

readOptions:
  _is:
    type: object
    additionalProperties: true
    properties:
      header: {description: "CSV: the first row names the columns.", examples: [true]}
      inferSchema: {description: "CSV: infer types, from the whole input.", examples: [true]}
      schema: {description: 'The columns and their types, as "id long, day date".'}
      sep: {description: "CSV: the separator. It is detected if left out."}
      encoding: {description: UTF-8 if left out. A byte order mark overrules it.}
      nullValue: {description: "CSV: an unquoted field that means NULL."}
      dateFormat: {description: "A Java pattern, such as dd.MM.yyyy."}
      timestampFormat: {description: A Java pattern.}
      skipRows: {description: "CSV: the lines to skip at the top."}
      skipFooter: {description: "CSV: the lines to skip at the end, not counting empty ones."}
      headerRows: {description: "CSV: the lines that the header takes. The first has the names."}
      decimalSeparator: {description: "CSV: . or ,"}
      mode: {description: What becomes of bad rows., examples: [FAILFAST, DROPMALFORMED, PERMISSIVE]}
      badRecordsPath: {description: A file that receives the bad rows.}
      ifMissing: {description: "With empty and a schema, a missing path is no rows.", examples: [error, empty]}
      missingColumns: {description: "With null, a declared column that no file has is NULL.", examples: [error, "null"]}
      folderColumns: {description: "With false, key=value folders give no columns."}
      fileColumn: {description: Adds a column of this name with each row's file.}
      delimiter: {description: "CSV: another name for sep."}
      charset: {description: Another name for encoding.}
      quote: {description: 'CSV: the quote character, or "" for none.'}
      escape: {description: "CSV: a character that keeps a quote within quotes."}
      comment: {description: "CSV: lines that start with this character are skipped."}
      ignoreLeadingWhiteSpace: {description: "CSV: drop spaces before a field."}
      ignoreTrailingWhiteSpace: {description: "CSV: drop spaces after a field."}
      compression: {description: It is detected if left out., examples: [gzip, zstd, bzip2, xz, none]}
      nanoseconds: {description: "Parquet: what becomes of times finer than a microsecond.", examples: [drop, warn, error]}
      maxExpansion: {description: How many times its size a packed file may unpack to.}
      sheet: {description: "Excel: a name, or a position from 1."}
      range: {description: "Excel: the cells to read, such as B3:F200."}
      mergedCells: {description: "Excel: which cells of a merged range get its value.", examples: [fill, first]}
      rowTag: {description: "XML: the name of the rows' elements."}
      attributePrefix: {description: "XML: what comes before the names of attributes."}
      valueTag: {description: "XML: the field for a struct's own text."}
      excludeAttribute: {description: "XML: leave attributes out."}
      ignoreNamespace: {description: "XML: leave the prefixes out of names."}
      ignoreSurroundingSpaces: {description: "XML: trim values."}
writeOptions:
  _is:
    type: object
    additionalProperties: true
    properties:
      header: {description: "CSV: write the names of the columns.", examples: [true]}
      sep: {description: "CSV: the separator."}
      escapeFormulas: {description: "CSV: put an apostrophe before text that would start a formula.", examples: [true]}
      bom: {description: "CSV: start with a byte order mark.", examples: [true]}
      sheet: {description: "Excel: the name of the sheet."}
      compression: {description: The codec., examples: [snappy, zstd, gzip, none]}
      partitionBy: {description: "The columns that name key=value folders, with commas between them."}
      replaceWhere: {description: "With overwrite, a condition that names what is replaced."}
      mergeSchema: {description: Whether the output may add columns to the data that it joins., examples: [true]}
      partitionOverwriteMode: {description: "With dynamic, overwrite replaces only the partitions that are written.", examples: [dynamic, static]}

input:
  name!: asset
  format!: format
  path!: text -- A file, a folder, a glob or a URL.
  options: readOptions
  <<: &described
    description: text
    tags: "[text]"
    meta: map of anything
    owner: owner
  columns: "[columnMetadata] -- Descriptions and tags. Types are declared by the option schema."
output:
  name!: asset
  format!: format
  path!: text -- One file if it ends in the format's extension, and otherwise a folder.
  mode: error|overwrite|append|ignore -- What to do if the destination exists. The default is error.
  options: writeOptions
  <<: *described
  freshness: duration
  maturity: maturity
streamingInput: {name!: asset, format!: streamFormat, path: text, options: options, trigger: trigger}
streamingOutput:
  name!: asset
  format!: streamFormat
  path: text
  options: options
  outputMode: append|update|complete
  checkpointLocation: text
  trigger: trigger
trigger: {_is: {type: string, examples: [once, "processingTime:10 seconds", "continuous:1 second"]}}

transformation:
  name!: asset
  <<: *described
  removeTags: "[text] -- Tags that this asset does not inherit."
  parameters: arguments
  with: arguments
  _oneOf: operations
templateUse: [text -- The name of a template., {name!: text, parameters: arguments, with: arguments}]
arguments: map of anything -- The values of the template's parameters.

bound: {_is: {type: string, examples: [unbounded preceding, 1 preceding, current row, 1 following, unbounded following]}}
rejects: {_about: A file for the rows that fail., path!: text, format!: csv|json|parquet, options: options}

suite:
  suite!: text -- Its name.
  description: text
  target!: asset
  filter: expression
  severity: severity
  checks!: "[check]+"
  rejects: rejects
check:
  type!: schema|completeness|uniqueness|validity|statistical|volume|freshness|referential|crossColumn|custom
  _byType:
    schema:
      <<: &check {type!: text, severity: severity, description: text}
      types: map of dataType
      columns: {required: "[text]", forbidden: "[text]"}
    completeness:
      <<: &measured
        <<: *check
        threshold: fraction -- The least share of the rows that must pass.
        escalate: {threshold!: fraction, severity!: severity}
      column!: column
    uniqueness: {<<: *measured, columns!: "[column]+"}
    validity:
      <<: *measured
      column!: column
      acceptedValues: "[text]+"
      range: {min: number, max: number, strictMin: flag, strictMax: flag}
      pattern: text
      format: email|uuid|url|ipv4|ipv6|date|timestamp|phone
      lengthBetween: "[count]++"
    statistical: {<<: *check, column!: column, mean: bounds, min: bounds, max: bounds, sum: bounds, stdev: bounds, quantiles: map of bounds}
    volume: {<<: *check, rowCount: bounds, columnCount: bounds}
    freshness: {<<: *check, column!: column, maxAge!: duration}
    referential: {<<: *measured, column!: column, reference!: {asset!: asset, column!: column}}
    crossColumn: {<<: *measured, condition!: expression}
    custom: {<<: *measured, condition!: expression}
bounds: {min: number, max: number, between: "[number]++"}

secret: {scope: text, key!: text}
hook: {name!: text, command!: text}
config:
  backend: {_is: {type: string, examples: [duckdb, datafusion, polars, spark]}}
  cache: {autoCacheThreshold: count, defaultStorageLevel: text}
  notifications: {onSuccess: "[notification]", onFailure: "[notification]"}
  components: {readers: "[component]", transformers: "[component]", writers: "[component]"}
notification: {channel!: log|webhook|file, url: text, path: text}
component: {name!: text, class!: text, options: options}

pipeline:
  _about: What the pipeline says about itself.
  name: text
  namespace: text
  version: text
  <<: *described
  schedule: text
  freshness: duration
  links: "[link]"
  contacts: "[contact]"
  catalog: {target!: text, namespace: text}
link: {label!: text, url!: text}
contact: {name!: text, email: text, role: text}
owner: {name!: text, email!: text, type: technical|business|steward}
maturity: high|medium|low|deprecated
columnMetadata: {name!: column, description: text, tags: "[text]", constraints: "[text]", meta: map of anything, glossaryTerm: text}
exposure:
  name!: text
  type!: dashboard|notebook|analysis|ml|application|pipeline
  url: text
  maturity: maturity
  depends_on!: "[asset]+"
  <<: *described
template:
  name!: text
  description: text
  parameters: anything -- Their names, or a mapping to their defaults. One that is null has none.
  steps: templateSteps
  transformation: templateSteps
templateSteps: {_is: {description: "Steps in which ${name} stands for a parameter. The last gives the result.", type: array, minItems: 1, items: {type: object}}}
environment: [map of anything, {_is: {type: "null"}}]
