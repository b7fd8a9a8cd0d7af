package dev.teckel.internal.files.write;

import dev.teckel.internal.files.read.Compression;
import dev.teckel.model.OutputSource;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The formats that are written. */
public enum OutputFormat {
  CSV(".csv", ".tsv"),
  JSON(".json", ".jsonl", ".ndjson"),
  PARQUET(".parquet"),
  AVRO(".avro"),
  ORC(".orc"),
  EXCEL(".xlsx");

  @SuppressWarnings("ImmutableEnumChecker")
  private final List<String> extensions;

  OutputFormat(String... extensions) {
    this.extensions = List.of(extensions);
  }

  /** Whether an output is a sheet of a workbook. */
  public static boolean isWorkbook(OutputSource output) {
    return EXCEL.name().equalsIgnoreCase(output.format());
  }

  /** The format of a part file, by its name, whatever it is compressed with. */
  public static Optional<OutputFormat> ofFile(Path file) {
    String name = file.toString().toLowerCase(Locale.ROOT);
    String plain =
        !Set.of(Compression.GZIP, Compression.ZSTD).contains(Compression.ofName(name))
            ? name
            : name.substring(0, name.lastIndexOf('.'));
    return Stream.of(values())
        .filter(format -> format != EXCEL && format.extensions.stream().anyMatch(plain::endsWith))
        .findFirst();
  }

  /** The extension that makes a path one file of this format, in lower case, if it has one. */
  Optional<String> extensionOf(String path) {
    Stream<String> all =
        isText()
            ? extensions.stream().flatMap(plain -> Stream.of(plain, plain + Codec.GZIP.suffix()))
            : extensions.stream();
    return all.filter(path.toLowerCase(Locale.ROOT)::endsWith).findFirst();
  }

  /** The usual extension, with its dot. */
  public String extension() {
    return extensions.get(0);
  }

  public boolean isText() {
    return this == CSV || this == JSON;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
