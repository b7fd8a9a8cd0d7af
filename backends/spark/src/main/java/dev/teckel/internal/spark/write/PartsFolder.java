package dev.teckel.internal.spark.write;

import dev.teckel.internal.connector.Bucket;
import dev.teckel.internal.connector.RunConnectors;
import dev.teckel.internal.connector.StagingAreas;
import dev.teckel.internal.files.publish.Disk;
import dev.teckel.internal.files.read.parquet.ParquetFooter;
import dev.teckel.internal.spark.session.S3aLogins;
import dev.teckel.model.diagnostic.Origin;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Where the server writes a query's parts, and how they become files of this machine. */
sealed interface PartsFolder {
  String location();

  Map<String, String> options();

  /** A local folder with the parts, or with their stand-ins, once so many rows are written. */
  Path collect(long rows) throws IOException;

  private static void requireRows(Path folder, long written) throws IOException {
    long held = 0;
    for (Path part : parts(folder)) {
      held += ParquetFooter.rows(part);
    }
    if (held != written) {
      throw new IOException(
          "Spark's tasks wrote "
              + written
              + " rows, and its files hold "
              + held
              + ", as after a task that was repeated with other rows, or that wrote elsewhere");
    }
  }

  static List<Path> parts(Path folder) throws IOException {
    try (Stream<Path> all = Files.walk(folder)) {
      return all.filter(file -> String.valueOf(file.getFileName()).startsWith("part-")).toList();
    }
  }

  /** A folder that the server shares. */
  record Shared(Path folder, boolean isText) implements PartsFolder {
    @Override
    public String location() {
      return "file:" + folder;
    }

    @Override
    public Map<String, String> options() {
      return Map.of();
    }

    @Override
    public Path collect(long rows) throws IOException {
      if (rows > 0 && parts(folder).isEmpty()) {
        throw new IOException(
            "this machine finds none of the files that Spark wrote, as its executors do not share the folder");
      }
      if (!isText) {
        requireRows(folder, rows);
      }
      return folder;
    }
  }

  /**
   * A staging area.
   *
   * @param asWritten whether the parts need no header and no joining
   */
  record InBucket(
      RunConnectors run,
      StagingAreas.Place place,
      S3aLogins.Login login,
      Origin origin,
      boolean isText,
      boolean asWritten)
      implements PartsFolder {
    @Override
    public String location() {
      return login.address(place.prefix());
    }

    /**
     * With the committer's second algorithm, each executor copies its own files, once. The first
     * has the driver copy all of them again, and cannot repeat a commit on SeaweedFS 4.18, whose
     * folders outlast their files. But the second may leave files of a task that failed, which only
     * the footers of Parquet can show.
     */
    @Override
    public Map<String, String> options() {
      Map<String, String> options = new HashMap<>(login.options());
      options.put("mapreduce.fileoutputcommitter.algorithm.version", isText ? "1" : "2");
      options.put("mapreduce.fileoutputcommitter.marksuccessfuljobs", "false");
      return options;
    }

    @Override
    public Path collect(long rows) throws IOException {
      Path folder = run.folder();
      List<Bucket.Entry> parts =
          place.bucket().list(place.prefix()).stream()
              .filter(entry -> entry.size() > 0 && name(entry).matches("([^/_][^/]*/)*part-[^/]*"))
              .toList();
      if (parts.isEmpty() && rows > 0) {
        throw new IOException(
            "this machine finds none of the files that Spark wrote to `s3://"
                + place.bucket().name()
                + "/"
                + place.prefix()
                + "`; give both the same `endpoint`");
      }
      boolean stays = place.keepsRows() && asWritten;
      if (!stays) {
        run.standIns()
            .admit(
                origin,
                parts.stream().mapToLong(Bucket.Entry::size).sum(),
                "only it can finish such files");
      }
      try {
        run.forEach(parts, part -> take(part, stays, folder.resolve(name(part))));
      } catch (UncheckedIOException failure) {
        throw failure.getCause();
      }
      if (!isText) {
        requireRows(folder, rows);
      }
      return folder;
    }

    private String name(Bucket.Entry entry) {
      return entry.key().substring(place.prefix().length());
    }

    private void take(Bucket.Entry part, boolean stays, Path file) {
      try {
        Files.createDirectories(Disk.parent(file));
        if (!stays) {
          place.bucket().download(part, file);
        } else if (isText) {
          run.standIns().ofText(place.bucket(), part, file);
        } else {
          run.standIns().ofParquet(place.bucket(), part, false, file);
        }
      } catch (IOException failure) {
        throw new UncheckedIOException(failure);
      }
    }
  }
}
