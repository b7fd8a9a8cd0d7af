package dev.teckel.internal.polars.tree;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * A chain of calls, whose arguments are trees, lists, and JSON's plain values. It stands for what
 * the last call gives: an expression, a frame or a type.
 */
public final class Tree {
  /** A keyword argument. */
  public record Named(String name, @Nullable Object value) {}

  private record Step(Tree receiver, String name, List<@Nullable Object> arguments) {}

  private static final Tree POLARS = new Tree("pl", null, 0, 0);
  private static final Tree HELPERS = new Tree("teckel", null, 0, 0);

  /** The rows that a helper hands to a chain which starts here, each time that it runs it. */
  public static final Tree BATCH = new Tree("batch", null, 0, 0);

  private final String root;
  private final @Nullable Step last;
  private final int stage;
  private final int size;

  private Tree(String root, @Nullable Step last, int stage, int size) {
    this.root = root;
    this.last = last;
    this.stage = stage;
    this.size = size;
  }

  /** A function of the {@code polars} module. */
  public static Tree pl(String function, @Nullable Object... arguments) {
    return POLARS.call(function, arguments);
  }

  /** One of the functions that {@code polars_calls.py} adds. */
  public static Tree helper(String function, @Nullable Object... arguments) {
    return HELPERS.call(function, arguments);
  }

  public static Tree col(String name) {
    return pl("col", name);
  }

  /** A string, a boolean, or a whole number that takes the type of what it meets. */
  public static Tree lit(Object value) {
    return pl("lit", value);
  }

  public static Named named(String name, @Nullable Object value) {
    return new Named(name, value);
  }

  /** The value where the condition is true, and NULL elsewhere. */
  public static Tree when(Tree condition, Tree value) {
    return pl("when", condition).call("then", value);
  }

  public static Tree when(Tree condition, Tree value, Tree otherwise) {
    return when(condition, value).call("otherwise", otherwise);
  }

  /** Calls a method, whose name may start with a namespace, as {@code str.slice} does. */
  public Tree call(String method, @Nullable Object... arguments) {
    List<@Nullable Object> given = Arrays.asList(arguments);
    List<Tree> parts = new ArrayList<>(List.of(this));
    collect(given, parts);
    return new Tree(
        root,
        new Step(this, method, given),
        parts.stream().mapToInt(Tree::stage).max().orElse(0),
        1 + parts.stream().mapToInt(Tree::size).sum());
  }

  private static void collect(@Nullable Object argument, List<Tree> parts) {
    if (argument instanceof Tree tree && !tree.root.equals(BATCH.root)) {
      parts.add(tree);
    } else if (argument instanceof Named named) {
      collect(named.value(), parts);
    } else if (argument instanceof List<?> list) {
      list.forEach(item -> collect(item, parts));
    }
  }

  public Tree cast(Tree type) {
    return call("cast", type);
  }

  /** A cast that gives NULL where the value does not fit. */
  public Tree tryCast(Tree type) {
    return call("cast", type, named("strict", false));
  }

  public Tree alias(String name) {
    return call("alias", name);
  }

  public Tree and(Tree other) {
    return call("and_", other);
  }

  public Tree or(Tree other) {
    return call("or_", other);
  }

  public Tree not() {
    return call("not_");
  }

  public Tree isNull() {
    return call("is_null");
  }

  public Tree isPresent() {
    return call("is_not_null");
  }

  public Tree orElse(Object value) {
    return call("fill_null", value);
  }

  public Tree plus(Object other) {
    return call("add", other);
  }

  public Tree minus(Object other) {
    return call("sub", other);
  }

  public Tree times(Object other) {
    return call("mul", other);
  }

  /** How many rounds of working columns must be computed before this expression. */
  public int stage() {
    return stage;
  }

  public Tree atStage(int number) {
    return new Tree(root, last, number, size);
  }

  /** The number of its calls. */
  public int size() {
    return size;
  }

  public boolean isColumn() {
    return last != null && last.receiver().last == null && last.name().equals("col");
  }

  private List<Step> steps() {
    List<Step> steps = new ArrayList<>();
    for (Step step = last; step != null; step = step.receiver().last) {
      steps.add(step);
    }
    Collections.reverse(steps);
    return steps;
  }

  /** The form in which it travels: the root, and each call's name, arguments and keywords. */
  public Map<String, Object> json() {
    List<Object> calls = new ArrayList<>();
    for (Step step : steps()) {
      List<@Nullable Object> positional = new ArrayList<>();
      Map<String, @Nullable Object> keywords = new LinkedHashMap<>();
      for (Object argument : step.arguments()) {
        if (argument instanceof Named named) {
          keywords.put(named.name(), json(named.value()));
        } else {
          positional.add(json(argument));
        }
      }
      calls.add(List.of(step.name(), positional, keywords));
    }
    return Map.of("on", root, "calls", calls);
  }

  private static @Nullable Object json(@Nullable Object argument) {
    if (argument instanceof List<?> list) {
      List<@Nullable Object> items = new ArrayList<>();
      list.forEach(item -> items.add(json(item)));
      return items;
    }
    return argument instanceof Tree tree ? tree.json() : argument;
  }

  /** As it would be written in Python, with each call of the outermost chain on its own line. */
  public String text() {
    return text("\n  .").replaceFirst("\n  ", "");
  }

  private String text(String joint) {
    StringBuilder text = new StringBuilder(root);
    for (Step step : steps()) {
      text.append(joint).append(step.name()).append(listed(step.arguments(), "(", ")"));
    }
    return text.toString();
  }

  private static String listed(List<?> items, String open, String close) {
    StringJoiner text = new StringJoiner(", ", open, close);
    items.forEach(item -> text.add(shown(item)));
    return text.toString();
  }

  private static String shown(@Nullable Object argument) {
    if (argument instanceof Tree tree) {
      return tree.text(".");
    }
    if (argument instanceof Named named) {
      return named.name() + "=" + shown(named.value());
    }
    if (argument instanceof List<?> list) {
      return listed(list, "[", "]");
    }
    if (argument instanceof String string) {
      return '"' + string.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + '"';
    }
    if (argument instanceof Boolean truth) {
      return truth ? "True" : "False";
    }
    return argument == null ? "None" : argument.toString();
  }
}
