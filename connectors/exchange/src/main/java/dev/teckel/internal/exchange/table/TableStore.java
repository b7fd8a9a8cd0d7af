package dev.teckel.internal.exchange.table;

import dev.teckel.internal.connector.Bucket;
import dev.teckel.internal.connector.StandIns;
import dev.teckel.internal.files.option.OptionValues;
import dev.teckel.internal.files.path.Workspace;
import dev.teckel.model.OutputSource;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.spi.ConnectorContext;
import dev.teckel.spi.Location;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The files of one table, by names that are relative to its folder. */
public interface TableStore {
  /** A file, with its time of change in milliseconds. */
  record Entry(String name, long size, long modified) {}

  /** The store of a table whose commits are {@linkplain #create files of its own}. */
  static TableStore at(ConnectorContext run, Origin origin, String path, OptionValues options) {
    if (Location.of(path) instanceof Location.Remote) {
      throw Workspace.otherScheme(path, origin);
    }
    return Location.of(path) instanceof Location.InBucket place
        ? new BucketStore(run, place, Bucket.of(run, origin, place, options), true)
        : new LocalStore(Workspace.of(run), Workspace.of(run).resolve(path, origin), origin);
  }

  /** A file, or with an empty name the table, as messages show it. */
  String display(String name);

  /** The name of a file that the log gives by its full address, if this store reaches it. */
  Optional<String> nameOf(String address);

  /** The files at any depth in a folder, or with an empty name in the table, in order of name. */
  List<Entry> list(String folder) throws IOException;

  /** A file, or {@link NoSuchFileException}. */
  Entry find(String name) throws IOException;

  /** Where this machine can read a file. */
  Path fetch(String name) throws IOException;

  /** A Parquet file as the engine takes it, which for a cluster is one of the {@link StandIns}. */
  default Path data(String name) throws IOException {
    return fetch(name);
  }

  /** Tells the run that it is going to write here, so that a cluster may stage files here too. */
  default void expectWrites(OutputSource output) {}

  /** A new folder, in which the engine is to write Parquet for this table. */
  default Path newFolder(ConnectorContext run) throws IOException {
    return run.folder();
  }

  /**
   * Stores files, each under a name that no other writer can have chosen.
   *
   * @param mayMove whether the given files are needed no more
   */
  void add(Map<String, Path> files, boolean mayMove) throws IOException;

  /**
   * Makes a whole file appear at once, unless one of its name is there. Delta's commits rest on
   * this.
   *
   * @throws FileAlreadyExistsException if one is
   */
  void create(String name, Path content) throws IOException;

  /** Makes a whole file appear at once, in the place of any other. */
  void replace(String name, Path content) throws IOException;

  /** Takes back what {@link #add} stored. */
  void remove(List<String> names) throws IOException;
}
