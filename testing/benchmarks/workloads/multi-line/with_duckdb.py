import sys

import duckdb

data, out = sys.argv[1:]
duckdb.execute(f"COPY (FROM '{data}/reviews.csv') TO '{out}/reviews.parquet' (COMPRESSION snappy)")
