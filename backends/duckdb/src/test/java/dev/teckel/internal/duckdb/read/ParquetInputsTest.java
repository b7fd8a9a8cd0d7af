package dev.teckel.internal.duckdb.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.teckel.internal.files.read.dataset.Dataset;
import dev.teckel.model.diagnostic.TeckelException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ParquetInputsTest {
  private Folder folder;

  @BeforeEach
  void makeFolder(@TempDir Path base) {
    folder = new Folder(base);
  }

  @Test
  void columnsAndFieldsAreMatchedByNameAndWiden() throws Exception {
    folder.parquet(
        "in/a.parquet",
        "SELECT 1 AS n, DATE '2024-03-01' AS d, [{a: 1}] AS l, NULL AS late, MAP {'k': 1} AS m");
    folder.parquet(
        "in/b.parquet",
        "SELECT [{b: 'x', a: 2.5::DOUBLE}, NULL] AS l, 2.6 AS \"N\", TIMESTAMPTZ '2024-03-01 10:00:00Z' AS d, true AS late, MAP {'k': 5000000000} AS m, 1 AS extra");
    assertThat(folder.read("parquet", "in"))
        .containsExactly(
            "struct<n:decimal(11,1),d:timestamp,l:array<struct<a:double,b:string>>,late:boolean,m:map<string,long>,extra:integer>",
            "1.0|2024-03-01 00:00:00+00|[{'a': 1.0, 'b': NULL}]|null|{k=1}|null",
            "2.6|2024-03-01 10:00:00+00|[{'a': 2.5, 'b': x}, NULL]|true|{k=5000000000}|1");
    Folder.assertPhysicalTypes(folder.open("parquet", "in"));
  }

  @Test
  void nanosecondsAreFoundAtAnyDepthAndOnlyWhereTheyAre() throws Exception {
    for (String value :
        List.of(
            "'2024-03-01 10:00:00.%s'::TIMESTAMP_NS",
            "'2024-03-01 10:00:00.%s+00'::TIMESTAMPTZ_NS",
            "[{t: '2024-03-01 10:00:00.%s'::TIMESTAMP_NS}]")) {
      folder.parquet("whole.parquet", "SELECT " + value.formatted("123456000") + " AS t");
      folder.parquet("finer.parquet", "SELECT " + value.formatted("123456001") + " AS t");
      assertThat(folder.read("parquet", "finer.parquet", "nanoseconds=drop"))
          .isEqualTo(folder.read("parquet", "whole.parquet", "nanoseconds=error"));
      assertThat(folder.failure("parquet", "finer.parquet", "nanoseconds=error"))
          .startsWith(
              "error[E-X-DATA]: input `t` cannot read `finer.parquet`: its column `t` holds `")
          .contains("2024-03-01 10:00:00.123456001")
          .endsWith(
              """
              `, whose nanoseconds would be cut
                = help: set `nanoseconds: drop` if microseconds are enough""");
    }
  }

  @Test
  void typesThatDoNotMeetAreBadData() throws Exception {
    folder.parquet("in/a.parquet", "SELECT 1 AS n");
    folder.parquet("in/b.parquet", "SELECT 'x' AS n");
    assertThat(folder.failure("parquet", "in"))
        .isEqualTo(
            """
        error[E-X-DATA]: input `t` cannot read `in/b.parquet`: its column `n` is string, but an earlier file has integer
          = help: read the files as separate inputs, and cast the column before a `union`""");
  }

  @Test
  void aSchemaChoosesColumnsAndNeverRounds() throws Exception {
    folder.parquet(
        "t.parquet",
        "SELECT * FROM (VALUES (1::BIGINT, 2.0::DOUBLE, {a: 1, b: 2}), (2, 2.6, NULL)) t(id, qty, s)");
    assertThat(
            folder.read(
                "parquet", "t.parquet", "schema=qty decimal(3,1), id byte, s struct<b: long>"))
        .containsExactly(
            "struct<qty:decimal(3,1),id:byte,s:struct<b:long>>", "2.0|1|{'b': 2}", "2.6|2|null");
    assertThat(folder.failure("parquet", "t.parquet", "schema=qty long"))
        .isEqualTo(
            """
        error[E-X-DATA]: input `t` cannot read `t.parquet`: `2.6` in the column `qty` of row 2 is not a long
          = help: declare a type that holds it in `schema`""");
  }

  @Test
  void filtersReachTheReaderAndPruneFiles() throws Exception {
    folder.parquet(
        "in/day=2024-03-01/a.parquet",
        "SELECT range AS id, 7 AS file_row_number, 7 AS file_index FROM range(3)");
    Path other =
        folder.parquet(
            "in/day=2024-03-02/a.parquet",
            "SELECT 3::BIGINT AS id, 7 AS file_row_number, 7 AS file_index");
    Dataset dataset = folder.open("parquet", "in");
    String all = Folder.selectAll(dataset, true);
    assertThat(Folder.query("SELECT c0, c1 FROM (" + all + ") ORDER BY ord DESC"))
        .hasToString("[[3, 7], [2, 7], [1, 7], [0, 7]]");
    String filtered = "SELECT c0 FROM (" + all + ") WHERE c0 = 1 AND c3 = DATE '2024-03-01'";
    String plan =
        Folder.DATABASE.query(
            "EXPLAIN (FORMAT json) " + filtered, rows -> rows.next() ? rows.getString(2) : "");
    assertThat(plan).contains("\"Filters\"").doesNotContain("\"FILTER\"");
    Files.writeString(other, "never opened");
    assertThat(Folder.query(filtered)).hasToString("[[1]]");
  }

  @Test
  void aFileThatIsCutShortIsNamed() throws Exception {
    folder.parquet("in/a.parquet", "SELECT 1 AS n");
    byte[] whole = Files.readAllBytes(folder.parquet("in/b[1].parquet", "SELECT 2 AS n"));
    assertThat(folder.read("parquet", "in")).containsExactly("struct<n:integer>", "1", "2");
    folder.write("in/b[1].parquet", Arrays.copyOf(whole, whole.length - 9));
    assertThat(folder.failure("parquet", "in"))
        .startsWith(
            "error[E-X-DATA]: input `t` cannot read `in/b[1].parquet`: it is cut short or corrupt\n");
  }

  @Test
  void aGeometryIsItsBytes() throws Exception {
    folder.parquet("t.parquet", "SELECT 'POINT (30 10)'::GEOMETRY AS g");
    folder.parquet("bytes.parquet", "SELECT st_aswkb('POINT (30 10)'::GEOMETRY) AS g");
    assertThat(folder.read("parquet", "t.parquet"))
        .isEqualTo(folder.read("parquet", "bytes.parquet"));
  }

  @Test
  void anEncodingThatTheEngineLacksIsNamed() throws Exception {
    folder.write(
        "t.parquet",
        Base64.getDecoder()
            .decode(
                "UEFSMRUGFQoVClwVAhUAFQIVEhUEFQASHAAAAAIBYWJjFQQZLDUAGAZzY2hlbWEVAgAVDhUGFQIYAXYAFgIZHBkcJgAcFQ4ZJQYSGRgBdhUCFgIWOhY6JghJHBUAFRIVAgA8KQYZJgACAAAAFjoWAiYIFjoAKCBwYXJxdWV0LWNwcC1hcnJvdyB2ZXJzaW9uIDI3LjAuMBkcHAAAAHwAAABQQVIx"));
    Dataset dataset = folder.open("parquet", "t.parquet");
    assertThat(blame(dataset, Folder.selectAll(dataset, false)))
        .get()
        .asString()
        .startsWith(
            "error[E-X-UNSUPPORTED]: input `t` cannot read `t.parquet`: it has the encoding BYTE_STREAM_SPLIT for bytes of a fixed length, as in the column `v`, which this backend cannot read\n");
  }

  @Test
  void aFailedScanIsBlamedOnItsFile() throws Exception {
    folder.parquet("in/a.parquet", "SELECT 'x' AS s");
    Path file = folder.parquet("in/b.parquet", "SELECT md5(range::VARCHAR) AS s FROM range(1000)");
    Dataset dataset = folder.open("parquet", "in");
    assertThat(blame(dataset, "SELECT error('not a file')")).isEmpty();
    byte[] bytes = Files.readAllBytes(file);
    Arrays.fill(bytes, 4, 200, (byte) 0xFF);
    Files.write(file, bytes);
    assertThat(blame(dataset, Folder.selectAll(dataset, false)))
        .get()
        .asString()
        .startsWith(
            "error[E-X-DATA]: input `t` cannot read `in/b.parquet`: it is damaged, or in a form that this backend lacks\n");
    Files.delete(file);
    assertThat(blame(dataset, Folder.selectAll(dataset, false)))
        .contains("error[E-IO-001]: input `t` cannot read `in/b.parquet`: it does not exist");
  }

  @Test
  void aTextFileThatChangesAfterItsCheckIsBlamed() {
    for (List<String> versions :
        List.of(List.of("csv", "1\n", "x\n"), List.of("json", "{\"n\":1}\n", "{\"n\":"))) {
      folder.write("t", versions.get(1));
      Dataset dataset = folder.open(versions.get(0), "t", "schema=n long");
      folder.write("t", versions.get(2));
      assertThat(blame(dataset, Folder.selectAll(dataset, false)))
          .contains(
              """
          error[E-X-DATA]: input `t` cannot read `t`: it passed its check, but then DuckDB refused it
            = help: if something was writing to it, run again""");
    }
  }

  private Optional<String> blame(Dataset dataset, String query) {
    SQLException failure = catchThrowableOfType(SQLException.class, () -> Folder.query(query));
    return folder.inputs().blame(List.of(dataset), failure).map(TeckelException::getMessage);
  }
}
