# Updates and new rows merged into a large table.
version: "3.0"
input:
  - {name: accounts, format: parquet, path: "${DATA}/accounts.parquet"}
  - {name: updates, format: parquet, path: "${DATA}/account_updates.parquet"}
transformation:
  - name: open
    where: {from: accounts, filter: is_current}
  - name: known
    select: {from: open, columns: [account_id, holder, email, city, tier]}
  - name: merged
    merge:
      target: known
      source: updates
      on: ["known.account_id = updates.account_id"]
      whenMatched: [{action: update, star: true}]
      whenNotMatched: [{action: insert, star: true}]
output:
  - {name: merged, format: parquet, path: "${OUT}/merged.parquet"}
