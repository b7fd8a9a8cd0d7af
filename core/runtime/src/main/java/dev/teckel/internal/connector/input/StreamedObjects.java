package dev.teckel.internal.connector.input;

import dev.teckel.internal.connector.Bucket;
import dev.teckel.internal.connector.FolderJournal;
import dev.teckel.internal.files.path.SparkLog;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Lists objects without the parts that a Spark stream has not committed in its {@link SparkLog}.
 */
final class StreamedObjects {
  private static final String LOG = SparkLog.FOLDER + "/";

  private StreamedObjects() {}

  /** Its arguments are those of {@link FolderJournal#list}. */
  static List<Bucket.Entry> list(Bucket bucket, String folder, String start) throws IOException {
    List<Bucket.Entry> entries = FolderJournal.list(bucket, folder, start).entries();
    if (entries.stream().noneMatch(entry -> SparkLog.isPart(name(entry.key())))) {
      return entries;
    }
    List<Bucket.Entry> around = new ArrayList<>(entries);
    if (!(folder + LOG).startsWith(start)) {
      try {
        around.addAll(bucket.list(folder + LOG));
      } catch (Bucket.Denied denied) {
        // A login may be allowed to list no more than the input's own prefix.
      }
    }
    Map<String, SparkLog> logs = logs(bucket, folder, around);
    // Listed again, since a batch that was committed during the listing may be there in part.
    return logs.isEmpty()
        ? entries
        : FolderJournal.list(bucket, folder, start).entries().stream()
            .filter(entry -> !isUncommitted(entry.key(), logs))
            .toList();
  }

  /** By the prefixes of their streams' folders. */
  private static Map<String, SparkLog> logs(
      Bucket bucket, String folder, List<Bucket.Entry> entries) throws IOException {
    Map<String, List<String>> names = new HashMap<>();
    for (Bucket.Entry entry : entries) {
      int at = ("/" + entry.key()).indexOf("/" + LOG, folder.length());
      if (at >= 0) {
        names
            .computeIfAbsent(entry.key().substring(0, at), first -> new ArrayList<>())
            .add(entry.key().substring(at + LOG.length()));
      }
    }
    Map<String, SparkLog> logs = new HashMap<>();
    for (Map.Entry<String, List<String>> log : names.entrySet()) {
      Set<String> parts = new HashSet<>();
      for (String batch : SparkLog.sinceCompaction(log.getValue().stream())) {
        Bucket.Text text =
            bucket
                .read(log.getKey() + LOG + batch)
                .orElseThrow(() -> new IOException("something else changed it during this run"));
        SparkLog.parts(text.content()).forEach(parts::add);
      }
      logs.put(log.getKey(), new SparkLog(parts));
    }
    return logs;
  }

  private static boolean isUncommitted(String key, Map<String, SparkLog> logs) {
    return logs.entrySet().stream()
        .anyMatch(log -> key.startsWith(log.getKey()) && log.getValue().isUncommitted(name(key)));
  }

  private static String name(String key) {
    return key.substring(key.lastIndexOf('/') + 1);
  }
}
