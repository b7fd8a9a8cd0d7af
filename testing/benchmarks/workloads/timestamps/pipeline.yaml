# Timestamps parsed from two spellings, and written in others.
version: "3.0"
input:
  - {name: requests, format: parquet, path: "${DATA}/requests.parquet"}
transformation:
  - name: parsed
    select:
      from: requests
      columns:
        - request_id
        - "to_timestamp(received, 'dd/MM/yyyy HH:mm:ss') as received_at"
        - "to_timestamp(due, 'MMM dd, yyyy hh:mm a') as due_at"
  - name: times
    addColumns:
      from: parsed
      columns:
        - {name: received_hour, expression: "date_format(received_at, 'yyyy-MM-dd HH:00')"}
        - {name: due_day, expression: "date_format(due_at, 'EEE d MMM yyyy')"}
output:
  - {name: times, format: parquet, path: "${OUT}/times.parquet"}
