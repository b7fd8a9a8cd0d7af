import sys

import duckdb

data, out = sys.argv[1:]
duckdb.execute(f"""
    COPY (
        SELECT *, md5(concat_ws('|', holder, email, city)) AS digest FROM '{data}/accounts.parquet'
    ) TO '{out}/hashed.parquet' (COMPRESSION snappy)
""")
