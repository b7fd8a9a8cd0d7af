package dev.teckel.internal.plan.shortcut;

import static dev.teckel.internal.plan.scalar.Composites.array;
import static dev.teckel.internal.plan.scalar.Composites.element;
import static dev.teckel.internal.plan.scalar.Scalars.ifElse;
import static dev.teckel.internal.plan.scalar.Scalars.isNull;
import static dev.teckel.internal.plan.scalar.Scalars.nullOf;
import static dev.teckel.internal.plan.scalar.Scalars.or;
import static dev.teckel.internal.plan.scalar.Scalars.whole;
import static dev.teckel.model.type.SimpleType.BOOLEAN;
import static dev.teckel.model.type.SimpleType.STRING;

import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.rewrite.PlanRule;
import dev.teckel.internal.plan.rewrite.Rewriter;
import dev.teckel.internal.plan.scalar.Builtin;
import dev.teckel.internal.plan.scalar.Idiom;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.Symbol;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Parses a column of JSON text once for all the paths that a projection follows in it. */
final class SharedJson {
  static final PlanRule RULE =
      PlanRule.ofOperators(
          "share-json",
          plan ->
              plan instanceof Plan.Project project ? new SharedJson(project).rewritten() : plan);

  /** A column with the text at each path, which is NULL where the engine may misread the JSON. */
  private record Parsed(Symbol texts, List<Scalar> paths) {}

  private final Plan.Project project;
  private final Set<Symbol> inputs;
  private final Map<Symbol, Parsed> parsed = new LinkedHashMap<>();

  private SharedJson(Plan.Project project) {
    this.project = project;
    inputs = new HashSet<>(project.input().outputs());
  }

  private Plan rewritten() {
    Map<Symbol, Scalar> above = new LinkedHashMap<>();
    project
        .computed()
        .forEach((symbol, value) -> above.put(symbol, Rewriter.calls(value, this::shared)));
    if (parsed.values().stream().allMatch(column -> column.paths().size() == 1)) {
      return project;
    }
    Map<Symbol, Scalar> below = new LinkedHashMap<>();
    parsed.forEach((json, column) -> below.put(column.texts(), texts(json, column.paths())));
    return new Plan.Project(
        new Plan.Project(project.input(), project.input().outputs(), below), project.kept(), above);
  }

  private Scalar shared(Scalar.Call call) {
    if (!BuiltinJson.followsPlainPath(call)
        || !(Idiom.operand(call, 0) instanceof Symbol json)
        || !inputs.contains(json)) {
      return call;
    }
    Parsed column =
        parsed.computeIfAbsent(
            json, unused -> new Parsed(new Symbol(BuiltinJson.TEXTS), new ArrayList<>()));
    Scalar path = Idiom.operand(call, 1);
    if (!column.paths().contains(path)) {
      column.paths().add(path);
    }
    Scalar found = element(column.texts(), whole(column.paths().indexOf(path) + 1L));
    return ifElse(
        or(isNull(column.texts()), BuiltinJson.isLarge(found, json)), Idiom.plain(call), found);
  }

  private static Scalar texts(Symbol json, List<Scalar> paths) {
    return ifElse(
        BuiltinJson.isUnusual(json),
        nullOf(BuiltinJson.TEXTS),
        ifElse(
            Builtin.JSON_VALID.of(BOOLEAN, json),
            Builtin.JSON_TEXT_AT.of(BuiltinJson.TEXTS, json, array(STRING, paths)),
            array(STRING, List.of())));
  }
}
