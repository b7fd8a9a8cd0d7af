import sys

import duckdb

data, out = sys.argv[1:]
duckdb.execute(f"""
    COPY (
        SELECT
            request_id,
            upper(regexp_replace(trim(caller), ' +', ' ', 'g')) AS caller,
            coalesce(lower(trim(email)), 'unknown') AS address,
            split_part(lower(trim(email)), '@', 2) AS domain,
            regexp_replace(phone, '[^0-9]', '', 'g') AS digits,
            substring(phone, 2, 3) AS area
        FROM '{data}/requests.parquet'
        WHERE request_id % 2 = 0
    ) TO '{out}/contacts.parquet' (COMPRESSION snappy)
""")
