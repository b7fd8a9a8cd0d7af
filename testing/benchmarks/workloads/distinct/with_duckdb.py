import sys

import duckdb

data, out = sys.argv[1:]
duckdb.execute(f"""
    SET preserve_insertion_order = false;
    COPY (
        SELECT account_id, holder, email, city, tier FROM '{data}/accounts.parquet'
        UNION
        FROM '{data}/account_updates.parquet'
    ) TO '{out}/variants.parquet' (COMPRESSION snappy)
""")
