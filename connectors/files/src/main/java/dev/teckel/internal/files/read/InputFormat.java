package dev.teckel.internal.files.read;

import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The formats that can be read. */
public enum InputFormat {
  CSV("csv", "tsv"),
  JSON("json", "jsonl", "ndjson"),
  PARQUET("parquet", "parq", "pq"),
  EXCEL("excel", "xlsx", "xlsm"),
  XML("xml");

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private final List<String> extensions;

  InputFormat(String... extensions) {
    this.extensions = List.of(extensions);
  }

  /** The format of this name or extension, if it is one that every engine reads. */
  public static Optional<InputFormat> of(String word) {
    return named(word).filter(format -> !format.hasConnector());
  }

  /** How the files of any format are opened. Avro and ORC are made Parquet first. */
  public static Optional<InputFormat> ofFiles(String format) {
    return InputFiles.isConverted(format) ? Optional.of(PARQUET) : named(format);
  }

  /** Whether a connector of its name reads its files. */
  public boolean hasConnector() {
    return this == EXCEL || this == XML;
  }

  /** The format of this name, or the one whose files have this extension. */
  public static Optional<InputFormat> named(String word) {
    for (InputFormat format : values()) {
      if (format.extensions.contains(word.toLowerCase(Locale.ROOT))) {
        return Optional.of(format);
      }
    }
    return Optional.empty();
  }

  /** A format as messages name it, which may be one that is read as Parquet. */
  public static String title(String format) {
    return named(format).map(InputFormat::toString).orElse(format.toLowerCase(Locale.ROOT));
  }

  @Override
  public String toString() {
    return this == PARQUET ? "Parquet" : this == EXCEL ? "Excel" : name();
  }
}
