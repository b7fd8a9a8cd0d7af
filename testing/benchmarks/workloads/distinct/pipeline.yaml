# Two tables put together, without repeated rows.
version: "3.0"
input:
  - {name: accounts, format: parquet, path: "${DATA}/accounts.parquet"}
  - {name: updates, format: parquet, path: "${DATA}/account_updates.parquet"}
transformation:
  - name: known
    select: {from: accounts, columns: [account_id, holder, email, city, tier]}
  - name: both
    union: {sources: [known, updates]}
  - name: variants
    distinct: {from: both}
output:
  - {name: variants, format: parquet, path: "${OUT}/variants.parquet"}
