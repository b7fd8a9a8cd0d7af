import sys

import duckdb

data, out = sys.argv[1:]
duckdb.execute(f"""
    SET preserve_insertion_order = false;
    COPY (
        SELECT event_id, occurred_at, event_type, price
        FROM '{data}/events.parquet'
        ASOF LEFT JOIN '{data}/quotes.parquet' ON page = quoted_page AND occurred_at >= quoted_at
    ) TO '{out}/priced.parquet' (COMPRESSION snappy)
""")
