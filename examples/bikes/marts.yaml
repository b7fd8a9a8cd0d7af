version: "3.0"
include: [shared/settings.yaml, models/*.sql]

input:
  - {name: trips, format: parquet, path: "${OUT}/trips.parquet"}
  - {name: stations, format: parquet, path: "${OUT}/stations.parquet"}

output:
  - {name: days, format: parquet, path: "${OUT}/days.parquet", mode: overwrite, tags: [finance]}
  - {name: districts, format: csv, path: "${OUT}/districts.csv", mode: overwrite, options: {header: true}}
