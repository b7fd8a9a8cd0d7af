package dev.teckel.internal.plan.bind;

import dev.teckel.internal.common.Limits;
import dev.teckel.internal.common.Names;
import dev.teckel.internal.common.TypeTrees;
import dev.teckel.internal.plan.scalar.Problems;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.source.ColumnName;
import dev.teckel.model.type.StructType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The columns of a dataset, and how names find them. */
public final class Columns {
  private static final int MOST_LISTED = 20;

  private final List<Column> all;
  private final String asset;
  private volatile @Nullable Map<String, List<Column>> index;

  /** Columns that the name of an asset qualifies, or none if that is empty. */
  public Columns(List<Column> all, String asset) {
    this.all = List.copyOf(all);
    this.asset = asset;
  }

  /**
   * The columns of a finished step: names are bare again where they are unique, and none may
   * repeat.
   */
  public static Columns ofResult(List<Column> columns, Origin origin) {
    if (columns.size() > Limits.COLUMNS) {
      throw Problems.invalid(
          origin,
          ErrorCode.LIMIT,
          "has " + columns.size() + " columns, and the limit is " + Limits.COLUMNS,
          "select fewer columns, or keep the values in an array or map");
    }
    if (columns.isEmpty()) {
      throw Problems.invalid(
          origin, ErrorCode.NO_COLUMNS, "would have no columns", "keep at least one");
    }
    List<Column> settled = settled(columns);
    Set<String> seen = new HashSet<>();
    for (Column column : settled) {
      if (!seen.add(column.name())) {
        throw Problems.invalid(
            origin,
            ErrorCode.DUPLICATE_COLUMN,
            "would have two columns named `" + column.name() + "`",
            "rename one of them, or leave it out");
      }
    }
    return new Columns(settled, origin.asset());
  }

  /** The columns, each under its bare name if no other has that. */
  public static List<Column> settled(List<Column> columns) {
    Map<String, Long> uses = bareUses(columns);
    return columns.stream()
        .map(
            column ->
                uses.getOrDefault(column.bare(), 0L) == 1 && !column.prefix().isEmpty()
                    ? column.withPrefix("")
                    : column)
        .toList();
  }

  /** The columns of both sides of a join, with those that collide named {@code asset.column}. */
  public static Columns ofJoin(Columns left, Columns right) {
    List<Column> columns = new ArrayList<>(left.qualified());
    columns.addAll(right.qualified());
    Map<String, Long> uses = bareUses(columns);
    columns.replaceAll(
        column ->
            column.prefix().isEmpty()
                    && !column.qualifiers().isEmpty()
                    && uses.getOrDefault(column.bare(), 0L) > 1
                ? column.withPrefix(column.qualifiers().get(0))
                : column);
    // An asset that is joined a second time collides with its own earlier columns.
    Map<String, Long> named =
        columns.stream().collect(Collectors.groupingBy(Column::name, Collectors.counting()));
    columns.replaceAll(
        column ->
            named.getOrDefault(column.name(), 0L) > 1
                    && !column.qualifiers().isEmpty()
                    && !column.qualifiers().get(0).equals(column.prefix())
                ? column.withPrefix(column.qualifiers().get(0) + "." + column.prefix())
                : column);
    return new Columns(columns, "");
  }

  /** Replaces the column of the same name in place, or appends. */
  public static List<Column> put(List<Column> columns, Column added) {
    List<Column> result = new ArrayList<>(columns);
    int position =
        IntStream.range(0, columns.size())
            .filter(i -> columns.get(i).name().equals(added.name()))
            .findFirst()
            .orElse(-1);
    if (position < 0) {
      result.add(added);
    } else {
      Column old = columns.get(position);
      result.set(position, new Column(old.bare(), added.symbol(), List.of(), old.prefix()));
    }
    return result;
  }

  private static Map<String, Long> bareUses(List<Column> columns) {
    return columns.stream().collect(Collectors.groupingBy(Column::bare, Collectors.counting()));
  }

  public List<Column> all() {
    return all;
  }

  public String asset() {
    return asset;
  }

  public List<String> names() {
    return all.stream().map(Column::name).toList();
  }

  public List<Symbol> symbols() {
    return all.stream().map(Column::symbol).toList();
  }

  public StructType schema() {
    return TypeTrees.structOf(all, Column::name, Column::type);
  }

  /** The columns, each remembering the asset's name. */
  public List<Column> qualified() {
    return all.stream().map(column -> column.qualifiedBy(asset)).toList();
  }

  /** The column of this name, exactly or else without regard to case. */
  public Optional<Column> find(String name, Origin at) {
    List<Column> near = near(name);
    return one(
        name,
        at,
        List.of(
            column -> column.name().equals(name),
            column -> column.bare().equals(name),
            column -> column.name().equalsIgnoreCase(name),
            column -> true),
        near);
  }

