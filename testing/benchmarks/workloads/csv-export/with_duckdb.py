import sys

import duckdb

data, out = sys.argv[1:]
duckdb.execute(f"""
    COPY (
        SELECT * REPLACE (occurred_at::TIMESTAMP AS occurred_at) FROM '{data}/events.parquet'
    ) TO '{out}/events.csv' (HEADER, TIMESTAMPFORMAT '%Y-%m-%dT%H:%M:%S.%gZ')
""")
