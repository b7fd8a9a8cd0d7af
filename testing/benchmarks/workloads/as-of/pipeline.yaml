# Each event with the price that held at its time.
version: "3.0"
input:
  - {name: events, format: parquet, path: "${DATA}/events.parquet"}
  - {name: quotes, format: parquet, path: "${DATA}/quotes.parquet"}
transformation:
  - name: joined
    asOfJoin:
      {left: events, right: quotes, leftAsOf: occurred_at, rightAsOf: quoted_at, on: ["page = quoted_page"]}
  - name: priced
    select: {from: joined, columns: [event_id, occurred_at, event_type, price]}
output:
  - {name: priced, format: parquet, path: "${OUT}/priced.parquet"}
