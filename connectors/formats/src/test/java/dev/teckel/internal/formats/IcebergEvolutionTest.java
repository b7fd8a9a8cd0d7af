package dev.teckel.internal.formats;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.expressions.Literal;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.mapping.MappingUtil;
import org.apache.iceberg.mapping.NameMappingParser;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tables whose columns, partitions or files have changed in ways that mislead Apache's library. */
class IcebergEvolutionTest extends IcebergFixture {
  private static final String TABLE = table();
  private static final String REFRESHED =
      mode("overwrite", at("parquet", "out", "refresh: incremental"));

  private static Schema idAnd(Type type) {
    return new Schema(
        Types.NestedField.optional(1, "id", Types.LongType.get()),
        Types.NestedField.optional(2, "v", type));
  }

  private String asItIsNow() {
    return table("versionAsOf: " + loaded().currentSnapshot().snapshotId());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          cast(500 as decimal(9,2)) | v        | cast(5 as decimal(9,4)) | v > 100
          'x'                       | v        | 5                       | v is not null
          DATE '2024-01-01'         | month(v) | 'x'                     | v = '2024-01-01'
          """)
  void aColumnThatIsReplacedByAnotherTypeLeavesItsHistoryWhole(
      String before, String partitions, String after, String filter) throws IOException {
    copy(ids(1), table("partitionBy: '" + partitions + "'"), "id", before + " as v");
    String old = asItIsNow();
    copy(ids(2), mode("overwrite", table("overwriteSchema: true")), "id", after + " as v");
    assertThat(idsIn(TABLE)).containsExactly(2L);
    assertThat(idsAfter(old, where(filter))).containsExactly(1L);
    assertThat(loaded().schema().findField("id").fieldId()).isEqualTo(1);
  }

  @Test
  void boundsAreNotTakenForThoseOfALaterTypeWithTheSameId() throws IOException {
    copy(ids(1), TABLE, "id", "5000000000 as v");
    String old = asItIsNow();
    catalog()
        .buildTable(NAME, idAnd(Types.IntegerType.get()))
        .replaceTransaction()
        .commitTransaction();
    assertThat(idsAfter(old, where("v > 1000000000"))).containsExactly(1L);
  }

  @Test
  void equalityDeletesByUuidHoldWhateverItsFirstBit() throws IOException {
    Schema schema = catalog().createTable(NAME, idAnd(Types.UUIDType.get())).schema();
    append(
        List.of(
            row(schema.asStruct(), 1L, new UUID(1, 1)),
            row(schema.asStruct(), 2L, new UUID(-1, 1))));
    deleteKeys(List.of("v"), new Object[] {new UUID(1, 1)});
    assertThat(idsIn(TABLE)).containsExactly(2L);
  }

  @Test
  void deletesInThePartitionsOfADroppedColumnAreNotUndone() throws IOException {
    copy(json("id long, v string", "{'id':1,'v':'a'}\n{'id':2,'v':'a'}"), table("partitionBy: v"));
    try (CloseableIterable<FileScanTask> tasks = loaded().newScan().planFiles()) {
      deletePositions(tasks.iterator().next().file(), 0);
    }
    loaded().updateSpec().removeField("v").commit();
    loaded().updateSchema().deleteColumn("v").commit();
    assertThat(failureOf(() -> copy(ids(3), mode("append", TABLE))))
        .startsWith("E-X-UNSUPPORTED")
        .contains("it has delete files in the partitions of a column that was dropped");
    assertThat(idsIn(TABLE)).containsExactly(2L);
    copy(TABLE, mode("overwrite", TABLE));
    copy(ids(3), mode("append", TABLE));
    assertThat(idsIn(TABLE)).containsExactly(2L, 3L);
  }

  @Test
  void aColumnWithADefaultForOlderRowsIsNotLeftOutOfNewOnes() {
    catalog()
        .buildTable(NAME, idAnd(Types.LongType.get()))
        .withProperty("format-version", "3")
        .create();
    loaded().updateSchema().addColumn("late", Types.StringType.get(), Literal.of("old")).commit();
    loaded().updateSchema().updateColumnDefault("late", null).commit();
    assertThat(failureOf(() -> copy(ids(1), mode("append", table("mergeSchema: true")))))
        .startsWith("E-SCHEMA-001");
  }

  /** Adds a file without field ids, whose column {@code v} is 7. */
  private void addPlain() throws IOException {
    copy(ids(2), at("parquet", "plain.parquet"), "id", "cast(7 as long) as v");
    Path plain = folder.resolve("plain.parquet");
    DataFile file =
        DataFiles.builder(loaded().spec())
            .withPath(plain.toString())
            .withFileSizeInBytes(Files.size(plain))
            .withRecordCount(1)
            .build();
    loaded().newAppend().appendFile(file).commit();
  }

  private void mapOnlyTheId() {
    loaded()
        .updateProperties()
        .set(TableProperties.DEFAULT_NAME_MAPPING, "[{\"field-id\":1,\"names\":[\"id\"]}]")
        .commit();
  }

  @Test
  void aMergedColumnJoinsTheNameMapping() throws IOException {
    copy(ids(), TABLE);
    mapOnlyTheId();
    copy(ids(1), mode("append", table("mergeSchema: true")), "id", "id as v");
    addPlain();
    assertThat(lines(TABLE, "v")).containsExactly("{'v':1}", "{'v':7}");
  }

  private void assertRefreshed() {
    copy(TABLE, REFRESHED);
    assertThat(lines(at("parquet", "out"))).containsExactlyInAnyOrderElementsOf(lines(TABLE));
  }

  @Test
  void aRefreshFollowsFilesThatMoveAreListedTwiceOrAreMappedAnew() throws IOException {
    Schema schema = catalog().createTable(NAME, idAnd(Types.LongType.get())).schema();
    DataFile first = append(List.of(row(schema.asStruct(), 1L, 1L)));
    mapOnlyTheId();
    addPlain();
    assertRefreshed();

    loaded().newDelete().deleteFile(first).commit();
    loaded().newAppend().appendFile(first).commit();
    DataFile last = append(List.of(row(schema.asStruct(), 3L, 3L)));
    assertRefreshed();

    loaded().newAppend().appendFile(last).commit();
    assertRefreshed();

    loaded()
        .updateProperties()
        .set(
            TableProperties.DEFAULT_NAME_MAPPING,
            NameMappingParser.toJson(MappingUtil.create(schema)))
        .commit();
    assertRefreshed();
  }
}
