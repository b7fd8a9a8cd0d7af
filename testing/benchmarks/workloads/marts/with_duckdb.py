import sys

import duckdb

data, out = sys.argv[1:]
# The join is repeated, which is quicker than storing it.
duckdb.execute(f"""
    CREATE VIEW joined AS FROM '{data}/sales.parquet' JOIN '{data}/customers.parquet' USING (customer_id);
    COPY (SELECT country, sum(amount) AS revenue FROM joined GROUP BY ALL)
        TO '{out}/countries.parquet' (COMPRESSION snappy);
    COPY (SELECT segment, sold_on, sum(amount) AS revenue FROM joined GROUP BY ALL)
        TO '{out}/days.parquet' (COMPRESSION snappy);
    COPY (SELECT store_id, country, count(*) AS sale_count FROM joined GROUP BY ALL)
        TO '{out}/shops.parquet' (COMPRESSION snappy);
""")
