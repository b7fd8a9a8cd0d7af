package dev.teckel.internal.delta;

import dev.teckel.internal.connector.Vacuuming;
import dev.teckel.internal.delta.read.DeltaInput;
import dev.teckel.internal.delta.table.DeltaTable;
import dev.teckel.internal.delta.write.DeltaSink;
import dev.teckel.internal.delta.write.Vacuum;
import dev.teckel.internal.exchange.table.TableStore;
import dev.teckel.internal.exchange.table.WriteRequest;
import dev.teckel.internal.files.option.OptionValues;
import dev.teckel.model.InputSource;
import dev.teckel.model.OutputSource;
import dev.teckel.spi.Connector;
import dev.teckel.spi.ConnectorContext;
import dev.teckel.spi.Location;
import dev.teckel.spi.Sink;
import dev.teckel.spi.TableSource;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** The Delta tables of one run. */
record DeltaConnector(ConnectorContext run) implements Connector, Vacuuming {
  @Override
  public Optional<TableSource> source(InputSource input, Location location) {
    OptionValues options = new OptionValues(input);
    TableStore store = TableStore.at(run, input.origin(), input.path(), options);
    return Optional.of(
        new DeltaInput(run, DeltaTable.forInput(run, store, input.origin()), options));
  }

  @Override
  public Optional<Sink> sink(OutputSource output, Location location) {
    OptionValues options = new OptionValues(output);
    TableStore store = TableStore.at(run, output.origin(), output.path(), options);
    return Optional.of(
        new DeltaSink(
            run,
            DeltaTable.forOutput(run, store, output.origin()),
            output,
            WriteRequest.of(output.mode(), options)));
  }

  @Override
  public Outcome vacuum(InputSource input, Optional<Duration> retention, boolean dryRun) {
    OptionValues options = new OptionValues(input);
    TableStore store = TableStore.at(run, input.origin(), input.path(), options);
    options.refuseUnread();
    DeltaTable table = DeltaTable.forVacuum(run, store, input.origin());
    return table.guarded(
        () -> {
          Outcome found = Vacuum.find(table, retention, Instant.now());
          run.checkCancelled();
          if (!dryRun) {
            store.remove(List.copyOf(found.files().keySet()));
          }
          return found;
        });
  }
}
