package dev.teckel.internal.formats;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.PartitionKey;
import org.apache.iceberg.Schema;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.parquet.InternalReader;
import org.apache.iceberg.parquet.Parquet;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tables that Teckel both writes and reads. */
class IcebergTest extends IcebergFixture {
  private static final String TABLE = table();
  private static final String APPEND = mode("append", TABLE);
  private static final String CANNOT =
      " output `t` cannot be written to the Iceberg table `n.t` at `jdbc:sqlite:catalog.db`: ";

  private String pairs(String... pairs) {
    return json(
        "id long, k string",
        Stream.of(pairs)
            .map(pair -> pair.replaceFirst("(\\d+)(.*)", "{'id':$1,'k':'$2'}\n"))
            .collect(Collectors.joining()));
  }

  private List<String> held() {
    return lines(TABLE, "concat(id, coalesce(k, '?')) as v").stream()
        .map(line -> line.split("'", -1)[3])
        .sorted()
        .toList();
  }

  @Test
  void everyTypeComesBack() {
    copy(json(TYPES, ROWS), TABLE);
    assertThat(rows(TABLE)).isEqualTo(ROWS);
  }

  @Test
  void theModesAreThoseOfAnyOutput() {
    copy(ids(1), TABLE);
    assertThat(failureOf(() -> copy(ids(2), TABLE))).startsWith("E-IO-002");
    copy(ids(3), mode("ignore", TABLE));
    copy(ids(4), APPEND);
    assertThat(idsIn(TABLE)).containsExactly(1L, 4L);
    long before = loaded().currentSnapshot().snapshotId();
    copy(ids(5), mode("overwrite", TABLE));
    assertThat(idsIn(TABLE)).containsExactly(5L);
    copy(ids(), mode("overwrite", TABLE));
    assertThat(idsIn(TABLE)).isEmpty();
    assertThat(idsIn(table("versionAsOf: " + before))).containsExactly(1L, 4L);
    assertThat(loaded().properties().keySet()).noneMatch(name -> name.startsWith("teckel"));
  }

  @Test
  void aNumberThatTruncateWrapsAroundIsStillFound() throws IOException {
    String least = "-9223372036854775807";
    copy(
        json("id long, k string", "{'id':" + least + ",'k':'a'}\n{'id':1,'k':'b'}"),
        table("partitionBy: 'truncate(10, id)'"));
    assertThat(idsAfter(TABLE, where("id < 0"))).hasSize(1);
    assertThat(idsAfter(TABLE, where("id >= " + least))).hasSize(2);
    copy(pairs("200c"), mode("overwrite", table("replaceWhere: id > 100")));
    copy(
        json("id long, k string", "{'id':" + least + ",'k':'d'}\n{'id':1,'k':'e'}"),
        mode("append", table("upsertKeys: id")));
    copy(pairs("300f"), mode("overwrite", table("replaceWhere: id > 100")));
    assertThat(held()).containsExactly(least + "d", "1e", "300f");
  }

  @Test
  void aDryRunAndAReaderMakeNothing() throws IOException {
    job(pipeline(ids(1), TABLE)).dryRun(true).build().run();
    assertThat(failureOf(() -> rows(TABLE))).endsWith("it does not exist");
    assertThat(rows(table("ifMissing: empty, schema: id long"))).isEmpty();
    assertThat(files("")).allMatch(name -> name.endsWith(".json"));
  }

  @Test
  void anUpsertRewritesOnlyTheFilesThatHoldItsKeys() throws IOException {
    copy(pairs("1a", "2a", "3b", "4c"), table("partitionBy: k"));
    Files.writeString(file(".*k=c.*"), "spoilt");
    copy(
        json(
            "id long, k string, op string", "{'id':1,'k':'b'}\n{'id':3,'op':'D'}\n{'id':0,'k':''}"),
        mode("append", table("upsertKeys: id, deleteWhen: \"op = 'D'\"")));
    copy(pairs("5c"), mode("overwrite", table("replaceWhere: \"k = 'c'\"")));
    assertThat(held()).containsExactly("0", "1b", "2a", "5c");
    assertThat(failureOf(() -> copy(pairs("1a", "1b"), mode("append", table("upsertKeys: id")))))
        .startsWith("E-X-DUPLICATE");
  }

  @Test
  void anOverwriteMayReplaceSomeRowsOrPartitions() {
    copy(
        json("id long, k string", "{'id':1,'k':'a'}\n{'id':2,'k':'a'}\n{'id':3,'k':'b'}\n{'id':4}"),
        table("partitionBy: k"));
    copy(pairs("5a"), mode("overwrite", table("replaceWhere: \"k < 'b' and id > 1\"")));
    assertThat(held()).containsExactly("1a", "3b", "4?", "5a");
    copy(pairs(), mode("overwrite", table("replaceWhere: \"k <> 'b'\"")));
    copy(pairs("6b", "7c"), mode("overwrite", table("partitionOverwriteMode: dynamic")));
    assertThat(held()).containsExactly("4?", "6b", "7c");
    loaded().updateSpec().addField("id").commit();
    assertThat(
            failureOf(
                () ->
                    copy(pairs("6b"), mode("overwrite", table("partitionOverwriteMode: dynamic")))))
        .contains("an earlier partitioning");
  }

