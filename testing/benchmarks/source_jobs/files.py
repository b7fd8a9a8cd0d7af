"""Workbooks, archives, XML, Avro, ORC and pipes."""

import bz2
import contextlib
import lzma
import zipfile
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from textwrap import dedent
from typing import Any

from harness.source import ORDERS, SourceJob

MEMBERS = 12
TYPED = "options: {header: true, inferSchema: true}"
PARQUET = "format: parquet, path: out/orders.parquet"


def orders(rows: int) -> Any:
    import duckdb

    return duckdb.sql(ORDERS.format(rows=rows))


def parquet(file: Path, rows: int) -> None:
    orders(rows).write_parquet(str(file))


def csv(file: Path, rows: int) -> None:
    orders(rows).write_csv(str(file))


def avro(file: Path, rows: int) -> None:
    orders(rows).pl().write_avro(file, compression="snappy", name="orders")


def orc(file: Path, rows: int) -> None:
    import pyarrow.orc

    pyarrow.orc.write_table(orders(rows).to_arrow_table(), file, compression="zstd")


def workbook(file: Path, rows: int) -> None:
    """With shared strings, as Excel saves one."""
    import xlsxwriter

    table = orders(rows)
    with xlsxwriter.Workbook(file, {"default_date_format": "yyyy-mm-dd"}) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate([table.columns, *table.fetchall()]):
            sheet.write_row(number, 0, row)


def archive(file: Path, rows: int) -> None:
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as members:
        for number in range(MEMBERS):
            part = file.with_name(f"{number:02}.csv")
            orders(rows).filter(f"id % {MEMBERS} = {number}").write_csv(str(part))
            members.write(part, part.name)


def packed(compress: Callable[[bytes], bytes]) -> Callable[[Path, int], None]:
    def write(file: Path, rows: int) -> None:
        plain = file.with_suffix("")
        csv(plain, rows)
        file.write_bytes(compress(plain.read_bytes()))

    return write


def xml(file: Path, rows: int) -> None:
    table = orders(rows)
    with file.open("w") as text:
        text.write("<orders>\n")
        for key, *values in table.fetchall():
            pairs = zip(table.columns[1:], values, strict=True)
            fields = "".join(f"    <{name}>{value}</{name}>\n" for name, value in pairs if value is not None)
            text.write(f'  <order id="{key}">\n{fields}  </order>\n')
        text.write("</orders>\n")


def sheet_as_parquet(out: Path) -> None:
    import polars

    polars.read_excel(out / "orders.xlsx").write_parquet(out / "orders.parquet")
    (out / "orders.xlsx").unlink()


def job(
    name: str, peer: str, rows: int, file: str, write: Callable[[Path, int], None], ends: tuple[str, str], script: str
) -> SourceJob:
    """`ends` are the fields of the input and of the output, and the script finds the file in `source`."""

    @contextlib.contextmanager
    def source(folder: Path, count: int) -> Iterator[Mapping[str, str]]:
        write(folder / file, count)
        yield {"SOURCE": str(folder / file)}

    return SourceJob(
        name,
        peer,
        rows,
        source,
        f'version: "3.0"\ninput: [{{name: orders, {ends[0]}}}]\noutput: [{{name: orders, {ends[1]}}}]\n',
        'import os\nsource = os.environ["SOURCE"]\n' + dedent(script),
        "SOURCE" if '"-"' in ends[0] else "",
        sheet_as_parquet if "excel" in ends[1] else SourceJob.readable,
    )


def unpacking(module: str) -> str:
    return f"""
        import {module}, shutil, duckdb
        with {module}.open(source) as packed, open("plain.csv", "wb") as plain:
            shutil.copyfileobj(packed, plain, 1 << 20)
        duckdb.sql("COPY (FROM 'plain.csv') TO 'out/orders.parquet'")
        """


CSV_TO_PARQUET = (f'format: csv, path: "${{SOURCE}}", {TYPED}', PARQUET)

