package dev.teckel.internal.iceberg.read;

import dev.teckel.internal.connector.RunConnectors;
import dev.teckel.internal.exchange.Unsupported;
import dev.teckel.internal.exchange.table.TableRows;
import dev.teckel.internal.files.path.PercentEncoding;
import dev.teckel.internal.iceberg.table.FieldIds;
import dev.teckel.internal.iceberg.table.TableDamage;
import dev.teckel.internal.iceberg.table.TableVersion;
import dev.teckel.spi.ConnectorContext;
import dev.teckel.spi.Splits;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.DateTimeUtil;

/**
 * Gives the engine some data files. It reads one where it lies if its columns still have their
 * names. Otherwise it gets a copy with another footer, or one without the deleted rows.
 */
public final class DataScan {
  private final ConnectorContext run;
  private final TableVersion version;
  private final List<Types.NestedField> columns;
  private final DeletedRows deletes;
  private final Path folder;

  public DataScan(ConnectorContext run, TableVersion version, List<Types.NestedField> columns)
      throws IOException {
    this.run = run;
    this.version = version;
    this.columns = columns;
    deletes = new DeletedRows(run, version);
    folder = run.folder();
  }

  /** One split for each file, which names the columns as the schema does. */
  public List<Splits.Split> fetch(List<FileScanTask> tasks) {
    Splits.Split[] splits = new Splits.Split[tasks.size()];
    run.forEach(
        IntStream.range(0, splits.length).boxed().toList(),
        i ->
            splits[i] =
                version.table().guarded(() -> split(tasks.get(i), folder.resolve(i + ".parquet"))));
    return List.of(splits);
  }

  private Splits.Split split(FileScanTask task, Path copy) throws IOException {
    run.checkCancelled();
    TableFile file = TableFile.of(version, task.file());
    List<String> constants = constants(task, file.ids());
    boolean onCluster = RunConnectors.behind(run).standIns().behind(file.path()).isPresent();
    Map<Boolean, List<DeleteFile>> byCluster =
        task.deletes().stream()
            .collect(
                Collectors.partitioningBy(
                    each -> onCluster && each.content() == FileContent.EQUALITY_DELETES));
    TableRows rows =
        new TableRows(
            footer -> new FieldIds(footer, version.metadata(), file.display()).name(columns),
            columns.stream().map(Types.NestedField::name).toList(),
            deletes.of(task, byCluster.getOrDefault(false, List.of()), file),
            deletes.forCluster(task, byCluster.getOrDefault(true, List.of()), file));
    return new Splits.Split(
        TableDamage.reading(file.display(), () -> rows.of(run, file.path(), file.footer(), copy)),
        file.display(),
        constants);
  }

  /** The values of the columns that a file lacks, as if they were the names of its folders. */
  private List<String> constants(FileScanTask task, FieldIds ids) {
    List<String> folders = new ArrayList<>();
    for (Types.NestedField column : columns) {
      if (ids.column(column.fieldId()).isEmpty()) {
        TableFile.inPlaceOf(task, column)
            .ifPresent(
                value ->
                    folders.add(
                        PercentEncoding.encode(column.name())
                            + "="
                            + PercentEncoding.partitionValue(text(column, value))));
      }
    }
    return folders;
  }

  private static String text(Types.NestedField column, Object value) {
    return switch (column.type().typeId()) {
      case BOOLEAN, INTEGER, LONG, FLOAT, DOUBLE, STRING, UUID -> value.toString();
      case DECIMAL -> ((BigDecimal) value).toPlainString();
      case DATE -> DateTimeUtil.daysToIsoDate((Integer) value);
      case TIME -> DateTimeUtil.microsToIsoTime((Long) value);
      case TIMESTAMP -> DateTimeUtil.microsToIsoTimestamp((Long) value);
      default ->
          throw new Unsupported(
              "the column `"
                  + column.name()
                  + "` is "
                  + column.type()
                  + ", and has values that stand only in the metadata",
              "leave it out, by declaring the other columns in `schema`");
    };
  }
}
