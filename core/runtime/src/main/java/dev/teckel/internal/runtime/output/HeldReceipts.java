package dev.teckel.internal.runtime.output;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;

/**
 * The receipts of runs whose post-execution hooks have not ended, in the user's cache folder. Where
 * that cannot be written, a run that is killed in a hook counts as ended.
 */
final class HeldReceipts {
  private final Path folder;

  /** {@code key} is the same for one pipeline with the same destinations. */
  HeldReceipts(Map<String, String> environment, String key) {
    String cache = environment.getOrDefault("XDG_CACHE_HOME", "");
    folder =
        (cache.isEmpty() ? Path.of(System.getProperty("user.home"), ".cache") : Path.of(cache))
            .resolve("teckel/runs")
            .resolve(key);
  }

  /** Those of runs that are over. */
  List<Receipt> left() {
    Map<String, String> state = new HashMap<>();
    if (Files.isDirectory(folder)) {
      try (Stream<Path> files = Files.list(folder)) {
        for (Path file : files.toList()) {
          state.put(String.valueOf(file.getFileName()), Files.readString(file));
        }
      } catch (IOException removedByItsRun) {
        log(removedByItsRun);
      }
    }
    return Receipt.left(state);
  }

  void hold(Receipt receipt) {
    try {
      Files.writeString(Files.createDirectories(folder).resolve(receipt.name()), receipt.value());
    } catch (IOException failure) {
      log(failure);
    }
  }

  void remove(List<Receipt> receipts) {
    try {
      for (Receipt receipt : receipts) {
        Files.deleteIfExists(folder.resolve(receipt.name()));
      }
      Files.deleteIfExists(folder);
    } catch (IOException anotherRunHasOne) {
      log(anotherRunHasOne);
    }
  }

  private void log(IOException failure) {
    LoggerFactory.getLogger(HeldReceipts.class).debug("cannot use {}", folder, failure);
  }
}
