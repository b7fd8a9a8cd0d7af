package dev.teckel.internal.delta;

import dev.teckel.internal.files.option.OptionValues;
import dev.teckel.model.InputSource;
import dev.teckel.model.OutputSource;
import dev.teckel.spi.Connector;
import dev.teckel.spi.ConnectorContext;
import dev.teckel.spi.ConnectorProvider;
import dev.teckel.spi.Location;
import dev.teckel.spi.Sink;
import dev.teckel.spi.TableSource;
import java.util.Optional;

/** The format {@code delta}. */
public final class DeltaProvider implements ConnectorProvider {
  @Override
  public String name() {
    return "delta";
  }

  @Override
  public Connector open(ConnectorContext run) {

    return new Connector() {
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
    };
  }
}
