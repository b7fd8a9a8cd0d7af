package dev.teckel.internal.parser.read;

import dev.teckel.internal.common.Names;
import dev.teckel.internal.common.Words;
import dev.teckel.internal.parser.expr.Subject;
import dev.teckel.internal.parser.lex.Quotes;
import dev.teckel.internal.parser.substitution.Substituted;
import dev.teckel.internal.parser.yaml.Node;
import dev.teckel.internal.parser.yaml.ScalarType;
import dev.teckel.internal.parser.yaml.TemplateScope;
import dev.teckel.internal.parser.yaml.YamlScalar;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.source.AssetRef;
import dev.teckel.model.source.ColumnName;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One value of a document, read as the kind that its field takes.
 *
 * <p>No method fails. A value that does not fit is reported once and is {@link #isBroken broken}
 * from then on, and the method gives a stand-in, so that reading goes on to the next error. A model
 * that holds a stand-in is never returned.
 */
public sealed class Value permits ValueSchema {
  private static final int LONGEST_QUOTE = 60;

  private final ParseContext reading;
  private final Subject subject;
  private final String label;
  private final @Nullable Node node;
  private final Span keySpan;
  private @Nullable Substituted plain;
  private boolean broken;

  /** The node is null for a field that is missing, which its mapping reports. */
  Value(ParseContext reading, Subject subject, String label, @Nullable Node node, Span keySpan) {
    this.reading = reading;
    this.subject = subject;
    this.label = label;
    this.node = node;
    this.keySpan = keySpan;
    this.broken = node == null;
  }

  /** The same value, which the JSON Schema gives as one of the shapes of {@code shapes.yaml}. */
  public Value shaped(String kind) {
    return this;
  }

  /** The same value, with a description for the JSON Schema. */
  public Value described(String text) {
    return this;
  }

  public ParseContext reading() {
    return reading;
  }

  public Subject subject() {
    return subject;
  }

  /** What messages call the value, as "`input`". */
  public String label() {
    return label;
  }

  public Span span() {
    return node == null || isBlank() ? keySpan : node.span();
  }

  /** The place of the value's key, or of the value itself in a list. */
  public Span keySpan() {
    return keySpan;
  }

  /** Whether the value is missing or has been reported. */
  public boolean isBroken() {
    return broken;
  }

  public boolean isMapping() {
    return node instanceof Node.Mapping;
  }

  /** The value as written, unless it is missing. */
  public Optional<Node> node() {
    return Optional.ofNullable(node);
  }

  /** Another node in the place of this one. */
  public Value holding(Node other) {
    return child(label, other, other.span());
  }

  /** What names mean where the value was written. */
  TemplateScope scope() {
    return node instanceof YamlScalar scalar ? scalar.scope() : TemplateScope.NONE;
  }

  public boolean isList() {
    return node instanceof Node.Sequence;
  }

  /** The same value, with messages that are about something else. */
  public Value about(Subject other) {
    return new Value(reading, other, label, node, keySpan);
  }

  /** A field of a mapping, without a report if there is none. */
  public Optional<Value> peek(String key) {
    return node instanceof Node.Mapping mapping
        ? Optional.ofNullable(mapping.entries().get(key))
            .map(entry -> child("`" + key + "`", entry.value(), entry.key().span()))
        : Optional.empty();
  }

  /** The trimmed text of a field, without a report if there is none. */
  public Optional<String> peekText(String key) {
    return peek(key)
        .filter(field -> field.node instanceof YamlScalar && !field.isBlank())
        .flatMap(field -> field.substitute(Quotes.Language.PLAIN, List.of(), error -> {}))
        .map(text -> text.text().strip());
  }

  /** The asset that a field names, without a report if there is none. */
  public Optional<String> peekAsset(String key) {
    return peek(key).flatMap(field -> peekText(key).map(field.scope()::asset));
  }

  /** The items of a list, without a report if this is none. */
  public List<Value> peekItems() {
    return node instanceof Node.Sequence sequence
        ? sequence.items().stream().map(item -> child(label, item, item.span())).toList()
        : List.of();
  }

  /** Any scalar but null, as text. */
  public String text() {
    shaped("text");
    if (type().orElse(null) == ScalarType.NULL) {
      expected("a value");
    }
    return written();
  }

  /** Any scalar as text, a word that YAML reads as null included. */
  public String written() {
    shaped("scalar");
    if (!(node instanceof YamlScalar)) {
      expected("a single value");
    }
    return plain().map(Substituted::text).orElse("");
  }

  /** Text that is not empty. */
  public String nonEmptyText() {
    String text = text();
    if (text.isBlank()) {
      expected("some text");
    }
    return text;
  }

  /** The text with its places, its values kept inside the quotes of the given language. */
  public Optional<Substituted> code(Quotes.Language language, List<String> reserved) {
    return code(language, reserved, this::reportAgain);
  }

  /** As {@link #code}, for a caller that decides whether the errors count. */
  Optional<Substituted> expression(Consumer<Diagnostic> errors) {
    return code(Quotes.Language.EXPRESSION, List.of(), errors);
  }

  private Optional<Substituted> code(
      Quotes.Language language, List<String> reserved, Consumer<Diagnostic> errors) {
    if (!(node instanceof YamlScalar) || isBlank()) {
      expected("text");
    }
    return substitute(language, reserved, errors);
  }

  /** The choice whose name, in lower case, is the text. */
  public <E extends Enum<E>> E choice(List<E> choices, ErrorCode code) {
    return choice(choices, Words::lower, code);
  }

  /** The choice that is spelled as the text. */
  public <T> T choice(List<T> choices, Function<T, String> spelling, ErrorCode code) {
    List<String> names = choices.stream().map(spelling).toList();
    String text = shaped(String.join("|", names)).written();
    if (!names.contains(text)) {
      report(Names.suggest(expectation(code, "one of " + String.join(", ", names)), text, names));
    }
    return choices.get(Math.max(0, names.indexOf(text)));
  }

  /** A mention of an asset that is read. */
  public AssetRef asset() {
    return reading.assets().mention(this, AssetNames.Use.READ);
  }

  public ColumnName column() {
    String text = shaped("column").written();
    if (text.isEmpty()) {
      expected("the name of a column");
    }
    int dot = text.indexOf('.');
    return new ColumnName(
        dot < 0 ? text : scope().asset(text.substring(0, dot)) + text.substring(dot), span());
  }

  public <T> List<T> list(Function<Value, T> item) {
    if (!isList()) {
      expected("a list");
    }
    return peekItems().stream().map(item).toList();
  }

  /** A list of one item or more (V-005). */
  public <T> List<T> nonEmptyList(Function<Value, T> item) {
    return atLeast(1, "one entry", item);
  }

  /** A list of so many items or more, which {@code words} says as "two entries". */
  public <T> List<T> atLeast(int least, String words, Function<Value, T> item) {
    List<T> items = list(item);
    require(items.size() >= least, words);
    return items;
  }

  /** A mapping whose keys the user chooses, each entry read from its key and its value. */
  public <T> List<T> entries(BiFunction<Value, Value, T> entry) {
    return pairs().values().stream().map(pair -> entry.apply(pair.key(), pair.value())).toList();
  }

  /** As {@link #entries}, with one entry or more. */
  public <T> List<T> nonEmptyEntries(BiFunction<Value, Value, T> entry) {
    List<T> entries = entries(entry);
    require(!entries.isEmpty(), "one entry");
    return entries;
  }

  /** A mapping whose keys the user chooses, in the order written. */
  public <T extends @Nullable Object> Map<String, T> map(Function<Value, T> value) {
    Map<String, T> map = new LinkedHashMap<>();
    pairs().forEach((key, pair) -> map.put(key, value.apply(pair.value())));
    return map;
  }

  /** A mapping of fixed fields. Any that {@code reader} does not ask for is reported as unknown. */
  public <T> T object(Function<Fields, T> reader) {
    return Fields.read(this, reader);
  }

  /** A scalar or a mapping of fixed fields, whichever is written. */
  public <T> T either(Function<Value, T> scalar, Function<Fields, T> mapping) {
    return isMapping() ? object(mapping) : scalar.apply(this);
  }

  /** Reports that the field needs something else, as "a whole number". */
  public void expected(String what) {
    expected(ErrorCode.FIELD, what);
  }

  /** As {@link #expected(String)}, with a more specific code. */
  public void expected(ErrorCode code, String what) {
    if (!broken) {
      report(expectation(code, what));
    }
  }

  /** Reports an error at this value, whose sentence goes on from the subject. */
  public void reject(ErrorCode code, String predicate) {
    report(subject.error(code, predicate, span()));
  }

  /** Reports an error, unless one is reported for this value already. */
  public void report(Diagnostic error) {
    if (!broken) {
      reportAgain(error);
    }
  }

  /** Records a use of something beyond the specification. */
  public void extension(String construct) {
    reading.findings().extension(subject, construct, keySpan);
  }

  /** The value as a message shows it. */
  public String shown() {
    if (!(node instanceof YamlScalar)) {
      return isMapping() ? "a mapping" : "a list";
    }
    String text = plain().map(whole -> whole.shown(0, whole.text().length())).orElse("");
    return text.isEmpty() ? "an empty value" : "`" + Words.abridged(text, LONGEST_QUOTE) + "`";
  }

  /** Whether this is YAML's null, which stands for an optional field that is left out. */
  public boolean isNull() {
    return node != null && node.isNull();
  }

  /** Whether nothing at all is written, as after a bare {@code key:}. */
  boolean isBlank() {
    return node instanceof YamlScalar scalar && scalar.isTyped() && scalar.value().isEmpty();
  }

  /** A key and its value. */
  record Pair(Value key, Value value) {}

  /** The entries of a mapping, by their keys after substitution. */
  Map<String, Pair> pairs() {
    if (!(node instanceof Node.Mapping mapping)) {
      expected("a mapping");
      return Map.of();
    }
    Map<String, Pair> pairs = new LinkedHashMap<>();
    for (Node.Entry entry : mapping.entries().values()) {
      Value key = child("a key of " + label, entry.key(), entry.key().span());
      String name = key.written();
      if (!key.broken
          && pairs.putIfAbsent(
                  name, new Pair(key, child("`" + name + "`", entry.value(), key.keySpan)))
              != null) {
        key.reject(ErrorCode.SYNTAX, "repeats the key " + key.shown());
      }
    }
    return pairs;
  }

  Value child(String childLabel, @Nullable Node childNode, Span childKeySpan) {
    return new Value(reading, subject, childLabel, childNode, childKeySpan);
  }

  private void require(boolean enough, String entries) {
    if (!enough) {
      reject(ErrorCode.EMPTY_LIST, "needs at least " + entries + " in " + label);
    }
  }

  private void reportAgain(Diagnostic error) {
    broken = true;
    reading.findings().error(error);
  }

  private Diagnostic expectation(ErrorCode code, String what) {
    Diagnostic error =
        subject.error(
            isBlank() && code == ErrorCode.FIELD ? ErrorCode.MISSING_FIELD : code,
            "needs " + what + " for " + label + ", not " + shown(),
            span());
    boolean quoted =
        node instanceof YamlScalar scalar
            && !scalar.isTyped()
            && plain()
                .map(text -> ScalarType.of(text.text()))
                .filter(type -> type != ScalarType.STRING && type != ScalarType.NULL)
                .isPresent();
    return quoted && code == ErrorCode.FIELD ? error.withHelp("a value in quotes is text") : error;
  }

  private Optional<Substituted> substitute(
      Quotes.Language language, List<String> reserved, Consumer<Diagnostic> errors) {
    return !broken && node instanceof YamlScalar scalar
        ? Substituted.of(scalar, language, reserved, reading.resolver(), subject, errors)
        : Optional.empty();
  }

  private Optional<Substituted> plain() {
    if (plain == null) {
      plain = substitute(Quotes.Language.PLAIN, List.of(), this::reportAgain).orElse(null);
    }
    return Optional.ofNullable(plain);
  }

  /** A variable that is set but empty is a value, and so is not null. */
  Optional<ScalarType> type() {
    return plain()
        .map(
            text ->
                node instanceof YamlScalar scalar
                        && scalar.isTyped()
                        && (isBlank() || !text.text().isEmpty())
                    ? ScalarType.of(text.text())
                    : ScalarType.STRING);
  }
}
