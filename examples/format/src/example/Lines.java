package example;

import dev.teckel.model.InputSource;
import dev.teckel.model.OutputSource;
import dev.teckel.model.WriteMode;
import dev.teckel.spi.Connector;
import dev.teckel.spi.ConnectorContext;
import dev.teckel.spi.ConnectorProvider;
import dev.teckel.spi.FormatOption;
import dev.teckel.spi.Location;
import dev.teckel.spi.Sink;
import dev.teckel.spi.TableSource;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The format {@code lines}: a text file, whose rows have a {@code number} and a {@code line}. */
public final class Lines implements ConnectorProvider {
  @Override
  public String name() {
    return "lines";
  }

  @Override
  public List<FormatOption> options() {
    return List.of(new FormatOption("encoding", FormatOption.Use.BOTH, "UTF-8 if left out."));
  }

  @Override
  public Connector open(ConnectorContext run) {
    return new Connector() {
      @Override
      public Optional<TableSource> source(InputSource input, Location location) {
        return location instanceof Location.Local file
            ? Optional.of(new LinesSource(run, Path.of(file.path()), encoding(input.options())))
            : Optional.empty();
      }

      @Override
      public Optional<Sink> sink(OutputSource output, Location location) {
        return location instanceof Location.Local file && output.mode() == WriteMode.OVERWRITE
            ? Optional.of(new LinesSink(run, Path.of(file.path()), encoding(output.options())))
            : Optional.empty();
      }
    };
  }

  private static Charset encoding(Map<String, String> options) {
    return Charset.forName(
        options.entrySet().stream()
            .filter(option -> option.getKey().equalsIgnoreCase("encoding"))
            .map(Map.Entry::getValue)
            .findFirst()
            .orElse("UTF-8"));
  }
}
