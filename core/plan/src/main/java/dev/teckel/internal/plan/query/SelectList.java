package dev.teckel.internal.plan.query;

import dev.teckel.internal.common.Names;
import dev.teckel.internal.parser.tree.Exprs;
import dev.teckel.internal.plan.bind.Column;
import dev.teckel.internal.plan.bind.ColumnPath;
import dev.teckel.internal.plan.bind.Columns;
import dev.teckel.internal.plan.bind.Computation;
import dev.teckel.internal.plan.bind.Projection;
import dev.teckel.internal.plan.function.Catalogue;
import dev.teckel.internal.plan.function.Definition;
import dev.teckel.internal.plan.scalar.Problems;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.internal.plan.value.Coercion;
import dev.teckel.internal.plan.value.Structs;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.expr.Expression;
import dev.teckel.model.query.QueryTree;
import dev.teckel.model.type.StructType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The entries of a select list, with stars written out, and the ways in which clauses name them.
 */
final class SelectList {
  /** An entry, and the column that it gives but for its symbol. */
  record Entry(Expr tree, String name, String prefix, boolean aliased, List<String> names) {}

  private final Evaluation query;
  private final List<Entry> entries = new ArrayList<>();

  SelectList(Evaluation query, List<QueryTree.Item> items) {
    this.query = query;
    for (QueryTree.Item item : items) {
      Expression value = item.value();
      if (value.tree() instanceof Expr.Star star) {
        entries.addAll(expand(query, star));
        continue;
      }
      offerAliases(value.tree(), name -> query.local(name).isEmpty());
      String name = value.alias().orElseGet(() -> impliedName(value));
      entries.add(new Entry(value.tree(), name, "", value.alias().isPresent(), item.names()));
    }
  }

  List<Expr> trees() {
    return entries.stream().map(Entry::tree).toList();
  }

  private String impliedName(Expression value) {
    if (value.tree() instanceof Expr.Name name) {
      return query
          .local(name)
          .filter(found -> found.fields().isEmpty())
          .map(found -> found.column().bare())
          .orElse(Exprs.last(name));
    }
    return value.tree() instanceof Expr.Field field ? field.name() : value.text();
  }

  /** The entries that a star stands for, each a pinned name. */
  static List<Entry> expand(Evaluation query, Expr.Star star) {
    List<String> qualifier = star.qualifier();
    Namespace names = query.names();
    List<Column> columns =
        qualifier.isEmpty()
            ? names.visible().all()
            : qualifier.size() == 1 ? names.of(qualifier.get(0)) : List.of();
    if (columns.isEmpty()) {
      return expandStruct(query, star);
    }
    Namespace starred =
        qualifier.isEmpty() ? names : Namespace.of(new Columns(columns, names.qualified().asset()));
    Set<Symbol> dropped = new HashSet<>();
    for (Expr.Name name : star.except()) {
      dropped.add(
          starred
              .find(name, query.at(name))
              .filter(found -> found.fields().isEmpty())
              .orElseThrow(
                  () -> starred.visible().unknown(String.join(".", name.parts()), query.at(name)))
              .column()
              .symbol());
    }
    List<Entry> entries = new ArrayList<>();
    for (Column column : columns) {
      if (!dropped.contains(column.symbol())) {
        entries.add(
            new Entry(
                query.pin(ColumnPath.of(column), star.span()),
                column.bare(),
                column.prefix(),
                false,
                List.of()));
      }
    }
    return entries;
  }

  private static List<Entry> expandStruct(Evaluation query, Expr.Star star) {
    if (star.qualifier().isEmpty()) {
      throw Problems.invalid(
          query.at(star),
          ErrorCode.NO_COLUMNS,
          "selects `*` from no table",
          "add `FROM`, or list some values");
    }
    Expr.Name name = new Expr.Name(star.qualifier(), star.span());
    ColumnPath struct =
        query
            .local(name)
            .orElseThrow(
                () ->
                    query
                        .names()
                        .visible()
                        .unknown(String.join(".", name.parts()), query.at(star)));
    Scalar value = query.valueOf(name);
    if (!(value.type() instanceof StructType type)) {
      throw Coercion.expected("a table or a struct", value, query.at(star));
    }
    List<String> fields = new ArrayList<>(type.names());
    star.except()
        .forEach(
            field ->
                fields.remove(
                    type.names()
                        .get(
                            Structs.position(
                                type.names(), String.join(".", field.parts()), query.at(field)))));
    List<Entry> entries = new ArrayList<>();
    for (String field : fields) {
      List<String> path = Stream.concat(struct.fields().stream(), Stream.of(field)).toList();
      entries.add(
          new Entry(
              query.pin(new ColumnPath(struct.column(), path), star.span()),
              field,
              "",
              false,
              List.of()));
    }
    return entries;
  }

