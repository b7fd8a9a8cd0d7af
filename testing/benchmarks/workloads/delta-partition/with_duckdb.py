import sys

import duckdb
from deltalake import DeltaTable

data, out = sys.argv[1:]
# DuckDB's own Delta extension would have to be downloaded.
files = DeltaTable(f"{data}/shipments.delta").file_uris([("month", "=", "3")])
duckdb.execute(f"""
    SET preserve_insertion_order = false;
    COPY (
        SELECT
            customer_id, carrier,
            count(*) AS parcels, sum(grams)::BIGINT AS grams, sum(fee) AS fees, max(sent_on) AS last_sent
        FROM read_parquet({files})
        GROUP BY ALL
    ) TO '{out}/totals.parquet' (COMPRESSION snappy)
""")
