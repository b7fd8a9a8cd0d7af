package dev.teckel.internal.runtime.metadata;

import dev.teckel.internal.parser.expr.SourceExpressions;
import dev.teckel.internal.parser.tree.Exprs;
import dev.teckel.internal.parser.tree.QueryParts;
import dev.teckel.internal.runtime.dag.PipelineDag;
import dev.teckel.model.Pipeline;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.expr.Expression;
import dev.teckel.model.metadata.AssetMetadata;
import dev.teckel.model.metadata.ColumnMetadata;
import dev.teckel.model.source.ColumnDefinition;
import dev.teckel.model.source.Source;
import dev.teckel.model.source.aggregate.Cube;
import dev.teckel.model.source.aggregate.Group;
import dev.teckel.model.source.aggregate.GroupingSets;
import dev.teckel.model.source.aggregate.Rollup;
import dev.teckel.model.source.columns.AddColumns;
import dev.teckel.model.source.columns.CastColumns;
import dev.teckel.model.source.columns.Conditional;
import dev.teckel.model.source.columns.DropColumns;
import dev.teckel.model.source.columns.Enrich;
import dev.teckel.model.source.columns.FillNa;
import dev.teckel.model.source.columns.RenameColumns;
import dev.teckel.model.source.columns.Replace;
import dev.teckel.model.source.columns.Select;
import dev.teckel.model.source.columns.Window;
import dev.teckel.model.source.combine.AsOfJoin;
import dev.teckel.model.source.combine.ColumnMatch;
import dev.teckel.model.source.combine.Join;
import dev.teckel.model.source.combine.LateralJoin;
import dev.teckel.model.source.combine.Merge;
import dev.teckel.model.source.combine.Scd2;
import dev.teckel.model.source.combine.Union;
import dev.teckel.model.source.execution.Coalesce;
import dev.teckel.model.source.execution.Hint;
import dev.teckel.model.source.execution.Repartition;
import dev.teckel.model.source.execution.Sql;
import dev.teckel.model.source.rows.Assertion;
import dev.teckel.model.source.rows.Distinct;
import dev.teckel.model.source.rows.DropNa;
import dev.teckel.model.source.rows.Limit;
import dev.teckel.model.source.rows.Offset;
import dev.teckel.model.source.rows.OrderBy;
import dev.teckel.model.source.rows.Sample;
import dev.teckel.model.source.rows.Tail;
import dev.teckel.model.source.rows.Where;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Tells which columns may hold what is tagged {@code pii}, so that messages do not show them. The
 * tag is followed by name through renames and expressions. Past a step that moves values between
 * columns in any other way, every column counts.
 */
public final class PersonalData {
  private static final String TAG = "pii";

  /** The steps that leave every value under the name that it had. */
  private static final Set<Class<?>> KEEP_NAMES =
      Set.of(
          Where.class,
          OrderBy.class,
          Distinct.class,
          Limit.class,
          Offset.class,
          Tail.class,
          Sample.class,
          Assertion.class,
          DropNa.class,
          DropColumns.class,
          CastColumns.class,
          FillNa.class,
          Replace.class,
          Join.class,
          AsOfJoin.class,
          LateralJoin.class,
          Scd2.class,
          Repartition.class,
          Coalesce.class,
          Hint.class);

  /** What is known of one asset. */
  private static final class Marks {
    final Set<String> columns = new HashSet<>();

    /**
     * The asset, or one before it, is tagged as a whole and does not say which columns it means.
     */
    boolean wholeAsset;

    /** A tagged column went where it cannot be followed. */
    boolean lost;

    boolean isAll() {
      return wholeAsset || lost;
    }

    boolean isAny() {
      return isAll() || !columns.isEmpty();
    }

    boolean has(String column) {
      // A join calls a column `asset.column`, and a struct's field is `column.field`.
      String name = normal(column);
      return Stream.concat(Stream.of(name), Arrays.stream(name.split("[.\\[]", -1)))
          .anyMatch(columns::contains);
    }

    void add(String column) {
      String name = normal(column);
      columns.add(name);
      columns.add(name.substring(name.lastIndexOf('.') + 1));
    }
  }

