package dev.teckel.internal.exchange.table;

import dev.teckel.internal.exchange.BadValue;
import dev.teckel.model.type.StructType;
import dev.teckel.spi.OutputRows;
import dev.teckel.spi.TableSource;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * What a table asks of a value beyond its type.
 *
 * @param path that of the value, as messages show it
 * @param fault as for {@link BadValue}
 * @param broken gives the condition that is true where it fails, from the expression of the value
 */
public record Constraint(String path, String fault, UnaryOperator<String> broken) {
  public static Constraint notNull(String path) {
    return new Constraint(
        path, "a NULL, which the table does not allow there", value -> value + " is null");
  }

  public static Constraint varchar(String path, long most) {
    return new Constraint(
        path,
        "a string that is too long for its varchar(" + most + ")",
        value -> "length(" + value + ") > " + most);
  }

  /** The same of the rows that have the value as a column. */
  public Constraint ofColumn(String name) {
    return new Constraint(path, fault, row -> broken.apply(quoted(name)));
  }

  /** The same of a struct that has the value as a field. */
  public Constraint inField(String name) {
    return new Constraint(
        path,
        fault,
        struct -> struct + " is not null and " + broken.apply("(" + struct + ")." + quoted(name)));
  }

  public Constraint inItems() {
    return inEach("");
  }

  public Constraint inKeys() {
    return inEach("map_keys");
  }

  public Constraint inValues() {
    return inEach("map_values");
  }

  private Constraint inEach(String function) {
    return new Constraint(
        path,
        fault,
        all -> "exists(" + function + "(" + all + "), item -> " + broken.apply("item") + ")");
  }

  private static String quoted(String name) {
    return "`" + name.replace("`", "``") + "`";
  }

  /**
   * Has the engine search the files that it wrote, so that the rows that are checked are those that
   * the table gets.
   *
   * @param constraints each {@linkplain #ofColumn of a column}
   * @param folders gives the {@code key=value} folders of a file, for the columns that it lacks
   */
  public static void check(
      List<Constraint> constraints,
      OutputRows engine,
      StructType schema,
      List<Path> files,
      Function<Path, List<String>> folders) {
    if (constraints.isEmpty() || files.isEmpty()) {
      return;
    }
    TableSource staged = NumberedFiles.staged(schema, files, folders);
    List<Constraint> suspects = constraints;
    if (holdFor(suspects, engine.read(staged))) {
      return;
    }
    while (suspects.size() > 1) {
      List<Constraint> half = suspects.subList(0, suspects.size() / 2);
      suspects =
          holdFor(half, engine.read(staged))
              ? suspects.subList(half.size(), suspects.size())
              : half;
    }
    throw new BadValue(suspects.get(0).path, suspects.get(0).fault);
  }

  private static boolean holdFor(List<Constraint> constraints, OutputRows rows) {
    String broken =
        constraints.stream().map(one -> one.broken.apply("")).collect(Collectors.joining(" or "));
    return rows.filter("constraints", broken).matching().isEmpty();
  }
}
