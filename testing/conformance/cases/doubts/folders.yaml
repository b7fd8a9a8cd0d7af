# Folders, the files in them, and declared columns. Model-written.

- name: partitions-that-differ-in-a-trailing-zero
  why: Two folders are two values.
  files:
    d/v=2.1/a.csv: "n\n1\n"
    d/v=2.10/a.csv: "n\n2\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: d, options: {header: true, inferSchema: true}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: [n, v], rows: [[1, '2.1'], [2, '2.10']]}

- name: partitions-that-are-equal-in-other-types
  why: Each key has two spellings of one value, but the last.
  files:
    d/b=true/t=2024-01-01/z=0.0/v=2.1/a.csv: "n\n1\n"
    d/b=True/t=2024-01-01T00%3A00%3A00/z=-0.0/v=2.25/a.csv: "n\n2\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: d, options: {header: true, inferSchema: true}}
    transformation:
      - {name: r, select: {from: t, columns: ["concat_ws(' ', typeof(b), typeof(t), typeof(z), typeof(v)) as kinds"]}}
    output:
      - {name: r, format: json, path: out.json}
  expect:
    out.json: {columns: [kinds], rows: [[string string string double], [string string string double]]}

- name: misspelt-declared-column
  why: It would be NULL in every row.
  files:
    t.csv: "id,amount\n1,5\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, schema: "id long, amuont long"}}
    output:
      - {name: t, format: json, path: out.json}
  error: [E-X-DATA, E-COL-001]
  says: [amount]
  absent: [out.json]

- name: declared-column-that-may-be-missing
  why: The option settles it.
  files:
    d/jan.csv: "id,n\n1,5\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: d, options: {header: true, schema: "id long, note string", missingColumns: "null"}}
    output:
      - {name: t, format: json, path: out.json}
  args: [run, pipeline.yaml, --warnings-as-errors]
  expect:
    out.json: {columns: [id, note], rows: [[1, null]]}

- name: declared-column-of-a-later-file-or-a-folder
  why: Some file or folder has each.
  files:
    d/k=a/1.csv: "id\n1\n"
    d/k=a/2.csv: "id,Note\n2,x\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: d, options: {header: true, schema: "id long, note string, k string"}}
    output:
      - {name: t, format: json, path: out.json}
  args: [run, pipeline.yaml, --warnings-as-errors]
  expect:
    out.json: {columns: [id, note, k], rows: [[1, null, a], [2, x, a]]}

- name: declared-column-that-no-parquet-file-has
  why: It would be NULL in every row.
  files:
    t.parquet: {base64: UEFSMRUEFRAVFEwVAhUAEgAACBwBAAAAAAAAABUGFQoVClwVAhUAFQIVEBUEFQASHAAAAAIBAQIAFQQZLDUAGAZzY2hlbWEVAgAVBCUCGAFuABYCGRwZHCYAHBUEGTUABhAZGAFuFQIWAhZmFmomOCYIKSwVBBUAFQIAFQAVEBUCADwpBhkmAAIAAAAWZhYCJggWagAoIHBhcnF1ZXQtY3BwLWFycm93IHZlcnNpb24gMjcuMC4wGRwcAAAAhAAAAFBBUjE=}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: parquet, path: t.parquet, options: {schema: "n long, total long"}}
    output:
      - {name: t, format: json, path: out.json}
  error: E-X-DATA
  says: [total, missingColumns]
  absent: [out.json]

- name: folder-and-file-disagree
  why: One of the two values would be lost.
  files:
    d/day=1/a.csv: "day,n\n2,5\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: d, options: {header: true, inferSchema: true}}
    output:
      - {name: t, format: json, path: out.json}
  error: E-X-DATA
  says: [day]
  absent: [out.json]

- name: folder-and-file-agree
  why: They are compared as values, and a file without one loses none.
  files:
    d/month=01/a.csv: "month,n\n1,5\n,6\n"
    d/month=02/a.csv: "n\n7\n"
    d/b.csv: "month,n\n3,8\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: d, options: {header: true, inferSchema: true}}
    output:
      - {name: t, format: json, path: out.json}
  args: [run, pipeline.yaml, --warnings-as-errors]
  expect:
    out.json: {columns: [month, n], rows: [[1, 5], [1, 6], [2, 7], [3, 8]]}

- name: folder-and-file-disagree-in-a-row-that-is-filtered-out
  why: The filter would miss the row.
  files:
    d/day=1/a.json: "{\"day\":1}\n{\"day\":2}\n"
    d/day=2/a.json: "{\"day\":2}\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: d, options: {schema: "day long"}}
    transformation:
      - {name: r, where: {from: t, filter: "day = 2"}}
    output:
      - {name: r, format: json, path: out.json}
  error: E-X-DATA
  says: [day=1/a.json, folderColumns]
  absent: [out.json]

