package dev.teckel.internal.formats;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.deletes.BaseDVFileWriter;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.io.OutputFileFactory;
import org.apache.iceberg.mapping.MappingUtil;
import org.apache.iceberg.mapping.NameMappingParser;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tables that Apache's own library has written or changed, and damaged ones. */
class IcebergFeaturesTest extends IcebergFixture {
  private static final String TABLE = table();
  private static final Schema SCHEMA =
      new Schema(
          Types.NestedField.required(1, "id", Types.IntegerType.get()),
          Types.NestedField.optional(2, "k", Types.StringType.get()),
          Types.NestedField.optional(
              3, "list", Types.ListType.ofOptional(4, Types.LongType.get())));

  private DataFile create(int version, int rows) throws IOException {
    catalog().buildTable(NAME, SCHEMA).withProperty("format-version", "" + version).create();
    return append(
        IntStream.range(0, rows)
            .mapToObj(
                id ->
                    row(
                        SCHEMA.asStruct(),
                        id,
                        id % 5 == 4 ? null : "k" + id % 5,
                        Collections.nCopies(id % 3, (long) id)))
            .toList());
  }

  private String metadataFile() {
    return ((BaseTable) loaded()).operations().current().metadataFileLocation();
  }

  @Test
  void aSnapshotIsChosenByIdTimeBranchOrTag() {
    copy(ids(1), TABLE);
    Snapshot first = loaded().currentSnapshot();
    loaded()
        .manageSnapshots()
        .createTag("old", first.snapshotId())
        .createBranch("side", first.snapshotId())
        .commit();
    copy(ids(2), mode("append", TABLE));
    loaded().updateSchema().renameColumn("id", "key").commit();
    assertThat(lines(table("tag: old"))).containsExactly("{'id':1}");
    assertThat(lines(table("branch: side"))).containsExactly("{'key':1}");
    assertThat(
            lines(table("timestampAsOf: '" + Instant.ofEpochMilli(first.timestampMillis()) + "'")))
        .containsExactly("{'id':1}");
    assertThat(failureOf(() -> rows(table("timestampAsOf: 2001-01-01"))))
        .contains("it has no snapshot as of 2001");
    assertThat(failureOf(() -> rows(table("versionAsOf: 0"))))
        .contains("it has no snapshot 0; its history starts with " + first.snapshotId());
    assertThat(failureOf(() -> rows(table("tag: side"))))
        .endsWith("it has no tag `side`; use one of `old`");
  }

  @Test
  void columnsAreFoundByTheirIds() throws IOException {
    copy(
        json(
            "id int, a string, b string, gone string, f float, m decimal(5,2), rec struct<x:int,y:int>, list array<struct<p:int>>",
            "{'id':1,'a':'a','b':'b','gone':'old','f':1.5,'m':1.25,'rec':{'x':1,'y':2},'list':[{'p':3}]}"),
        table("partitionBy: 'truncate(1, a)'"));
    long before = loaded().currentSnapshot().snapshotId();

    loaded()
        .updateSchema()
        .renameColumn("a", "c")
        .deleteColumn("gone")
        .deleteColumn("rec.x")
        .deleteColumn("list.element.p")
        .addColumn("list", "q", Types.IntegerType.get())
        .commit();
    loaded()
        .updateSchema()
        .renameColumn("b", "a")
        .addColumn("gone", Types.LongType.get())
        .renameColumn("rec.y", "x")
        .renameColumn("list.element.q", "p")
        .updateColumn("id", Types.LongType.get())
        .updateColumn("f", Types.DoubleType.get())
        .updateColumn("m", Types.DecimalType.of(30, 2))
        .commit();
    loaded().updateSchema().renameColumn("c", "b").commit();
    String old =
        "{'id':1,'b':'a','a':'b','f':1.5,'m':1.25,'rec':{'x':2},'list':[{'p':null}],'gone':null}";
    assertThat(lines(TABLE)).containsExactly(old);
    assertThat(types(TABLE, "id", "f", "m")).isEqualTo("long double decimal(30,2)");
    assertThat(idsAfter(TABLE, where("a = 'b' and b = 'a' and gone is null"))).containsExactly(1L);
    assertThat(
            idsAfter(
                table("versionAsOf: " + before), where("a = 'a' and b = 'b' and gone = 'old'")))
        .containsExactly(1L);

    loaded().updateSpec().removeField("a_trunc").addField(Expressions.truncate("id", 10)).commit();
    copy(
        TABLE,
        mode("append", TABLE),
        "id + 10 as id",
        "a",
        "b",
        "f",
        "m",
        "rec",
        "list",
        "7 as gone");
    assertThat(lines(TABLE))
        .containsExactly(old, old.replace("'id':1", "'id':11").replace("'gone':null", "'gone':7"));
    assertThat(idsAfter(TABLE, where("id < 5 or gone = 7"))).containsExactly(1L, 11L);
  }