  @Test
  void columnsChangeOnlyWhenAsked() {
    copy(ids(1), TABLE);
    assertThat(failureOf(() -> copy(pairs("2b"), APPEND)))
        .startsWith("E-SCHEMA-001" + CANNOT + "it has other columns");
    copy(pairs("2b"), mode("append", table("mergeSchema: true, upsertKeys: 'id, k'")));
    copy(ids(3), mode("append", table("mergeSchema: true")));
    assertThat(held()).containsExactly("1?", "2b", "3?");
    long before = loaded().currentSnapshot().snapshotId();
    copy(
        json("k date, id string", "{'k':'2024-01-02','id':'x'}"),
        mode("overwrite", table("overwriteSchema: true, partitionBy: 'year(k)'")));
    assertThat(lines(TABLE)).containsExactly("{'k':'2024-01-02','id':'x'}");
    assertThat(idsIn(table("versionAsOf: " + before))).containsExactly(1L, 2L, 3L);
    assertThat(failureOf(() -> copy(TABLE, mode("append", table("partitionBy: k")))))
        .isEqualTo(
            "E-SCHEMA-001" + CANNOT + "it is partitioned by `year(k)`; leave `partitionBy` out");
  }

  @Test
  void aRequiredFieldTakesNoNull() throws IOException {
    catalog()
        .createTable(
            NAME,
            new Schema(
                Types.NestedField.required(1, "id", Types.LongType.get()),
                Types.NestedField.optional(
                    2, "list", Types.ListType.ofRequired(3, Types.LongType.get()))));
    String columns = "id long, list array<long>";
    assertThat(failureOf(() -> copy(json(columns, "{'list':[1]}"), APPEND)))
        .contains("`id` holds a NULL");
    assertThat(failureOf(() -> copy(json(columns, "{'id':1,'list':[null]}"), APPEND)))
        .contains("`list.element` holds a NULL");
    assertThat(files("lake")).hasSize(1);
    copy(json(columns, "{'id':1}\n{'id':2,'list':[3]}"), APPEND);
    assertThat(idsIn(TABLE)).containsExactly(1L, 2L);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "year(at), month(day), hour(wall)",
        "day(at), day, yes, small, s, i",
        "bucket(40, id), truncate(1, s), truncate(10, i), truncate(7, big), bin, at, d",
        "bucket(99, s), bucket(99, big), bucket(99, bin), bucket(99, wall), bucket(99, day), truncate(1, bin), truncate(10, id), f"
      })
  void rowsAreInTheirPartitions(String partitionBy) {
    copy(json(TYPES, ROWS), table("partitionBy: '" + partitionBy + "'"));
    assertThat(inTheirPartitions())
        .extracting(row -> row.get(0, Long.class))
        .containsExactlyInAnyOrder(1L, Long.MIN_VALUE, null);
  }

  /** The table's rows. Apache's library computes the partition of each again. */
  private List<StructLike> inTheirPartitions() {
    Table table = loaded();
    PartitionKey key = new PartitionKey(table.spec(), table.schema());
    List<StructLike> rows = new ArrayList<>();
    for (FileScanTask task : table.newScan().planFiles()) {
      for (StructLike row : read(task.file())) {
        key.partition(row);
        assertThat(table.spec().partitionToPath(task.file().partition())).isEqualTo(key.toPath());
        rows.add(row);
      }
    }
    return rows;
  }

  private Iterable<StructLike> read(DataFile file) {
    Schema schema = loaded().schema();
    return Parquet.read(loaded().io().newInputFile(file.location()))
        .project(schema)
        .createReaderFunc(stored -> InternalReader.create(schema, stored))
        .build();
  }

  @Test
  void noColumnIsTakenForOneOfTheWritersOwn() {
    String schema = "id long, `partition key 0` string, KEY0 string, `File Number` long";
    String first = "{'id':1,'partition key 0':'a','KEY0':'b','File Number':7}";
    String second = first.replace("1", "2");
    String upsert = mode("append", table("upsertKeys: id, partitionBy: 'bucket(1, id)'"));
    copy(json(schema, first + "\n" + second), upsert);
    assertThat(lines(TABLE)).containsExactly(first, second);
    copy(json(schema, second.replace("7", "8")), upsert);
    assertThat(lines(TABLE)).containsExactlyInAnyOrder(first, second.replace("7", "8"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"s, bin", "truncate(400, s), truncate(400, bin)"})
  void aValueMayBeTooLongForAFolder(String partitionBy) {
    String same = "é".repeat(300);
    String rows =
        Stream.of(
                "a".repeat(63), "a".repeat(64), "é".repeat(32), same + "1", same + "2", same + "2")
            .map(text -> "{'s':'" + text + "'}\n")
            .collect(Collectors.joining("", "{}\n", ""));
    copy(
        json("s string", rows),
        table("partitionBy: '" + partitionBy + "'"),
        "s",
        "cast(s as binary) as bin");
    assertThat(inTheirPartitions()).hasSize(7);
    assertThat(lines(TABLE, "s")).containsAll(rows.lines().skip(1).toList());
  }

  @Test
  void eachBucketHasOneFile() throws IOException {
    copy(ids(LongStream.range(0, 300).toArray()), table("partitionBy: 'bucket(20, id)'"));
    assertThat(idsIn(TABLE)).hasSize(300).doesNotHaveDuplicates();
    assertThat(files("lake/n/t/data")).hasSize(20);
    assertThat(idsAfter(TABLE, where("id in (7, 250)"))).containsExactlyInAnyOrder(7L, 250L);
  }

  @Test
  void filesThatAFilterOrALimitRulesOutStayUnopened() throws IOException {
    String columns = "id long, at timestamp";
    copy(json(columns, "{'id':1,'at':'2024-01-01T23:59:59Z'}"), table("partitionBy: 'day(at)'"));
    copy(json(columns, "{'id':2,'at':'2024-01-02T00:00:00Z'}"), APPEND);
    Files.delete(file(".*2024-01-02.*"));
    assertThat(idsAfter(TABLE, where("at < '2024-01-02'"))).containsExactly(1L);
    assertThat(idsAfter(TABLE, where("id <= 1"))).containsExactly(1L);
    assertThat(idsAfter(TABLE, "{name: r, limit: {from: t, count: 1}}")).containsExactly(1L);
    assertThat(failureOf(() -> rows(TABLE)))
        .startsWith("E-IO-001")
        .contains(".parquet` does not exist");
  }

  @Test
  void writersThatRaceAllGetThrough() {
    List<String> inputs = LongStream.range(0, 4).mapToObj(this::ids).toList();
    inputs.stream()
        .map(
            input ->
                CompletableFuture.runAsync(
                    () -> copy(input, APPEND), work -> new Thread(work).start()))
        .toList()
        .forEach(CompletableFuture::join);
    assertThat(idsIn(TABLE)).containsExactlyInAnyOrder(0L, 1L, 2L, 3L);
  }

  @Test
  void anotherWritersChangeIsNeverLost() throws IOException {
    copy(pairs("1a"), TABLE);
    String upsert = pipeline(pairs("1b"), mode("append", table("upsertKeys: id")));
    runWith(upsert, () -> copy(pairs("9z"), APPEND));
    assertThat(failureOf(() -> runWith(upsert, () -> copy(pairs("1c"), APPEND))))
        .contains("has changed since this run read it");
    assertThat(
            failureOf(
                () ->
                    runWith(
                        pipeline(TABLE, mode("overwrite", TABLE.replace(":catalog", ":./catalog"))),
                        () -> copy(pairs("8y"), APPEND))))
        .contains("has changed since this run read it");
    assertThat(held()).containsExactly("1b", "1c", "8y", "9z");
    List<String> before = files("lake/n/t/data");
    assertThat(
            failureOf(
                () ->
                    runWith(
                        pipeline(pairs("2b"), APPEND),
                        () -> loaded().updateSchema().renameColumn("k", "j").commit())))
        .startsWith("E-SCHEMA-001");
    assertThat(files("lake/n/t/data")).isEqualTo(before);
  }

  @Test
  void aCatalogueIsChosenByNameWhereThereAreSeveral() {
    copy(ids(1), table("catalog: one"));
    assertThat(idsIn(TABLE)).containsExactly(1L);
    copy(ids(2), table("catalog: two"));
    assertThat(failureOf(() -> rows(TABLE))).endsWith("give one of `one`, `two`");
    assertThat(idsIn(table("catalog: two"))).containsExactly(2L);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "lake | table: n.t | has no catalogue",
        "jdbc:sqlite:c.db | warehouse: lake | names no table",
        "jdbc:duckdb:c.db | table: n.t | other than SQLite and PostgreSQL",
        "jdbc:sqlite:c.db | table: t | give a namespace and a name",
        "jdbc:sqlite:c.db | table: n.t | has no `warehouse`",
        "jdbc:sqlite:c.db | table: n.t, warehouse: lake, token: x | `token`, which is not an option",
        "jdbc:sqlite:c.db | table: n.t, warehouse: lake, partitionBy: day(id) | cannot be partitioned by `day(id)`",
        "jdbc:sqlite:c.db | table: n.t, warehouse: lake, partitionBy: week(id) | cannot be partitioned by `week(id)`",
        "jdbc:sqlite:c.db | table: n.t, warehouse: lake, partitionBy: idd | not one of its columns"
      })
  void whatCannotWorkIsRefused(String path, String options, String said) throws IOException {
    assertThat(failureOf(() -> copy(ids(1), at("iceberg", path, options)))).contains(said);
    assertThat(files("")).hasSize(1);
  }
}
