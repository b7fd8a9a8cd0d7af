import sys

import duckdb

data, out = sys.argv[1:]
# The columns are given, since sniffing each file would take most of the time.
duckdb.execute(f"""
    SET preserve_insertion_order = false;
    COPY (
        SELECT sent_on, country, count(*) AS parcels, sum(fee) AS fees
        FROM read_csv('{data}/shipment_batches/*/*.csv', header = true, auto_detect = false,
            hive_partitioning = false, columns = {{
            shipment_id: 'BIGINT', sent_on: 'DATE', customer_id: 'BIGINT', carrier: 'VARCHAR', country: 'VARCHAR',
            grams: 'BIGINT', fee: 'DOUBLE'}})
        GROUP BY ALL
    ) TO '{out}/totals.parquet' (COMPRESSION snappy)
""")
