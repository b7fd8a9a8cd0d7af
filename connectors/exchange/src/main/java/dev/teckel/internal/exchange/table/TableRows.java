package dev.teckel.internal.exchange.table;

import dev.teckel.internal.connector.RunConnectors;
import dev.teckel.internal.connector.StandIn;
import dev.teckel.internal.connector.StandIns;
import dev.teckel.internal.exchange.ColumnarFile;
import dev.teckel.internal.files.read.text.FileRanges;
import dev.teckel.spi.ConnectorContext;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/**
 * What a table makes of one of its data files.
 *
 * @param naming gives a footer the names that the engine looks for
 * @param columns those of the top-level names that are read
 * @param deletedKeys only for a stand-in
 */
public record TableRows(
    Consumer<FileFooter> naming,
    List<String> columns,
    BitSet deleted,
    List<StandIn.DeletedKeys> deletedKeys) {
  /** The file itself if an engine finds just these rows in it, and otherwise the copy. */
  public Path of(ConnectorContext run, Path file, FileFooter footer, Path copy) throws IOException {
    List<FileFooter.Node> top = footer.root().children();
    List<String> stored = top.stream().map(FileFooter.Node::name).toList();
    naming.accept(footer);
    if (!footer.isChanged() && deleted.isEmpty() && deletedKeys.isEmpty()) {
      return file;
    }

    StandIns standIns = RunConnectors.behind(run).standIns();
    FileFooter named = footer;
    if (standIns.behind(file).isPresent()) {
      standIns.copy(file, deleted, deletedKeys, copy);
    } else if (deleted.isEmpty()) {
      copyBytes(file, copy);
    } else {
      Set<String> kept = new HashSet<>();
      for (int i = 0; i < top.size(); i++) {
        if (columns.stream().anyMatch(top.get(i).name()::equalsIgnoreCase)) {
          kept.add(stored.get(i));
        }
      }
      // One column counts the rows.
      new ColumnarFile(file, run::checkCancelled)
          .copy(kept.isEmpty() ? Set.of(stored.get(0)) : kept, deleted, copy);
      named = new FileFooter(copy);
      naming.accept(named);
    }
    if (named.isChanged()) {
      named.writeTo(copy);
    }
    return copy;
  }

  /** Unlike a copy by path, this one does not take a read-only file's permissions. */
  private static void copyBytes(Path file, Path copy) throws IOException {
    try (FileChannel from = FileChannel.open(file);
        FileChannel to =
            FileChannel.open(copy, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
      FileRanges.append(from, 0, from.size(), to, () -> {});
    }
  }
}
