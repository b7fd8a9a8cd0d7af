package dev.teckel.internal.connector;

import dev.teckel.internal.common.Fact;
import dev.teckel.internal.files.option.OptionValues;
import dev.teckel.internal.files.read.InputFiles;
import dev.teckel.internal.files.read.InputFormat;
import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.internal.files.write.OutputFormat;
import dev.teckel.model.Config;
import dev.teckel.model.InputSource;
import dev.teckel.model.OutputSource;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.spi.Connector;
import dev.teckel.spi.ConnectorProvider;
import dev.teckel.spi.FormatOption;
import dev.teckel.spi.Location;
import dev.teckel.spi.Sink;
import dev.teckel.spi.TableSource;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** Finds the source or the sink of a format, among the document's own and those that ship. */
public final class RunFormats {
  private final RunConnectors run;
  private final Map<String, TableSource> ofSinks = new ConcurrentHashMap<>();
  private final AtomicInteger sinkCount = new AtomicInteger();
  private volatile List<Config.Component> declared = List.of();

  RunFormats(RunConnectors run) {
    this.run = run;
  }

  /** The options that the connector of a format declares; none if there is no such connector. */
  public static List<FormatOption> declaredOptions(String format, Origin origin) {
    return ConnectorRegistry.find(
            format.toLowerCase(Locale.ROOT), RunFormats.class.getClassLoader(), origin)
        .map(ConnectorProvider::options)
        .orElse(List.of());
  }

  /** Learns of a document's own readers and writers. */
  public void declare(List<Config.Component> components) {
    declared = components;
  }

  /** Whether the document has a reader or a writer of this name, which then comes before ours. */
  private boolean declares(Config.Role role, String format) {
    return declaration(role, format).isPresent();
  }

  /** Whether an input is of files that Teckel lists and checks itself. */
  public boolean readsFiles(String format) {
    return InputFormat.ofFiles(format)
        .filter(own -> !own.hasConnector() || !declares(Config.Role.READER, format))
        .isPresent();
  }

  /** Whether an output is of files that Teckel stages and publishes itself. */
  public boolean writesFiles(String format) {
    return Stream.of(OutputFormat.values())
        .anyMatch(
            own ->
                own.name().equalsIgnoreCase(format)
                    && (own != OutputFormat.EXCEL || !declares(Config.Role.WRITER, format)));
  }

  /** Whether this machine has the code that reads an input, a database's driver included. */
  public boolean hasReader(InputSource input) {
    return (readsFiles(input.format()) && !InputFiles.isConverted(input.format()))
        || isInstalled(
            Config.Role.READER,
            input.origin(),
            input.format(),
            input.path(),
            new OptionValues(input));
  }

  /** The same for an output. The connector of XML only reads. */
  public boolean hasWriter(OutputSource output) {
    Optional<InputFormat> own = InputFormat.named(output.format());
    if (own.isPresent() && !declares(Config.Role.WRITER, output.format())) {
      return own.get() != InputFormat.XML;
    }
    return isInstalled(
        Config.Role.WRITER,
        output.origin(),
        output.format(),
        output.path(),
        new OptionValues(output));
  }

  private boolean isInstalled(
      Config.Role role, Origin origin, String format, String path, OptionValues options) {
    try {
      Optional<Connector> connector =
          provider(format, declaration(role, format), origin).map(run::open);
      if (connector.orElse(null) instanceof Databases databases) {
        databases.address(options.text("url").orElse(path), origin, options);
      }
      return connector.isPresent();
    } catch (TeckelException refused) {
      return Fact.MISSING_JAR.of(refused.diagnostics().get(0)).isEmpty();
    }
  }

  /** An input that stands for rows which an output's sink gives the engine. */
  public InputSource inputOf(OutputSource output, TableSource source) {
    String format = "rows of a sink " + sinkCount.incrementAndGet();
    ofSinks.put(format, source);
    return new InputSource(output.origin(), format, format, Map.of());
  }

  /** Whether an input is none of the document's, but stands for rows or files of the run's own. */
  public boolean isInternal(InputSource input) {
    return ofSinks.containsKey(input.format()) || run.owns(input.path());
  }

