package dev.teckel.internal.tools.survey;

import dev.teckel.internal.files.option.SparkOptions;
import dev.teckel.internal.files.read.InputFiles;
import dev.teckel.internal.files.read.InputFormat;
import dev.teckel.internal.files.read.SchemaText;
import dev.teckel.internal.parser.expr.TypeParser;
import dev.teckel.internal.tools.AssetPlanner;
import dev.teckel.model.InputSource;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import dev.teckel.spi.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An input as its option {@code schema} describes it. */
public final class DeclaredInput {
  /** The file in the scratch folder that such an input is read from. */
  public static final String NO_ROWS = "no-rows.json";

  private static final Pattern ONE_FILE =
      Pattern.compile("(?is)[^*?\\[{]*\\.(\\w+?)(\\.gz|\\.zst|\\.bz2|\\.xz)?");

  private DeclaredInput() {}

  /** The value of an option, whose name ignores case. */
  public static Optional<String> option(Map<String, String> options, String name) {
    return SparkOptions.withFlagsAsWords(options).entrySet().stream()
        .filter(option -> option.getKey().equalsIgnoreCase(name))
        .map(Map.Entry::getValue)
        .findFirst();
  }

  /** The declared columns, with that of {@code fileColumn}. */
  public static Optional<StructType> schema(Origin origin, Map<String, String> options) {
    return option(options, "schema")
        .map(
            text -> {
              List<StructType.Field> fields =
                  new ArrayList<>(TypeParser.schema(text, origin).fields());
              option(options, "fileColumn")
                  .ifPresent(name -> fields.add(new StructType.Field(name, SimpleType.STRING)));
              return new StructType(fields);
            });
  }

  /**
   * No rows of the declared columns. A folder or a glob gets none, as its partitions may add more.
   */
  static <F> Optional<F> frame(InputSource input, AssetPlanner<F> planner) {
    Matcher file = ONE_FILE.matcher(input.path());
    Optional<StructType> schema =
        file.matches()
                && InputFormat.named(file.group(1)).isPresent()
                && InputFormat.named(input.format()).isPresent()
            ? schema(input.origin(), input.options())
            : Optional.empty();
    return schema.flatMap(columns -> empty(input.origin(), columns, planner));
  }

  /** No rows of some columns. */
  static <F> Optional<F> empty(Origin origin, StructType columns, AssetPlanner<F> planner) {
    Map<String, String> options = Map.of("schema", SchemaText.of(columns));
    try {
      Path empty = Files.write(planner.context().scratch().resolve(NO_ROWS), new byte[0]);
      return Optional.of(
          planner.backend().readInput(new InputSource(origin, "json", empty.toString(), options)));
    } catch (IOException | TeckelException outOfTheBackendsReach) {
      return Optional.empty();
    }
  }

  /** Whether {@code ifMissing} has read it as no rows. */
  static boolean isAbsent(InputSource input, AssetPlanner<?> planner) {
    return option(input.options(), "ifMissing").isPresent()
        && Location.of(input).isLocal()
        && !InputFiles.list(input, planner.context().workspace()).exists()
        && InputFiles.of(input, planner.context().workspace()).isEmpty();
  }
}
