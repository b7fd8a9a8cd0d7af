package dev.teckel.internal.files.write;

import dev.teckel.internal.common.DateSlips;
import dev.teckel.internal.files.option.IncrementOptions;
import dev.teckel.internal.files.option.OptionValues;
import dev.teckel.model.OutputSource;
import dev.teckel.model.WriteMode;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.spi.Location;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads the options of one output, and refuses any that it does not honour. */
final class WriteOptionsReader {

  private final OutputSource output;
  private final OutputFormat format;
  private final OptionValues values;

  WriteOptionsReader(OutputSource output) {
    this.output = output;
    this.format = formatOf(output);
    this.values = new OptionValues(output);
  }

  private static OutputFormat formatOf(OutputSource output) {
    return Stream.of(OutputFormat.values())
        .filter(format -> format.name().equalsIgnoreCase(output.format()))
        .findFirst()
        .orElseThrow(
            () ->
                OutputProblems.failed(
                    output.origin(),
                    ErrorCode.UNSUPPORTED,
                    "has the format `" + output.format() + "`, which this backend does not write",
                    "use `csv`, `json`, `parquet`, `excel`, `avro` or `orc`, or the spark backend"));
  }

  WriteOptions read() {
    if (format == OutputFormat.EXCEL) {
      return workbook();
    }
    Optional<String> extension =
        Location.of(output) instanceof Location.Pipe
            ? Optional.of(format.extension())
            : format.extensionOf(output.path());
    Codec codec = codec(extension);
    List<String> partitionBy = partitionBy(extension.isPresent());
    WriteOptions options =
        new WriteOptions(
            format,
            extension.isEmpty(),
            extension.orElse("." + format + (format.isText() ? codec.suffix() : "")),
            codec,
            partitionBy,
            dynamic(partitionBy),
            replaceWhere(partitionBy),
            flag("mergeSchema"),
            format.isText() ? textStyle() : TextWriteOptions.DEFAULT,
            format == OutputFormat.CSV
                ? csvStyle(extension.orElse("").startsWith(".tsv"))
                : new CsvWriteOptions(false, ",", '"', '"', "", false),
            format == OutputFormat.JSON && flag("ignoreNullFields"),
            format == OutputFormat.CSV
                ? SpreadsheetOptions.ofCsv(values)
                : SpreadsheetOptions.NONE);
    if (options.spreadsheet().bom() && !options.text().encoding().name().startsWith("UTF-")) {
      throw values.invalid(
          "has `bom`, but " + options.text().encoding() + " has no byte order mark",
          "remove `encoding` to write UTF-8");
    }
    if (format.isText() && codec == Codec.ZSTD) {
      refuseWhatNeedsZstd(options);
    }
    values.refuseUnread();
    return options;
  }

  private WriteOptions workbook() {
    WriteOptions options =
        new WriteOptions(
            format,
            false,
            format.extension(),
            Codec.NONE,
            List.of(),
            false,
            Optional.empty(),
            false,
            TextWriteOptions.DEFAULT,
            new CsvWriteOptions(values.flag("header").orElse(true), ",", '"', '"', "", false),
            false,
            SpreadsheetOptions.ofWorkbook(values));
    values.refuseUnread();
    if (format.extensionOf(output.path()).isEmpty()
        && !(Location.of(output) instanceof Location.Pipe)) {
      throw values.invalid(
          "is a workbook, but its path does not end in `.xlsx`", "name one file, as `report.xlsx`");
    }
    if (output.mode() == WriteMode.APPEND || IncrementOptions.refreshes(output)) {
      throw values.unsupported(
          "would add to a workbook, which is only ever written whole",
          "use `mode: overwrite` without `refresh`; outputs with one path become sheets of one workbook");
    }
    return options;
  }

  private Codec codec(Optional<String> extension) {
    boolean namedGzip = extension.orElse("").endsWith(Codec.GZIP.suffix());
    Optional<String> given = values.text("compression");
    if (given.isEmpty()) {
      return namedGzip ? Codec.GZIP : format.isText() ? Codec.NONE : Codec.SNAPPY;
    }
    List<Codec> allowed = namedGzip ? List.of(Codec.GZIP) : Codec.of(format);
    String name = given.get().equalsIgnoreCase("uncompressed") ? "none" : given.get();
    return allowed.stream()
        .filter(codec -> codec.name().equalsIgnoreCase(name))
        .findFirst()
        .orElseThrow(
            () ->
                invalid(
                    "compression",
                    name,
                    namedGzip
                        ? "`gzip` where the path ends in `.gz`"
                        : "one of "
                            + allowed.stream()
                                .map(codec -> "`" + codec + "`")
                                .collect(Collectors.joining(", "))));
  }

  private void refuseWhatNeedsZstd(WriteOptions options) {
    if (!options.text().encoding().equals(StandardCharsets.UTF_8)) {
      throw values.unsupported(
          "asks for zstd in an encoding other than UTF-8", "use `compression: gzip`");
    }
    if (!options.isFolder() && output.mode() == WriteMode.APPEND) {
      throw values.unsupported(
          "appends to one zstd file", "use `compression: gzip`, or append to a folder");
    }
  }

