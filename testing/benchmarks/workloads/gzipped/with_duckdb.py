import sys

import duckdb

data, out = sys.argv[1:]
duckdb.execute(f"""
    COPY (
        SELECT shipment_id, customer_id, carrier, country, grams, fee
        FROM read_ndjson('{data}/shipments.jsonl.gz')
        WHERE carrier <> 'pickup'
    ) TO '{out}/parcels.parquet' (COMPRESSION snappy)
""")
