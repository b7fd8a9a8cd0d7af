package dev.teckel.internal.plan.sql;

import dev.teckel.internal.plan.node.InputTable;
import dev.teckel.internal.plan.node.Measure;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.Reducer;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.model.type.DataType;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How one engine's SQL differs from the common part. It is the only place where a user's text
 * becomes SQL.
 */
public interface Dialect {
  String constant(Scalar.Constant constant);

  /**
   * The SQL for a call, with {@code {0}}, {@code {1}} and so on for its arguments and {@code {*}}
   * for all of them. It must give exactly the call's type.
   */
  Template template(Scalar.Call call);

  /**
   * SQL with places for arguments.
   *
   * @param verbatim what {@code {#0}}, {@code {#1}} and so on stand for: text that may hold a
   *     user's names, and so is never searched for places
   * @param needsPureArguments whether an argument that can fail or vary must be evaluated outside
   *     it
   */
  record Template(String pattern, List<String> verbatim, boolean needsPureArguments) {
    /** The places in a pattern. Group 1 is what stands between the braces. */
    static final Pattern PLACE = Pattern.compile("\\{(\\*|#?[0-9]+)\\}");

    /** How often it holds each of so many arguments. */
    public int[] uses(int arguments) {
      int[] uses = new int[arguments];
      for (Matcher place = PLACE.matcher(pattern); place.find(); ) {
        if (place.group(1).equals("*")) {
          Arrays.setAll(uses, i -> uses[i] + 1);
        } else if (!place.group(1).startsWith("#")) {
          uses[Integer.parseInt(place.group(1))]++;
        }
      }
      return uses;
    }
  }

  String lambda(List<String> parameters, String body);

  /** Evaluates the body with a variable standing for the value, which is evaluated once. */
  String let(String variable, String value, String body);

  /** The same, for an engine that must be told the types. */
  default String let(
      String variable, String value, DataType valueType, String body, DataType type) {
    return let(variable, value, body);
  }

  /** Raises an error with the message, as an expression of the type. */
  String raise(String message, DataType type);

  /**
   * As {@link #raise}, in a projection or filter, from where the engine must not move it below
   * another operator.
   */
  default String raiseInPlace(String message, DataType type) {
    return raise(message, type);
  }

  /** An element's position from 1, given the variable in which a lambda gets it. */
  default String position(String variable) {
    return variable;
  }

  /** What to sort by, so that a NULL inside an array or struct is above every value. */
  default String sortKey(String value, DataType type) {
    return value;
  }

  /** Whether the engine has {@code ASOF JOIN}. If not, it gets a union and a window. */
  default boolean hasAsOfJoin() {
    return true;
  }

  /**
   * The number of each row, given an {@code ORDER BY} clause that may be empty; nothing if the
   * engine numbers a sorted subquery as it comes.
   */
  default Optional<String> rowNumber(String orderBy) {
    return Optional.empty();
  }

  /** What stands before {@code JOIN}, given {@code SEMI} or {@code ANTI}. */
  default String existenceJoin(String kind) {
    return kind;
  }

  /**
   * Whether {@link #let} works in the condition of a join. If not, a value is written out at each
   * use.
   */
  default boolean hasLetInJoins() {
    return true;
  }

  /** The most that a limit and its offset may add up to. */
  default long largestLimit() {
    return Long.MAX_VALUE;
  }

  /** The SQL for a measure, from the engine's own functions. It must give exactly the type. */
  String measure(Reducer reducer, List<String> arguments, DataType type, Application application);

  /** Applies one of the engine's own aggregate or window functions with a measure's clauses. */
  interface Application {
    String apply(String function, List<String> arguments);

    boolean isWindow();

    /** Whether rows leave the window's frame as it moves on. */
    boolean slides();

    /** The measure's own {@code ORDER BY} clause after a space, if it has one. */
    String order();

    /** The measure itself, for an engine that spells its clauses in another way. */
    Measure measure();

    String render(Scalar operand);

    /**
     * The {@code OVER} clause, if any, with the given {@code ORDER BY} clause where the window has
     * no order.
     */
    String over(String defaultOrder);
  }

  /** A frame's offset. */
  String offset(Scalar.Constant offset);

  /**
   * A query whose columns are {@code c0}, {@code c1} and so on by their position in the dataset,
   * and {@code ord}.
   */
  String scan(InputTable table, List<Integer> columns, boolean ordinal);

  /**
   * The select items that spread an array over rows: its elements and their positions, under the
   * given names.
   */
  List<String> unnest(String array, String element, Optional<String> position);

  /**
   * A query whose columns are {@code c0}, {@code c1} and so on, given the SQL of each view with
   * such columns.
   */
  String rawSql(Plan.RawSql node, List<String> views);
}
