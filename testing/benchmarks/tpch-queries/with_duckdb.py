import re
import sys
from pathlib import Path

import duckdb

query, data, out = sys.argv[1:]
text = Path(query).read_text()
for table in Path(data).glob("*.parquet"):
    if re.search(rf"\b{table.stem}\b", text):
        duckdb.read_parquet(str(table)).create_view(table.stem)
duckdb.sql(text).write_parquet(out)