  @Test
  void deletedRowsAreGoneAndStayGoneInARewrite() throws IOException {
    DataFile file = create(2, 3000);
    deletePositions(file, 0, 1, 2999);
    loaded()
        .updateSchema()
        .updateColumn("id", Types.LongType.get())
        .renameColumn("k", "kind")
        .commit();
    deleteKeys(List.of("id"), new Object[] {5L}, new Object[] {2500L});
    deleteKeys(List.of("kind"), new Object[] {"k3"}, new Object[] {null});
    append(List.of(row(loaded().schema().asStruct(), 5L, "k3", List.of(5L, 5L))));
    List<String> expected =
        IntStream.concat(
                IntStream.range(2, 2999).filter(id -> id % 5 < 3 && id != 5 && id != 2500),
                IntStream.of(5))
            .mapToObj(
                id ->
                    "{'id':"
                        + id
                        + ",'list':"
                        + Collections.nCopies(id % 3, id).toString().replace(" ", "")
                        + "}")
            .toList();
    assertThat(lines(TABLE, "id", "list")).isEqualTo(expected);
    copy(
        json("id long, kind string, list array<long>", "{'id':2,'list':[2,2]}"),
        mode("append", table("upsertKeys: id")));
    assertThat(lines(TABLE, "id", "list")).containsExactlyInAnyOrderElementsOf(expected);
  }

  @Test
  void equalityDeletesHoldForColumnsThatWereAddedOrDropped() throws IOException {
    create(2, 5);
    loaded().updateSchema().addColumn("late", Types.LongType.get()).commit();
    deleteKeys(List.of("k", "late"), new Object[] {"k0", null}, new Object[] {"k1", 1L});
    deleteKeys(List.of("k"), new Object[] {"k2"});
    loaded().updateSchema().deleteColumn("k").commit();
    assertThat(idsIn(TABLE)).containsExactly(1L, 3L, 4L);
    deleteKeys(List.of("late"), new Object[] {null});
    assertThat(idsIn(TABLE)).isEmpty();
  }

  @Test
  void version3HasDeletionVectorsAndDefaults() throws IOException {
    DataFile file = create(3, 4);
    BaseDVFileWriter vectors =
        new BaseDVFileWriter(
            OutputFileFactory.builderFor(loaded(), 1, 1)
                .format(org.apache.iceberg.FileFormat.PUFFIN)
                .build(),
            path -> null);
    try (vectors) {
      vectors.delete(file.location(), 1, loaded().spec(), null);
      vectors.delete(file.location(), 2, loaded().spec(), null);
    }
    loaded().newRowDelta().addDeletes(vectors.result().deleteFiles().get(0)).commit();
    loaded()
        .updateSchema()
        .addColumn("late", Types.StringType.get(), org.apache.iceberg.expressions.Literal.of("a/b"))
        .commit();
    copy(
        json("id int, k string, list array<long>, late string", "{'id':9}"), mode("append", TABLE));
    assertThat(lines(TABLE, "id", "late"))
        .containsExactly("{'id':0,'late':'a/b'}", "{'id':3,'late':'a/b'}", "{'id':9,'late':null}");
    assertThat(failureOf(() -> copy(TABLE, mode("append", table("upsertKeys: id")))))
        .contains("it tracks its rows");

    loaded().updateSchema().addColumn("v", Types.VariantType.get()).commit();
    assertThat(failureOf(() -> rows(TABLE)))
        .startsWith("E-X-UNSUPPORTED")
        .contains("`v` holds Iceberg's variant");
    assertThat(idsIn(table("schema: id long"))).containsExactly(0L, 3L, 9L);

    Path vector = file(".*puffin");
    byte[] bytes = Files.readAllBytes(vector);
    bytes[30] ^= 1;
    Files.write(vector, bytes);
    assertThat(failureOf(() -> rows(table("schema: id long"))))
        .startsWith("E-X-DATA")
        .contains(".puffin` is damaged");
  }

  @Test
  void version1IsWrittenToo() throws IOException {
    create(1, 3);
    loaded().updateSpec().addField("k").commit();
    loaded().updateSpec().removeField("k").addField("id").commit();
    copy(
        json("id int, k string, list array<long>", "{'id':1,'k':'new'}"),
        mode("append", table("upsertKeys: id, partitionBy: id")));
    assertThat(lines(TABLE, "k"))
        .containsExactlyInAnyOrder("{'k':'k0'}", "{'k':'new'}", "{'k':'k2'}");
  }

  @Test
  void nanosecondsAreDroppedOnlyWhenAsked() throws IOException {
    Schema schema =
        new Schema(Types.NestedField.optional(1, "at", Types.TimestampNanoType.withoutZone()));
    catalog().buildTable(NAME, schema).withProperty("format-version", "3").create();
    Record row = row(schema.asStruct(), LocalDateTime.parse("2024-01-01T00:00:00.000001001"));
    append(List.of(row));
    assertThat(failureOf(() -> rows(TABLE))).startsWith("E-X-DATA").contains("nanoseconds");
    assertThat(lines(table("nanoseconds: drop")))
        .containsExactly("{'at':'2024-01-01T00:00:00.000001'}");
    assertThat(failureOf(() -> copy(table("nanoseconds: drop"), mode("append", TABLE))))
        .contains("timestamp_ns, which is not written");
  }