  /** Whether a name is that of an entry or of a column. */
  boolean knows(Expr.Name name) {
    return named(name, any -> true).isPresent() || query.local(name).isPresent();
  }

  /**
   * Lets names in a tree mean the entries so far that have them as aliases, where the test agrees.
   */
  void offerAliases(Expr tree, Predicate<Expr.Name> wins) {
    if (tree instanceof Expr.Name name) {
      named(name, Entry::aliased)
          .filter(entry -> wins.test(name))
          .ifPresent(
              entry -> {
                Expr meant = entry.tree();
                for (String field : name.parts().subList(1, name.parts().size())) {
                  meant = new Expr.Field(meant, field, name.span());
                }
                query.alias(name, meant);
              });
    } else {
      // Within an aggregate or a window, a column comes first whatever the clause.
      boolean reduces =
          tree instanceof Expr.Call call
              && (call.window().isPresent() || Aggregation.isAggregate(query, call));
      query
          .parts(tree)
          .forEach(
              part ->
                  offerAliases(
                      part,
                      reduces ? name -> query.local(name).isEmpty() && wins.test(name) : wins));
    }
  }

  private Optional<Entry> named(Expr.Name name, Predicate<Entry> eligible) {
    List<Entry> candidates = entries.stream().filter(eligible).toList();
    List<Entry> found =
        Names.matches(name.parts().get(0), candidates.stream().map(Entry::name).toList()).stream()
            .map(candidates::get)
            .toList();
    if (name.parts().size() > 1 && !query.names().of(name.parts().get(0)).isEmpty()) {
      return Optional.empty();
    }
    if (found.size() > 1
        && found.stream().map(entry -> query.fingerprint(entry.tree())).distinct().count() > 1) {
      throw Problems.invalid(
          query.at(name),
          ErrorCode.AMBIGUOUS_COLUMN,
          "names `" + name.parts().get(0) + "`, which fits several entries of the select list",
          "give them different aliases");
    }
    return found.stream().findFirst();
  }

  /** The entry that a key counts to, or else the key itself. */
  Expr byPosition(Expr key) {
    if (!(key instanceof Expr.Literal literal) || !(literal.value() instanceof Long position)) {
      return key;
    }
    if (position < 1 || position > entries.size()) {
      throw Problems.invalid(
          query.at(key),
          ErrorCode.UNKNOWN_COLUMN,
          "names entry " + position + " of a select list that has " + entries.size(),
          "count the entries from 1");
    }
    return entries.get(position.intValue() - 1).tree();
  }

  /** What a sort key means: the result's columns come before the source's. */
  Expr sortKey(Expr key) {
    if (key instanceof Expr.Name name && name.parts().size() == 1) {
      Optional<Entry> entry = named(name, any -> true);
      if (entry.isPresent()) {
        return entry.get().tree();
      }
    }
    offerAliases(key, name -> true);
    return byPosition(key);
  }

  /** Computes the entries, each after those that it names. */
  List<Column> compute() {
    List<Column> columns = new ArrayList<>();
    Computation computation = query.compute(Computation.Feature.GENERATORS);
    Projection projection = new Projection();
    IdentityHashMap<Expr, Symbol> pending = new IdentityHashMap<>();
    for (Entry entry : entries) {
      if (!query.outermost(List.of(entry.tree()), pending::containsKey).isEmpty()) {
        query.continueWith(projection.applyTo(computation.finish()));
        pending.forEach(query::define);
        pending.clear();
        computation = query.compute(Computation.Feature.GENERATORS);
        projection = new Projection();
      }
      List<Column> given =
          Relations.renamed(
              columnsOf(entry, computation, projection), entry.names(), query.at(entry.tree()));
      pending.put(entry.tree(), given.get(0).symbol());
      columns.addAll(given);
    }
    query.continueWith(projection.applyTo(computation.finish()));
    pending.forEach(query::define);
    return Columns.settled(columns);
  }

  private List<Column> columnsOf(Entry entry, Computation computation, Projection projection) {
    if (isGenerator(query, entry.tree()) && !entry.aliased()) {
      List<Column> columns = computation.generated((Expr.Call) entry.tree(), projection);
      return columns.size() == 1
          ? List.of(Column.of(entry.name(), columns.get(0).symbol()))
          : columns;
    }
    return List.of(
        new Column(
            entry.name(),
            projection.symbol(computation.bind(entry.tree())),
            List.of(),
            entry.prefix()));
  }

  static boolean isGenerator(Evaluation query, Expr node) {
    return node instanceof Expr.Call call
        && Catalogue.find(call, query.at(call)).kind() == Definition.Kind.GENERATOR;
  }
}
