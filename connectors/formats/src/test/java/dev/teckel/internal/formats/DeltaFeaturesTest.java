package dev.teckel.internal.formats;

import static org.assertj.core.api.Assertions.assertThat;

import io.delta.kernel.internal.deletionvectors.Base85Codec;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;
import org.roaringbitmap.RoaringBitmap;

/** Tables with features that Teckel does not make, whose logs are written here by the protocol. */
class DeltaFeaturesTest extends Fixture {
  private static final String TABLE = at("delta", "t");
  private static final String CANNOT_READ = " input `t` cannot read the Delta table `t`: ";
  private static final String CANNOT_WRITE =
      " output `t` cannot be written to the Delta table `t`: ";
  private static final String ID = column("id", "'long'", "");

  private final List<String> log = new ArrayList<>();

  private static String column(String name, String type, String metadata) {
    return "{'name':'"
        + name
        + "','type':"
        + type
        + ",'nullable':true,'metadata':{"
        + metadata
        + "}}";
  }

  private static String mapped(String name, int number, String type) {
    return column(
        name,
        type,
        "'delta.columnMapping.id':"
            + number
            + ",'delta.columnMapping.physicalName':'c-"
            + number
            + "'");
  }

  private static String struct(String... columns) {
    return "{'type':'struct','fields':[" + String.join(",", columns) + "]}";
  }

  /** Starts a log. Features, keys and properties are the insides of JSON's lists and objects. */
  private void table(String both, String writers, String schema, String keys, String properties) {
    log.clear();
    log.add(
        "{'protocol':{'minReaderVersion':3,'minWriterVersion':7,'readerFeatures':[%s],'writerFeatures':[%s]}}"
            .formatted(
                both, both.isEmpty() || writers.isEmpty() ? both + writers : both + "," + writers));
    log.add(
        "{'metaData':{'id':'1','format':{'provider':'parquet','options':{}},'schemaString':'%s','partitionColumns':[%s],'configuration':{%s}}}"
            .formatted(schema.replace("'", "\\'"), keys, properties));
    save();
  }

  private void add(String path, String partition, String more) {
    log.add(
        "{'add':{'path':'%s','partitionValues':{%s},'size':1,'modificationTime':%s,'dataChange':true%s}}"
            .formatted(path, partition, log.size(), more));
    save();
  }

  private void save() {
    write(
        "t/_delta_log/00000000000000000000.json", String.join("\n", log).replace('\'', '"') + "\n");
  }

  private static String deleting(int... rows) {
    RoaringBitmap bitmap = RoaringBitmap.bitmapOf(rows);
    ByteBuffer bytes =
        ByteBuffer.allocate(16 + bitmap.serializedSizeInBytes()).order(ByteOrder.LITTLE_ENDIAN);
    bitmap.serialize(bytes.putInt(1681511377).putLong(1).putInt(0));
    return ",'deletionVector':{'storageType':'i','pathOrInlineDv':'%s','sizeInBytes':%s,'cardinality':%s}"
        .formatted(Base85Codec.encodeBytes(bytes.array()), bytes.capacity(), rows.length);
  }

  @Test
  void deletedRowsAreLeftOut() {
    copy(ids(1, 2, 3, 4), at("parquet", "t/a.parquet"));
    copy(ids(5), at("parquet", "t/b.parquet"));
    table("'deletionVectors'", "", struct(ID, column("k", "'string'", "")), "'k'", "");
    add("a.parquet", "'k':'x'", deleting(0, 2));
    add("b.parquet", "'k':''", "");
    assertThat(lines(TABLE))
        .containsExactly("{'id':2,'k':'x'}", "{'id':4,'k':'x'}", "{'id':5,'k':null}");
    assertThat(lines(TABLE, "k")).containsExactly("{'k':'x'}", "{'k':'x'}", "{'k':null}");
    copy(ids(1, 4), mode("append", at("delta", "t", "upsertKeys: id")), "id", "'y' as k");
    assertThat(lines(TABLE))
        .containsExactlyInAnyOrder(
            "{'id':1,'k':'y'}", "{'id':2,'k':'x'}", "{'id':4,'k':'y'}", "{'id':5,'k':null}");
    copy(ids(6), mode("overwrite", TABLE), "id", "'x' as k");
    assertThat(idsIn(TABLE)).containsExactly(6L);
  }

