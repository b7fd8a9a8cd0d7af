# CSV that is meant to be opened in a spreadsheet.

- name: values-stay-exact
  why: "Unless the option is set."
  files:
    t.json: "{\"=s\":\"=1+1\",\"n\":-5}\n{\"=s\":\"-2+3\",\"n\":1}\n{\"=s\":\"@A\",\"n\":2}\n{\"=s\":\"a=b\",\"n\":3}\n{\"=s\":null,\"n\":4}\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: csv, path: out.csv, options: {header: true}}
  text: {"out.csv": "=s,n\n=1+1,-5\n-2+3,1\n@A,2\na=b,3\n,4\n"}

- name: formulas-escaped
  why: "Names too, and numbers never."
  files:
    t.json: "{\"=s\":\"=1+1\",\"n\":-5}\n{\"=s\":\"-2+3\",\"n\":1}\n{\"=s\":\"@A\",\"n\":2}\n{\"=s\":\"a=b\",\"n\":3}\n{\"=s\":null,\"n\":4}\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: csv, path: out.csv, options: {header: true, escapeFormulas: true}}
  text: {"out.csv": "'=s,n\n'=1+1,-5\n'-2+3,1\n'@A,2\na=b,3\n,4\n"}

- name: one-mark-after-an-append
  why: "The second run continues the file."
  files:
    t.json: "{\"=s\":\"=1+1\",\"n\":-5}\n{\"=s\":\"-2+3\",\"n\":1}\n{\"=s\":\"@A\",\"n\":2}\n{\"=s\":\"a=b\",\"n\":3}\n{\"=s\":null,\"n\":4}\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: csv, path: out.csv, mode: append, options: {header: true, escapeFormulas: true, bom: true}}
  before: [["run", "pipeline.yaml"]]
  text: {"out.csv": "\uFEFF'=s,n\n'=1+1,-5\n'-2+3,1\n'@A,2\na=b,3\n,4\n'=1+1,-5\n'-2+3,1\n'@A,2\na=b,3\n,4\n"}

- name: mark-of-an-encoding-without-one
  why: "It cannot be written."
  files:
    t.json: "{\"=s\":\"=1+1\",\"n\":-5}\n{\"=s\":\"-2+3\",\"n\":1}\n{\"=s\":\"@A\",\"n\":2}\n{\"=s\":\"a=b\",\"n\":3}\n{\"=s\":null,\"n\":4}\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: csv, path: out.csv, options: {header: true, bom: true, encoding: windows-1252}}
  error: E-X-FIELD
  absent: ["out.csv"]
