# Needs the connector in src/; docs/connectors.md shows how to build it.
version: "3.0"

config:
  components:
    readers: [{name: lines, class: example.Lines, options: {encoding: UTF-8}}]
    writers: [{name: lines, class: example.Lines}]

input:
  - {name: log, format: lines, path: app.txt}

transformation:
  - {name: errors, where: {from: log, filter: "number > 1 AND line LIKE 'ERROR%'"}}

output:
  - {name: errors, format: lines, path: out/errors.txt, mode: overwrite}
