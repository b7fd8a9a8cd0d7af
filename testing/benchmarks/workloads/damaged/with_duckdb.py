import sys

import duckdb

data, out = sys.argv[1:]
# DuckDB makes a row of NULLs of a line that it cannot read.
duckdb.execute(f"""
    COPY (
        FROM read_json('{data}/clicks.jsonl', format = 'newline_delimited', ignore_errors = true, columns = {{
            click_id: 'BIGINT', visitor: 'VARCHAR', sku: 'VARCHAR', country: 'VARCHAR', millis: 'BIGINT'}})
        WHERE click_id IS NOT NULL
    ) TO '{out}/clicks.parquet' (COMPRESSION snappy)
""")
