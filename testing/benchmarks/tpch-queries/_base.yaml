# Merged with each query, whose last asset is `result`. An input that it does not need is not opened.
version: "3.0"
input:
  - {name: customer, format: parquet, path: "${DATA}/customer.parquet"}
  - {name: lineitem, format: parquet, path: "${DATA}/lineitem.parquet"}
  - {name: nation, format: parquet, path: "${DATA}/nation.parquet"}
  - {name: orders, format: parquet, path: "${DATA}/orders.parquet"}
  - {name: part, format: parquet, path: "${DATA}/part.parquet"}
  - {name: partsupp, format: parquet, path: "${DATA}/partsupp.parquet"}
  - {name: region, format: parquet, path: "${DATA}/region.parquet"}
  - {name: supplier, format: parquet, path: "${DATA}/supplier.parquet"}
output:
  - {name: result, format: parquet, path: "${OUT}", mode: overwrite}