  private final Pipeline pipeline;
  private final PipelineDag dag;
  private final Map<String, Set<String>> given;
  private final Map<String, Marks> marks = new HashMap<>();

  /**
   * @param given the columns of inputs that are personal without a tag, or none for all of them
   */
  public PersonalData(Pipeline pipeline, Map<String, Set<String>> given) {
    this.given = Map.copyOf(given);
    this.pipeline = pipeline;
    dag = PipelineDag.declared(pipeline);
    Tags tags = new Tags(pipeline, dag);
    dag.order().forEach(name -> marks.put(name, marksOf(name, tags.declaredBy(name))));
  }

  /** Whether the values of a column must be hidden. */
  public boolean isPersonal(String asset, String column) {
    return marks(asset).isAll() || marks(asset).has(column);
  }

  /** The names that must be hidden in an asset, if any must. No name stands for all. */
  public Optional<Set<String>> columns(String asset) {
    return Optional.of(marks(asset))
        .filter(Marks::isAny)
        .map(own -> own.isAll() ? Set.of() : Set.copyOf(own.columns));
  }

  /**
   * Whether the values that a message quotes may be personal: those of the column that it names, or
   * of the expression at its place, or else any of its asset.
   */
  boolean isQuotedBy(Diagnostic diagnostic, Optional<String> column) {
    String asset = diagnostic.asset().orElse("");
    if (!marks.containsKey(asset)) {
      return marks.values().stream().anyMatch(Marks::isAny);
    }
    Marks own = marks(asset);
    List<Marks> sources = dag.dependencies(asset).stream().map(this::marks).toList();
    Source step = dag.step(asset).orElse(null);
    if (sources.stream().anyMatch(Marks::isAll)
        || own.wholeAsset
        || (own.lost && step != null && !SourceExpressions.queries(step).isEmpty())) {
      return true;
    }
    if (step instanceof Scd2 history && column.isEmpty() && !is(diagnostic, ErrorCode.TYPE)) {
      return history.keyColumns().stream().anyMatch(key -> own.has(key.text()));
    }
    List<Expression> blamed = step == null ? List.of() : blamed(step, diagnostic);
    if (!blamed.isEmpty()) {
      // What `count` gives is no secret, but what fails inside it may be.
      return blamed.stream()
              .flatMap(each -> Exprs.descendants(each.tree()).stream())
              .anyMatch(node -> node instanceof Expr.Name && reads(node, own))
          || blamed.stream().anyMatch(each -> reads(each.tree(), own));
    }
    return column.map(name -> isPersonal(asset, name)).orElse(own.isAny());
  }

  private static List<Expression> blamed(Source step, Diagnostic diagnostic) {
    if (step instanceof Merge merge && is(diagnostic, ErrorCode.DUPLICATE)) {
      return merge.on();
    }
    return SourceExpressions.expressions(step).stream()
        .filter(
            each ->
                Exprs.descendants(each.tree()).stream()
                    .anyMatch(node -> node.span().toString().equals(diagnostic.span().toString())))
        .toList();
  }

  private static List<ColumnDefinition> definitions(Source step) {
    if (step instanceof Merge merge) {
      return Stream.of(merge.whenMatched(), merge.whenNotMatched(), merge.whenNotMatchedBySource())
          .flatMap(List::stream)
          .flatMap(action -> action.set().stream())
          .toList();
    }
    if (step instanceof Window window) {
      return window.functions();
    }
    return step instanceof AddColumns add ? add.columns() : List.of();
  }

  private static boolean is(Diagnostic diagnostic, ErrorCode code) {
    return diagnostic.code().equals(Optional.of(code));
  }

  private Marks marks(String asset) {
    return Objects.requireNonNull(marks.get(asset), asset);
  }

