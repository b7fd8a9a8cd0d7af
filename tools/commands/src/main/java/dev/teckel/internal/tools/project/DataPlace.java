package dev.teckel.internal.tools.project;

import dev.teckel.internal.files.path.Credentials;
import dev.teckel.internal.files.path.Workspace;
import dev.teckel.internal.files.publish.Overlaps;
import dev.teckel.internal.files.read.InputFiles;
import dev.teckel.internal.tools.lineage.DataEndpoint;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.spi.Location;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * Where data lies, as names from the outside in: those of a path, or a database and one of its
 * tables.
 *
 * @param names of an input's path, each may be a glob
 * @param isFiles whether a place holds whatever lies below it
 */
record DataPlace(List<String> names, boolean isFiles) {
  /**
   * The places that are read or written, of which a query may have several. None if it is invalid.
   */
  static List<DataPlace> of(DataEndpoint data, Workspace workspace) {
    // A path outside the roots is for its own pipeline to refuse.
    Workspace open = new Workspace(workspace.base(), List.of());
    Location location = Location.of(data.format(), data.path());
    try {
      if (location.isDatabase()) {
        return TablePlaces.of(data, open);
      }
      if (data.path().isEmpty()) {
        String brokers = data.option("kafka.bootstrap.servers").orElse("");
        return data.table().stream()
            .flatMap(topics -> Stream.of(topics.split(",", -1)))
            .map(topic -> new DataPlace(List.of(data.format(), brokers, topic.strip()), false))
            .toList();
      }
      String path =
          Overlaps.place(
              location.isLocal()
                  ? open.resolve(data.path(), data.origin()).toString()
                  : Credentials.removed(data.path()));
      return List.of(
          new DataPlace(
              Stream.of(path.split("/", -1)).filter(name -> !name.isEmpty()).toList(), true));
    } catch (TeckelException saidByItsPipeline) {
      return List.of();
    }
  }

  /** How what an input reads lies to what an output writes. */
  enum Overlap {
    NONE,
    /** The input reads the output, or a part of it, and nothing else. */
    WITHIN,
    /** The input's folder or glob takes in the output, and perhaps more. */
    AROUND
  }

  /** How this place of an input lies to that of an output. */
  Overlap overlap(DataPlace written) {
    if (written.contains(this)) {
      return Overlap.WITHIN;
    }
    return isFiles && written.isFiles && reaches(0, written.names, 0)
        ? Overlap.AROUND
        : Overlap.NONE;
  }

  boolean contains(DataPlace other) {
    return isFiles == other.isFiles
        && other.names.size() >= names.size()
        && other.names.subList(0, names.size()).equals(names);
  }

  /** An output may be a folder, in which the rest of the glob could match. */
  private boolean reaches(int own, List<String> path, int other) {
    if (own == names.size()) {
      return path.subList(other, path.size()).stream().noneMatch(InputFiles::isHidden);
    }
    if (other == path.size()) {
      return !path.isEmpty()
          && !path.get(other - 1)
              .matches("(?is).*\\.(csv|tsv|json|jsonl|ndjson|parquet|avro|orc|xlsx|gz|zst)");
    }
    String glob = names.get(own);
    String name = path.get(other);
    if (glob.equals("**")) {
      return reaches(own + 1, path, other)
          || (!InputFiles.isHidden(name) && reaches(own, path, other + 1));
    }
    return (glob.equals(name)
            || ((InputFiles.isHidden(glob) || !InputFiles.isHidden(name))
                && InputFiles.matcher(glob).matches(Path.of(name))))
        && reaches(own + 1, path, other + 1);
  }
}
