# CSV with semicolons, decimal commas and day-first dates, to Parquet.
version: "3.0"
input:
  - {name: bookings, format: csv, path: "${DATA}/bookings.csv", options: {header: true, inferSchema: true}}
output:
  - {name: bookings, format: parquet, path: "${OUT}/bookings.parquet"}
