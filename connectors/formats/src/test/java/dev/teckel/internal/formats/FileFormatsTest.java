package dev.teckel.internal.formats;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.Collections;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What holds for Avro and ORC alike. */
class FileFormatsTest extends Fixture {
  @ParameterizedTest
  @CsvSource({
    "avro,snappy",
    "avro,none",
    "avro,deflate",
    "avro,zstd",
    "orc,snappy",
    "orc,none",
    "orc,zlib",
    "orc,zstd",
    "orc,lz4"
  })
  void everyTypeComesBack(String format, String codec) {
    String path = "a b:c%20." + format;
    copy(json(TYPES, ROWS), at(format, path, "compression: " + codec));
    assertThat(rows(at(format, path))).isEqualTo(ROWS);
    assertThat(warnings).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"avro,integer integer", "orc,byte short"})
  void typesAreKeptWhereTheFormatHasThem(String format, String narrow) {
    copy(
        ids(1),
        at(format, "t"),
        "cast(id as byte) as a",
        "cast(id as short) as b",
        "cast(id as float) as c",
        "cast(id as decimal(2,1)) as d",
        "null as e",
        "interval 2 days as f");
    assertThat(types(at(format, "t"), "a", "b", "c", "d", "e", "f"))
        .isEqualTo(narrow + " float decimal(2,1) string string");
  }

  @ParameterizedTest
  @ValueSource(strings = {"avro", "orc"})
  void rowsKeepTheirOrderAcrossBlocksAndBatches(String format) {
    String lines =
        IntStream.range(0, 5000)
            .mapToObj(
                i ->
                    "{\"zero\":%s,\"list\":%s}\n"
                        .formatted(
                            i % 2 == 0 ? "0.0" : "-0.0",
                            i % 7 == 0 ? null : Collections.nCopies(i % 40, "\"v" + i + "\"")))
            .collect(Collectors.joining())
            .replace(" ", "");
    String input = json("zero double, list array<string>", lines);
    copy(input, at(format, "t"));
    assertThat(rows(at(format, "t"))).isEqualTo(rows(input));
  }

  @ParameterizedTest
  @ValueSource(strings = {"avro", "orc"})
  void foldersPartitionsAndGlobsAreThoseOfParquet(String format) throws IOException {
    String partitioned = at(format, "t", "partitionBy: k");
    copy(json("k string, id long", "{'k':'a/b','id':1}\n{'id':2}"), partitioned);
    copy(json("id integer, k string", "{'k':'a/b','id':3}"), mode("append", partitioned));
    assertThat(files("t"))
        .containsExactly(
            "k=__HIVE_DEFAULT_PARTITION__/part-00000." + format,
            "k=a%2Fb/part-00000." + format,
            "k=a%2Fb/part-00001." + format);
    assertThat(lines(at(format, "t")))
        .containsExactly("{'id':2,'k':null}", "{'id':1,'k':'a/b'}", "{'id':3,'k':'a/b'}");
    assertThat(
            lines(
                at(format, "t/*/*1." + format, "schema: id double", "fileColumn: file"),
                "id",
                "file"))
        .containsExactly("{'id':3.0,'file':'t/k=a%2Fb/part-00001." + format + "'}");
  }

  @ParameterizedTest
  @ValueSource(strings = {"avro", "orc"})
  void oneFileTakesEveryMode(String format) {
    String file = at(format, "t." + format);
    copy(ids(), file);
    assertThat(rows(file)).isEmpty();
    copy(ids(1), mode("overwrite", file));
    copy(ids(2), mode("append", file));
    copy(ids(3), mode("ignore", file));
    assertThat(failureOf(() -> copy(ids(4), file))).startsWith("E-IO-002");
    assertThat(failureOf(() -> copy(ids(5), mode("append", file), "id as other")))
        .startsWith("E-SCHEMA-001");
    assertThat(idsIn(file)).containsExactly(1L, 2L);
  }

  @ParameterizedTest
  @CsvSource({"avro,Avro", "orc,ORC"})
  void aFileThatIsCutShortIsRefused(String format, String title) throws IOException {
    String file = at(format, "t." + format);
    copy(ids(LongStream.range(0, 30_000).map(i -> i * i).toArray()), file);
    byte[] whole = Files.readAllBytes(folder.resolve("t." + format));
    for (int length : new int[] {0, 3, whole.length / 2, whole.length - 1}) {
      Files.write(folder.resolve("t." + format), Arrays.copyOf(whole, length));
      assertThat(failureOf(() -> rows(file)))
          .isEqualTo(
              "E-X-DATA input `t` cannot read `t.%s`: it is not an %s file, or is damaged",
              format, title);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "avro|id as `a b`|E-X-UNSUPPORTED|Avro: `a b` is not a name that Avro allows; rename it with letters from A to Z, digits and `_`, and no digit first",
        "avro|map(id, 1) as m|E-X-UNSUPPORTED|Avro: the column `m` holds a map with keys of the type long, which Avro has no type for; cast it to map<string,integer>",
        "avro|array(parse_json('1')) as v|E-X-UNSUPPORTED|Avro: the column `v` holds a variant, which Avro has no type for; make a string of it with `to_json`",
        "orc|cast('10:00:00' as time) as v|E-X-UNSUPPORTED|ORC: the column `v` holds a time, which ORC has no type for; cast it to string",
        "orc|cast('1969-12-31 23:59:59.001' as timestamp) as v|E-X-DATA|ORC: the column `v` holds a time within the last second of 1969, which ORC would move by a second"
      })
  void whatAFormatCannotHoldIsRefused(String format, String column, String code, String reason) {
    assertThat(failureOf(() -> copy(ids(1), at(format, "t"), column)))
        .isEqualTo(code + " output `t` cannot be written as " + reason);
    assertThat(folder.resolve("t")).doesNotExist();
  }
}
