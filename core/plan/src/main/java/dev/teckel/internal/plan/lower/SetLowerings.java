package dev.teckel.internal.plan.lower;

import static dev.teckel.internal.plan.scalar.Scalars.nullOf;

import dev.teckel.internal.common.Names;
import dev.teckel.internal.plan.bind.Column;
import dev.teckel.internal.plan.bind.Projection;
import dev.teckel.internal.plan.bind.Relation;
import dev.teckel.internal.plan.bind.SetOperations;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.internal.plan.value.Coercion;
import dev.teckel.internal.plan.value.Structs;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.source.AssetRef;
import dev.teckel.model.source.combine.ColumnMatch;
import dev.teckel.model.source.combine.Except;
import dev.teckel.model.source.combine.Intersect;
import dev.teckel.model.source.combine.Union;
import dev.teckel.model.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Union, intersect and except. */
final class SetLowerings {
  private SetLowerings() {}

  static Relation union(Union step, Scope scope) {
    List<Relation> sources = align(step.sources(), step.match(), scope);
    if (step.all()) {
      return SetOperations.unionAll(sources);
    }
    return SetOperations.combine(Plan.SetKind.UNION_ALL, sources, false).distinct();
  }

  static Relation intersect(Intersect step, Scope scope) {
    return SetOperations.combine(
        step.all() ? Plan.SetKind.INTERSECT_ALL : Plan.SetKind.INTERSECT,
        align(step.sources(), step.match(), scope),
        false);
  }

  static Relation except(Except step, Scope scope) {
    return SetOperations.combine(
        step.all() ? Plan.SetKind.EXCEPT_ALL : Plan.SetKind.EXCEPT,
        align(List.of(step.left(), step.right()), step.match(), scope),
        false);
  }

  /** The sources with the same columns, in the same order and of the same types. */
  private static List<Relation> align(List<AssetRef> assets, ColumnMatch match, Scope scope) {
    List<Relation> sources = assets.stream().map(scope::relation).toList();
    List<Column> result = new ArrayList<>(sources.get(0).columns().all());
    List<Map<Integer, Column>> placed = new ArrayList<>();
    for (int s = 0; s < sources.size(); s++) {
      Map<Integer, Column> places =
          place(
              sources.get(s).columns().all(),
              result,
              s == 0 ? ColumnMatch.BY_POSITION : match,
              assets.get(0),
              assets.get(s),
              scope);
      for (Map.Entry<Integer, Column> entry : places.entrySet()) {
        Column so = result.get(entry.getKey());
        Column next = entry.getValue();
        AssetRef asset = assets.get(s);
        DataType type =
            (match == ColumnMatch.BY_POSITION
                    ? Coercion.stacked(so.type(), next.type())
                    : Structs.stackedByName(so.type(), next.type(), match != ColumnMatch.BY_NAME))
                .orElseThrow(
                    () ->
                        scope.invalid(
                            asset.span(),
                            ErrorCode.INCOMPATIBLE_SCHEMAS,
                            "pairs `"
                                + so.name()
                                + "`, which is "
                                + so.type()
                                + ", with `"
                                + next.name()
                                + "` of `"
                                + asset.name()
                                + "`, which is "
                                + next.type(),
                            match == ColumnMatch.BY_POSITION
                                ? "cast one of them first, or set `byName: true` if the columns stand in another order"
                                : "cast one of them first"));
        result.set(entry.getKey(), so.with(new Symbol(type)));
      }
      placed.add(places);
    }
    List<Relation> aligned = new ArrayList<>();
    for (int s = 0; s < sources.size(); s++) {
      Projection projection = new Projection();
      List<Column> columns = new ArrayList<>();
      for (int i = 0; i < result.size(); i++) {
        Column given = placed.get(s).get(i);
        DataType type = result.get(i).type();
        columns.add(
            result
                .get(i)
                .with(
                    projection.symbol(
                        given == null
                            ? nullOf(type)
                            : Structs.castByName(given.symbol(), type, scope.origin()))));
      }
      aligned.add(projection.show(sources.get(s), columns));
    }
    return aligned;
  }

  /** Where each column of a source goes in the result, which gains the columns that are new. */
  private static Map<Integer, Column> place(
      List<Column> columns,
      List<Column> result,
      ColumnMatch match,
      AssetRef first,
      AssetRef asset,
      Scope scope) {
    Map<Integer, Column> places = new TreeMap<>();
    if (match == ColumnMatch.BY_POSITION) {
      if (columns.size() != result.size()) {
        throw scope.invalid(
            asset.span(),
            ErrorCode.INCOMPATIBLE_SCHEMAS,
            "pairs the "
                + result.size()
                + " columns of `"
                + first.name()
                + "` with the "
                + columns.size()
                + " of `"
                + asset.name()
                + "`",
            "select the same columns from both, or set `byName` and `allowMissingColumns`");
      }
      columns.forEach(column -> places.put(places.size(), column));
      return places;
    }
    List<String> names = result.stream().map(Column::name).toList();
    Set<String> own = columns.stream().map(Column::name).collect(Collectors.toSet());
    List<String> unpaired = new ArrayList<>();
    for (Column column : columns) {
      // A name in another case is a match only if no column has it exactly.
      Optional<Integer> found =
          Names.matches(column.name(), names).stream()
              .filter(
                  i ->
                      names.get(i).equals(column.name())
                          || (!own.contains(names.get(i)) && !places.containsKey(i)))
              .findFirst();
      if (found.isEmpty()) {
        unpaired.add(column.name());
        result.add(column);
      }
      places.put(found.orElse(result.size() - 1), column);
    }
    IntStream.range(0, names.size())
        .filter(i -> !places.containsKey(i))
        .forEach(i -> unpaired.add(names.get(i)));
    if (match == ColumnMatch.BY_NAME && !unpaired.isEmpty()) {
      throw scope.invalid(
          asset.span(),
          ErrorCode.INCOMPATIBLE_SCHEMAS,
          "finds columns in only one of `"
              + first.name()
              + "` and `"
              + asset.name()
              + "`: "
              + String.join(", ", unpaired),
          "rename them, or set `allowMissingColumns: true` to fill them with NULL");
    }
    return places;
  }
}
