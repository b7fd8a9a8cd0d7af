import sys

import duckdb

data, out = sys.argv[1:]
duckdb.execute(f"""
    COPY (
        FROM '{data}/sales.parquet' WHERE sold_on >= DATE '2024-07-01'
    ) TO '{out}/latest.jsonl' (FORMAT json)
""")