  @Test
  void everyTypeSurvivesTheCopyOfAFile() throws IOException {
    copy(json(TYPES, ROWS + ROWS), TABLE);
    Path first = folder.resolve("t/_delta_log/00000000000000000000.json");
    String features = "\"timestampNtz\"";
    String dataChange = "\"dataChange\":true";
    Files.writeString(
        first,
        Files.readString(first)
            .replace(features, features + ",\"deletionVectors\"")
            .replace(dataChange, dataChange + deleting(0, 1, 2).replace('\'', '"')));
    assertThat(rows(TABLE)).isEqualTo(ROWS);
  }

  @Test
  void mappedColumnsGoByTheirPhysicalNames() {
    copy(
        ids(1),
        at("parquet", "t/a.parquet"),
        "id as `c-1`",
        "named_struct('c-3', 'x') as `c-2`",
        "9 as id");
    String schema =
        struct(
            mapped("id", 1, "'long'"),
            mapped("a rec", 2, struct(mapped("name", 3, "'string'"))),
            mapped("day", 4, "'date'"));
    table("'columnMapping'", "", schema, "'day'", "'delta.columnMapping.mode':'name'");
    add("a.parquet", "'c-4':'2024-03-01'", "");
    assertThat(lines(TABLE)).containsExactly("{'id':1,'a rec':{'name':'x'},'day':'2024-03-01'}");
    assertThat(lines(TABLE, "day", "id")).containsExactly("{'day':'2024-03-01','id':1}");
    assertThat(failureOf(() -> copy(TABLE, mode("append", TABLE))))
        .isEqualTo(
            "E-X-UNSUPPORTED"
                + CANNOT_WRITE
                + "it uses `columnMapping`, which Teckel cannot honour; use the spark backend with `bySpark: true`");
  }

  @Test
  void columnsThatAreMappedByNumberIgnoreTheirNames() throws IOException {
    MessageType stored =
        MessageTypeParser.parseMessageType(
            "message m { optional int64 c-1 = 2; optional int64 other = 1; }");
    Files.createDirectory(folder.resolve("t"));
    try (ParquetWriter<Group> file =
        ExampleParquetWriter.builder(new LocalOutputFile(folder.resolve("t/a.parquet")))
            .withType(stored)
            .build()) {
      file.write(new SimpleGroup(stored).append("c-1", 20L).append("other", 10L));
    }
    table(
        "'columnMapping'",
        "",
        struct(mapped("one", 1, "'long'"), mapped("two", 2, "'long'")),
        "",
        "'delta.columnMapping.mode':'id'");
    add("a.parquet", "", "");
    assertThat(lines(TABLE)).containsExactly("{'one':10,'two':20}");
  }

  @Test
  void olderFilesMayHaveFewerColumnsAndNarrowerTypes() {
    copy(
        ids(1),
        at("parquet", "t/a.parquet"),
        "cast(id as integer) as id",
        "named_struct('a', 1) as rec");
    String record = struct(column("b", "'string'", ""), column("a", "'double'", ""));
    table(
        "'typeWidening'",
        "",
        struct(ID, column("rec", record, ""), column("later", "'date'", "")),
        "",
        "");
    add("a.parquet", "", "");
    assertThat(lines(TABLE)).containsExactly("{'id':1,'rec':{'b':null,'a':1.0},'later':null}");
    assertThat(warnings).isEmpty();
  }

