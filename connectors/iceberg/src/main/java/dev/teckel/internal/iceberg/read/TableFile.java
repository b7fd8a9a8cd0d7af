package dev.teckel.internal.iceberg.read;

import dev.teckel.internal.exchange.Unsupported;
import dev.teckel.internal.exchange.table.FileFooter;
import dev.teckel.internal.iceberg.table.FieldIds;
import dev.teckel.internal.iceberg.table.TableDamage;
import dev.teckel.internal.iceberg.table.TableFiles;
import dev.teckel.internal.iceberg.table.TableVersion;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.types.Types;

/** A local copy of a data file or a delete file, which is what its manifest says. */
record TableFile(Path path, String display, FileFooter footer, FieldIds ids) {
  static TableFile of(TableVersion version, ContentFile<?> listed) throws IOException {
    return of(version, listed, listed.content() == FileContent.DATA);
  }

  /**
   * @param forEngine whether a stand-in will do
   */
  static TableFile of(TableVersion version, ContentFile<?> listed, boolean forEngine)
      throws IOException {
    TableFiles files = version.table().files();
    String display = files.display(listed.location());
    if (listed.format() != org.apache.iceberg.FileFormat.PARQUET || listed.keyMetadata() != null) {
      throw new Unsupported(
          "its file `"
              + display
              + "` is "
              + (listed.keyMetadata() == null ? listed.format() : "encrypted")
              + ", and only plain Parquet is read",
          Unsupported.BY_SPARK);
    }
    Path path =
        forEngine
            ? files.data(listed.location(), listed.fileSizeInBytes())
            : files.fetch(listed.location(), listed.fileSizeInBytes());
    FileFooter footer = TableDamage.reading(display, () -> new FileFooter(path));
    if (footer.rows() != listed.recordCount()) {
      throw new TableDamage(
          display, "has " + footer.rows() + " rows in the place of " + listed.recordCount());
    }
    return new TableFile(path, display, footer, new FieldIds(footer, version.metadata(), display));
  }

  /** What a column is in a data file that lacks it: its partition's value, or else its default. */
  static Optional<Object> inPlaceOf(FileScanTask task, Types.NestedField column) {
    List<PartitionField> fields = task.spec().fields();
    for (int i = 0; i < fields.size(); i++) {
      if (fields.get(i).sourceId() == column.fieldId() && fields.get(i).transform().isIdentity()) {
        return Optional.ofNullable(task.file().partition().get(i, Object.class));
      }
    }
    return Optional.ofNullable(column.initialDefault());
  }
}
