package dev.teckel.internal.files.write;

import dev.teckel.internal.files.read.Compression;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The formats that are written. */
public enum OutputFormat {
  CSV(".csv", ".tsv"),
  JSON(".json", ".jsonl", ".ndjson"),
  PARQUET(".parquet"),
  AVRO(".avro"),
  ORC(".orc");

  @SuppressWarnings("ImmutableEnumChecker")
  private final List<String> extensions;

  OutputFormat(String... extensions) {
    this.extensions = List.of(extensions);
  }

  /** The format of a data file, by its name, whatever it is compressed with. */
  public static Optional<OutputFormat> ofFile(Path file) {
    String name = file.toString().toLowerCase(Locale.ROOT);
    String plain =
        Compression.ofName(name) == Compression.NONE
            ? name
            : name.substring(0, name.lastIndexOf('.'));
    return Stream.of(values())
        .filter(format -> format.extensions.stream().anyMatch(plain::endsWith))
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

  public boolean isText() {
    return this == CSV || this == JSON;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
