import sys

import duckdb

data, out = sys.argv[1:]
duckdb.execute(f"""
    SET preserve_insertion_order = false;
    COPY (
        SELECT
            customer_id, carrier,
            count(*) AS parcels, sum(grams)::BIGINT AS grams, sum(fee) AS fees, max(sent_on) AS last_sent
        FROM read_csv('{data}/shipments_by_month/*/*.csv', header = true, hive_partitioning = true)
        WHERE month = 3
        GROUP BY ALL
    ) TO '{out}/totals.parquet' (COMPRESSION snappy)
""")
