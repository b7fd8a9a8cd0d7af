# Cleans what the docks send. A trip is sent again when its price is corrected.
version: "3.0"
include: [shared/*.yaml]

input:
  - name: sent
    format: csv
    path: examples/bikes/data/trips.csv
    options: {header: true, inferSchema: true}
    columns: [{name: rider, tags: [pii]}]
  - {name: stations, format: csv, path: examples/bikes/data/stations.csv, options: {header: true, inferSchema: true}}

transformation:
  - name: corrected
    template: latest
    parameters: {source: sent, key: trip, by: received}
  - name: ridden
    description: A bike that is put back at once makes no trip.
    where: {from: corrected, filter: "seconds >= ${SHORTEST}"}
  - name: trips
    select:
      from: ridden
      columns: [trip, station, to_date(started) as day, seconds, cents]

quality:
  - suite: known-stations
    target: trips
    severity: warn
    rejects: {format: csv, path: "${OUT}/unknown-stations.csv"}
    checks:
      - {type: referential, column: station, reference: {asset: stations, column: id}}

output:
  - {name: trips, format: parquet, path: "${OUT}/trips.parquet", mode: overwrite}
  - {name: stations, format: parquet, path: "${OUT}/stations.parquet", mode: overwrite}
