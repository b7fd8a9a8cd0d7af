import sys

import duckdb

data, out = sys.argv[1:]
duckdb.execute(f"""
    COPY (
        SELECT order_id, customer_id, ordered_at, sku, quantity
        FROM read_csv('{data}/orders.csv', header = true)
        ORDER BY sku, order_id
    ) TO '{out}/sorted.parquet' (COMPRESSION snappy)
""")