  @Test
  void whatCannotBeHonouredIsNotRead() {
    for (String feature : List.of("timeTravelToTomorrow", "catalogManaged")) {
      table("'" + feature + "'", "", struct(ID), "", "");
      assertThat(failureOf(() -> rows(TABLE)))
          .isEqualTo(
              "E-X-UNSUPPORTED"
                  + CANNOT_READ
                  + "it uses `"
                  + feature
                  + "`, which Teckel cannot honour; use the spark backend with `bySpark: true`");
    }
    table("'variantType'", "", struct(ID, column("v", "'variant'", "")), "", "");
    assertThat(failureOf(() -> rows(TABLE)))
        .isEqualTo(
            "E-X-UNSUPPORTED"
                + CANNOT_READ
                + "the column `v` holds Delta's variant, which is not supported; to read the other columns, declare them in `schema`");
    assertThat(rows(at("delta", "t", "schema: id long"))).isEmpty();
  }

  @Test
  void whatCannotBeHonouredIsNotWritten() {
    Map<String, String> properties =
        Map.of(
            "checkConstraints",
            "'delta.constraints.positive':'id > 0'",
            "materializePartitionColumns",
            "",
            "unheardOf",
            "");
    properties.forEach(
        (feature, property) -> {
          table("", "'" + feature + "'", struct(ID), "", property);
          assertThat(rows(TABLE)).isEmpty();
          assertThat(failureOf(() -> copy(ids(1), mode("append", TABLE))))
              .isEqualTo(
                  "E-X-UNSUPPORTED"
                      + CANNOT_WRITE
                      + "it uses `"
                      + feature
                      + "`, which Teckel cannot honour; use the spark backend with `bySpark: true`");
        });
    table("", "", struct(ID), "", "'delta.unheardOf':'1'");
    assertThat(
            failureOf(
                () -> copy(ids(1), mode("overwrite", at("delta", "t", "overwriteSchema: true")))))
        .isEqualTo(
            "E-X-UNSUPPORTED"
                + CANNOT_WRITE
                + "one of its properties would be lost with its columns; leave `overwriteSchema` out, or use the spark backend with `bySpark: true`");
    table("", "'appendOnly'", struct(ID), "", "'delta.appendOnly':'true'");
    copy(ids(1), mode("append", TABLE));
    assertThat(failureOf(() -> copy(ids(2), mode("overwrite", TABLE))))
        .isEqualTo("E-X-UNSUPPORTED" + CANNOT_WRITE + "it is append-only; use `mode: append`");
  }

  @Test
  void notNullAndLengthsAreEnforced() {
    String required = column("n", "'long'", "").replace("true", "false");
    String list = "{'type':'array','containsNull':true,'elementType':" + struct(required) + "}";
    String code = column("code", "'string'", "'__CHAR_VARCHAR_TYPE_STRING':'varchar(2)'");
    table("", "'invariants'", struct(required, column("list", list, ""), code), "'n'", "");
    String schema = "n long, list array<struct<n:long>>, code string";
    copy(json(schema, "{'n':1,'list':[null,{'n':2}],'code':'é😀'}"), mode("append", TABLE));
    Map.of(
            "{'n':null}", "`n` holds a NULL, which the table does not allow there",
            "{'n':1,'list':[{}]}", "`list.n` holds a NULL, which the table does not allow there",
            "{'n':1,'code':'abc'}", "`code` holds a string that is too long for its varchar(2)")
        .forEach(
            (row, fault) ->
                assertThat(failureOf(() -> copy(json(schema, row), mode("append", TABLE))))
                    .isEqualTo("E-X-DATA" + CANNOT_WRITE + "the column " + fault));
    assertThat(lines(TABLE)).containsExactly("{'n':1,'list':[null,{'n':2}],'code':'é😀'}");
  }

