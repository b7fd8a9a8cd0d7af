package dev.teckel.internal.bridge.write;

import com.github.luben.zstd.ZstdOutputStream;
import dev.teckel.backend.BackendContext;
import dev.teckel.internal.files.path.PercentEncoding;
import dev.teckel.internal.files.write.Codec;
import dev.teckel.internal.files.write.ParallelGzip;
import dev.teckel.internal.files.write.WriteOptions;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/**
 * A file that the child has written.
 *
 * @param keys the text of its partition's values; those that are left out are NULL
 */
record PartFile(Path path, long rows, List<?> keys) {
  /** Where it belongs in a folder that is partitioned by the named columns. */
  Path place(Path folder, List<String> names, int number, WriteOptions options) {
    Path partition = folder;
    for (int i = 0; i < names.size(); i++) {
      String value =
          i < keys.size() && keys.get(i) instanceof String key
              ? PercentEncoding.partitionValue(key)
              : PercentEncoding.NULL_PARTITION;
      partition = partition.resolve(PercentEncoding.encode(names.get(i)) + "=" + value);
    }
    return partition.resolve(
        String.format(Locale.ROOT, "part-%08d%s", number, options.extension()));
  }

  /** Lines are compressed on the way. */
  void moveTo(Path file, WriteOptions options, BackendContext run) throws IOException {
    Files.createDirectories(Objects.requireNonNull(file.getParent()));
    if (!options.format().isText() || options.codec() == Codec.NONE) {
      Files.move(path, file);
    } else if (options.codec() == Codec.GZIP) {
      int threads = run.threads().orElse(Runtime.getRuntime().availableProcessors());
      ParallelGzip.pack(path, file, threads, run::isCancelled);
    } else {
      try (OutputStream packed = new ZstdOutputStream(Files.newOutputStream(file))) {
        Files.copy(path, packed);
      }
    }
  }
}
