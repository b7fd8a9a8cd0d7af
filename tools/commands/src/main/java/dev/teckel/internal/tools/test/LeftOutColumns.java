package dev.teckel.internal.tools.test;

import dev.teckel.internal.common.Names;
import dev.teckel.internal.common.RecordTrees;
import dev.teckel.internal.parser.tree.Exprs;
import dev.teckel.internal.runtime.steps.ExprBuilder;
import dev.teckel.internal.runtime.steps.NamedFrame;
import dev.teckel.internal.tools.AssetPlanner;
import dev.teckel.model.Pipeline;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.source.ColumnName;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import dev.teckel.spi.Location;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The columns that a test's given rows leave out, and that are NULL. They are those of the real
 * data if that is on this machine, and otherwise those that the steps turn out to ask for. Nothing
 * is looked for until a trial has failed, so a test that needs no data opens none.
 */
final class LeftOutColumns {

  private record Guess(String asset, String column, String error) {}

  private final PipelineTest test;
  private final Supplier<AssetPlanner<?>> planners;

  /** What each given asset without a schema has of its own. */
  private final Map<String, List<String>> listed = new LinkedHashMap<>();

  private final Map<String, Optional<StructType>> real = new HashMap<>();
  private final Map<String, List<StructType.Field>> added = new HashMap<>();
  private final Set<Guess> tried = new HashSet<>();
  private Optional<Guess> last = Optional.empty();

  LeftOutColumns(PipelineTest test, Supplier<AssetPlanner<?>> planners) {
    this.test = test;
    this.planners = planners;
  }

  /** The given rows with the columns that have been found so far. */
  <F> F complete(NamedFrame<F> given) {
    listed.put(given.name(), given.schema().names());
    ExprBuilder make = new ExprBuilder(given.origin().span());
    Map<String, Expr> nulls = new LinkedHashMap<>();
    for (StructType.Field field : added.getOrDefault(given.name(), List.of())) {
      Expr none = new Expr.Literal(null, SimpleType.NULL, make.span());
      nulls.put(
          field.name(), field.type() == SimpleType.NULL ? none : make.cast(none, field.type()));
    }
    if (nulls.isEmpty()) {
      return given.frame();
    }
    NamedFrame<F> whole = given.add(nulls);
    List<String> order = real(given.name()).map(StructType::names).orElse(List.of());
    Map<String, Expr> ordered = new LinkedHashMap<>();
    whole.schema().names().stream()
        .sorted(
            Comparator.comparingInt(
                name -> Names.matches(name, order).stream().findFirst().orElse(order.size())))
        .forEach(name -> ordered.put(name, make.column(name)));
    return whole.select(ordered).frame();
  }

  /**
   * Learns from the errors of a trial that failed, and tells whether another could end otherwise.
   */
  boolean learn(List<Diagnostic> errors) {
    if (test.error().equals(Optional.of(ErrorCode.UNKNOWN_COLUMN))) {
      return false;
    }
    boolean more = false;
    for (String asset : listed.keySet()) {
      if (!added.containsKey(asset)) {
        List<StructType.Field> missing =
            real(asset).stream()
                .flatMap(schema -> schema.fields().stream())
                .filter(field -> lacks(asset, field.name()))
                .toList();
        added.put(asset, new ArrayList<>(missing));
        more |= !missing.isEmpty();
      }
    }
    return more
        || guess(
            errors.stream()
                .filter(error -> error.code().equals(Optional.of(ErrorCode.UNKNOWN_COLUMN)))
                .toList());
  }

  /** A guess that leaves its error as it was is taken back. */
  private boolean guess(List<Diagnostic> errors) {
    last.filter(guess -> errors.stream().map(LeftOutColumns::key).anyMatch(guess.error()::equals))
        .ifPresent(
            guess ->
                Objects.requireNonNull(added.get(guess.asset()))
                    .removeIf(field -> field.name().equals(guess.column())));
    last =
        errors.stream().flatMap(this::guesses).filter(guess -> !tried.contains(guess)).findFirst();
    last.ifPresent(
        guess -> {
          tried.add(guess);
          Objects.requireNonNull(added.get(guess.asset()))
              .add(new StructType.Field(guess.column(), SimpleType.NULL));
        });
    return last.isPresent();
  }

  private Stream<Guess> guesses(Diagnostic error) {
    if (error.asset().isEmpty()) {
      return Stream.empty();
    }
    AssetPlanner<?> planner = planners.get();
    Set<String> before = planner.dag().upstream(List.of(error.asset().get()));
    List<String> assets = listed.keySet().stream().filter(before::contains).toList();
    return namedAt(error.span(), planner.pipeline()).stream()
        .filter(
            column ->
                assets.stream().noneMatch(asset -> isMisspelt(asset, column, planner.pipeline())))
        .flatMap(
            column ->
                assets.stream()
                    .filter(asset -> real(asset).isEmpty() && lacks(asset, column))
                    .map(asset -> new Guess(asset, column, key(error))));
  }

  /** The columns that are written at a place, without their qualifiers. */
  private static Set<String> namedAt(Span place, Pipeline pipeline) {
    Span wanted = place.withLines(line -> "");
    Predicate<Span> isThere = span -> span.withLines(line -> "").equals(wanted);
    Set<String> columns = new LinkedHashSet<>();
    Consumer<Expr.Name> add = name -> columns.add(Exprs.last(name));
    RecordTrees.walk(
        pipeline,
        part -> {
          if (part instanceof Expr.Name name && isThere.test(name.span())) {
            add.accept(name);
          } else if (part instanceof Expr.Star star && isThere.test(star.span())) {
            star.except().forEach(add);
          } else if (part instanceof ColumnName name && isThere.test(name.span())) {
            columns.add(name.text().substring(name.text().lastIndexOf('.') + 1));
          }
          return true;
        });
    return columns;
  }

  /** Whether the rows have a column that is nearly this one, and that the pipeline never names. */
  private boolean isMisspelt(String asset, String column, Pipeline pipeline) {
    return lacks(asset, column)
        && Names.misspelled(column, listed.getOrDefault(asset, List.of()))
            .filter(
                near ->
                    !RecordTrees.holds(
                        pipeline,
                        part ->
                            (part instanceof Expr.Name name
                                    && !Names.matches(near, name.parts()).isEmpty())
                                || (part instanceof ColumnName written
                                    && written.text().equalsIgnoreCase(near))))
            .isPresent();
  }

  private static String key(Diagnostic error) {
    return error.span() + " " + error.message();
  }

  private boolean lacks(String asset, String column) {
    return Names.matches(
            column,
            Stream.concat(
                    listed.getOrDefault(asset, List.of()).stream(),
                    added.getOrDefault(asset, List.of()).stream().map(StructType.Field::name))
                .toList())
        .isEmpty();
  }

  private Optional<StructType> real(String asset) {
    return real.computeIfAbsent(
        asset,
        unseen -> {
          AssetPlanner<?> planner = planners.get();
          List<String> needed = planner.missingFor(List.of(asset));
          if (needed.stream()
              .anyMatch(
                  each ->
                      planner.isStream(each)
                          || planner
                              .input(each)
                              .filter(input -> !Location.of(input).isLocal())
                              .isPresent())) {
            return Optional.empty();
          }
          try {
            needed.forEach(planner::plan);
            return Optional.of(planner.frame(asset).schema());
          } catch (TeckelException notHere) {
            planner.context().cancellation().check();
            return Optional.empty();
          }
        });
  }
}
