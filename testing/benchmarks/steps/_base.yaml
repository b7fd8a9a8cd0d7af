# Each file beside this one adds the steps that make `result`.
version: "3.0"
input:
  - {name: old, format: parquet, path: old.parquet}
  - {name: new, format: parquet, path: new.parquet}
output:
  - {name: result, format: parquet, path: result.parquet, mode: overwrite}
