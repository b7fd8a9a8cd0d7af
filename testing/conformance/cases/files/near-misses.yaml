# Slips that would cost data, or be found too late: wrong options, titles over bad rows, nanoseconds. Model-written.

- name: validate-checks-file-options
  why: "Documents: all errors are reported together."
  files:
    t.csv: "id,n\n1,5\nx,-1\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: maybe}}
    output:
      - {name: t, format: csv, path: out.csv, options: {compression: rar}}
  args: ["validate", "pipeline.yaml"]
  error: E-X-FIELD
  status: 2
  says: ["maybe", "rar"]

- name: a-wrong-option-runs-no-hook
  why: "The document is invalid."
  files:
    t.csv: "id,n\n1,5\nx,-1\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: maybe}}
    output:
      - {name: t, format: json, path: out.json}
    hooks: {preExecution: [{name: h, command: touch ran.txt}]}
  error: E-X-FIELD
  absent: ["ran.txt"]

- name: bad-row-below-a-title
  why: "It does not turn the table into one column."
  files:
    t.csv: "Report\n\nid,name\n1,Ann\n2\n3,Cy\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}}
    output:
      - {name: t, format: json, path: out.json}
  error: E-X-DATA
  says: ["line 5"]

- name: dropped-row-below-a-title
  why: "The title is skipped all the same."
  files:
    t.csv: "Report\n\nid;name\n1;Ann\n2\n3;Cy\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, mode: DROPMALFORMED}}
    output:
      - {name: t, format: json, path: out.json}
  expect: {"out.json": {"columns": ["id", "name"], "rows": [["1", "Ann"], ["3", "Cy"]]}}

- name: overwrite-spares-a-workbook-named-like-a-part
  why: "No engine writes it."
  files:
    t.csv: "id,n\n1,5\nx,-1\n"
    out/data_dictionary.xlsx: "mine"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true}}
    output:
      - {name: t, format: csv, path: out, mode: overwrite}
  error: E-X-PATH
  unchanged: ["out/data_dictionary.xlsx"]

- name: reading-nanoseconds-warns-if-asked
  why: "Times have microseconds."
  files:
    t.parquet: {"base64": "UEFSMRUAFRAVFCwVAhUAFQYVBgAACBwVzeXANZrlFRUCGSw1ABgNZHVja2RiX3NjaGVtYRUCABUEJQAYAnRzbIwSHDwAAAAAABYCGRwZHCYAHBUEGRUAGRgCdHMVAhYCFjIWNiYIPBgIFc3lwDWa5RUYCBXN5cA1muUVFgAoCBXN5cA1muUVGAgVzeXANZrlFRERABkcFQAVABUCAAAAFjIWAiYIFjYAKChEdWNrREIgdmVyc2lvbiB2Mi4wLjEgKGJ1aWxkIDhkNzgxMTRlOTApGRwcAAAAuQAAAFBBUjE="}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: parquet, path: t.parquet, options: {nanoseconds: warn}}
    output:
      - {name: t, format: json, path: out.json}
  says: ["nanoseconds of `ts`"]

- name: append-refuses-to-cut-nanoseconds
  why: "One file is written anew."
  files:
    t.csv: "2024-01-01 00:00:00\n"
    out.parquet: {"base64": "UEFSMRUAFRAVFCwVAhUAFQYVBgAACBwVzeXANZrlFRUCGSw1ABgNZHVja2RiX3NjaGVtYRUCABUEJQAYAnRzbIwSHDwAAAAAABYCGRwZHCYAHBUEGRUAGRgCdHMVAhYCFjIWNiYIPBgIFc3lwDWa5RUYCBXN5cA1muUVFgAoCBXN5cA1muUVGAgVzeXANZrlFRERABkcFQAVABUCAAAAFjIWAiYIFjYAKChEdWNrREIgdmVyc2lvbiB2Mi4wLjEgKGJ1aWxkIDhkNzgxMTRlOTApGRwcAAAAuQAAAFBBUjE="}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {schema: ts timestamp_ntz}}
    output:
      - {name: t, format: parquet, path: out.parquet, mode: append}
  error: E-X-DATA
  says: ["nanoseconds"]
  unchanged: ["out.parquet"]

- name: a-tilde-makes-no-folder
  why: "Nobody means a folder of that name, and removing it is a hazard."
  files:
    t.csv: "id\n1\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv}
    output:
      - {name: t, format: json, path: "~/out.json"}
  error: E-X-PATH
  absent: ["~"]
