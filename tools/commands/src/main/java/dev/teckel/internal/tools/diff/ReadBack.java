package dev.teckel.internal.tools.diff;

import dev.teckel.backend.OutputGroup;
import dev.teckel.internal.common.Names;
import dev.teckel.internal.connector.RunConnectors;
import dev.teckel.internal.connector.input.FileSource;
import dev.teckel.internal.files.option.IncrementOptions;
import dev.teckel.internal.files.option.OptionValues;
import dev.teckel.internal.files.option.SparkOptions;
import dev.teckel.internal.files.option.TableChange;
import dev.teckel.internal.files.read.InputFormat;
import dev.teckel.internal.files.write.OutputFormat;
import dev.teckel.internal.files.write.WriteOptions;
import dev.teckel.internal.runtime.AssetFrames;
import dev.teckel.internal.runtime.output.FormulaEscapes;
import dev.teckel.internal.runtime.output.LocalOutputHost;
import dev.teckel.internal.runtime.run.RunContext;
import dev.teckel.internal.runtime.steps.ExprBuilder;
import dev.teckel.internal.runtime.steps.NamedFrame;
import dev.teckel.model.InputSource;
import dev.teckel.model.OutputSource;
import dev.teckel.model.WriteMode;
import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import dev.teckel.spi.FormatOption;
import dev.teckel.spi.Location;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads an output's destination, and its new rows as they would be read from there. */
final class ReadBack<F> {

  private final AssetFrames<F> assets;
  private final RunContext context;
  private final OutputSource output;
  private final Optional<WriteOptions> text;
  private final ExprBuilder make = new ExprBuilder(Span.NONE);

  ReadBack(AssetFrames<F> assets, RunContext context, OutputSource output) {
    this.assets = assets;
    this.context = context;
    this.output = output;
    text =
        InputFormat.of(output.format())
            .map(format -> WriteOptions.of(output))
            .filter(options -> options.format().isText());
  }

  boolean exists() {
    OutputSource probe = at(output.path(), WriteMode.IGNORE, place());
    try (OutputGroup<F> group =
        LocalOutputHost.orOwnOf(assets.backend(), context)
            .open(List.of(probe), List.of(), Optional.empty())) {
      return group.isSkipped(probe) && !isEmptyFolder();
    }
  }

  private boolean isEmptyFolder() {
    if (!Location.of(output).isLocal()) {
      return false;
    }
    String[] entries = context.workspace().resolve(output.path(), output.origin()).toFile().list();
    return entries != null && entries.length == 0;
  }

  /** The options that tell where the destination is, without those that only say how to write. */
  private Map<String, String> place() {
    Map<String, String> options = new LinkedHashMap<>(output.options());
    RunConnectors connectors = RunConnectors.of(context);
    if (connectors.formats().writesFiles(output.format()) && !OutputFormat.isWorkbook(output)) {
      options.keySet().removeIf(name -> !OptionValues.isOfStore(name));
      return options;
    }
    List<String> ofWriting = new ArrayList<>(SparkOptions.onlyOfWriting(output.format()));
    ofWriting.add(IncrementOptions.REFRESH);
    Stream.concat(
            TableChange.OPTIONS.stream(), connectors.formats().declaredOptions(output).stream())
        .filter(option -> option.use() == FormatOption.Use.OUTPUT)
        .forEach(option -> ofWriting.add(option.name()));
    options.keySet().removeAll(new OptionValues(output).given(ofWriting));
    return options;
  }

  /** What is there, with the types of {@code planned} for the columns that name folders. */
  NamedFrame<F> destination(StructType planned) {
    Map<String, String> options = place();
    text.ifPresent(
        written -> {
          options.putAll(dialect(written));
          options.put("encoding", written.text().encoding().name());
        });
    return read(output.path(), options, planned);
  }

  /** Text loses types and digits, so both sides are compared as a reader gets them. */
  NamedFrame<F> asWritten(NamedFrame<F> plain) {
    if (text.isEmpty()) {
      return plain;
    }
    NamedFrame<F> rows = plain.with(FormulaEscapes.apply(assets.backend(), plain.frame(), output));
    StructType planned = rows.schema();
    Map<String, Expr> last = new LinkedHashMap<>();
    List<String> partitions = partitions(planned);
    planned.names().stream()
        .filter(name -> !partitions.contains(name))
        .forEach(name -> last.put(name, make.column(name)));
    partitions.forEach(name -> last.put(name, make.cast(make.column(name), SimpleType.STRING)));
    Map<String, String> options = new LinkedHashMap<>(text.get().forBackend());
    // They go to one plain file.
    options.keySet().removeAll(List.of("partitionBy", "compression"));
    try {
      String file =
          RunConnectors.of(context).folder().resolve("rows." + output.format()).toString();
      assets.backend().writeOutput(rows.select(last).frame(), at(file, WriteMode.ERROR, options));
      return read(file, dialect(text.get()), planned);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /** Nothing is detected, and CSV is compared as text. */
  private static Map<String, String> dialect(WriteOptions written) {
    Map<String, String> options = new LinkedHashMap<>(written.forBackend());
    options.keySet().retainAll(List.of("header", "sep", "quote", "escape", "nullValue"));
    if (written.format() == OutputFormat.CSV) {
      options.putAll(
          Map.of("skipRows", "0", "skipFooter", "0", "ignoreLeadingWhiteSpace", "false"));
      options.values().remove("");
    }
    return options;
  }

  private NamedFrame<F> read(String path, Map<String, String> options, StructType planned) {
    F frame = assets.read(new InputSource(output.origin(), output.format(), path, options));
    NamedFrame<F> rows = new NamedFrame<>(assets.backend(), output.origin(), output.name(), frame);
    List<String> partitions = partitions(planned);
    List<String> expected = new ArrayList<>(planned.names());
    expected.removeAll(partitions);
    expected.addAll(partitions);
    List<String> found = rows.schema().names();
    boolean byPosition = "false".equals(options.get("header")) && found.size() == expected.size();
    Map<String, Expr> columns = new LinkedHashMap<>();
    for (int i = 0; i < found.size(); i++) {
      String name = (byPosition ? expected : found).get(i);
      Expr value = make.column(found.get(i));
      columns.put(
          name,
          partitions.contains(name) && FileSource.reads(output.format())
              ? make.tryCast(value, planned.fields().get(planned.names().indexOf(name)).type())
              : value);
    }
    return columns.isEmpty() ? rows : rows.select(columns);
  }

  /** The columns of {@code partitionBy}, as the rows spell them. */
  List<String> partitions(StructType planned) {
    return new OptionValues(output)
        .text("partitionBy").stream()
            .flatMap(names -> Stream.of(names.split(",", -1)))
            .flatMap(name -> Names.matches(name.strip(), planned.names()).stream())
            .map(planned.names()::get)
            .toList();
  }

  private OutputSource at(String path, WriteMode mode, Map<String, String> options) {
    return output.withPath(path).with(mode, options);
  }
}
