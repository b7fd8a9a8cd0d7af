# The shapes that the parser names when it tells the fields of a document, which it does in this
# notation too. DocumentSchemaTest holds the result to what the parser accepts.
#
#   A mapping     lists fields, and `!` marks a required one. `_oneOf` has fields of which exactly one
#                 is given, and `_byType` a mapping for each value of `type`. In the place of fields,
#                 `_list` is a list of `_least` items or more, `_map` a mapping with any keys, and
#                 `_is` JSON Schema. `_about` describes it, and `_name` makes it a definition.
#   A list        is any one of its shapes.
#   Text          is a shape's name, `a|b`, or `map of X`. A description may follow ` -- `.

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
bound: {_is: {type: string, examples: [unbounded preceding, 1 preceding, current row, 1 following, unbounded following]}}
trigger: {_is: {type: string, examples: [once, "processingTime:10 seconds", "continuous:1 second"]}}
backend: {_is: {type: string, examples: [duckdb, datafusion, polars, spark]}}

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


include: [text, {_about: Files of YAML and SQL that add to this one. Paths and globs start in its folder., _list: text}]
environment: [map of anything, {_is: {type: "null"}}]
parameters: anything -- Their names, or a mapping to their defaults. One that is null has none.
templateSteps: {_is: {description: "Steps in which ${name} stands for a parameter. The last gives the result.", type: array, minItems: 1, items: {type: object}}}
templateUse: [text -- The name of a template., {name!: text, parameters: arguments, with: arguments}]
arguments: map of anything -- The values of the template's parameters.
