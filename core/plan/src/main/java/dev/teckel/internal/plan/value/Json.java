package dev.teckel.internal.plan.value;

import static dev.teckel.internal.plan.scalar.Composites.compact;
import static dev.teckel.internal.plan.scalar.Composites.element;
import static dev.teckel.internal.plan.scalar.Composites.join;
import static dev.teckel.internal.plan.scalar.Composites.size;
import static dev.teckel.internal.plan.scalar.Composites.transform;
import static dev.teckel.internal.plan.scalar.Scalars.concat;
import static dev.teckel.internal.plan.scalar.Scalars.less;
import static dev.teckel.internal.plan.scalar.Scalars.let;
import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.internal.plan.scalar.Scalars.retype;
import static dev.teckel.internal.plan.scalar.Scalars.startsWith;
import static dev.teckel.internal.plan.scalar.Scalars.text;
import static dev.teckel.internal.plan.scalar.Scalars.when;
import static dev.teckel.internal.plan.scalar.Scalars.whole;
import static dev.teckel.model.type.SimpleType.STRING;
import static dev.teckel.model.type.SimpleType.VARIANT;

import dev.teckel.internal.plan.scalar.Idiom;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Problems;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.Scalars;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** JSON text and variants, which are the same thing in compact form. */
public final class Json {
  /** A pattern for JSON text from its start to some place that is not inside a string. */
  public static final String OUTSIDE_STRINGS =
      // Java's engine recurses for each round of a group, so no group repeats per character.
      "^[^\"]*(?:\"[^\"\\\\]*(?:\\\\.[^\"\\\\]*)*\"[^\"]*)*";

  /**
   * A pattern for a number, without its sign, that has more digits than a double. A variant keeps
   * it as it is written, and spells any other fraction as its double.
   */
  public static final String LONG_NUMBER = "[0-9.]{18,}[1-9]0*";

  /**
   * A pattern for a comma that ends an array or object, which DuckDB 2.0 takes for JSON. It is
   * quick to look for, and seldom is it worth asking whether it lies in a string.
   */
  public static final String TRAILING_COMMA = ",\\s*[\\]}]";

  private static final Pattern STEP =
      Pattern.compile("\\.([^.\\[]+)|\\['([^']*)'\\]|\\[\"([^\"]*)\"\\]|\\[(\\d{1,9}|\\*)\\]");
  private static final DataType VARIANTS = new ArrayType(VARIANT);

  private Json() {}

  /** NULL for text that is not JSON. */
  public static Scalar parse(Scalar string) {
    return op(Op.JSON_PARSE, VARIANT, string);
  }

  /** As {@link #parse}, for a caller that only looks at the first character and the members. */
  public static Scalar parseForMembers(Scalar string) {
    return let(string, s -> Idiom.JSON_FOR_MEMBERS.of(parse(s), s));
  }

  /** The text of what a path leads to in JSON text. */
  public static Scalar textAt(Scalar string, String path, Origin at) {
    return let(
        string, s -> Idiom.JSON_TEXT_AT.of(string(follow(parse(s), path, at)), s, text(path)));
  }

  public static Scalar string(Scalar variant) {
    return op(Op.JSON_STRING, STRING, variant);
  }

  public static Scalar opensWith(Scalar variant, String character) {
    return startsWith(retype(variant, STRING), character);
  }

  /** An array of the members with the given keys; NULL for what is no object. */
  public static Scalar members(Scalar variant, List<String> keys) {
    return let(
        variant,
        v ->
            when(
                opensWith(v, "{"),
                op(
                    Op.JSON_FIELDS,
                    VARIANTS,
                    Stream.concat(Stream.of(v), keys.stream().map(Scalars::text)).toList())));
  }

  public static Scalar elements(Scalar variant) {
    return let(variant, v -> when(opensWith(v, "["), op(Op.JSON_ELEMENTS, VARIANTS, v)));
  }

  public static Scalar keys(Scalar variant) {
    return let(variant, v -> when(opensWith(v, "{"), op(Op.JSON_KEYS, new ArrayType(STRING), v)));
  }

  public static Scalar values(Scalar variant) {
    return let(variant, v -> when(opensWith(v, "{"), op(Op.JSON_VALUES, VARIANTS, v)));
  }

  /**
   * What a path such as {@code $.a[0]} leads to. {@code [*]} gathers what the rest of the path
   * finds in every element.
   */
  public static Scalar follow(Scalar variant, String path, Origin at) {
    if (!path.startsWith("$")) {
      throw badPath(path, at);
    }
    Matcher step = STEP.matcher(path);
    Scalar reached = variant;
    for (int from = 1; from < path.length(); from = step.end()) {
      if (!step.region(from, path.length()).lookingAt()) {
        throw badPath(path, at);
      }
      String index = step.group(4);
      if ("*".equals(index)) {
        String rest = "$" + path.substring(step.end());
        return let(
            compact(transform(elements(reached), (item, position) -> follow(item, rest, at))),
            found ->
                when(
                    less(whole(0), size(found)),
                    retype(
                        concat(
                            text("["),
                            join(
                                transform(found, (item, position) -> retype(item, STRING)),
                                text(",")),
                            text("]")),
                        VARIANT)));
      }
      String key =
          Stream.of(step.group(1), step.group(2), step.group(3))
              .filter(Objects::nonNull)
              .findFirst()
              .orElse("");
      reached =
          index == null
              ? element(members(reached, List.of(key)), whole(1))
              : element(elements(reached), whole(Long.parseLong(index) + 1));
    }
    return reached;
  }

  private static TeckelException badPath(String path, Origin at) {
    return Problems.mistyped(
        at,
        "has `" + path + "`, which is not a JSON path",
        "write a path such as `$.items[0].name` or `$['unit price']`");
  }
}