- name: folder-and-parquet-file-disagree
  why: The file holds 1.
  files:
    d/n=1/a.parquet: {base64: UEFSMRUEFRAVFEwVAhUAEgAACBwBAAAAAAAAABUGFQoVClwVAhUAFQIVEBUEFQASHAAAAAIBAQIAFQQZLDUAGAZzY2hlbWEVAgAVBCUCGAFuABYCGRwZHCYAHBUEGTUABhAZGAFuFQIWAhZmFmomOCYIKSwVBBUAFQIAFQAVEBUCADwpBhkmAAIAAAAWZhYCJggWagAoIHBhcnF1ZXQtY3BwLWFycm93IHZlcnNpb24gMjcuMC4wGRwcAAAAhAAAAFBBUjE=}
    d/n=__HIVE_DEFAULT_PARTITION__/a.parquet: {base64: UEFSMRUEFRAVFEwVAhUAEgAACBwBAAAAAAAAABUGFQoVClwVAhUAFQIVEBUEFQASHAAAAAIBAQIAFQQZLDUAGAZzY2hlbWEVAgAVBCUCGAFuABYCGRwZHCYAHBUEGTUABhAZGAFuFQIWAhZmFmomOCYIKSwVBBUAFQIAFQAVEBUCADwpBhkmAAIAAAAWZhYCJggWagAoIHBhcnF1ZXQtY3BwLWFycm93IHZlcnNpb24gMjcuMC4wGRwcAAAAhAAAAFBBUjE=}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: parquet, path: d}
    output:
      - {name: t, format: json, path: out.json}
  error: E-X-DATA
  says: ["folder says NULL"]
  absent: [out.json]

- name: folder-columns-turned-off
  why: The option settles it.
  files:
    d/day=1/a.csv: "day,n\n2,5\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: d, options: {header: true, inferSchema: true, folderColumns: false}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: [day, n], rows: [[2, 5]]}

- name: data-file-that-would-be-skipped
  why: The second file holds rows too.
  files:
    d/jan.csv: "id,n\n1,5\n"
    d/feb.txt: "id,n\n2,7\n"
    d/README.txt: "Monthly exports.\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: d, options: {header: true, inferSchema: true}}
    output:
      - {name: t, format: json, path: out.json}
  error: E-X-DATA
  says: [feb.txt]
  absent: [out.json]

- name: json-file-that-would-be-skipped
  why: A rotated log.
  files:
    d/log.json: "{\"id\":1,\"n\":5}\n"
    d/log.json.1: "{\"id\":2,\"n\":7}\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: d}
    output:
      - {name: t, format: json, path: out.json}
  error: E-X-DATA
  says: [log.json.1]
  absent: [out.json]

- name: parquet-file-that-would-be-skipped
  why: As Hive names it.
  files:
    d/a.parquet: {base64: UEFSMRUEFRAVFEwVAhUAEgAACBwBAAAAAAAAABUGFQoVClwVAhUAFQIVEBUEFQASHAAAAAIBAQIAFQQZLDUAGAZzY2hlbWEVAgAVBCUCGAFuABYCGRwZHCYAHBUEGTUABhAZGAFuFQIWAhZmFmomOCYIKSwVBBUAFQIAFQAVEBUCADwpBhkmAAIAAAAWZhYCJggWagAoIHBhcnF1ZXQtY3BwLWFycm93IHZlcnNpb24gMjcuMC4wGRwcAAAAhAAAAFBBUjE=}
    d/000000_0: {base64: UEFSMRUEFRAVFEwVAhUAEgAACBwBAAAAAAAAABUGFQoVClwVAhUAFQIVEBUEFQASHAAAAAIBAQIAFQQZLDUAGAZzY2hlbWEVAgAVBCUCGAFuABYCGRwZHCYAHBUEGTUABhAZGAFuFQIWAhZmFmomOCYIKSwVBBUAFQIAFQAVEBUCADwpBhkmAAIAAAAWZhYCJggWagAoIHBhcnF1ZXQtY3BwLWFycm93IHZlcnNpb24gMjcuMC4wGRwcAAAAhAAAAFBBUjE=}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: parquet, path: d}
    output:
      - {name: t, format: json, path: out.json}
  error: E-X-DATA
  says: ["000000_0"]
  absent: [out.json]

- name: archive-in-a-folder
  why: It may hold rows.
  files:
    d/jan.csv: "id,n\n1,5\n"
    d/feb.zip: {base64: UEsFBgAAAAAAAAAAAAAAAAAAAAAAAA==}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: d, options: {header: true, inferSchema: true}}
    output:
      - {name: t, format: json, path: out.json}
  error: E-X-DATA
  says: [feb.zip, archive]
  absent: [out.json]

- name: other-files-beside-the-data
  why: None of them holds its rows.
  files:
    d/jan.csv: "id,n\n1,5\n"
    d/README.txt: "id,n\nare the columns.\n"
    d/notes.txt: "Monthly exports, by shop.\n"
    d/jan.csv.md5: "9e107d9d372bb6826bd81d3542a419d6  jan.csv\n"
    d/manifest.json: "{\"id\":1,\"n\":1}\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: d, options: {header: true, inferSchema: true}}
    output:
      - {name: t, format: json, path: out.json}
  args: [run, pipeline.yaml, --warnings-as-errors]
  expect:
    out.json: {columns: [id, n], rows: [[1, 5]]}

