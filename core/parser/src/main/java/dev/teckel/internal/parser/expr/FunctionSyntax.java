package dev.teckel.internal.parser.expr;

import dev.teckel.internal.parser.lex.PlacedText;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.type.DataType;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** A function of a document as it is written: {@code (amount, rate: double) -> amount * rate}. */
public record FunctionSyntax(List<Parameter> parameters, Expr body) {
  /** A parameter, with the type that its argument is cast to if it declares one. */
  public record Parameter(String name, Optional<DataType> type, Span span) {}

  /** Throws a {@link TeckelException} at the first error. */
  public static FunctionSyntax parse(PlacedText source, Subject subject, Syntax syntax) {
    Tokens tokens = new Tokens(source, subject, syntax, ErrorCode.SYNTAX, "a definition");
    if (!source.text().contains("->")) {
      throw tokens.refusal(
          "expected parameters, `->` and an expression",
          tokens.span(tokens.peek()),
          "write `x -> x + 1`, `(a, b) -> a + b` or `() -> 0.21`");
    }
    boolean enclosed = tokens.accept("(");
    List<Parameter> parameters = tokens.at(")") ? List.of() : tokens.list(() -> parameter(tokens));
    if (enclosed) {
      tokens.expect(")");
    }
    if (parameters.stream().map(each -> each.name().toLowerCase(Locale.ROOT)).distinct().count()
        < parameters.size()) {
      throw tokens.refusal("two parameters have one name", tokens.spanFrom(0));
    }
    tokens.expect("->");
    Expr body = new Grammar(tokens).expression();
    tokens.expectEnd("an operator or the end");
    ExpressionParser.requireShallow(body, tokens);
    return new FunctionSyntax(parameters, body);
  }

  private static Parameter parameter(Tokens tokens) {
    int start = tokens.peek().start();
    String name = tokens.name("a parameter");
    Optional<DataType> type =
        tokens.accept(":") || tokens.peek().isName()
            ? Optional.of(new TypeGrammar(tokens).type())
            : Optional.empty();
    return new Parameter(name, type, tokens.spanFrom(start));
  }

  public List<String> names() {
    return parameters.stream().map(Parameter::name).toList();
  }
}
