# Fields taken from JSON text in a column, and summed.
version: "3.0"
input:
  - {name: requests, format: parquet, path: "${DATA}/requests.parquet"}
transformation:
  - name: fields
    select:
      from: requests
      columns:
        - "get_json_object(payload, '$.action') as action"
        - "get_json_object(payload, '$.device.os') as os"
        - "CAST(get_json_object(payload, '$.millis') AS long) as millis"
  - name: totals
    group: {from: fields, by: [action, os], agg: ["count(*) as requests", "avg(millis) as mean_millis"]}
output:
  - {name: totals, format: parquet, path: "${OUT}/totals.parquet"}
