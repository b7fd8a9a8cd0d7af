package dev.teckel.internal.connector;

import dev.teckel.internal.files.path.Workspace;
import dev.teckel.internal.files.publish.Recovery;
import dev.teckel.internal.files.read.FileStamp;
import dev.teckel.internal.files.read.InputFile;
import dev.teckel.internal.files.read.InputFiles;
import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.model.InputSource;
import dev.teckel.spi.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Brings the files of an input to where, and into a format in which, an engine reads them. */
public final class ForeignFiles {
  private final RunConnectors connectors;

  public ForeignFiles(RunConnectors connectors) {
    this.connectors = connectors;
  }

  /** The copies to read in the place of an input's files; nothing if the engine needs no help. */
  public Optional<InputFiles.Listing> fetch(InputSource input) {
    Optional<Location.InBucket> place = connectors.objectPath(input.origin(), input.path());
    Optional<FileFormat> format = connectors.fileFormat(input.origin(), input.format());
    boolean own = connectors.owns(input.path());
    if (place.isEmpty() && format.isEmpty() && !own) {
      return Optional.empty();
    }
    Recovery.Listed listed =
        place.isPresent()
            ? Recovery.Listed.of(new ObjectInput(connectors, input, place.get()).download())
            : own
                ? Recovery.Listed.of(
                    InputFiles.list(input, new Workspace(connectors.baseDirectory(), List.of())))
                : new Recovery(connectors.publishing()).list(input);
    return Optional.of(
        format.map(codec -> converted(input, listed, codec)).orElse(listed.listing()));
  }

  private InputFiles.Listing converted(
      InputSource input, Recovery.Listed listed, FileFormat format) {
    InputFiles.Listing listing = listed.listing();
    InputFile[] copies = new InputFile[listing.files().size()];
    Path folder = folder(input);
    connectors.forEach(
        IntStream.range(0, copies.length).boxed().toList(),
        position -> {
          InputFile file = listing.files().get(position);
          Path copy = folder.resolve(position + ".parquet");
          FileStamp stamp = listed.stamps().get(position);
          try {
            format.toParquet(input, file, copy);
            stamp.requireUnchanged(input.origin());
            copies[position] =
                new InputFile(copy, file.display(), Files.size(copy), file.folders());
          } catch (IOException failure) {
            throw InputProblems.unreadable(input.origin(), file.display(), failure);
          }
        });
    return new InputFiles.Listing(listing.exists(), List.of(copies), listing.skipped());
  }

  private Path folder(InputSource input) {
    try {
      return connectors.folder();
    } catch (IOException failure) {
      throw InputProblems.unreadable(input.origin(), input.path(), failure);
    }
  }
}
