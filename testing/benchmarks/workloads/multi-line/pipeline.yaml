# CSV whose fields hold line breaks, to Parquet.
version: "3.0"
input:
  - {name: reviews, format: csv, path: "${DATA}/reviews.csv", options: {header: true, inferSchema: true}}
output:
  - {name: reviews, format: parquet, path: "${OUT}/reviews.parquet"}
