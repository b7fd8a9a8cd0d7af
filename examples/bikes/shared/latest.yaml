templates:
  - name: latest
    description: Keeps the row that came last for each key.
    parameters: [source, key, by]
    steps:
      - name: ranked
        addColumns:
          from: ${source}
          columns:
            - {name: place, expression: "row_number() OVER (PARTITION BY ${key} ORDER BY ${by} DESC)"}
      - {name: newest, where: {from: ranked, filter: place = 1}}
      - {name: result, dropColumns: {from: newest, columns: [place, "${by}"]}}