- name: readme-among-files-of-an-unknown-kind
  why: Only the other is read.
  files:
    d/jan.txt: "id,n\n1,5\n"
    d/README.md: "# Exports\nOne a month.\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: d, options: {header: true, inferSchema: true}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: [id, n], rows: [[1, 5]]}

- name: extensions-listed-in-the-path
  why: The path asks for both.
  files:
    d/jan.csv: "id,n\n1,5\n"
    d/feb.txt: "id,n\n2,7\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: "d/*.{csv,txt}", options: {header: true, inferSchema: true}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: [id, n], rows: [[1, 5], [2, 7]]}

- name: delta-table-read-as-parquet
  why: Removed rows would come back.
  files:
    d/part-0.parquet: {base64: UEFSMRUEFRAVFEwVAhUAEgAACBwBAAAAAAAAABUGFQoVClwVAhUAFQIVEBUEFQASHAAAAAIBAQIAFQQZLDUAGAZzY2hlbWEVAgAVBCUCGAFuABYCGRwZHCYAHBUEGTUABhAZGAFuFQIWAhZmFmomOCYIKSwVBBUAFQIAFQAVEBUCADwpBhkmAAIAAAAWZhYCJggWagAoIHBhcnF1ZXQtY3BwLWFycm93IHZlcnNpb24gMjcuMC4wGRwcAAAAhAAAAFBBUjE=}
    d/_delta_log/00000000000000000000.json: "{\"protocol\":{\"minReaderVersion\":1,\"minWriterVersion\":2}}\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: parquet, path: d}
    output:
      - {name: t, format: json, path: out.json}
  error: [E-X-DATA, E-X-PATH]
  says: [delta]
  absent: [out.json]

- name: partition-of-a-delta-table-read-as-parquet
  why: The log lies above the path.
  files:
    d/k=1/part-0.parquet: {base64: UEFSMRUEFRAVFEwVAhUAEgAACBwBAAAAAAAAABUGFQoVClwVAhUAFQIVEBUEFQASHAAAAAIBAQIAFQQZLDUAGAZzY2hlbWEVAgAVBCUCGAFuABYCGRwZHCYAHBUEGTUABhAZGAFuFQIWAhZmFmomOCYIKSwVBBUAFQIAFQAVEBUCADwpBhkmAAIAAAAWZhYCJggWagAoIHBhcnF1ZXQtY3BwLWFycm93IHZlcnNpb24gMjcuMC4wGRwcAAAAhAAAAFBBUjE=}
    d/_delta_log/00000000000000000000.json: "{}\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: parquet, path: "d/k=1/*.parquet"}
    output:
      - {name: t, format: json, path: out.json}
  error: E-X-DATA
  says: ["format: delta"]
  absent: [out.json]

- name: one-file-of-a-delta-table
  why: It is named by itself.
  files:
    d/part-0.parquet: {base64: UEFSMRUEFRAVFEwVAhUAEgAACBwBAAAAAAAAABUGFQoVClwVAhUAFQIVEBUEFQASHAAAAAIBAQIAFQQZLDUAGAZzY2hlbWEVAgAVBCUCGAFuABYCGRwZHCYAHBUEGTUABhAZGAFuFQIWAhZmFmomOCYIKSwVBBUAFQIAFQAVEBUCADwpBhkmAAIAAAAWZhYCJggWagAoIHBhcnF1ZXQtY3BwLWFycm93IHZlcnNpb24gMjcuMC4wGRwcAAAAhAAAAFBBUjE=}
    d/_delta_log/00000000000000000000.json: "{}\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: parquet, path: d/part-0.parquet}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: [n], rows: [[1]]}

- name: null-in-a-file-of-one-column
  why: A blank line would not read back.
  files:
    t.json: "{\"s\":\"a\"}\n{\"s\":null}\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: csv, path: o.csv, options: {header: true}}
  error: E-X-DATA
  says: [nullValue]
  absent: [o.csv]

- name: null-number-in-a-file-of-one-column
  why: No number is spelled as the empty string.
  files:
    t.json: "{\"n\":1}\n{\"n\":null}\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: csv, path: o.csv}
  args: [run, pipeline.yaml, --warnings-as-errors]
  text:
    o.csv: "1\n\"\"\n"

- name: strings-in-a-file-of-one-column
  why: None is NULL.
  files:
    t.json: "{\"s\":\"a\"}\n{\"s\":\"\"}\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: csv, path: o.csv}
  text:
    o.csv: "a\n\"\"\n"

- name: null-string-with-a-spelling
  why: The option settles it.
  files:
    t.json: "{\"s\":\"a\"}\n{\"s\":null}\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: csv, path: o.csv, options: {nullValue: NA}}
  text:
    o.csv: "a\nNA\n"

- name: null-string-beside-a-partition-column
  why: The files have one column.
  files:
    t.json: "{\"k\":1,\"s\":\"a\"}\n{\"k\":1}\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: csv, path: o, options: {partitionBy: k}}
  error: E-X-DATA
  says: [nullValue]
  absent: [o]