  /** Spark notes the lengths of a column's strings on the column. */
  @Test
  void constraintsHoldWithinMapsAndPartitions() {
    String declared = "'__CHAR_VARCHAR_TYPE_STRING':";
    String items = "{'type':'array','containsNull':false,'elementType':'string'}";
    String map =
        "{'type':'map','keyType':'string','valueContainsNull':false,'valueType':" + items + "}";
    table(
        "",
        "'invariants'",
        struct(
            column("item", map, declared + "'map<string,array<varchar(1)>>'"),
            column("k", "'string'", declared + "'varchar(2)'")),
        "'k'",
        "");
    String schema = "item map<string,array<string>>, k string";
    copy(json(schema, "{'item':{'long':['é'],'none':[]},'k':'01'}\n{}"), mode("append", TABLE));
    Map.of(
            "{'item':{'a':null}}", "`item` holds a NULL, which the table does not allow there",
            "{'item':{'a':['b',null]}}",
                "`item` holds a NULL, which the table does not allow there",
            "{'item':{'a':['bb']}}", "`item` holds a string that is too long for its varchar(1)",
            "{'k':'001'}", "`k` holds a string that is too long for its varchar(2)")
        .forEach(
            (row, fault) ->
                assertThat(failureOf(() -> copy(json(schema, row), mode("append", TABLE))))
                    .isEqualTo("E-X-DATA" + CANNOT_WRITE + "the column " + fault));
    assertThat(lines(TABLE)).hasSize(2);
  }

  @Test
  void aTableWithRowTrackingAndCommitTimesIsContinued() throws IOException {
    String rowColumns =
        "'delta.rowTracking.materializedRowIdColumnName':'_a','delta.rowTracking.materializedRowCommitVersionColumnName':'_b'";
    table(
        "'v2Checkpoint'",
        "'rowTracking','domainMetadata','inCommitTimestamp'",
        struct(ID),
        "",
        "'delta.enableRowTracking':'true','delta.enableInCommitTimestamps':'true','delta.checkpointInterval':'2',"
            + rowColumns);
    log.add(0, "{'commitInfo':{'inCommitTimestamp':4102444800000,'timestamp':1}}");
    save();
    copy(ids(1, 2), mode("append", TABLE));
    copy(ids(3), mode("overwrite", TABLE));
    assertThat(Files.readString(folder.resolve("t/_delta_log/00000000000000000002.json")))
        .contains("\"inCommitTimestamp\":4102444800002", "\"baseRowId\":2");
    copy(ids(4), mode("overwrite", at("delta", "t", "overwriteSchema: true")), "id", "1 as k");
    assertThat(idsIn(at("delta", "t", "versionAsOf: 2"))).containsExactly(3L);
    assertThat(idsIn(TABLE)).containsExactly(4L);
    assertThat(warnings).isEmpty();
  }

  @Test
  void aFileOutsideTheTableIsReadOnlyWithinTheRoots() {
    copy(ids(1), at("parquet", "other/a b.parquet"));
    table("", "", struct(ID), "", "");
    add(folder.resolve("other/a b.parquet").toUri().toString(), "", "");
    assertThat(idsIn(TABLE)).containsExactly(1L);
    assertThat(
            failureOf(
                () ->
                    job(pipeline(TABLE, at("json", "t/out.json")))
                        .root(folder.resolve("t"))
                        .build()
                        .run()))
        .startsWith("E-X-PATH the path `other/a b.parquet` of `t` is outside the allowed folders");
  }

  @Test
  void aMissingFileAndADamagedLogAreNamed() {
    table("", "", struct(ID), "", "");
    add("gone.parquet", "", "");
    assertThat(failureOf(() -> rows(TABLE)))
        .isEqualTo(
            "E-IO-001"
                + CANNOT_READ
                + "its file `t/gone.parquet` does not exist; a `VACUUM` may have removed the files of this version");
    write("t/_delta_log/00000000000000000001.json", "{\"add\":{\"pa");
    assertThat(failureOf(() -> rows(TABLE)))
        .isEqualTo("E-X-DATA" + CANNOT_READ + "Delta Kernel finds fault with it");
  }
}
