import sys

import duckdb

data, out = sys.argv[1:]
duckdb.execute(f"""
    COPY (
        SELECT
            request_id,
            strptime(received, '%d/%m/%Y %H:%M:%S') AS received_at,
            strptime(due, '%b %d, %Y %I:%M %p') AS due_at,
            strftime(received_at, '%Y-%m-%d %H:00') AS received_hour,
            strftime(due_at, '%a %-d %b %Y') AS due_day
        FROM '{data}/requests.parquet'
    ) TO '{out}/times.parquet' (COMPRESSION snappy)
""")
