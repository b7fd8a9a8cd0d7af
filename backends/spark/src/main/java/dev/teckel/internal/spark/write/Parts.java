package dev.teckel.internal.spark.write;

import static dev.teckel.internal.files.path.PercentEncoding.NULL_PARTITION;

import com.github.luben.zstd.ZstdOutputStream;
import dev.teckel.internal.files.path.PercentEncoding;
import dev.teckel.internal.files.write.Codec;
import dev.teckel.internal.files.write.WriteOptions;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.zip.GZIPOutputStream;

/**
 * Turns the folder that Spark wrote into the file or folder that the executor publishes. Bytes are
 * moved or joined, and never parsed.
 */
final class Parts {

  private static final int HALF = 200;

  private final WriteOptions options;
  private final String header;
  private final List<String> keys;

  Parts(WriteOptions options, String header, List<String> keys) {
    this.options = options;
    this.header = header;
    this.keys = keys;
  }

  /**
   * The two columns that Spark partitions by for a key, by name. Spark's own folder names take an
   * empty string for NULL and depend on the server's locale, so the text is encoded, and cut in two
   * to fit the names of folders.
   */
  static Map<String, String> key(int position, String text) {
    Map<String, String> halves = new LinkedHashMap<>();
    for (int half = 0; half < 2; half++) {
      halves.put(
          "teckel_partition_" + position + "_" + half,
          "concat('v', substring(translate(base64("
              + text
              + "), '+/=', '-_'), "
              + (half * HALF + 1)
              + ", "
              + HALF
              + "))");
    }
    return halves;
  }

  void arrange(Path written, Path target) throws IOException {
    List<Path> parts =
        PartsFolder.parts(written).stream()
            .sorted(Comparator.comparingLong(Parts::task).thenComparing(Comparator.naturalOrder()))
            .toList();
    if (!options.isFolder()) {
      join(parts, target);
      return;
    }
    List<Path> filled = new ArrayList<>();
    for (Path part : parts) {
      if (Files.size(part) > 0) {
        filled.add(part);
      }
    }
    if (filled.isEmpty()) {
      join(List.of(), partition(target, i -> NULL_PARTITION).resolve(name(0)));
    }
    for (int number = 0; number < filled.size(); number++) {
      Path folders = written.relativize(filled.get(number));
      for (int second = 1; second + 1 < folders.getNameCount(); second += 2) {
        if (half(folders.getName(second)).length() == HALF) {
          throw new IOException("File name too long");
        }
      }
      join(
          List.of(filled.get(number)),
          partition(
                  target,
                  i ->
                      2 * i + 2 < folders.getNameCount()
                          ? value(folders.getName(2 * i), folders.getName(2 * i + 1))
                          : NULL_PARTITION)
              .resolve(name(number)));
    }
  }

  private static long task(Path part) {
    return Long.parseLong(part.getFileName().toString().split("[-.]", 3)[1]);
  }

  private String name(int number) {
    return String.format(Locale.ROOT, "part-%08d%s", number, options.extension());
  }

  private Path partition(Path folder, IntFunction<String> value) {
    Path partition = folder;
    for (int i = 0; i < keys.size(); i++) {
      partition = partition.resolve(PercentEncoding.encode(keys.get(i)) + "=" + value.apply(i));
    }
    return partition;
  }

  private static String value(Path first, Path second) {
    if (first.toString().endsWith("=" + NULL_PARTITION)) {
      return NULL_PARTITION;
    }
    String text =
        new String(
            Base64.getUrlDecoder().decode(half(first) + half(second)), StandardCharsets.UTF_8);
    return PercentEncoding.partitionValue(text);
  }

  private static String half(Path folder) {
    return folder.toString().substring(folder.toString().indexOf("=v") + 2);
  }

  /** Parts in gzip can follow each other as they are. Spark writes no text in zstd. */
  private void join(List<Path> parts, Path file) throws IOException {
    Files.createDirectories(Objects.requireNonNull(file.getParent()));
    boolean packsHere = options.format().isText() && options.codec() == Codec.ZSTD;
    if (header.isEmpty() && parts.size() == 1 && !packsHere) {
      Files.move(parts.get(0), file);
      return;
    }
    if (!options.format().isText()) {
      throw new IOException("Spark wrote " + parts.size() + " Parquet files for one");
    }
    try (OutputStream joined =
        packsHere
            ? new ZstdOutputStream(Files.newOutputStream(file))
            : Files.newOutputStream(file)) {
      joined.write(packedHeader());
      for (Path part : parts) {
        Files.copy(part, joined);
        Files.delete(part);
      }
    }
  }

  private byte[] packedHeader() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream packed =
        options.codec() == Codec.GZIP ? new GZIPOutputStream(bytes) : bytes) {
      packed.write(header.getBytes(StandardCharsets.UTF_8));
    }
    return bytes.toByteArray();
  }
}
