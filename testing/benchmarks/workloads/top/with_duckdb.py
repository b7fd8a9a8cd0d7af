import sys

import duckdb

data, out = sys.argv[1:]
duckdb.execute(f"""
    COPY (
        SELECT customer_id, customer_name, total, purchases
        FROM (SELECT customer_id, sum(amount) AS total, count(*) AS purchases FROM '{data}/sales.parquet' GROUP BY ALL)
        JOIN '{data}/customers.parquet' USING (customer_id)
        ORDER BY total DESC, customer_id
        LIMIT 1000
    ) TO '{out}/ranking.parquet' (COMPRESSION snappy)
""")
