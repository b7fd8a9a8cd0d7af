import sys

import duckdb

data, out = sys.argv[1:]
duckdb.execute(f"""
    SET preserve_insertion_order = false;
    COPY (
        FROM '{data}/events.parquet'
        QUALIFY row_number() OVER (PARTITION BY user_id, event_type ORDER BY occurred_at DESC, event_id DESC) = 1
    ) TO '{out}/newest.parquet' (COMPRESSION snappy)
""")
