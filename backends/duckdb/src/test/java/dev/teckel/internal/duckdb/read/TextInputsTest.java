package dev.teckel.internal.duckdb.read;

import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.Zstd;
import dev.teckel.internal.common.Limits;
import dev.teckel.internal.files.read.dataset.Dataset;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TextInputsTest {
  private Folder folder;

  @BeforeEach
  void makeFolder(@TempDir Path base) {
    folder = new Folder(base);
  }

  @Test
  void cleanFilesAreReadWhereTheyLie() throws Exception {
    folder.write("in/a.csv", "id,note,seen\n1,\"a, \"\"b\"\"\nc\",2024-03-01T10:00:00Z\n");
    folder.write("in/b.csv", "\ufeffid;note;seen\r\n2;Zoë;2024-03-02\r\n");
    folder.write("in/c.csv.gz", gzip("id,note\n3,NA\n"));
    folder.write("in/d.csv.zst", Zstd.compress("id\n4\n".getBytes(StandardCharsets.UTF_8)));
    folder.write("json/a.json", "\ufeff{\"id\":1,\"s\":{\"a\":[1]}}\r\n\n{\"id\":2.5}");
    folder.write("json/b.json", "[{\"id\":3}]");
    folder.write("json/c.json.gz", gzip("{\n\"id\":4}"));
    assertThat(folder.read("csv", "in", "header=true", "inferSchema=true", "nullValue=NA"))
        .containsExactly(
            "struct<id:long,note:string,seen:timestamp>",
            "1|a, \"b\"\nc|2024-03-01 10:00:00+00",
            "2|Zoë|2024-03-02 00:00:00+00",
            "3|null|null",
            "4|null|null");
    assertThat(folder.read("csv", "in", "header=true", "schema=id decimal(3,1)")).hasSize(5);
    assertThat(folder.read("json", "json"))
        .containsExactly(
            "struct<id:double,s:struct<a:array<long>>>",
            "1.0|{'a': [1]}",
            "2.5|null",
            "3.0|null",
            "4.0|null");
    assertThat(folder.read("json", "json", "schema=id float")).hasSize(5);
    assertThat(folder.scratch()).doesNotExist();
  }

  @Test
  void whatWasDetectedIsOneNoteWhoseOptionsPinIt() throws Exception {
    folder.write("t.csv", "Umsätze\n\nid;preis;tag;text\n1;12,5;31.01.2024;\"a \\\"b\\\"\"\n");
    List<String> detected = folder.read("csv", "t.csv", "header=true", "inferSchema=true");
    assertThat(detected)
        .containsExactly(
            "struct<id:long,preis:double,tag:date,text:string>", "1|12.5|2024-01-31|a \"b\"");
    assertThat(folder.said)
        .containsExactly(
            "note: input `t` has `;` between fields, 2 lines above the header, backslashes before quotes, dates as d.M.yyyy in `tag`, decimal commas; pin this with `sep: \";\", skipRows: 2, escape: \"\\\\\", dateFormat: \"d.M.yyyy\", decimalSeparator: \",\"`");
    folder.said.clear();
    assertThat(
            folder.read(
                "csv",
                "t.csv",
                "header=true",
                "inferSchema=true",
                "sep=;",
                "skipRows=2",
                "escape=\\",
                "dateFormat=d.M.yyyy",
                "decimalSeparator=,"))
        .isEqualTo(detected);
    assertThat(folder.said).isEmpty();
  }

  @Test
  void aBadRowIsToldByItsTrueLine() {
    folder.write("t.csv", "id,note\r\n1,\"a\nb\"\r\n\r\n2.6,c\r\n3\r\n");
    assertThat(folder.failure("csv", "t.csv", "header=true"))
        .isEqualTo(
            """
        error[E-X-DATA]: input `t` cannot read line 6 of `t.csv`: the row has 1 field, but the header has 2
          = help: mend the row, leave a title or a footer out with `skipRows` or `skipFooter`, or set `mode` to `DROPMALFORMED` or `PERMISSIVE`""");
    assertThat(folder.failure("csv", "t.csv", "header=true", "schema=id long"))
        .isEqualTo(
            """
        error[E-X-DATA]: input `t` cannot read line 5 of `t.csv`: `2.6` in the column `id` is not a long
          = help: declare a type that holds it, or set `nullValue` if it stands for no value""");
    folder.write("t.json", "[\n{\"id\": 1},\n{\"id\": 2,}\n]");
    assertThat(folder.failure("json", "t.json", "mode=DROPMALFORMED"))
        .isEqualTo(
            """
        error[E-X-DATA]: input `t` cannot read line 3 of `t.json`: there is `}` where a key in double quotes should be
          = help: mend the file; only one object on each line lets `mode` pass over an error""");
  }

  @Test
  void badRowsAreKeptAlsoWhenTheRunFailsButNotOnADryRun() {
    folder.write("t.csv", "id,note\n1\n2,b\n3,\"c\n");
    folder.dryRun = true;
    folder.failure("csv", "t.csv", "header=true", "badRecordsPath=bad/rows.jsonl");
    assertThat(folder.base.resolve("bad")).doesNotExist();
    folder.dryRun = false;
    assertThat(folder.failure("csv", "t.csv", "header=true", "badRecordsPath=bad/rows.jsonl"))
        .contains("= note: `bad/rows.jsonl` holds 2 bad rows");
    assertThat(folder.base.resolve("bad/rows.jsonl"))
        .hasContent(
            """
        {"file":"t.csv","line":2,"reason":"the row has 1 field, but the header has 2","text":"1"}
        {"file":"t.csv","line":4,"reason":"a quote is never closed","text":"3,\\"c"}
        """);
    folder.write("t.csv", "id,note\n2,b\n");
    folder.open("csv", "t.csv", "header=true", "badRecordsPath=bad/rows.jsonl");
    assertThat(folder.base.resolve("bad/rows.jsonl")).isEmptyFile();
    assertThat(folder.base.resolve("bad").toFile().list()).containsExactly("rows.jsonl");
  }

  @Test
  void damagedPackingIsBadData() throws IOException {
    byte[] whole = gzip("id\n" + "1\n".repeat(100_000));
    byte[] checksum = whole.clone();
    checksum[checksum.length - 6] ^= 1;
    folder.write("checksum.csv.gz", checksum);
    folder.write("cut.csv.gz", Arrays.copyOf(whole, whole.length - 3));
    folder.write("tail.csv.gz", Arrays.copyOf(whole, whole.length + 5));
    folder.write("empty.csv.gz", "");
    byte[] zstd = Zstd.compress("id\n1\n2\n".getBytes(StandardCharsets.UTF_8));
    folder.write("cut.csv.zst", Arrays.copyOf(zstd, zstd.length - 2));
    for (String name :
        List.of("checksum.csv.gz", "cut.csv.gz", "tail.csv.gz", "empty.csv.gz", "cut.csv.zst")) {
      assertThat(folder.failure("csv", name))
          .startsWith("error[E-X-DATA]: input `t` cannot read `" + name + "`: it is ");
    }
  }

  @Test
  void gzipFilesJoinedEndToEndAreReadWhole() throws Exception {
    ByteArrayOutputStream joined = new ByteArrayOutputStream();
    joined.write(gzip("id\n1\n"));
    joined.write(gzip("2\n"));
    folder.write("t.csv.gz", joined.toByteArray());
    assertThat(folder.read("csv", "t.csv.gz", "header=true"))
        .containsExactly("struct<id:string>", "1", "2");
  }

  @Test
  void everyDeclaredTypeHasItsPhysicalForm() throws Exception {
    folder.write(
        "t.csv",
        "true,1,2,3,4,1.5,NaN,1.50,x,aGk=,2024-03-01,2024-03-01 10:00,2024-03-01T10:00+02:00,10:30\n");
    String csv =
        "schema=a boolean, b byte, c short, d integer, e long, f float, g double, h decimal(3,1), i string, j binary, k date, l timestamp_ntz, m timestamp, n time";
    assertThat(folder.read("csv", "t.csv", csv))
        .element(1)
        .isEqualTo(
            "true|1|2|3|4|1.5|nan|1.5|x|hi|2024-03-01|2024-03-01 10:00:00|2024-03-01 08:00:00+00|10:30:00");
    Folder.assertPhysicalTypes(folder.open("csv", "t.csv", csv));
    folder.write(
        "t.json",
        "{\"v\": {\"a\": [1, \"x\"]}, \"m\": {\"01\": \"aGk=\"}, \"S\": {\"k\": 1, \"K\": \"2\"}, \"ordinality\": 7}");
    String json =
        "schema=v variant, m map<long,binary>, s struct<k: long, K: long>, ordinality long";
    assertThat(folder.read("json", "t.json", json))
        .element(1)
        .isEqualTo("{\"a\":[1,\"x\"]}|{1=hi}|{'k': 1, 'K#1': 2}|7");
    Folder.assertPhysicalTypes(folder.open("json", "t.json", json));
  }

  @Test
  void theOrdinalRisesThroughFilesOfEveryKind() throws Exception {
    folder.write("in/k=1/a.json", "{\"ordinality\":1,\"file_index\":9}\n{\"ordinality\":2}\n");
    folder.write("in/k=2/b.json", "{\"ordinality\":3}\n");
    folder.write("in/k=3/c.json", "[{\"ordinality\":4}]");
    Dataset dataset = folder.open("json", "in");
    assertThat(
            Folder.query(
                "SELECT c0, c2 FROM (" + Folder.selectAll(dataset, true) + ") ORDER BY ord DESC"))
        .hasToString("[[4, 3], [3, 2], [2, 1], [1, 1]]");
    assertThat(Folder.types(DuckDbInputs.select(dataset, List.of(), true)))
        .containsExactly("BIGINT");
    assertThat(Folder.query(DuckDbInputs.select(dataset, List.of(), false))).hasSize(4);
  }

  @Test
  void aCastDoesNotChangeHowAColumnIsRead() throws Exception {
    folder.write("t.csv", "2.50\n");
    assertThat(folder.read("csv", "t.csv", "schema=price double"))
        .containsExactly("struct<price:double>", "2.5");
  }

  @Test
  void wideFilesAndManyFilesAreRead() throws Exception {
    String row =
        IntStream.range(0, 5000).mapToObj(Integer::toString).collect(Collectors.joining(","));
    folder.write("wide.csv", row + "\n" + row + "\n");
    assertThat(folder.read("csv", "wide.csv", "header=true", "inferSchema=true"))
        .element(1)
        .isEqualTo(row.replace(',', '|'));
    folder.threads = 2;
    for (int i = 1000; i < 1600; i++) {
      folder.write("many/" + i + ".csv", i % 2 == 0 ? "a,b\n" + i + ",x\n" : "b,a\nx," + i + "\n");
    }
    Dataset many = folder.open("csv", "many", "header=true");
    assertThat(many.groups()).hasSize(1);
    assertThat(Folder.rows(many))
        .isEqualTo(
            IntStream.range(1000, 1600).mapToObj(i -> List.of(Integer.toString(i), "x")).toList());
  }

  @Test
  void limitsAreRefusedAndWhatIsBelowThemIsRead() throws Exception {
    folder.write("wide.csv", ",".repeat(Limits.COLUMNS));
    assertThat(folder.failure("csv", "wide.csv"))
        .isEqualTo("error[E-X-LIMIT]: input `t` has more than 10000 columns");
    folder.write(
        "keys.json",
        IntStream.rangeClosed(0, Limits.COLUMNS)
            .mapToObj(i -> "{\"" + i + "\":1}")
            .collect(Collectors.joining("\n")));
    assertThat(folder.failure("json", "keys.json"))
        .startsWith("error[E-X-LIMIT]: input `t` has more than 10000 different keys");
    folder.write("deep.json", "{}\n" + "{\"a\":".repeat(100_000));
    assertThat(folder.failure("json", "deep.json"))
        .isEqualTo(
            "error[E-X-LIMIT]: input `t` cannot read line 2 of `deep.json`: values are nested more than 100 deep");
    folder.write(
        "nested.json",
        "{\"a\":".repeat(Limits.VALUE_NESTING) + "1" + "}".repeat(Limits.VALUE_NESTING));
    assertThat(folder.read("json", "nested.json")).hasSize(2);
    folder.write("long.csv.gz", gzip("a\n" + "x".repeat(Limits.FIELD_BYTES + 100)));
    assertThat(folder.failure("csv", "long.csv.gz"))
        .startsWith(
            "error[E-X-LIMIT]: input `t` cannot read line 2 of `long.csv.gz`: the row is longer than 64 MB");
    folder.write("long.json", "{\"a\":\"" + "x".repeat(40 << 20) + "\"}");
    assertThat(
            Folder.query(
                "SELECT length(c0) FROM ("
                    + Folder.selectAll(folder.open("json", "long.json"), false)
                    + ")"))
        .hasToString("[[" + (40 << 20) + "]]");
  }

  @Test
  void optionsAreCheckedAndUnknownOnesAreNamed() {
    folder.write("t.csv", "a\n");
    assertThat(folder.failure("csv", "t.csv", "heder=true"))
        .isEqualTo(
            """
        error[E-X-FIELD]: input `t` has `heder`, which is not an option for reading csv
          = help: did you mean `header`?""");
    assertThat(folder.failure("csv", "t.csv", "header=yes"))
        .isEqualTo(
            """
        error[E-X-FIELD]: input `t` cannot use `yes` as its option `header`
          = help: use one of `true`, `false`""");
    for (String option :
        List.of(
            "sep=",
            "sep=\"",
            "quote=ab",
            "skipRows=-1",
            "encoding=klingon",
            "dateFormat=qqqqqqq",
            "mode=skip",
            "ifMissing=empty",
            "compression=rar",
            "schema=a array<long>")) {
      assertThat(folder.failure("csv", "t.csv", option)).as(option).startsWith("error[E-X-FIELD]");
    }
  }

  @Test
  void linksCannotLeaveTheRootsOrLoop() throws Exception {
    folder.write("outside.csv", "9\n");
    folder.write("in/a.csv", "1\n");
    Files.createSymbolicLink(folder.base.resolve("in/loop"), folder.base.resolve("in"));
    folder.roots = List.of(folder.base.resolve("in"));
    assertThat(folder.read("csv", "in")).containsExactly("struct<_c0:string>", "1");
    Files.createSymbolicLink(folder.base.resolve("in/b.csv"), folder.base.resolve("outside.csv"));
    assertThat(folder.failure("csv", "in")).startsWith("error[E-X-PATH]");
    assertThat(folder.failure("csv", "in/*.csv")).startsWith("error[E-X-PATH]");
  }

  @Test
  void aCancelledRunStopsReading() {
    folder.write("t.csv", "a\n");
    folder.cancelled = true;
    assertThat(folder.failure("csv", "t.csv"))
        .isEqualTo("error[E-X-CANCELLED]: input `t` was not read, as the run was cancelled");
  }

  private static byte[] gzip(String text) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (GZIPOutputStream stream = new GZIPOutputStream(packed)) {
      stream.write(text.getBytes(StandardCharsets.UTF_8));
    }
    return packed.toByteArray();
  }
}
