import sys

import duckdb

data, out = sys.argv[1:]
duckdb.execute(f"""
    SET preserve_insertion_order = false;
    COPY (
        SELECT
            store_id,
            sum(amount + round(amount * 0.19, 2)) AS gross,
            sum((amount - 0.30) * 0.025) AS commission,
            max(amount * quantity) AS largest
        FROM '{data}/sales.parquet'
        GROUP BY ALL
    ) TO '{out}/totals.parquet' (COMPRESSION snappy)
""")
