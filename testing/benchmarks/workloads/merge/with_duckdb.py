import sys

import duckdb

data, out = sys.argv[1:]
updates = f"'{data}/account_updates.parquet'"
[(repeated,)] = duckdb.execute(f"SELECT count(account_id) - count(DISTINCT account_id) FROM {updates}").fetchall()
if repeated:
    sys.exit("an account is updated twice")

duckdb.execute(f"""
    SET preserve_insertion_order = false;
    COPY (
        SELECT account_id, holder, email, city, tier
        FROM '{data}/accounts.parquet' ANTI JOIN {updates} USING (account_id)
        WHERE is_current
        UNION ALL
        FROM {updates}
    ) TO '{out}/merged.parquet' (COMPRESSION snappy)
""")
