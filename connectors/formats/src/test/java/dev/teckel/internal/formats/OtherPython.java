package dev.teckel.internal.formats;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Objects;

/** Runs scripts in the Python of FORMATS_PYTHON. */
final class OtherPython {
  /** The fixture's rows, spelled apart from it. */
  private static final String PRELUDE =
      """
      import os, sys
      from datetime import date, datetime, timezone
      from decimal import Decimal as D
      import pyarrow as pa
      utc, instant = timezone.utc, pa.timestamp("us", "UTC")
      schema = pa.schema({
          "id": pa.int64(), "yes": pa.bool_(), "i": pa.int32(), "f": pa.float32(), "d": pa.float64(),
          "small": pa.decimal128(9, 2), "big": pa.decimal128(38, 10), "s": pa.string(), "bin": pa.binary(),
          "day": pa.date32(), "at": instant, "wall": pa.timestamp("us"), "list": pa.list_(pa.list_(pa.int64())),
          "rec": pa.struct({"a": pa.string(), "inner": pa.struct({"at": instant})}),
          "dict": pa.map_(pa.string(), pa.list_(pa.struct({"n": pa.decimal128(20, 0)})))})
      rows = [dict(zip(schema.names, row)) for row in [
          [1, True, 2**31 - 1, 1.5, 0.1, D("9999999.99"), D("9" * 28 + "." + "9" * 10), "é😀", bytes([0, 255]),
           date(9999, 12, 31), datetime(2024, 3, 1, 10, 30, 0, 123456, utc), datetime(2024, 9, 29, 2, 50, 0, 1),
           [[1, None], [], None], {"a": "x", "inner": {"at": datetime(1970, 1, 1, tzinfo=utc)}},
           {"k": [{"n": D("-" + "9" * 20)}], "none": None}],
          [-2**63, False, -2**31, -0.25, -2.5, D("-0.01"), D("-1e-10"), "", b"",
           date(1, 1, 1), datetime(1500, 2, 28, 23, 59, 58, 500000, utc), datetime(1969, 12, 31, 23, 59, 58, 999),
           [], {"a": None, "inner": None}, {}],
          [None] * 15]]
      table = pa.Table.from_pylist(rows, schema)
      def same(found, wanted):
          assert found == wanted, f"{found} is not {wanted}"
      def ids(*values):
          return pa.table({"id": pa.array(values, pa.int64())})
      """;

  private OtherPython() {}

  static void run(Path folder, String script) {
    String python =
        Objects.requireNonNull(
            System.getenv("FORMATS_PYTHON"),
            "set FORMATS_PYTHON to a Python with the packages of .ci/format-requirements.txt");
    try {
      // The packages' threads can abort an interpreter that is shutting down.
      Process process =
          new ProcessBuilder(python, "-c", PRELUDE + script + "\nos._exit(0)")
              .directory(folder.toFile())
              .redirectErrorStream(true)
              .start();
      String said = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
      assertThat(process.waitFor()).as("%s", said).isZero();
    } catch (IOException | InterruptedException failure) {
      throw new AssertionError(failure);
    }
  }
}
