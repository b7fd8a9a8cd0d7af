# A table copied with a hash of each row's values.
version: "3.0"
input:
  - {name: accounts, format: parquet, path: "${DATA}/accounts.parquet"}
transformation:
  - name: hashed
    addColumns:
      from: accounts
      columns: [{name: digest, expression: "md5(concat_ws('|', holder, email, city))"}]
output:
  - {name: hashed, format: parquet, path: "${OUT}/hashed.parquet"}
