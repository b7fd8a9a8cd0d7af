package dev.teckel.internal.iceberg.table;

import dev.teckel.internal.exchange.Unsupported;
import dev.teckel.internal.exchange.table.WordedTable;
import dev.teckel.model.diagnostic.TeckelException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;

/** A file of a table that is not what the table says, or that cannot be understood. */
public final class TableDamage extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** The fault goes on from the file's name, as in "is cut short". */
  public TableDamage(String file, String fault) {
    super("its file `" + file + "` " + fault);
  }

  /** Reads a local copy of a file. The libraries meet damage with exceptions of every kind. */
  public static <T> T reading(String file, WordedTable.Work<T> work) {
    try {
      return work.run();
    } catch (TeckelException | Unsupported | TableDamage worded) {
      throw worded;
    } catch (FileSystemException system) {
      throw new UncheckedIOException(system);
    } catch (IOException | RuntimeException damage) {
      throw (TableDamage)
          new TableDamage(file, "is damaged, or of an unknown version").initCause(damage);
    }
  }
}
