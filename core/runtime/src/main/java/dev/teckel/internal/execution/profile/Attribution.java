package dev.teckel.internal.execution.profile;

import dev.teckel.internal.execution.profile.Operator.Kind;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.runtime.run.Profile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Matches the operators that an engine ran with those of the plan that it was sent. An engine
 * reorders and splits operators, but leaves the same sources below each. So the match is the lowest
 * operator of the same kind that reads at least the same sources: a close guess, and no proof.
 */
public final class Attribution {
  /** An operator of the plan. */
  private record Node(Plan plan, Kind kind, Set<String> sources) {}

  /**
   * An operator of the engine's.
   *
   * @param passed how many of each kind lie on the way up from its sources, itself included
   */
  private record Match(
      Optional<Plan> plan,
      String assets,
      Kind kind,
      Set<String> sources,
      Map<Kind, Integer> passed) {}

  private final Profile profile;
  private final Owners owners;
  private final Map<String, String> tables;
  private final String target;
  private final List<Node> nodes = new ArrayList<>();
  private final IdentityHashMap<Plan, Plan> parents = new IdentityHashMap<>();

  private Attribution(Profile profile, Owners owners, Map<String, String> tables, String target) {
    this.profile = profile;
    this.owners = owners;
    this.tables = tables;
    this.target = target;
  }

  /**
   * Adds the times of one statement to a profile.
   *
   * @param tables the asset that each stored table holds
   * @param target the asset that the statement stores or writes
   */
  public static void add(
      Profile profile,
      Owners owners,
      Map<String, String> tables,
      String target,
      Plan plan,
      Operator ran) {
    Attribution attribution = new Attribution(profile, owners, tables, target);
    attribution.index(plan);
    attribution.match(ran);
  }

  private Set<String> index(Plan plan) {
    Set<String> sources = new HashSet<>();
    for (Plan input : plan.inputs()) {
      parents.put(input, plan);
      sources.addAll(index(input));
    }
    if (plan instanceof Plan.Scan scan) {
      sources.add(scan.table().origin().asset());
    } else if (plan instanceof Plan.Stored stored) {
      sources.add(stored.table());
    }
    nodes.add(new Node(plan, kindOf(plan), sources));
    return sources;
  }

  private static Kind kindOf(Plan plan) {
    if (plan instanceof Plan.Leaf) {
      return Kind.READ;
    }
    if (plan instanceof Plan.Project || plan instanceof Plan.Filter) {
      return Kind.EXPRESSIONS;
    }
    if (plan instanceof Plan.Aggregate) {
      return Kind.AGGREGATE;
    }
    if (plan instanceof Plan.Window) {
      return Kind.WINDOW;
    }
    if (plan instanceof Plan.Sort || plan instanceof Plan.Limit) {
      return Kind.SORT;
    }
    if (plan instanceof Plan.Unnest) {
      return Kind.EXPLODE;
    }
    return plan instanceof Plan.RawSql
            || (plan instanceof Plan.SetOperation set && set.kind() == Plan.SetKind.UNION_ALL)
        ? Kind.OTHER
        : Kind.JOIN;
  }

  private Match match(Operator operator) {
    List<Match> inputs = operator.inputs().stream().map(this::match).toList();
    Set<String> sources = new HashSet<>(operator.source().stream().toList());
    inputs.forEach(input -> sources.addAll(input.sources()));
    Match below =
        inputs.stream()
            .filter(input -> !input.sources().isEmpty())
            .findFirst()
            .orElse(new Match(Optional.empty(), target, Kind.OTHER, Set.of(), Map.of()));
    Map<Kind, Integer> passed =
        new HashMap<>(below.sources().equals(sources) ? below.passed() : Map.of());
    // An explosion of no source's rows is one that the dialect added.
    Kind kind = operator.kind() == Kind.EXPLODE && sources.isEmpty() ? Kind.OTHER : operator.kind();
    int number = passed.merge(kind, 1, Integer::sum);
    Optional<Plan> plan = below.plan();
    String assets = below.assets();
    switch (kind) {
      case STORE, WRITE -> assets = target;
      case OTHER -> kind = below.kind();
      case EXPRESSIONS -> assets = plan.flatMap(this::computingAbove).orElse(assets);
      default -> {
        Optional<Plan> found = find(kind, sources, number);
        plan = found.or(below::plan);
        assets =
            operator
                .source()
                .map(source -> tables.getOrDefault(source, source))
                .or(() -> found.flatMap(node -> named(owners.of(node))))
                .orElse(assets);
      }
    }
    boolean stored = kind == Kind.READ && sources.stream().anyMatch(tables::containsKey);
    profile.operator(
        assets,
        stored ? "reread" : kind.name().toLowerCase(Locale.ROOT),
        operator.seconds(),
        operator.source().isPresent() ? operator.rows() : 0);
    return new Match(plan, assets, kind, sources, passed);
  }

  /** Of the lowest that fit, the one of this number from below. An {@code sql} step fits any. */
  private Optional<Plan> find(Kind kind, Set<String> sources, int number) {
    List<Node> fitting =
        nodes.stream()
            .filter(node -> node.kind() == kind || node.plan() instanceof Plan.RawSql)
            .filter(node -> node.sources().containsAll(sources))
            .sorted(Comparator.comparingInt(node -> node.sources().size()))
            .toList();
    List<Node> lowest =
        fitting.stream().filter(node -> node.sources().equals(fitting.get(0).sources())).toList();
    return lowest.isEmpty()
        ? Optional.empty()
        : Optional.of(lowest.get(Math.min(number, lowest.size()) - 1).plan());
  }

  /** The assets with expressions between an operator and the next, or in that one's operands. */
  private Optional<String> computingAbove(Plan plan) {
    List<String> assets = new ArrayList<>();
    Plan above = parents.get(plan);
    while (above != null && kindOf(above) == Kind.EXPRESSIONS) {
      assets.addAll(owners.of(above));
      above = parents.get(above);
    }
    if (assets.isEmpty() && above != null) {
      assets.addAll(owners.of(above));
    }
    if (plan instanceof Plan.Join) {
      assets.addAll(0, movable(plan));
    }
    return named(assets);
  }

  /** An engine may put off the projections below a join until after it. */
  private List<String> movable(Plan plan) {
    List<String> assets = new ArrayList<>();
    if (plan instanceof Plan.Join || kindOf(plan) == Kind.EXPRESSIONS) {
      plan.inputs().forEach(input -> assets.addAll(movable(input)));
    }
    if (plan instanceof Plan.Project) {
      assets.addAll(owners.of(plan));
    }
    return assets;
  }

  private static Optional<String> named(List<String> assets) {
    List<String> names = List.copyOf(new LinkedHashSet<>(assets));
    if (names.size() > 2) {
      return Optional.of(names.get(0) + " to " + names.get(names.size() - 1));
    }
    return names.isEmpty() ? Optional.empty() : Optional.of(String.join(", ", names));
  }
}
