package dev.teckel.internal.execution;

import dev.teckel.internal.files.read.dataset.Dataset;
import dev.teckel.internal.plan.node.InputTable;
import dev.teckel.internal.plan.sql.RenderedQuery;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.type.StructType;
import java.util.List;
import java.util.function.BooleanSupplier;

/** The table of a scan as an engine gets it: files that are there, and have been checked. */
public final class ScannedFiles implements InputTable {
  private final Dataset dataset;
  private final BooleanSupplier drawnFrom;

  public ScannedFiles(Dataset dataset) {
    this(dataset, () -> false);
  }

  ScannedFiles(Dataset dataset, BooleanSupplier drawnFrom) {
    this.dataset = dataset;
    this.drawnFrom = drawnFrom;
  }

  /**
   * Whether a seeded sample draws by a table's ordinals, which must then be those of any engine.
   */
  public static boolean isDrawnFrom(InputTable table) {
    return table instanceof ScannedFiles files && files.drawnFrom.getAsBoolean();
  }

  /** The files of a table. One that was only described has none, and cannot pass for empty. */
  public static Dataset of(InputTable table) {
    if (table instanceof ScannedFiles files) {
      return files.dataset;
    }
    throw new IllegalStateException("`" + table.origin().asset() + "` has not been scanned");
  }

  /** The files that a statement reads. */
  public static List<Dataset> of(RenderedQuery statement) {
    return statement.tables().stream().map(ScannedFiles::of).toList();
  }

  @Override
  public Origin origin() {
    return dataset.origin();
  }

  @Override
  public StructType schema() {
    return dataset.schema();
  }

  @Override
  public boolean isCheapToRepeat() {
    return dataset.isCheapToRepeat();
  }

  @Override
  public Layout layout() {
    if (dataset.groups().size() != 1) {
      return Layout.UNKNOWN;
    }
    return dataset.groups().get(0).files().size() > 1 ? Layout.ALIKE_FILES : Layout.ONE_FILE;
  }

  @Override
  public boolean skipsRows() {
    return false;
  }
}
