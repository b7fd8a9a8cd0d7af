# The newest row of each key.
version: "3.0"
input:
  - {name: events, format: parquet, path: "${DATA}/events.parquet"}
transformation:
  - name: ranked
    window:
      from: events
      partitionBy: [user_id, event_type]
      orderBy: [{column: occurred_at, direction: desc}, {column: event_id, direction: desc}]
      functions: [{expression: "row_number()", alias: place}]
  - name: firsts
    where: {from: ranked, filter: "place = 1"}
  - name: newest
    dropColumns: {from: firsts, columns: [place]}
output:
  - {name: newest, format: parquet, path: "${OUT}/newest.parquet"}
