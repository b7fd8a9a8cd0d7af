package dev.teckel.internal.parser.read;

import dev.teckel.internal.parser.expr.ExpressionParser;
import dev.teckel.internal.parser.expr.Syntax;
import dev.teckel.internal.parser.expr.TypeParser;
import dev.teckel.internal.parser.input.CallCheck;
import dev.teckel.internal.parser.lex.PlacedText;
import dev.teckel.internal.parser.lex.Quotes;
import dev.teckel.internal.parser.substitution.Substituted;
import dev.teckel.internal.parser.tree.Exprs;
import dev.teckel.internal.parser.tree.QueryParts;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.expr.Expression;
import dev.teckel.model.expr.Frame;
import dev.teckel.model.query.TableTree;
import dev.teckel.model.source.AssetRef;
import dev.teckel.model.source.ColumnName;
import dev.teckel.model.source.ColumnOrExpression;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.SimpleType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Reads values that hold expressions or types, with stand-ins for what does not parse. */
public final class ExpressionValues {
  private static final Pattern ALIAS =
      Pattern.compile(
          "[\\s)'`]as\\s++(`[^`]++`|[\\p{L}\\p{N}_]++)\\s*+$", Pattern.CASE_INSENSITIVE);
  private static final Pattern PUNCTUATION =
      Pattern.compile("[-+*/%|<>=!~;'\"`()\\[\\]]|(?i)^\\s*+(case|interval)\\s");
  private static final Pattern CALL = Pattern.compile("\\s*+\\w++\\(.*", Pattern.DOTALL);

  /** An expression, if the text parses, and what was met on the way. */
  private record Attempt(
      Optional<Expression> expression, List<Diagnostic> errors, List<Runnable> extensions) {}

  private ExpressionValues() {}

  /** An expression without an alias. */
  public static Expression expression(Value value) {
    return read(value, false, false);
  }

  /** The condition of a {@code where} step, which may hold subqueries. */
  public static Expression filter(Value value) {
    return read(value, false, true);
  }

  /** The assets that the subqueries of an expression read, each of which must be defined. */
  public static List<AssetRef> views(Expression expression, Value owner) {
    List<AssetRef> assets =
        Exprs.subqueries(expression.tree()).stream()
            .flatMap(parts -> parts.assets().stream())
            .toList();
    assets.forEach(asset -> owner.reading().assets().mention(asset, owner.subject()));
    return assets;
  }

  /** An expression that names a result, and so may have an alias. */
  public static Expression aliased(Value value) {
    return read(value, true, false);
  }

  /**
   * Text that may be a column's name, whatever it looks like. Its errors are left for the planner,
   * which knows the columns, unless nobody would give a column such a name.
   */
  public static ColumnOrExpression columnOrExpression(Value value, boolean allowSubqueries) {
    ColumnName name = value.shaped("expression").column();
    Attempt attempt = attempt(value, true, allowSubqueries);
    if (attempt.errors().isEmpty()) {
      attempt.extensions().forEach(Runnable::run);
      return new ColumnOrExpression(name, attempt.expression(), Optional.empty());
    }
    ParseFindings findings = value.reading().findings();
    Diagnostic first = attempt.errors().get(0);
    if (first.code().orElse(null) == ErrorCode.LIMIT
        || (ALIAS.matcher(name.text()).find() && PUNCTUATION.matcher(name.text()).find())) {
      attempt.errors().forEach(findings::error);
    } else if (first.code().orElse(null) == ErrorCode.FUNCTION
        && first.help().isPresent()
        && CALL.matcher(name.text()).matches()) {
      findings.suspect(first);
    }
    return new ColumnOrExpression(name, Optional.empty(), Optional.of(first));
  }

  /** The name of a type. */
  public static DataType type(Value value) {
    return parse(value.shaped("dataType"), text -> TypeParser.type(text, value.subject()))
        .orElse(SimpleType.STRING);
  }

