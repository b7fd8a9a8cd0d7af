package dev.teckel.internal.connector.input;

import dev.teckel.internal.connector.ParquetObject;
import dev.teckel.internal.connector.RunConnectors;
import dev.teckel.internal.files.option.OptionValues;
import dev.teckel.internal.files.publish.Digest;
import dev.teckel.internal.files.read.InputFile;
import dev.teckel.internal.files.read.InputFiles;
import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.model.InputSource;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.spi.Location;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/**
 * The files of an input that are not files of this machine: objects, the members of an archive, a
 * download or standard input. Each is copied to the scratch folder when it is needed, and then read
 * as any file.
 */
public interface FetchedFiles {
  /** Nothing if the input is plain local files. */
  static Optional<FetchedFiles> of(RunConnectors run, InputSource input) {
    return ArchiveInput.of(run, input).or(() -> asStored(run, input));
  }

  /** The same, with an archive taken as the file that it is. */
  static Optional<FetchedFiles> asStored(RunConnectors run, InputSource input) {
    if (Location.of(input) instanceof Location.Pipe) {
      return Optional.of(new PipedInput(run, input));
    }
    if (OptionValues.isOnTheWeb(input.path())) {
      return Optional.of(new WebInput(run, input));
    }
    return run.standIns()
        .ofCluster(input)
        .or(
            () ->
                run.objectPath(input.origin(), input.path())
                    .map(bucket -> new ObjectInput(run, input, bucket)));
  }

  /** The name of a copy. A file's own may be anything, so it keeps only what tells its format. */
  static String copyName(String path, int number) {
    String name = path.substring(path.lastIndexOf('/') + 1);
    String extensions = name.indexOf('.') < 0 ? "" : name.substring(name.indexOf('.'));
    return (name.startsWith("part-") ? "part-" : "object-")
        + number
        + (extensions.length() > 40
                ? "." + extensions.substring(extensions.length() - 40)
                : extensions)
            .replaceAll("[^A-Za-z0-9.]", "_");
  }

  /** The tag of a file that only its content tells from another. */
  static String contentTag(Origin origin, InputFile copy) {
    try {
      return new Digest().addContent(copy.path()).toString();
    } catch (IOException failure) {
      throw InputProblems.unreadable(origin, copy.display(), failure);
    }
  }

  /** The files, each with the path of a copy that need not be there yet. */
  InputFiles.Listing list();

  /** What changes whenever a file does. */
  String tag(InputFile file);

  /** Makes the copies hold at least their first bytes. */
  void download(List<InputFile> files, long mostBytes);

  /** Makes the copies of Parquet files, or what an engine takes in their place. */
  default void provideParquet(List<InputFile> files) {
    download(files, Long.MAX_VALUE);
  }

  /** Whether parts of a Parquet file can be had without the rest. */
  default boolean fetchesParts() {
    return false;
  }

  /** A Parquet file of which parts can be fetched. */
  default Optional<ParquetObject> parquet(InputFile file) throws IOException {
    return Optional.empty();
  }
}