  /** The source of an input whose format is a connector's. */
  public TableSource source(InputSource input) {
    TableSource ofSink = ofSinks.get(input.format());
    if (ofSink != null) {
      return ofSink;
    }
    Optional<Config.Component> own = declaration(Config.Role.READER, input.format());
    InputSource full =
        new InputSource(
            input.origin(), input.format(), input.path(), options(own, input.options()));
    return connector(
            input.format(), own, input.origin(), new OptionValues(full), FormatOption.Use.INPUT)
        .flatMap(
            connector ->
                connector.source(full, locate(input.origin(), input.format(), input.path())))
        .orElseThrow(() -> TeckelException.failed(unread(input, own)));
  }

  private Diagnostic unread(InputSource input, Optional<Config.Component> own) {
    Diagnostic error =
        InputProblems.error(
            input.origin(),
            ErrorCode.UNSUPPORTED,
            "has the format `" + input.format() + "`, which this backend does not read");
    if (own.isEmpty()) {
      return error.withHelp(
          "use the spark backend, or export the data as `parquet`, `csv` or `json`");
    }
    String reader = own.get().className();
    return ConnectorRegistry.ofClass(reader, run.plugins(), input.origin()).isEmpty()
        ? Fact.MISSING_JAR.add(error.withHelp("pass the jar of its reader with `--plugin`"), reader)
        : error.withHelp("have `" + reader + "` give a source for this path");
  }

  /** The sink of an output, if a connector has one for its format. */
  public Optional<Sink> sink(OutputSource output) {
    Optional<Config.Component> own = declaration(Config.Role.WRITER, output.format());
    OutputSource full = output.with(output.mode(), options(own, output.options()));
    return connector(
            output.format(), own, output.origin(), new OptionValues(full), FormatOption.Use.OUTPUT)
        .flatMap(
            connector ->
                connector.sink(full, locate(output.origin(), output.format(), output.path())));
  }

  private Optional<Config.Component> declaration(Config.Role role, String format) {
    return declared.stream()
        .filter(entry -> entry.role() == role && entry.name().equalsIgnoreCase(format))
        .findFirst();
  }

  /** An asset's options, after those of its format's declaration that it does not set itself. */
  private static Map<String, String> options(
      Optional<Config.Component> own, Map<String, String> given) {
    Map<String, String> all =
        new LinkedHashMap<>(own.map(Config.Component::options).orElse(Map.of()));
    all.keySet().removeIf(name -> given.keySet().stream().anyMatch(name::equalsIgnoreCase));
    all.putAll(given);
    return all;
  }

  /** The connector of a format, once the options are known to be among those that it declares. */
  private Optional<Connector> connector(
      String format,
      Optional<Config.Component> own,
      Origin origin,
      OptionValues given,
      FormatOption.Use use) {
    Optional<ConnectorProvider> provider = provider(format, own, origin);
    List<FormatOption> options = provider.map(ConnectorProvider::options).orElse(List.of());
    if (!options.isEmpty()) {
      given
          .allowing(
              options.stream()
                  .filter(option -> option.use() == use || option.use() == FormatOption.Use.BOTH)
                  .map(FormatOption::name)
                  .toList())
          .refuseUnread();
    }
    return provider.map(run::open);
  }

  private Optional<ConnectorProvider> provider(
      String format, Optional<Config.Component> own, Origin origin) {
    return own.flatMap(entry -> ConnectorRegistry.ofClass(entry.className(), run.plugins(), origin))
        .or(() -> ConnectorRegistry.find(format.toLowerCase(Locale.ROOT), run.plugins(), origin));
  }

  /** The options that the connector of an output declares. */
  public List<FormatOption> declaredOptions(OutputSource output) {
    return provider(
            output.format(), declaration(Config.Role.WRITER, output.format()), output.origin())
        .map(ConnectorProvider::options)
        .orElse(List.of());
  }

  /** A place that the run may use; a local one is absolute. */
  private Location locate(Origin origin, String format, String path) {
    Location location = Location.of(format, path);
    if (location.isLocal()) {
      return new Location.Local(run.workspace().resolve(path, origin).toString());
    }
    if (location instanceof Location.Pipe) {
      throw Pipes.refusal(origin, "the format `" + format + "` is not one file");
    }
    if (location instanceof Location.InBucket) {
      run.objectPath(origin, path);
    }
    run.requireUris(origin);
    return location;
  }

  /** The connector of a format, if that is one of files that the engines lack. */
  public Optional<FileFormat> fileFormat(Origin origin, String format) {
    return InputFiles.isConverted(format)
        ? Optional.of((FileFormat) run.connector(format.toLowerCase(Locale.ROOT), origin))
        : Optional.empty();
  }
}