  /** One end of the frame of a {@code window} step. */
  public static Optional<Frame.Bound> bound(Value value) {
    Optional<Substituted> text = value.shaped("bound").code(Quotes.Language.TYPE, List.of());
    try {
      return text.map(source -> ExpressionParser.parseBound(source, value.subject()));
    } catch (TeckelException malformed) {
      value.expected(
          "`unbounded preceding`, `N preceding`, `current row`, `N following` or `unbounded following`");
      return Optional.empty();
    }
  }

  /** Checks a list of columns with their types. */
  public static void checkSchema(Value value) {
    parse(value, text -> TypeParser.schema(text, value.subject()));
  }

  private static <T> Optional<T> parse(Value value, Function<PlacedText, T> parser) {
    Optional<Substituted> text = value.code(Quotes.Language.TYPE, List.of());
    try {
      return text.map(parser);
    } catch (TeckelException e) {
      e.diagnostics().forEach(value::report);
      return Optional.empty();
    }
  }

  private static Expression read(Value value, boolean allowAlias, boolean allowSubqueries) {
    Attempt attempt = attempt(value.shaped("expression"), allowAlias, allowSubqueries);
    attempt.errors().forEach(value.reading().findings()::error);
    attempt.extensions().forEach(Runnable::run);
    return attempt
        .expression()
        .orElseGet(
            () ->
                new Expression(
                    new Expr.Literal(null, SimpleType.NULL, value.span()), Optional.empty(), ""));
  }

  private static Attempt attempt(Value value, boolean allowAlias, boolean allowSubqueries) {
    ParseContext reading = value.reading();
    List<Runnable> extensions = new ArrayList<>();
    Syntax syntax =
        reading.syntax(
            (construct, span) ->
                extensions.add(
                    () -> reading.findings().extension(value.subject(), construct, span)));
    List<Diagnostic> errors = new ArrayList<>();
    Optional<Substituted> text = value.expression(errors::add);
    Optional<Expression> expression;
    try {
      expression =
          text.map(source -> ExpressionParser.parse(source, value.subject(), syntax, allowAlias))
              .map(parsed -> reading.macros().expand(parsed, value.subject()));
    } catch (TeckelException e) {
      return new Attempt(Optional.empty(), e.diagnostics(), List.of());
    }
    List<Expr> nodes = expression.map(parsed -> Exprs.descendants(parsed.tree())).orElse(List.of());
    nodes.stream()
        .filter(node -> node instanceof Expr.Subquery && !allowSubqueries)
        .limit(1)
        .forEach(
            node ->
                errors.add(
                    value
                        .subject()
                        .error(ErrorCode.SYNTAX, "has a subquery where none can stand", node.span())
                        .withHelp("compute it in a `select`, `where` or `sql` step")));
    errors.addAll(
        checkCalls(
            nodes,
            expression.map(parsed -> Exprs.subqueries(parsed.tree())).orElse(List.of()),
            value,
            syntax));
    return new Attempt(expression, errors, extensions);
  }

  /** What is wrong with the calls among some nodes. As a table, {@code range} is no function. */
  static List<Diagnostic> checkCalls(
      List<Expr> nodes, List<QueryParts> queries, Value value, Syntax syntax) {
    Set<Expr> tables = Collections.newSetFromMap(new IdentityHashMap<>());
    for (QueryParts parts : queries) {
      for (TableTree table : parts.tables()) {
        if (table instanceof TableTree.Generated generated
            && generated.call().name().equals("range")) {
          tables.add(generated.call());
        }
      }
    }
    CallCheck calls = value.reading().calls();
    List<Diagnostic> errors = new ArrayList<>();
    for (Expr node : nodes) {
      if (node instanceof Expr.Call call && !tables.contains(call)) {
        value
            .reading()
            .macros()
            .check(call, new Origin(value.subject().asset().orElse("?"), call.span()))
            .ifPresent(errors::add);
        if (calls.isExtension(call.name())) {
          syntax.extensions().accept("the function `" + call.name() + "`", call.span());
        }
      }
    }
    return errors;
  }
}
