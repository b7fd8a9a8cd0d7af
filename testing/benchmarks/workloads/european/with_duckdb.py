import sys

import duckdb

data, out = sys.argv[1:]
duckdb.execute(f"""
    COPY (
        FROM read_csv('{data}/bookings.csv', header = true, sep = ';', decimal_separator = ',', dateformat = '%d.%m.%Y')
    ) TO '{out}/bookings.parquet' (COMPRESSION snappy)
""")
