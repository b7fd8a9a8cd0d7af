package dev.teckel.internal.formats;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.UnionColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;
import org.junit.jupiter.api.Test;

/** Files as ORC's own writer makes them by default: in the JVM's zone and the Julian calendar. */
class OrcTest extends Fixture {
  private static final String FILE = at("orc", "t.orc");

  private boolean asSpark;

  private void writeFile(TypeDescription type, int rows, Consumer<ColumnVector[]> fill)
      throws IOException {
    try (Writer file =
        OrcFile.createWriter(
            new org.apache.hadoop.fs.Path(folder.resolve("t.orc").toUri()),
            OrcFile.writerOptions(new Configuration(false)).setSchema(type))) {
      if (asSpark) {
        file.addUserMetadata("org.apache.spark.version", StandardCharsets.UTF_8.encode("4.0.0"));
      }
      VectorizedRowBatch batch = type.createRowBatch();
      batch.size = rows;
      fill.accept(batch.cols);
      file.addRowBatch(batch);
    }
  }

  private static TypeDescription type(String text) {
    return TypeDescription.fromString(text);
  }

  @Test
  void aTimestampIsATimeOnTheWall() throws IOException {
    writeFile(
        type("struct<at:timestamp,day:date>"),
        1,
        columns -> {
          ((TimestampColumnVector) columns[0])
              .set(0, Timestamp.valueOf("2024-07-01 12:00:00.000000001"));
          // The first of January 1000 in the Julian calendar.
          ((LongColumnVector) columns[1]).vector[0] = LocalDate.of(1000, 1, 6).toEpochDay();
        });
    assertThat(lines(at("orc", "t.orc", "nanoseconds: drop")))
        .containsExactly("{'at':'2024-07-01T12:00:00','day':'1000-01-01'}");
    assertThat(failureOf(() -> rows(FILE)))
        .isEqualTo(
            "E-X-DATA input `t` cannot read `t.orc`: its column `at` holds `2024-07-01T12:00:00.000000001Z`, whose nanoseconds would be cut; set `nanoseconds: drop` if microseconds are enough");
  }

  /** The tests' zone sets its clocks back between the first two, and is hours from UTC in 1970. */
  @Test
  void sparksTimestampsAreInstants() throws IOException {
    List<String> instants =
        List.of(
            "2024-04-06T13:30:00Z",
            "2024-04-06T14:30:00Z",
            "1969-12-31T20:00:00.25Z",
            "1970-01-01T03:00:00.25Z",
            "1960-07-01T00:00:00.5Z");
    asSpark = true;
    TypeDescription type = type("struct<rec:struct<at:timestamp>,wall:bigint>");
    type.findSubtype("wall").setAttribute("spark.sql.catalyst.type", "timestamp_ntz");
    writeFile(
        type,
        instants.size(),
        columns -> {
          for (int row = 0; row < instants.size(); row++) {
            ((TimestampColumnVector) ((StructColumnVector) columns[0]).fields[0])
                .set(row, Timestamp.from(Instant.parse(instants.get(row))));
          }
        });
    assertThat(lines(FILE))
        .isEqualTo(
            instants.stream()
                .map(at -> "{'rec':{'at':'" + at + "'},'wall':'1970-01-01T00:00:00'}")
                .toList());
  }

  @Test
  void sparksOldTimestampsAreRefusedOutsideUtc() throws IOException {
    asSpark = true;
    writeFile(
        type("struct<at:timestamp>"),
        1,
        columns ->
            ((TimestampColumnVector) columns[0]).set(0, Timestamp.valueOf("1850-01-01 00:00:00")));
    assertThat(failureOf(() -> rows(FILE)))
        .isEqualTo(
            "E-X-DATA input `t` cannot read `t.orc`: the column `at` holds a time before 1900, which Spark has moved by the old offsets of Pacific/Chatham");
  }

  @Test
  void aUnionIsAStructAndRepeatedNamesAreToldApart() throws IOException {
    writeFile(
        type("struct<u:uniontype<int,varchar(5)>,u:int>"),
        2,
        columns -> {
          UnionColumnVector union = (UnionColumnVector) columns[0];
          ((LongColumnVector) union.fields[0]).vector[0] = 7;
          union.tags[1] = 1;
          ((BytesColumnVector) union.fields[1]).setRef(1, new byte[] {'x'}, 0, 1);
          ((LongColumnVector) columns[1]).vector[1] = 9;
        });
    assertThat(lines(FILE))
        .containsExactly(
            "{'u':{'member0':7,'member1':null},'u_2':0}",
            "{'u':{'member0':null,'member1':'x'},'u_2':9}");
  }

  @Test
  void theChangesOfATransactionalTableAreNotTakenForRows() throws IOException {
    writeFile(
        type(
            "struct<operation:int,originalTransaction:bigint,bucket:int,rowId:bigint,"
                + "currentTransaction:bigint,row:struct<id:int>>"),
        1,
        columns -> {});
    assertThat(failureOf(() -> rows(FILE)))
        .isEqualTo(
            "E-X-UNSUPPORTED input `t` cannot read `t.orc`: it holds changes to a transactional table of Hive,"
                + " and not its rows; export the table from Hive");
  }
}
