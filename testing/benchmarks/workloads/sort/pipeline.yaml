# A large table in another order.
version: "3.0"
input:
  - {name: events, format: parquet, path: "${DATA}/events.parquet"}
transformation:
  - name: sorted
    orderBy: {from: events, columns: [user_id, occurred_at, event_id]}
output:
  - {name: sorted, format: parquet, path: "${OUT}/sorted.parquet"}
