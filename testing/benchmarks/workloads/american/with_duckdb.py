import sys

import duckdb

data, out = sys.argv[1:]
duckdb.execute(f"""
    COPY (
        FROM read_csv('{data}/invoices.csv', header = true, thousands = ',', types = {{amount: 'DOUBLE'}},
            dateformat = '%d-%b-%Y', timestampformat = '%m/%d/%Y %I:%M %p')
    ) TO '{out}/invoices.parquet' (COMPRESSION snappy)
""")
