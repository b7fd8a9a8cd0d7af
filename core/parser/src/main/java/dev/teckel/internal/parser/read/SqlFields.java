package dev.teckel.internal.parser.read;

import dev.teckel.internal.common.Names;
import dev.teckel.internal.common.NativeAdvice;
import dev.teckel.internal.parser.expr.ExpressionParser;
import dev.teckel.internal.parser.expr.Syntax;
import dev.teckel.internal.parser.lex.Quotes;
import dev.teckel.internal.parser.substitution.Substituted;
import dev.teckel.internal.parser.tree.Exprs;
import dev.teckel.internal.parser.tree.QueryParts;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.query.QueryTree;
import dev.teckel.model.source.AssetRef;
import dev.teckel.model.source.execution.Sql;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Reads an {@code sql} step, whose query stands in the document or in a file of its own. */
public final class SqlFields {
  private enum QueryDialect {
    TECKEL,
    NATIVE
  }

  private SqlFields() {}

  public static Sql read(Origin origin, Fields fields) {
    boolean isNative =
        fields
                .extension("dialect")
                .map(word -> word.choice(List.of(QueryDialect.values()), ErrorCode.INVALID_CHOICE))
                .orElse(QueryDialect.TECKEL)
            == QueryDialect.NATIVE;
    Value query = query(origin, fields);
    List<AssetRef> views =
        isNative
            ? fields.required("views").nonEmptyList(Value::asset)
            : fields.list("views", Value::asset);
    if (views.isEmpty() && !isNative) {
      fields.owner().extension("a query without `views`");
    }
    Optional<Substituted> text = query.code(Quotes.Language.SQL, List.of());
    String written = text.map(Substituted::text).orElse("");
    if (written.isBlank()) {
      query.expected("a query");
    }
    Sql unparsed = new Sql(origin, written, query.span(), views);
    if (isNative || query.isBroken()) {
      return unparsed;
    }
    try {
      return parsed(unparsed, text.orElseThrow(), query);
    } catch (TeckelException e) {
      e.diagnostics()
          .forEach(problem -> query.reading().findings().error(NativeAdvice.on(problem)));
      return unparsed;
    }
  }

  private static Value query(Origin origin, Fields fields) {
    Optional<Value> file = fields.extension("file");
    if (file.isEmpty()) {
      return fields.required("query");
    }
    Value path = file.get();
    fields
        .optional("query")
        .ifPresent(
            query -> query.reject(ErrorCode.CONFLICTING_FIELDS, "has both `query` and `file`"));
    String name = path.nonEmptyText();
    try {
      if (!path.isBroken()) {
        return path.child(
            "the query",
            path.reading()
                .queryFile(name, origin.at(path.span()))
                .within(path.scope(), path.span().use()),
            path.span());
      }
    } catch (TeckelException unreadable) {
      unreadable.diagnostics().forEach(path::report);
    }
    return path;
  }

  private static Sql parsed(Sql step, Substituted text, Value query) {
    ParseContext reading = query.reading();
    Set<String> listed = step.views().stream().map(AssetRef::name).collect(Collectors.toSet());
    // The specification leaves the dialect open, so nothing in a query goes beyond it.
    Syntax syntax =
        new Syntax(
            listed.isEmpty() ? reading.assets().announced() : listed,
            false,
            (construct, span) -> {});
    QueryTree tree =
        reading
            .macros()
            .expand(ExpressionParser.parseQuery(text, query.subject(), syntax), query.subject());
    List<QueryParts> all = QueryParts.deep(tree);
    List<Expr> nodes =
        all.get(0).expressions().stream()
            .flatMap(root -> Exprs.descendants(root).stream())
            .toList();
    // A grouping key stands once for each of its sets.
    Set<Diagnostic> errors =
        new LinkedHashSet<>(ExpressionValues.checkCalls(nodes, all, query, syntax));
    Map<String, AssetRef> named = new LinkedHashMap<>();
    all.forEach(parts -> parts.assets().forEach(asset -> named.putIfAbsent(asset.name(), asset)));
    for (AssetRef asset : named.values()) {
      if (listed.isEmpty()) {
        reading.assets().mention(asset, query.subject());
      } else if (!listed.contains(asset.name())) {
        reading
            .findings()
            .error(
                Names.suggest(
                    query
                        .subject()
                        .error(
                            ErrorCode.UNKNOWN_ASSET,
                            "reads `" + asset.name() + "`, which is not among its views",
                            asset.span())
                        .withHelp("list the asset under `views`, or leave `views` out"),
                    asset.name(),
                    listed));
      }
    }
    errors.forEach(problem -> reading.findings().error(NativeAdvice.on(problem)));
    return new Sql(
        step.origin(),
        step.query(),
        step.querySpan(),
        listed.isEmpty() ? List.copyOf(named.values()) : step.views(),
        Optional.of(tree));
  }
}
