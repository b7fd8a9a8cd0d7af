import sys

import duckdb

data, out = sys.argv[1:]
duckdb.execute(f"""
    COPY (
        FROM '{data}/events.parquet' ORDER BY user_id, occurred_at, event_id
    ) TO '{out}/sorted.parquet' (COMPRESSION snappy)
""")
