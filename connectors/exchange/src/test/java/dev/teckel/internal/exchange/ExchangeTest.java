package dev.teckel.internal.exchange;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.DecimalType;
import dev.teckel.model.type.MapType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExchangeTest {
  private static final MapType COUNTS = new MapType(SimpleType.STRING, SimpleType.INTEGER);

  @TempDir Path folder;

  private static StructType struct(DataType... types) {
    return new StructType(
        IntStream.range(0, types.length)
            .mapToObj(i -> new StructType.Field("c" + i, types[i]))
            .toList());
  }

  private static Object[] row(Object... values) {
    return values;
  }

  private static byte[] text(String value) {
    return value.getBytes(StandardCharsets.UTF_8);
  }

  private List<Object[]> roundTrip(StructType schema, List<Object[]> rows) throws IOException {
    Path file = folder.resolve(schema.hashCode() + "-" + rows.hashCode());
    try (RowWriter writer = new RowWriter(file, schema)) {
      for (Object[] row : rows) {
        writer.write(row);
      }
    }
    List<Object[]> read = new ArrayList<>();
    try (RowReader reader = new RowReader(file)) {
      assertThat(reader.schema()).isEqualTo(schema);
      for (Object[] row = reader.read(); row != null; row = reader.read()) {
        read.add(row);
      }
    }
    return read;
  }

  @Test
  void everyTypeComesBackAsItWent() throws IOException {
    StructType schema =
        struct(
            SimpleType.BOOLEAN,
            SimpleType.BYTE,
            SimpleType.SHORT,
            SimpleType.INTEGER,
            SimpleType.LONG,
            SimpleType.FLOAT,
            SimpleType.DOUBLE,
            new DecimalType(18, 2),
            new DecimalType(38, 10),
            SimpleType.STRING,
            SimpleType.BINARY,
            SimpleType.VARIANT,
            SimpleType.DATE,
            SimpleType.TIME,
            SimpleType.TIMESTAMP,
            SimpleType.TIMESTAMP_NTZ,
            new ArrayType(new ArrayType(struct(SimpleType.LONG))),
            COUNTS);
    List<Object[]> rows =
        List.of(
            row(
                true,
                -128,
                32767,
                Integer.MIN_VALUE,
                Long.MAX_VALUE,
                Float.NaN,
                -0.0,
                new BigDecimal("-9999999999999999.99"),
                new BigDecimal("-0.0000000001"),
                text("é"),
                new byte[] {0, -1},
                text("{\"a\":1}"),
                -719162,
                86_399_999_999L,
                -1L,
                253_402_300_799_999_999L,
                Arrays.asList(null, List.of(), Arrays.asList(row(1L), null, new Object[1])),
                List.of(row(text("a"), 1), row(text(""), null))),
            new Object[schema.fields().size()]);
    assertThat(roundTrip(schema, rows))
        .usingRecursiveComparison()
        .withEqualsForType(Float::equals, Float.class)
        .isEqualTo(rows);
    assertThat(roundTrip(schema, List.of())).isEmpty();
  }

  @Test
  void rowsKeepTheirOrderAcrossRowGroups() throws IOException {
    List<Object[]> rows = IntStream.range(0, 130_000).mapToObj(i -> row(i)).toList();
    assertThat(roundTrip(struct(SimpleType.INTEGER), rows).stream().map(row -> row[0]).toList())
        .isEqualTo(IntStream.range(0, 130_000).boxed().toList());
  }

  @Test
  void aValueThatItsTypeDoesNotHoldIsRefused() {
    refuses(new DecimalType(3, 2), new BigDecimal("10"), "`10`, which is no decimal(3,2)");
    refuses(new DecimalType(20, 2), new BigDecimal("1.005"), "`1.005`, which is no decimal(20,2)");
    refuses(COUNTS, List.of(row(text("a"), 1), row(null, 2)), "a map with a NULL key");
    refuses(COUNTS, List.of(row(text("a"), 1), row(text("a"), 2)), "a map with a key twice");
  }

  private void refuses(DataType type, Object value, String fault) {
    assertThatThrownBy(() -> roundTrip(struct(type), List.<Object[]>of(row(value))))
        .isInstanceOf(BadValue.class)
        .hasMessage("the column `c0` holds " + fault);
  }

  @Test
  void aCopyPassesOverPagesWithoutValues() throws IOException {
    // PyArrow wrote [1, 2] and [3, 4], with an empty page between them.
    String written =
        """
        UEFSMRUEFUAVQEwVCBUAEgAAAQAAAAAAAAACAAAAAAAAAAMAAAAAAAAABAAAAAAAAAAVBhUOFQ5cFQQVABUCFRAV
        BBUEEhwAAAADAgQDAQMCFQYVAhUCXBUAFQAVABUQFQAVABIcAAAAARUGFRAVEFwVBBUAFQIVEBUEFQQSHAAAAAMC
        BAMCAw4AFQQZTDUAGAZzY2hlbWEVAgA1AhgBbBUCFQZMPAAAADUEGARsaXN0FQIAFQQlAhgHZWxlbWVudAAWBBkc
        GRwmABwVBBk1AAYQGTgBbARsaXN0B2VsZW1lbnQVABYIFowCFowCJmQmCCksFQQVABUCABUAFRAVBgA8KSYEBBlG
        AAAACAAAABaMAhYEJggWjAIAKCBwYXJxdWV0LWNwcC1hcnJvdyB2ZXJzaW9uIDI3LjAuMBkcHAAAALgAAABQQVIx
        """;
    Path file = Files.write(folder.resolve("file"), Base64.getMimeDecoder().decode(written));
    Path copy = folder.resolve("copy");
    new ColumnarFile(file, () -> {}).copy(Set.of("l"), BitSet.valueOf(new long[] {1}), copy);
    try (RowReader rows = new RowReader(copy)) {
      assertThat(rows.read()).containsExactly(List.of(3L, 4L));
      assertThat(rows.read()).isNull();
    }
  }
}
