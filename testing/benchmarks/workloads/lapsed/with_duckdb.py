import sys

import duckdb

data, out = sys.argv[1:]
duckdb.execute(f"""
    SET preserve_insertion_order = false;
    COPY (
        FROM '{data}/customers.parquet'
        SEMI JOIN (FROM '{data}/sales.parquet' WHERE sold_on < DATE '2024-01-01') USING (customer_id)
        ANTI JOIN (FROM '{data}/sales.parquet' WHERE sold_on >= DATE '2024-01-01') USING (customer_id)
    ) TO '{out}/lapsed.parquet' (COMPRESSION snappy)
""")
