import sys

import duckdb

data, out = sys.argv[1:]
duckdb.execute(f"""
    SET preserve_insertion_order = false;
    COPY (
        SELECT f[1] AS action, f[2] AS os, count(*) AS requests, avg(f[3]::BIGINT) AS mean_millis
        FROM (
            SELECT json_extract_string(payload, ['$.action', '$.device.os', '$.millis']) AS f
            FROM '{data}/requests.parquet'
        )
        GROUP BY ALL
    ) TO '{out}/totals.parquet' (COMPRESSION snappy)
""")
