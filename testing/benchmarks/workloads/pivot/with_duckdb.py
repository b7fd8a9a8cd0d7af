import sys

import duckdb

data, out = sys.argv[1:]
stores = f"'{data}/stores.parquet'"
regions = tuple(row[0] for row in duckdb.execute(f"SELECT DISTINCT region FROM {stores} ORDER BY 1").fetchall())
duckdb.execute(f"""
    SET preserve_insertion_order = false;
    COPY (
        PIVOT (SELECT product_id, region, amount FROM '{data}/sales.parquet' JOIN {stores} USING (store_id))
        ON region IN {regions} USING sum(amount) GROUP BY product_id
    ) TO '{out}/regions.parquet' (COMPRESSION snappy)
""")
