package dev.teckel.internal.parser.substitution;

import dev.teckel.internal.common.Limits;
import dev.teckel.internal.common.Names;
import dev.teckel.internal.common.Words;
import dev.teckel.internal.parser.expr.ExpressionParser;
import dev.teckel.internal.parser.expr.Subject;
import dev.teckel.internal.parser.expr.Syntax;
import dev.teckel.internal.parser.lex.Quotes;
import dev.teckel.internal.parser.yaml.Node;
import dev.teckel.internal.parser.yaml.TemplateScope;
import dev.teckel.internal.parser.yaml.YamlScalar;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.expr.Expression;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Puts variables, secrets and the arguments of templates in the place of a scalar's placeholders.
 */
final class Substitution {
  private static final int LONGEST_SHOWN = 60;
  private static final Pattern HYPHENATED = Pattern.compile("[A-Za-z]\\w*+-[\\w-]*+");
  private static final Pattern BEFORE_TABLE = Pattern.compile("(?is).*\\b(?:from|join)\\s++");
  private static final Pattern SORT_KEY =
      Pattern.compile("(?i)[\\w.]++ ++(?:asc|desc)(?: ++nulls ++(?:first|last))?");

  /** What stands for a placeholder. Code that the document's author wrote is trusted. */
  private record Found(String text, boolean trusted, boolean secret) {}

  private final Resolver resolver;
  private final Subject subject;
  private final Consumer<Diagnostic> errors;

  /**
   * The variables of an environment that are being read. In its own value, a name is the process's.
   */
  private final Set<String> open = new HashSet<>();

  private boolean exhausted;

  Substitution(Resolver resolver, Subject subject, Consumer<Diagnostic> errors) {
    this.resolver = resolver;
    this.subject = subject;
    this.errors = errors;
  }

  Optional<Substituted> of(YamlScalar scalar, Quotes.Language language, List<String> reserved) {
    StringBuilder text = new StringBuilder();
    Quotes quotes = new Quotes(language, text);
    List<Substituted.Piece> pieces = new ArrayList<>();
    boolean complete = true;
    for (TextPart part : TextPart.split(scalar.value(), reserved)) {
      Optional<String> value = Optional.of(part.text());
      TextPart shown = part;
      if (part.kind() == TextPart.Kind.VARIABLE || part.kind() == TextPart.Kind.SECRET) {
        Span span = scalar.span(part.start(), part.end());
        // A line break in a value would end a comment, so nothing is put there.
        Optional<Found> found =
            quotes.inComment()
                ? Optional.of(new Found(" ", true, false))
                : find(part, scalar, quotes.inCode() ? language : Quotes.Language.PLAIN);
        if (!exhausted && resolver.exceedsLimitWith(found.map(Found::text).orElse(""))) {
          giveUp("takes the values put into this pipeline beyond 64 MiB in all", span);
        }
        if (exhausted) {
          return Optional.empty();
        }
        value = found.flatMap(given -> place(given, part, scalar, quotes, language));
        complete &= value.isPresent();
        if (found.filter(Found::secret).isPresent()) {
          shown =
              new TextPart(
                  TextPart.Kind.SECRET, part.text(), part.fallback(), part.start(), part.end());
        }
      }
      pieces.add(
          new Substituted.Piece(
              shown,
              value.orElse(""),
              text.length(),
              argument(part, scalar)
                  .map(
                      given ->
                          given instanceof YamlScalar one ? one.scope() : TemplateScope.NONE)));
      text.append(value.orElse(""));
      if (text.length() > Limits.DOCUMENT_BYTES) {
        giveUp("has a value that substitution makes larger than a document may be", scalar.span());
        return Optional.empty();
      }
    }
    pieces.removeIf(piece -> piece.text().isEmpty() && piece.part().kind() == TextPart.Kind.TEXT);
    return complete
        ? Optional.of(new Substituted(scalar, text.toString(), pieces))
        : Optional.empty();
  }

  private void giveUp(String predicate, Span span) {
    errors.accept(subject.error(ErrorCode.LIMIT, predicate, span));
    exhausted = true;
  }

  private static Optional<Node> argument(TextPart part, YamlScalar scalar) {
    return part.kind() == TextPart.Kind.VARIABLE
        ? Optional.ofNullable(scalar.scope().arguments().get(part.text()))
        : Optional.empty();
  }

  /** The value of a placeholder that stands in the code of a language, or else in plain text. */
  private Optional<Found> find(TextPart part, YamlScalar scalar, Quotes.Language language) {
    Span span = scalar.span(part.start(), part.end());
    Optional<Node> argument = argument(part, scalar);
    if (argument.isPresent()) {
      return given(argument.get(), part, scalar, language);
    }
    Optional<YamlScalar> written =
        resolver.written(part.text()).filter(value -> part.kind() == TextPart.Kind.VARIABLE);
    if (written.isPresent() && open.size() < Limits.REUSE_NESTING && open.add(part.text())) {
      Optional<Substituted> value = of(written.get(), Quotes.Language.PLAIN, List.of());
      open.remove(part.text());
      return value.map(text -> new Found(text.text(), false, text.holdsSecret()));
    }
    resolver.noteDefault(part, span);
    Optional<String> value = resolver.value(part);
    if (value.isEmpty()) {
      errors.accept(
          Names.suggest(
              resolver.unresolved(part, subject, span),
              part.text(),
              scalar.scope().arguments().keySet()));
    }
    return value.map(
        text ->
            new Found(text, part.fallback().equals(value), part.kind() == TextPart.Kind.SECRET));
  }