  @Test
  void filesWithoutIdsNeedAMappingAndTakeTheirPartitionsValues() throws IOException {
    Table table =
        catalog().createTable(NAME, SCHEMA, PartitionSpec.builderFor(SCHEMA).identity("k").build());
    copy(json("id int", "{'id':1}\n{'id':2}"), at("parquet", "plain.parquet"));
    Path plain = folder.resolve("plain.parquet");
    DataFile file =
        DataFiles.builder(table.spec())
            .withPath(plain.toString())
            .withFileSizeInBytes(Files.size(plain))
            .withRecordCount(2)
            .withPartitionPath("k=x")
            .build();
    table.newAppend().appendFile(file).commit();
    assertThat(failureOf(() -> rows(TABLE))).contains("has no field ids");
    table
        .updateProperties()
        .set(
            TableProperties.DEFAULT_NAME_MAPPING,
            NameMappingParser.toJson(MappingUtil.create(table.schema())))
        .commit();
    table.updateSchema().renameColumn("id", "key").commit();
    assertThat(lines(TABLE, "key", "k")).containsExactly("{'key':1,'k':'x'}", "{'key':2,'k':'x'}");
    deletePositions(file, 0);
    assertThat(lines(TABLE, "key", "k")).containsExactly("{'key':2,'k':'x'}");

    table
        .newAppend()
        .appendFile(
            DataFiles.builder(table.spec())
                .copy(file)
                .withPath("rows.orc")
                .withFormat("orc")
                .build())
        .commit();
    assertThat(failureOf(() -> rows(TABLE)))
        .startsWith("E-X-UNSUPPORTED")
        .contains("is ORC, and only plain Parquet is read");
  }

  @Test
  void aPathIsReadOnlyWhereItTellsTheVersion() throws IOException {
    copy(ids(1), TABLE);
    String current = metadataFile().replace("file://", "");
    assertThat(idsIn(at("iceberg", current))).containsExactly(1L);
    assertThat(failureOf(() -> rows(at("iceberg", "lake/n/t"))))
        .contains("only its catalogue knows")
        .contains(Path.of(current).getFileName().toString());
    assertThat(failureOf(() -> rows(at("parquet", "lake/n/t/data"))))
        .contains("would read the Iceberg table `lake/n/t` as plain files");

    Files.move(Path.of(current), Path.of(current).resolveSibling("v10.metadata.json"));
    Files.move(file(".*/0.*json"), Path.of(current).resolveSibling("v9.metadata.json"));
    Files.move(folder.resolve("lake/n/t"), folder.resolve("moved"));
    assertThat(idsIn(at("iceberg", "moved"))).containsExactly(1L);
  }

  @ParameterizedTest
  @ValueSource(strings = {"plain", "s3://bucket", "gs://bucket"})
  void theRootsHoldForWhatATableNames(String place) throws IOException {
    create(2, 1);
    DataFile file = loaded().newScan().planFiles().iterator().next().file();
    Path outside = Files.copy(Path.of(file.location()), folder.resolve("outside.parquet"));
    loaded()
        .newAppend()
        .appendFile(
            DataFiles.builder(loaded().spec())
                .copy(file)
                .withPath(place.equals("plain") ? outside.toString() : place + "/x.parquet")
                .build())
        .commit();
    Function<String, String> confined =
        input ->
            failureOf(
                () ->
                    job(pipeline(input, at("json", "lake/out.json")))
                        .root(folder.resolve("lake"))
                        .build()
                        .run());
    assertThat(confined.apply(at("iceberg", metadataFile())))
        .contains(place.startsWith("gs") ? "only Spark can reach" : "outside the allowed folders");
    assertThat(confined.apply(TABLE)).contains("outside the allowed folders");
  }

  @ParameterizedTest
  @ValueSource(strings = {".*/00001-.*json", ".*/snap-.*", ".*-m0.avro", ".*parquet"})
  void aDamagedFileStopsTheRun(String name) throws IOException {
    create(1, 100);
    Path file = file(name);
    byte[] whole = Files.readAllBytes(file);
    byte[] marker = Arrays.copyOfRange(whole, whole.length - 16, whole.length);
    int header =
        new String(whole, StandardCharsets.ISO_8859_1)
                .indexOf(new String(marker, StandardCharsets.ISO_8859_1))
            + 16;
    for (int length :
        new int[] {
          0,
          whole.length / 2,
          Math.min(header, whole.length - 9),
          whole.length - 20,
          whole.length - 1,
          -1
        }) {
      Files.write(file, length < 0 ? new byte[whole.length] : Arrays.copyOf(whole, length));
      assertThat(failureOf(() -> copy(TABLE, at("json", "out.json"))))
          .as("%d bytes", length)
          .startsWith("E-X-DATA")
          .contains(file.getFileName().toString());
    }
    assertThat(folder.resolve("out.json")).doesNotExist();
  }
}
