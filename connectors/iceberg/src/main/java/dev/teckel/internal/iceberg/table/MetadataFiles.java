package dev.teckel.internal.iceberg.table;

import dev.teckel.internal.exchange.table.TableStore;
import dev.teckel.model.diagnostic.ErrorCode;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.TableProperties;

/** Finds a table without its catalogue. */
public final class MetadataFiles {
  private static final String FOLDER = "metadata";
  private static final String ENDING = "(?:\\.gz\\.metadata\\.json|\\.metadata\\.json(?:\\.gz)?)";

  /** A table without a catalogue commits by giving a file the next of these names. */
  private static final Pattern COMMITTED = Pattern.compile(FOLDER + "/v(\\d{1,18})" + ENDING);

  /** A catalogue's writer makes one of these before it knows whether it may commit. */
  private static final Pattern OFFERED = Pattern.compile(FOLDER + "/(\\d{1,18})-[^/]*" + ENDING);

  private MetadataFiles() {}

  /** The table of a metadata file, or of a folder that tells its current one. */
  public static Optional<TableMetadata> at(IcebergTable table, String path) throws IOException {
    if (path.matches("(?s).*" + ENDING)) {
      return Optional.of(read(table.files(), path));
    }
    String folder = path.replaceFirst("/*$", "/");
    TableStore store = table.files().store(folder);
    List<String> names = store.list(FOLDER).stream().map(TableStore.Entry::name).toList();
    Optional<String> offered = last(names, OFFERED);
    if (offered.isPresent()) {
      throw table.failure(
          ErrorCode.INPUT_UNREADABLE,
          "only its catalogue knows which of its metadata files counts",
          "give the catalogue as the `path`, with the option `table`; or give one file, such as the newest, `"
              + store.display(offered.get())
              + "`");
    }
    Optional<String> committed = last(names, COMMITTED);
    if (committed.isEmpty() && !store.list("").isEmpty()) {
      throw table.failure(
          ErrorCode.INPUT_UNREADABLE,
          "it has no folder `metadata` with a file of metadata in it",
          "give the folder that holds `metadata`, a file that ends in `.metadata.json`, or a catalogue");
    }
    return committed.map(name -> read(table.files(), folder + name));
  }

  private static Optional<String> last(List<String> names, Pattern kind) {
    return names.stream()
        .map(kind::matcher)
        .filter(Matcher::matches)
        .max(Comparator.comparingLong(name -> Long.parseLong(name.group(1))))
        .map(Matcher::group);
  }

  /** A copy of a table still names the files of the original, which have the same bytes. */
  private static TableMetadata read(TableFiles files, String path) {
    TableMetadata metadata = TableMetadataParser.read(files, path);
    String folder = path.substring(0, path.lastIndexOf('/'));
    if (folder.endsWith("/" + FOLDER)
        && !metadata.properties().containsKey(TableProperties.WRITE_METADATA_LOCATION)) {
      files.move(metadata.location(), folder.substring(0, folder.lastIndexOf('/')));
    }
    return metadata;
  }
}
