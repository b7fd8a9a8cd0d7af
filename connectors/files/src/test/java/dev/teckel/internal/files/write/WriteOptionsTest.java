package dev.teckel.internal.files.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.teckel.model.OutputSource;
import dev.teckel.model.WriteMode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.metadata.AssetMetadata;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WriteOptionsTest {

  @ParameterizedTest
  @CsvSource({
    "csv, a.CSV, false, .csv",
    "csv, a.tsv.gz, false, .tsv.gz",
    "json, a.ndjson, false, .ndjson",
    "csv, a.json, true, .csv",
    "csv, a.csv/, true, .csv",
    "parquet, a.parquet.gz, true, .parquet"
  })
  void theFormatsExtensionMakesOneFile(
      String format, String path, boolean isFolder, String extension) {
    WriteOptions options = read(format, path, Map.of());
    assertThat(options.isFolder()).isEqualTo(isFolder);
    assertThat(options.extension()).isEqualTo(extension);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      textBlock =
          """
      out ¦ header ¦ yes ¦ use one of `true`, `false`
      out ¦ quote ¦ <> ¦ give one character
      out ¦ sep ¦ " ¦ give one character or more, other than the quote or a line break
      out ¦ nullValue ¦ a,b ¦ give text without the separator, the quote or a line break
      out ¦ lineSep ¦ ; ¦ give `\\n`, `\\r\\n` or `\\r`
      out ¦ encoding ¦ klingon ¦ give an encoding such as `UTF-8`, `windows-1252` or `UTF-16`
      out ¦ dateFormat ¦ bb ¦ give a pattern such as `dd/MM/yyyy`
      out ¦ compression ¦ snappy ¦ give one of `none`, `gzip`, `zstd`
      out.csv.gz ¦ compression ¦ none ¦ give `gzip` where the path ends in `.gz`
      out ¦ partitionBy ¦ a,,b ¦ give column names with commas between them
      out ¦ partitionOverwriteMode ¦ some ¦ use one of `static`, `dynamic`
      """)
  void aBadValueSaysWhatIsExpected(String path, String option, String value, String expected) {
    assertThatThrownBy(() -> read("csv", path, Map.of(option, value)))
        .hasMessage(
            "error[E-X-FIELD]: output `t` cannot use `"
                + value
                + "` as its option `"
                + option
                + "`\n  = help: "
                + expected);
  }

  @Test
  void anUnknownOptionIsAnError() {
    assertThatThrownBy(() -> read("csv", "out", Map.of("heder", "true")))
        .hasMessage(
            """
        error[E-X-FIELD]: output `t` has `heder`, which is not an option for writing csv
          = help: did you mean `header`?""");
    assertThatThrownBy(() -> read("parquet", "out", Map.of("header", "true")))
        .hasMessage(
            """
        error[E-X-FIELD]: output `t` has `header`, which is not an option for writing parquet
          = help: remove it, or keep it as `x-header`""");
  }

  @Test
  void whatCannotBeDoneIsRefused() {
    assertThatThrownBy(() -> read("xml", "out", Map.of()))
        .hasMessage(
            """
        error[E-X-UNSUPPORTED]: output `t` has the format `xml`, which this backend does not write
          = help: use `csv`, `json`, `parquet`, `excel`, `avro` or `orc`, or the spark backend""");
    assertThatThrownBy(() -> read("csv", "out", Map.of("maxrecordsperfile", "5")))
        .hasMessage(
            """
        error[E-X-UNSUPPORTED]: output `t` sets the option `maxrecordsperfile`, which is not supported
          = help: remove it, or on Spark set `bySpark: true`""");
  }

  @Test
  void aBackendReadsTheSameOptions() {
    WriteOptions options =
        read(
            "csv",
            "out",
            Map.of(
                "DELIMITER",
                "\\t",
                "HEADER",
                "TRUE",
                "partitionby",
                " a , `b c`",
                "compression",
                "GZIP"));
    assertThat(options.csv().separator()).isEqualTo("\t");
    assertThat(options.partitionBy()).containsExactly("a", "b c");
    assertThat(read("csv", "staged", options.forBackend())).isEqualTo(options);
  }

  private WriteOptions read(String format, String path, Map<String, String> options) {
    return WriteOptions.of(
        new OutputSource(
            new Origin("t", Span.NONE),
            format,
            path,
            WriteMode.ERROR,
            options,
            AssetMetadata.NONE));
  }
}
