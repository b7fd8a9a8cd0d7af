import sys

import duckdb

data, out = sys.argv[1:]
[checks] = duckdb.execute(f"""
    SELECT
        count(holder) = count(*),
        count(email) / count(*) >= 0.85,
        count(DISTINCT (account_id, is_current)) = count(*),
        bool_and(tier IN ('basic', 'silver', 'gold', 'platinum')),
        bool_and(regexp_matches(email, '^[^@ ]+@[a-z.]+$')),
        bool_and(valid_to IS NULL OR valid_to >= valid_from)
    FROM '{data}/accounts.parquet'
""").fetchall()
if not all(checks):
    sys.exit(f"quality checks failed: {checks}")

duckdb.execute(f"""
    SET preserve_insertion_order = false;
    COPY (
        SELECT city, tier, count(*) AS versions, min(valid_from) AS since FROM '{data}/accounts.parquet' GROUP BY ALL
    ) TO '{out}/totals.parquet' (COMPRESSION snappy)
""")
