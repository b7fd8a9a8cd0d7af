package dev.teckel.internal.delta.write;

import dev.teckel.internal.delta.table.DeltaTable;
import dev.teckel.internal.exchange.table.Arrival;
import dev.teckel.internal.exchange.table.WriteRequest;
import dev.teckel.internal.files.option.TableChange;
import dev.teckel.model.type.StructType;
import dev.teckel.spi.ConnectorContext;
import dev.teckel.spi.OutputRows;
import io.delta.kernel.internal.SnapshotImpl;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/**
 * What an output's rows come to in a table.
 *
 * @param base the layout that the table had, or that a new one gets
 * @param layout the one that it is to have
 * @param rows how many of the output's are written
 */
record DeltaDelivery(
    TableLayout base,
    TableLayout layout,
    List<StagedFile> files,
    Optional<Removal> removal,
    long rows) {
  /** Has the engine write the new rows, and the old ones that stay of the files that go. */
  static DeltaDelivery stage(
      ConnectorContext run,
      DeltaTable table,
      WriteRequest request,
      Optional<SnapshotImpl> start,
      OutputRows given)
      throws IOException {
    TableChange change = request.change();
    change.keys(given.schema(), table.origin());
    TableLayout base =
        table.guarded(
            () ->
                start.isPresent() && !request.newSchema()
                    ? TableLayout.of(start.get())
                    : TableLayout.of(given.schema(), request, table.origin()));
    StructType kept = Arrival.kept(given, change, base.stored().fieldNames(), table.origin());
    TableLayout layout = change.mergeSchema() ? table.guarded(() -> base.merged(kept)) : base;
    List<OutputRows.Column> columns = table.guarded(() -> layout.arrange(kept, request, table));

    Arrival arrival = Arrival.of(given, change, columns, table.origin());
    StagedData staged = new StagedData(run, table, request.compression());
    long count =
        staged.write(
            arrival.written(),
            layout.only(columns.stream().map(OutputRows.Column::name).toList()),
            List.of());

    Optional<Removal> removal = Optional.empty();
    if (change.upserts()) {
      removal =
          Optional.of(
              new FileRewrite(run, table, start, layout, staged)
                  .upserting(arrival.all(), change.keys(layout.schema(), table.origin())));
    } else if (change.replaceWhere().isPresent()) {
      removal =
          Optional.of(
              new FileRewrite(run, table, start, layout, staged)
                  .replacing(arrival.written(), change.replaceWhere().get()));
    }
    return new DeltaDelivery(base, layout, List.copyOf(staged.files()), removal, count);
  }
}
