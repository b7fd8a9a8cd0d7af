# Six quality checks on a Parquet file, and a summary of it.
version: "3.0"
input:
  - {name: accounts, format: parquet, path: "${DATA}/accounts.parquet"}
transformation:
  - name: totals
    group: {from: accounts, by: [city, tier], agg: ["count(*) as versions", "min(valid_from) as since"]}
quality:
  - suite: accounts
    target: accounts
    checks:
      - {type: completeness, column: holder}
      - {type: completeness, column: email, threshold: 0.85}
      - {type: uniqueness, columns: [account_id, is_current]}
      - {type: validity, column: tier, acceptedValues: [basic, silver, gold, platinum]}
      - {type: validity, column: email, pattern: "^[^@ ]+@[a-z.]+$"}
      - {type: crossColumn, condition: "valid_to IS NULL OR valid_to >= valid_from"}
output:
  - {name: totals, format: parquet, path: "${OUT}/totals.parquet"}