  /** An argument within a longer text. A list gives its items, with commas between them. */
  private Optional<Found> given(
      Node argument, TextPart part, YamlScalar scalar, Quotes.Language language) {
    List<Found> items = new ArrayList<>();
    for (Node item : argument instanceof Node.Sequence list ? list.items() : List.of(argument)) {
      if (!(item instanceof YamlScalar one)) {
        errors.accept(
            subject.error(
                ErrorCode.FIELD,
                "puts `"
                    + part.text()
                    + "` within a text, where only values and lists of values can stand",
                scalar.span(part.start(), part.end())));
        return Optional.empty();
      }
      Optional<Found> found =
          of(one, language, List.of())
              .flatMap(
                  text ->
                      language == Quotes.Language.PLAIN
                          ? Optional.of(new Found(text.text(), true, text.holdsSecret()))
                          : operand(text, part, scalar, language));
      if (found.isEmpty()) {
        return found;
      }
      items.add(found.get());
    }
    return Optional.of(
        new Found(
            items.stream().map(Found::text).collect(Collectors.joining(", ")),
            items.stream().allMatch(Found::trusted),
            items.stream().anyMatch(Found::secret)));
  }

  /** An argument within code is one operand, whatever operators stand beside it. */
  private Optional<Found> operand(
      Substituted argument, TextPart part, YamlScalar scalar, Quotes.Language language) {
    String text = argument.text();
    String written = scalar.value();
    if (HYPHENATED.matcher(text).matches()
        && (written.startsWith(".", part.end())
            || BEFORE_TABLE.matcher(written).region(0, part.start()).matches())) {
      return Optional.of(new Found("`" + text + "`", true, argument.holdsSecret()));
    }
    // What a variable gives is held to the rule for variables, also by way of a parameter.
    boolean outside =
        argument.pieces().stream()
            .noneMatch(
                piece ->
                    piece.caller().isPresent()
                        || (piece.part().kind() == TextPart.Kind.TEXT && !piece.text().isBlank()));
    if (outside
        || CodeOperands.isList(text, language)
        || CodeOperands.continuesName(text, written, part)
        || SORT_KEY.matcher(text).matches()) {
      return Optional.of(new Found(text, !outside, argument.holdsSecret()));
    }
    try {
      Expression parsed = ExpressionParser.parse(argument, subject, Syntax.DEFAULT, true);
      boolean entry = parsed.alias().isPresent() || parsed.tree() instanceof Expr.Star;
      return Optional.of(new Found(entry ? text : "(" + text + ")", true, argument.holdsSecret()));
    } catch (TeckelException malformed) {
      malformed.diagnostics().forEach(errors);
      return Optional.empty();
    }
  }

  /** The value as it must be written where the text has got to, unless it cannot stand there. */
  private Optional<String> place(
      Found found, TextPart part, YamlScalar scalar, Quotes quotes, Quotes.Language language) {
    Span span = scalar.span(part.start(), part.end());
    Optional<String> value = quotes.escape(found.text());
    if (value.isEmpty()) {
      errors.accept(
          subject
              .error(
                  ErrorCode.SYNTAX,
                  "puts `" + part.text() + "` where its value could end the quotes around it",
                  span)
              .withHelp("use plain 'single quotes' there"));
    } else if (quotes.inCode()
        && !found.trusted()
        && isCode(found.text(), part, scalar, language)) {
      errors.accept(strayCode(found, part, span));
      return Optional.empty();
    }
    return value;
  }

  /** Whether a value from outside the document would add code to the code that is written. */
  private static boolean isCode(
      String value, TextPart part, YamlScalar scalar, Quotes.Language language) {
    String written = scalar.value();
    boolean whole = written.strip().length() == part.end() - part.start();
    return !whole
        && !CodeOperands.isList(value, language)
        && !CodeOperands.continuesName(value, written, part);
  }

  private Diagnostic strayCode(Found found, TextPart part, Span span) {
    String value = found.text();
    boolean secret = part.kind() == TextPart.Kind.SECRET;
    String placeholder = secret ? "{{secrets." + part.text() + "}}" : "${" + part.text() + "}";
    Diagnostic error =
        subject
            .error(
                ErrorCode.UNRESOLVED_VARIABLE,
                "uses the "
                    + (secret ? "secret" : "variable")
                    + " `"
                    + part.text()
                    + "` within code, but its value is not a name, a literal or a list of those",
                span)
            .withHelp(
                "for text or a date, write `'"
                    + placeholder
                    + "'`; for code that you trust, make `"
                    + placeholder
                    + "` the whole field");
    return found.secret()
        ? error
        : error.withNote(
            value.isBlank()
                ? "it is empty"
                : "it is `" + Words.abridged(value, LONGEST_SHOWN) + "`");
  }
}
