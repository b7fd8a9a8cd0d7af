package dev.teckel.internal.rest;

import dev.teckel.model.InputSource;
import dev.teckel.spi.Connector;
import dev.teckel.spi.ConnectorContext;
import dev.teckel.spi.ConnectorProvider;
import dev.teckel.spi.FormatOption;
import dev.teckel.spi.Location;
import dev.teckel.spi.TableSource;
import java.util.List;
import java.util.Optional;

/** Opens the connector of the format {@code rest}. */
public final class RestProvider implements ConnectorProvider {
  @Override
  public String name() {
    return "rest";
  }

  @Override
  public List<FormatOption> options() {
    return RestOptions.DECLARED;
  }

  @Override
  public Connector open(ConnectorContext run) {
    return new Connector() {
      @Override
      public Optional<TableSource> source(InputSource input, Location location) {
        return Optional.of(new RestSource(input, run));
      }
    };
  }
}
