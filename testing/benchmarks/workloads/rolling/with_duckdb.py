import sys

import duckdb

data, out = sys.argv[1:]
duckdb.execute(f"""
    SET preserve_insertion_order = false;
    COPY (
        SELECT *, avg(units) OVER (PARTITION BY store_id ORDER BY sold_on ROWS 6 PRECEDING) AS weekly_units
        FROM (
            SELECT store_id, sold_on, sum(quantity)::BIGINT AS units, avg(discount) AS mean_discount
            FROM '{data}/sales.parquet'
            GROUP BY ALL
        )
    ) TO '{out}/trend.parquet' (COMPRESSION snappy)
""")