JOBS = [
    job(
        "excel-read",
        "Polars with calamine",
        100_000,
        "orders.xlsx",
        workbook,
        ('format: excel, path: "${SOURCE}"', PARQUET),
        """
        import polars
        polars.read_excel(source, engine="calamine").write_parquet("out/orders.parquet")
        """,
    ),
    job(
        "excel-write",
        "Polars with XlsxWriter",
        20_000,
        "orders.parquet",
        parquet,
        ('format: parquet, path: "${SOURCE}"', "format: excel, path: out/orders.xlsx"),
        """
        import polars
        polars.read_parquet(source).write_excel("out/orders.xlsx")
        """,
    ),
    job(
        "zip",
        "zipfile and DuckDB",
        500_000,
        "drop.zip",
        archive,
        (f'format: csv, path: "${{SOURCE}}/*.csv", {TYPED}', PARQUET),
        """
        import zipfile, duckdb
        zipfile.ZipFile(source).extractall("plain")
        duckdb.sql("COPY (FROM 'plain/*.csv') TO 'out/orders.parquet'")
        """,
    ),
    job("bzip2", "bz2 and DuckDB", 200_000, "orders.csv.bz2", packed(bz2.compress), CSV_TO_PARQUET, unpacking("bz2")),
    job(
        "xz",
        "lzma and DuckDB",
        200_000,
        "orders.csv.xz",
        packed(lambda plain: lzma.compress(plain, preset=1)),
        CSV_TO_PARQUET,
        unpacking("lzma"),
    ),
    job(
        "xml",
        "ElementTree and Polars",
        100_000,
        "orders.xml",
        xml,
        ('format: xml, path: "${SOURCE}", options: {rowTag: order, attributePrefix: ""}', PARQUET),
        """
        import polars as pl
        from xml.etree.ElementTree import iterparse
        columns = {name: [] for name in ["customer", "region", "amount", "pieces", "day", "note"]}
        ids = []
        for _, element in iterparse(source):
            if element.tag == "order":
                ids.append(element.get("id"))
                for name, values in columns.items():
                    values.append(element.findtext(name))
                element.clear()
        types = {"id": pl.Int64, "amount": pl.Float64, "pieces": pl.Int64}
        frame = pl.DataFrame({"id": ids, **columns}).cast(types).with_columns(pl.col("day").str.to_date())
        frame.write_parquet("out/orders.parquet")
        """,
    ),
    job(
        "avro-read",
        "Polars",
        1_000_000,
        "orders.avro",
        avro,
        ('format: avro, path: "${SOURCE}"', PARQUET),
        """
        import polars
        polars.read_avro(source).write_parquet("out/orders.parquet")
        """,
    ),
    job(
        "orc-read",
        "PyArrow",
        1_000_000,
        "orders.orc",
        orc,
        ('format: orc, path: "${SOURCE}"', PARQUET),
        """
        import pyarrow.orc, pyarrow.parquet
        pyarrow.parquet.write_table(pyarrow.orc.read_table(source), "out/orders.parquet")
        """,
    ),
    job(
        "gzip-write",
        "DuckDB",
        500_000,
        "orders.parquet",
        parquet,
        ('format: parquet, path: "${SOURCE}"', "format: csv, path: out/orders.csv.gz, options: {header: true}"),
        """
        import duckdb
        duckdb.sql(f"COPY (FROM '{source}') TO 'out/orders.csv.gz'")
        """,
    ),
    job(
        "pipe",
        "DuckDB",
        500_000,
        "orders.csv",
        csv,
        (f'format: csv, path: "-", {TYPED}', 'format: csv, path: "-", options: {header: true}'),
        """
        import duckdb
        duckdb.sql("SET enable_progress_bar = false")
        duckdb.sql("COPY (FROM read_csv('/dev/stdin')) TO '/dev/stdout' (FORMAT csv)")
        """,
    ),
]