  private Marks marksOf(String asset, AssetMetadata declared) {
    Marks own = new Marks();
    if (given.containsKey(asset)) {
      given.get(asset).forEach(own::add);
      own.wholeAsset = own.columns.isEmpty() && !hasTag(declared.removeTags());
    }
    for (String dependency : dag.dependencies(asset)) {
      Marks inherited = marks(dependency);
      own.columns.addAll(inherited.columns);
      own.wholeAsset |= inherited.wholeAsset && !hasTag(declared.removeTags());
      own.lost |= inherited.lost;
    }
    dag.step(asset).ifPresent(step -> follow(step, own));
    List<ColumnMetadata> tagged =
        declared.columns().stream().filter(column -> hasTag(column.tags())).toList();
    tagged.forEach(column -> own.add(column.name().text()));
    boolean taggedOutput =
        pipeline.outputs().stream()
            .anyMatch(output -> output.name().equals(asset) && hasTag(output.metadata().tags()));
    own.wholeAsset |=
        (hasTag(declared.tags()) && tagged.isEmpty()) || (taggedOutput && own.columns.isEmpty());
    return own;
  }

  private void follow(Source step, Marks own) {
    if (step instanceof LateralJoin join) {
      // The steps of the right side may have copied the left side's values under any name.
      Marks left = marks(join.left().name());
      own.lost |= !left.columns.isEmpty() && dag.step(join.right().name()).isPresent();
    }
    if (!own.columns.isEmpty()) {
      followQueries(SourceExpressions.queries(step), own);
    }
    if (own.columns.isEmpty()
        || KEEP_NAMES.contains(step.getClass())
        || (step instanceof Sql sql && !sql.isNative())) {
      return;
    }
    if (step instanceof RenameColumns rename) {
      rename.mappings().stream()
          .filter(mapping -> own.has(mapping.from().text()))
          .map(mapping -> mapping.to().text())
          .toList()
          .forEach(own::add);
    } else if (step instanceof AddColumns || step instanceof Window || step instanceof Merge) {
      definitions(step).forEach(column -> define(column, own));
    } else if (step instanceof Conditional conditional) {
      SourceExpressions.expressions(step)
          .forEach(part -> define(new ColumnDefinition(conditional.outputColumn(), part), own));
    } else if (step instanceof Enrich enrich) {
      own.add(enrich.responseColumn().text());
    } else if (step instanceof Select
        || step instanceof Group
        || step instanceof Rollup
        || step instanceof Cube
        || step instanceof GroupingSets) {
      SourceExpressions.expressions(step).forEach(entry -> project(entry, own));
    } else {
      own.lost |= !(step instanceof Union union && union.match() != ColumnMatch.BY_POSITION);
    }
  }

  /** A name that holds personal data anywhere in a query counts everywhere in it. */
  private static void followQueries(List<QueryParts> queries, Marks own) {
    own.lost |= queries.stream().anyMatch(QueryParts::placesByPosition);
    List<Expression> entries = queries.stream().flatMap(parts -> parts.entries().stream()).toList();
    int known;
    do {
      known = own.columns.size();
      entries.forEach(entry -> project(entry, own));
    } while (own.columns.size() > known);
  }

  private static void define(ColumnDefinition column, Marks own) {
    if (reads(column.expression().tree(), own)) {
      own.add(column.name().text());
    }
  }

  private static void project(Expression entry, Marks own) {
    Expr tree = entry.tree();
    if (tree instanceof Expr.Star star) {
      own.lost |= star.qualifier().stream().anyMatch(own::has);
    } else if (reads(tree, own)) {
      own.add(entry.name());
      if (tree instanceof Expr.Name name) {
        own.add(entry.alias().orElse(name.parts().get(name.parts().size() - 1)));
      }
      // A generator without an alias names its columns itself.
      own.lost |= entry.alias().isEmpty() && !(tree instanceof Expr.Name);
    }
  }

  private static boolean reads(Expr tree, Marks own) {
    if (tree instanceof Expr.Call call && call.name().equals("count")) {
      return false;
    }
    return tree instanceof Expr.Star
        || (tree instanceof Expr.Name name && own.has(String.join(".", name.parts())))
        || Exprs.children(tree).stream().anyMatch(child -> reads(child, own));
  }

  private static boolean hasTag(List<String> tags) {
    return tags.stream().anyMatch(TAG::equalsIgnoreCase);
  }

  private static String normal(String column) {
    return column.replace("`", "").toLowerCase(Locale.ROOT);
  }
}