  private List<String> partitionBy(boolean isOneFile) {
    String given = values.text("partitionBy").orElse("");
    if (given.isBlank()) {
      return List.of();
    }
    List<String> names =
        Stream.of(given.split(",", -1))
            .map(String::strip)
            .map(
                name ->
                    name.length() > 2 && name.startsWith("`") && name.endsWith("`")
                        ? name.substring(1, name.length() - 1)
                        : name)
            .toList();
    if (names.contains("")) {
      throw invalid("partitionBy", given, "column names with commas between them");
    }
    if (isOneFile) {
      throw values.invalid(
          "has `partitionBy`, but its path `" + output.path() + "` is one file",
          "leave the extension off to write a folder");
    }
    return names;
  }

  private boolean dynamic(List<String> partitionBy) {
    boolean dynamic =
        values.choice("partitionOverwriteMode", "static", "dynamic").equals(Optional.of("dynamic"));
    if (dynamic && partitionBy.isEmpty()) {
      throw values.invalid(
          "has `partitionOverwriteMode: dynamic` but no partitions",
          "name their columns in `partitionBy`");
    }
    return dynamic;
  }

  private Optional<String> replaceWhere(List<String> partitionBy) {
    Optional<String> condition = values.text("replaceWhere");
    if (condition.isEmpty()) {
      return condition;
    }
    if (output.mode() != WriteMode.OVERWRITE) {
      throw values.invalid("has `replaceWhere`, but does not overwrite", "set `mode: overwrite`");
    }
    if (partitionBy.isEmpty()) {
      throw values.invalid(
          "has `replaceWhere` but no partitions",
          "write a folder, and name the condition's columns in `partitionBy`");
    }
    if (dynamic(partitionBy)) {
      throw values.invalid(
          "has both `replaceWhere` and `partitionOverwriteMode: dynamic`", "keep one of them");
    }
    return condition;
  }

  private TextWriteOptions textStyle() {
    String lineEnd = unescaped(values.text("lineSep").orElse("\n"));
    if (!List.of("\n", "\r\n", "\r").contains(lineEnd)) {
      throw invalid("lineSep", lineEnd, "`\\n`, `\\r\\n` or `\\r`");
    }
    Optional<String> timestampFormat = pattern("timestampFormat");
    return new TextWriteOptions(
        encoding(),
        lineEnd,
        pattern("dateFormat"),
        timestampFormat,
        pattern("timestampNTZFormat").or(() -> timestampFormat));
  }

  private Charset encoding() {
    String name = values.text("encoding", "charset").orElse("UTF-8");
    String expected = "an encoding such as `UTF-8`, `windows-1252` or `UTF-16`";
    try {
      Charset charset = Charset.forName(name);
      // These start every piece with a byte order mark, so an append would put one in mid-file.
      if (!charset.canEncode() || charset.name().endsWith("-BOM")) {
        throw invalid("encoding", name, expected);
      }
      return charset;
    } catch (IllegalArgumentException unknown) {
      throw invalid("encoding", name, expected);
    }
  }

  private Optional<String> pattern(String option) {
    Optional<String> pattern = values.text(option);
    if (pattern.isPresent() && !isPattern(pattern.get())) {
      throw invalid(option, pattern.get(), "a pattern such as `dd/MM/yyyy`");
    }
    Optional<String> slip = pattern.flatMap(DateSlips::in);
    if (slip.isPresent()) {
      throw values.badValue(option, pattern.get(), slip.get());
    }
    return pattern;
  }

  private static boolean isPattern(String pattern) {
    try {
      return !DateTimeFormatter.ofPattern(pattern, Locale.ROOT).toString().isEmpty();
    } catch (IllegalArgumentException invalid) {
      return false;
    }
  }

  private CsvWriteOptions csvStyle(boolean tabs) {
    char quote = character("quote", '"');
    char escape = character("escape", quote);
    String separator = unescaped(values.text("sep", "delimiter").orElse(tabs ? "\t" : ","));
    if (separator.isEmpty() || holdsLineBreak(separator) || separator.indexOf(quote) >= 0) {
      throw invalid(
          "sep", separator, "one character or more, other than the quote or a line break");
    }
    String nullValue = values.text("nullValue").orElse("");
    if (holdsLineBreak(nullValue)
        || nullValue.contains(separator)
        || nullValue.indexOf(quote) >= 0) {
      throw invalid(
          "nullValue", nullValue, "text without the separator, the quote or a line break");
    }
    return new CsvWriteOptions(
        flag("header"), separator, quote, escape, nullValue, flag("quoteAll"));
  }

  private char character(String option, char standard) {
    String text = values.text(option).orElse(Character.toString(standard));
    if (text.length() != 1 || Character.isISOControl(text.charAt(0))) {
      throw invalid(option, text, "one character");
    }
    return text.charAt(0);
  }

  private boolean flag(String option) {
    return values.flag(option).orElse(false);
  }

  /** Outside double quotes YAML keeps a backslash, and nobody means one here. */
  private static String unescaped(String text) {
    return text.replace("\\t", "\t").replace("\\r", "\r").replace("\\n", "\n");
  }

  private static boolean holdsLineBreak(String text) {
    return text.indexOf('\n') >= 0 || text.indexOf('\r') >= 0;
  }

  private TeckelException invalid(String option, String value, String expected) {
    return values.badValue(option, value, "give " + expected);
  }
}
