package dev.teckel.internal.files.read.option;

import dev.teckel.internal.files.option.OptionValues;
import dev.teckel.internal.files.read.Compression;
import dev.teckel.internal.files.read.value.DateParser;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.SimpleType;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Optional;

/** The options that CSV and JSON share. An absent compression is detected. */
public record TextOptions(
    Optional<Charset> encoding,
    Optional<Compression> compression,
    Mode mode,
    Optional<String> badRecordsPath,
    Optional<DateParser> dateFormat,
    Optional<DateParser> timestampFormat) {
  /** What becomes of a row that does not fit. */
  public enum Mode {
    FAILFAST,
    DROPMALFORMED,
    PERMISSIVE
  }

  static final TextOptions DEFAULTS =
      new TextOptions(
          Optional.empty(),
          Optional.empty(),
          Mode.FAILFAST,
          Optional.empty(),
          Optional.empty(),
          Optional.empty());

  static TextOptions of(OptionValues values) {
    // Line breaks within a row need no option, but pipelines written for Spark set one.
    values.flag("multiLine");
    return of(
        values,
        values.parsed(
            TextOptions::charset,
            "name an encoding such as UTF-8, UTF-16 or windows-1252",
            "encoding",
            "charset"),
        values
            .choice(
                "compression",
                "none",
                "uncompressed",
                "gzip",
                "gz",
                "zstd",
                "zst",
                "bzip2",
                "bz2",
                "xz")
            .map(name -> Compression.ofName("." + name)));
  }

  /** Those of a format that settles its own bytes. */
  static TextOptions ofValues(OptionValues values) {
    return of(values, Optional.empty(), Optional.empty());
  }

  private static TextOptions of(
      OptionValues values, Optional<Charset> encoding, Optional<Compression> compression) {
    return new TextOptions(
        encoding,
        compression,
        values
            .choice("mode", "FAILFAST", "DROPMALFORMED", "PERMISSIVE")
            .map(Mode::valueOf)
            .orElse(Mode.FAILFAST),
        values.text("badRecordsPath"),
        values.parsed(DateParser::new, "give a Java pattern such as dd/MM/yyyy", "dateFormat"),
        values.parsed(
            DateParser::new, "give a Java pattern such as dd/MM/yyyy HH:mm:ss", "timestampFormat"));
  }

  /** The pattern that was given for values of a type. */
  public Optional<DateParser> patternFor(DataType type) {
    if (!type.isDateOrTimestamp()) {
      return Optional.empty();
    }
    return type == SimpleType.DATE ? dateFormat : timestampFormat;
  }

  /** Also takes the names that Python gives to the usual encodings. */
  private static Charset charset(String name) {
    return switch (name.toLowerCase(Locale.ROOT).replace('_', '-')) {
      case "utf-8-sig", "utf-8-bom" -> StandardCharsets.UTF_8;
      case "latin-1" -> StandardCharsets.ISO_8859_1;
      case "utf-16-le" -> StandardCharsets.UTF_16LE;
      case "utf-16-be" -> StandardCharsets.UTF_16BE;
      default -> Charset.forName(name);
    };
  }
}
