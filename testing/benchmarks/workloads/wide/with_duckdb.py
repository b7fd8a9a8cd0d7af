import sys

import duckdb

data, out = sys.argv[1:]
duckdb.execute(f"""
    SET preserve_insertion_order = false;
    COPY (
        SELECT country, avg(q03_score) AS score, sum(q17_spend) AS spend
        FROM read_csv('{data}/survey.csv', header = true)
        GROUP BY ALL
    ) TO '{out}/totals.parquet' (COMPRESSION snappy)
""")