  /** The column of this name that an asset qualifies. The latest join's sides come first. */
  public Optional<Column> find(String qualifier, String name, Origin at) {
    List<Column> near =
        near(name).stream().filter(column -> distance(column, qualifier) >= 0).toList();
    int least = near.stream().mapToInt(column -> distance(column, qualifier)).min().orElse(0);
    return one(
        qualifier + "." + name,
        at,
        List.of(
            column -> column.name().equals(name),
            column -> column.bare().equals(name),
            column -> true),
        near.stream().filter(column -> distance(column, qualifier) == least).toList());
  }

  /** The column that is named so in the result, which a new column of that name replaces. */
  public Optional<Column> replacedBy(String name) {
    return near(name).stream().filter(column -> column.name().equals(name)).findFirst();
  }

  /** The column that the text of a field names: as a whole, in backticks, or qualified. */
  public Optional<Column> find(ColumnName name, Origin origin) {
    Origin at = origin.at(name.span());
    String text = name.text();
    int dot = text.indexOf('.');
    return find(text, at)
        .or(() -> find(unquoted(text.strip()), at))
        .or(
            () ->
                dot < 0
                    ? Optional.empty()
                    : find(
                        unquoted(text.substring(0, dot).strip()),
                        unquoted(text.substring(dot + 1).strip()),
                        at));
  }

  public Column resolve(ColumnName name, Origin origin) {
    return find(name, origin).orElseThrow(() -> unknown(name.text(), origin.at(name.span())));
  }

  public List<Column> resolve(List<ColumnName> names, Origin origin) {
    return names.stream().map(name -> resolve(name, origin)).toList();
  }

  /** The named columns, or all if none is named. */
  public List<Column> resolveOrAll(List<ColumnName> names, Origin origin) {
    return names.isEmpty() ? all : resolve(names, origin);
  }

  /** The columns that an asset qualifies. */
  public List<Column> of(String qualifier) {
    return all.stream().filter(column -> distance(column, qualifier) >= 0).toList();
  }

  public TeckelException unknown(String name, Origin at) {
    List<String> names = names();
    String listed =
        String.join(", ", names.subList(0, Math.min(names.size(), MOST_LISTED)))
            + (names.size() > MOST_LISTED ? ", ..." : "");
    Diagnostic problem =
        Problems.about(
            at,
            ErrorCode.UNKNOWN_COLUMN,
            "names the column `"
                + name
                + "`, which "
                + (asset.isEmpty() ? "does not exist here" : "`" + asset + "` does not have"));
    String help =
        names.contains("_c0")
            ? "the columns are "
                + listed
                + "; set `header: true` on the input if its first row holds the names"
            : "the columns are " + listed;
    String last = name.substring(name.lastIndexOf('.') + 1);
    if (!last.equals(name) && names.contains(last)) {
      return TeckelException.invalid(
          problem.withHelp(
              "write `"
                  + last
                  + "` for its own column; another asset's name qualifies only a column that comes unchanged from a join, or from the left side of a `lateralJoin`"));
    }
    return TeckelException.invalid(
        Names.suggest(Names.suggest(problem.withHelp(help), last, names), name, names));
  }

  private int distance(Column column, String qualifier) {
    int position = column.qualifiers().indexOf(qualifier);
    return qualifier.equals(asset) ? 0 : position < 0 ? -1 : position + 1;
  }

  private static Optional<Column> one(
      String written, Origin at, List<Predicate<Column>> tests, List<Column> candidates) {
    for (Predicate<Column> test : tests) {
      List<Column> found = candidates.stream().filter(test).toList();
      if (found.size() > 1) {
        String choices =
            found.stream()
                .map(column -> "`" + column.name() + "`")
                .distinct()
                .collect(Collectors.joining(" or "));
        throw Problems.invalid(
            at,
            ErrorCode.AMBIGUOUS_COLUMN,
            "names `" + written + "`, which fits several columns",
            choices.contains(" or ")
                ? "write " + choices
                : "to join an asset with itself, give one side another name with a `select` of `*`");
      }
      if (found.size() == 1) {
        return Optional.of(found.get(0));
      }
    }
    return Optional.empty();
  }

  private List<Column> near(String name) {
    Map<String, List<Column>> byName = index;
    if (byName == null) {
      byName = new HashMap<>();
      for (Column column : all) {
        for (String key :
            column.prefix().isEmpty()
                ? List.of(column.bare())
                : List.of(column.bare(), column.name())) {
          byName
              .computeIfAbsent(key.toLowerCase(Locale.ROOT), unused -> new ArrayList<>(1))
              .add(column);
        }
      }
      index = byName;
    }
    return byName.getOrDefault(name.toLowerCase(Locale.ROOT), List.of());
  }

  /** A name without the backticks around it, if it has any. */
  public static String unquoted(String text) {
    return text.length() > 1 && text.startsWith("`") && text.endsWith("`")
        ? text.substring(1, text.length() - 1).replace("``", "`")
        : text;
  }
}
