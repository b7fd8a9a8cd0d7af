import sys

import duckdb

data, out = sys.argv[1:]
duckdb.execute(f"""
    SET preserve_insertion_order = false;
    COPY (
        SELECT *, occurred_at::TIMESTAMP::DATE AS day FROM '{data}/events.parquet'
    ) TO '{out}/days' (FORMAT parquet, COMPRESSION snappy, PARTITION_BY day)
""")
