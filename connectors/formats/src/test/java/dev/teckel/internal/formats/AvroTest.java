package dev.teckel.internal.formats;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.DecoderFactory;
import org.junit.jupiter.api.Test;

/** Files as other writers make them. */
class AvroTest extends Fixture {
  private static final String FILE = at("avro", "t.avro");

  private final Map<String, String> metadata = new HashMap<>();

  /** Writes records, each in a block of its own, that are given in Avro's JSON. */
  private void writeFile(String fields, String... records) throws IOException {
    Schema schema =
        new Schema.Parser()
            .parse(("{'type':'record','name':'r','fields':[" + fields + "]}").replace('\'', '"'));
    try (DataFileWriter<Object> file = new DataFileWriter<>(new GenericDatumWriter<>(schema))) {
      metadata.forEach(file::setMeta);
      file.create(schema, folder.resolve("t.avro").toFile());
      for (String record : records) {
        file.append(
            new GenericDatumReader<>(schema)
                .read(null, DecoderFactory.get().jsonDecoder(schema, record.replace('\'', '"'))));
        file.sync();
      }
    }
  }

  private static String logical(String name, String base, String type) {
    return "{'name':'" + name + "','type':{'type':'" + base + "','logicalType':'" + type + "'}}";
  }

  @Test
  void unionsAndNamedTypesAreReadAsSparkReadsThem() throws IOException {
    writeFile(
        """
        {'name':'whole','type':['int','null','long']}, {'name':'real','type':['float','double']},
        {'name':'mixed','type':['null','string','boolean']}, {'name':'nothing','type':'null'},
        {'name':'suit','type':{'type':'enum','name':'e','symbols':['A','B']}},
        {'name':'pair','type':{'type':'fixed','name':'f','size':2}}
        """,
        "{'whole':{'int':1},'real':{'float':0.5},'mixed':{'boolean':true},'nothing':null,'suit':'B','pair':'ab'}",
        "{'whole':null,'real':{'double':2},'mixed':null,'nothing':null,'suit':'A','pair':'cd'}");
    assertThat(lines(FILE))
        .containsExactly(
            "{'whole':1,'real':0.5,'mixed':{'member0':null,'member1':true},'nothing':null,'suit':'B','pair':'YWI='}",
            "{'whole':null,'real':2.0,'mixed':null,'nothing':null,'suit':'A','pair':'Y2Q='}");
  }

  @Test
  void logicalTypesAreReadInEveryUnit() throws IOException {
    writeFile(
        String.join(
            ",",
            logical("a", "int", "time-millis"),
            logical("b", "long", "timestamp-millis"),
            logical("c", "long", "local-timestamp-nanos"),
            logical("d", "long", "of-our-own"),
            "{'name':'e','type':{'type':'fixed','name':'u','size':16,'logicalType':'uuid'}}",
            "{'name':'f','type':{'type':'fixed','name':'n','size':1,'logicalType':'decimal','precision':2,'scale':1}}"),
        "{'a':1500,'b':-1,'c':-1,'d':7,'e':'0123456789abcdef','f':'ÿ'}");
    assertThat(lines(at("avro", "t.avro", "nanoseconds: drop")))
        .containsExactly(
            "{'a':'00:00:01.5','b':'1969-12-31T23:59:59.999Z','c':'1969-12-31T23:59:59.999999','d':7,"
                + "'e':'30313233-3435-3637-3839-616263646566','f':-0.1}");
    assertThat(failureOf(() -> rows(FILE)))
        .isEqualTo(
            "E-X-DATA input `t` cannot read `t.avro`: its column `c` holds `1969-12-31T23:59:59.999999999Z`, whose nanoseconds would be cut; set `nanoseconds: drop` if microseconds are enough");
  }

  @Test
  void aColumnWithoutATypeOfOursIsRefusedOrLeftOut() throws IOException {
    writeFile(
        "{'name':'next','type':['null','r']},{'name':'id','type':'long'}",
        "{'next':{'r':{'next':null,'id':2}},'id':1}");
    assertThat(failureOf(() -> rows(FILE)))
        .isEqualTo(
            "E-X-UNSUPPORTED input `t` cannot read `t.avro`: the column `next` holds a record within itself,"
                + " which Teckel has no type for; leave it out, by declaring the other columns in `schema`");
    assertThat(idsIn(at("avro", "t.avro", "schema: id long"))).containsExactly(1L);
  }

  @Test
  void aBlockWithoutRecordsDoesNotEndTheFile() throws IOException {
    writeFile("{'name':'id','type':'long'}", "{'id':1}", "{'id':2}");
    byte[] bytes = Files.readAllBytes(folder.resolve("t.avro"));
    int lastBlock = bytes.length - 19;
    try (OutputStream out = Files.newOutputStream(folder.resolve("t.avro"))) {
      out.write(bytes, 0, lastBlock);
      out.write(new byte[] {0, 0});
      out.write(bytes, bytes.length - 16, 16);
      out.write(bytes, lastBlock, 19);
    }
    assertThat(idsIn(FILE)).containsExactly(1L, 2L);
  }

  @Test
  void aStringThatIsNotUtf8IsRefused() throws IOException {
    writeFile("{'name':'s','type':'string'}", "{'s':'ab'}");
    byte[] bytes = Files.readAllBytes(folder.resolve("t.avro"));
    bytes[bytes.length - 17] = (byte) 0xFF;
    Files.write(folder.resolve("t.avro"), bytes);
    assertThat(failureOf(() -> rows(FILE)))
        .startsWith("E-X-DATA input `t` cannot read `t.avro`")
        .contains("a string whose bytes are not UTF-8");
  }

  @Test
  void oldDatesInTheCalendarOfSpark2AreRefused() throws IOException {
    metadata.put("org.apache.spark.legacyDateTime", "");
    writeFile(logical("day", "int", "date"), "{'day':0}", "{'day':-200000}");
    assertThat(failureOf(() -> rows(FILE)))
        .isEqualTo(
            "E-X-DATA input `t` cannot read `t.avro`: the column `day` holds a date before 1582-10-15 in the Julian calendar of Spark 2");
  }

  @Test
  void aTimeAndRecordsOfAnyNameAreWritten() {
    copy(
        ids(1),
        FILE,
        "cast('23:59:59.999999' as time) as time",
        "named_struct('record', named_struct('long', id)) as string");
    assertThat(lines(FILE))
        .containsExactly("{'time':'23:59:59.999999','string':{'record':{'long':1}}}");
  }

  @Test
  void aMisspeltDeclaredColumnIsRefused() throws IOException {
    writeFile("{'name':'id','type':'long'},{'name':'amount','type':'long'}", "{'id':1,'amount':5}");
    String schema = "schema: 'id long, amuont long'";
    assertThat(failureOf(() -> rows(at("avro", "t.avro", schema))))
        .contains("declares `amuont`, which no file has; did you mean `amount`?");
    assertThat(lines(at("avro", "t.avro", schema, "missingColumns: 'null'")))
        .containsExactly("{'id':1,'amuont':null}");
  }

  @Test
  void aSchemaOfTheUsersIsNotIgnored() {
    assertThat(failureOf(() -> copy(ids(1), at("avro", "t.avro", "avroSchema: '{}'"))))
        .isEqualTo(
            "E-X-UNSUPPORTED output `t` sets the option `avroSchema`, which is not supported; remove it, or on Spark set `bySpark: true`");
  }
}
