package dev.teckel.internal.parser.read;

import dev.teckel.internal.common.Names;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.source.ColumnName;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** The fields of one mapping. It learns the known names from being asked for them. */
public final class Fields {
  private static final Set<String> GROUPS = Set.of("headers", "params");

  private final Value owner;
  private final Map<String, Value.Pair> pairs;
  private final boolean readable;
  private final Set<String> known = new LinkedHashSet<>();

  /** Held back, because a field that is only misspelled is one error and not two. */
  private final Map<List<String>, Diagnostic> missing = new LinkedHashMap<>();

  private Fields(Value owner) {
    this.owner = owner;
    this.pairs = owner.pairs();
    this.readable = !owner.isBroken();
  }

  static <T> T read(Value mapping, Function<Fields, T> reader) {
    Fields fields = new Fields(mapping);
    T result = reader.apply(fields);
    fields.finish();
    return result;
  }

  /** Whether a key is one of the user's own, which mean nothing here (§27.3). */
  public static boolean isPrivate(String key) {
    return key.startsWith("x-");
  }

  /** Gives a field a description in the JSON Schema. */
  public void describe(String key, String text) {
    if (owner instanceof ValueSchema schema) {
      schema.field(key).described(text);
    }
  }

  /** Gives a field one of the shapes of {@code shapes.yaml}, which says more than its reader. */
  public void shape(String key, String kind) {
    if (owner instanceof ValueSchema schema) {
      schema.field(key).shaped(kind);
    }
  }

  /** Makes the mapping a definition of the JSON Schema, by whose name an editor knows it. */
  public void define(String name) {
    if (owner instanceof ValueSchema schema) {
      schema.define(name);
    }
  }

  /** The mapping itself. */
  public Value owner() {
    return owner;
  }

  public Value required(String key) {
    return required(key, ErrorCode.MISSING_FIELD);
  }

  /** A field whose absence has a code of its own. */
  public Value required(String key, ErrorCode code) {
    known.add(key);
    Value.Pair pair = pairs.get(key);
    if (pair != null) {
      return pair.value();
    }
    lacks(code, "lacks the required field `" + key + "`", key);
    return owner instanceof ValueSchema schema
        ? schema.requiredField(key)
        : owner.child("`" + key + "`", null, owner.keySpan());
  }

  /** A field that may be left out, or be null. */
  public Optional<Value> optional(String key) {
    known.add(key);
    if (owner instanceof ValueSchema schema) {
      return Optional.of(schema.field(key));
    }
    Value.Pair pair = pairs.get(key);
    return pair == null
        ? Optional.empty()
        : Optional.of(pair.value()).filter(value -> !value.isNull());
  }

  /** An optional field that is beyond the specification. */
  public Optional<Value> extension(String key) {
    Optional<Value> value = optional(key);
    value.ifPresent(present -> present.extension("`" + key + "`"));
    return value;
  }

  public Optional<String> text(String key) {
    return optional(key).map(Value::text);
  }

  public boolean flag(String key, boolean otherwise) {
    return optional(key).map(YamlConstants::flag).orElse(otherwise);
  }

  /** One of the constants of an enum, in lower case. */
  public <E extends Enum<E>> E choice(String key, E otherwise) {
    return choice(key, otherwise, ErrorCode.INVALID_CHOICE);
  }

  /** As {@link #choice(String, Enum)}, for a field with a code of its own. */
  public <E extends Enum<E>> E choice(String key, E otherwise, ErrorCode code) {
    return optional(key)
        .map(value -> value.choice(List.of(otherwise.getDeclaringClass().getEnumConstants()), code))
        .orElse(otherwise);
  }

  /** A list that is empty if it is left out. */
  public <T> List<T> list(String key, Function<Value, T> item) {
    return optional(key).map(value -> value.list(item)).orElse(List.of());
  }

  /** A required list of one mapping or more. */
  public <T> List<T> objects(String key, Function<Fields, T> reader) {
    return required(key).nonEmptyList(item -> item.object(reader));
  }

  /** An optional mapping of fixed fields. */
  public <T> Optional<T> object(String key, Function<Fields, T> reader) {
    return optional(key).map(value -> value.object(reader));
  }

  /** A required list of one column or more. */
  public List<ColumnName> columns(String key) {
    return required(key).nonEmptyList(Value::column);
  }

  /** The {@code options}, each in its text form. */
  public Map<String, String> options() {
    Map<String, String> options = new LinkedHashMap<>();
    forEachOption((name, value) -> options.put(name, value.written()));
    return options;
  }

  /** Visits the entries of {@code options}, with those of a group as {@code group.name}. */
  public void forEachOption(BiConsumer<String, Value> visitor) {
    optional("options")
        .ifPresent(
            options ->
                options
                    .pairs()
                    .forEach(
                        (name, pair) -> {
                          if (GROUPS.contains(name) && pair.value().isMapping()) {
                            pair.value()
                                .pairs()
                                .forEach(
                                    (key, own) -> visitor.accept(name + "." + key, own.value()));
                          } else if (!isPrivate(name)) {
                            visitor.accept(name, pair.value());
                          }
                        }));
  }

  /** The keys that nobody has asked for so far. */
  public List<String> unasked() {
    return pairs.keySet().stream().filter(key -> !known.contains(key) && !isPrivate(key)).toList();
  }

  /** The known name that a key is most likely a slip for. */
  public Optional<String> nearest(String key) {
    return Names.nearest(key, known);
  }

  /** Gives up on the remaining keys, where an error leaves it open which ones are known. */
  public void skipRest() {
    known.addAll(pairs.keySet());
  }

  /** Reports that one of these keys is needed, unless an unknown key is a slip for it. */
  public void lacks(ErrorCode code, String predicate, String... keys) {
    missing.put(List.of(keys), owner.subject().error(code, predicate, owner.keySpan()));
  }

  private void finish() {
    if (!readable) {
      return;
    }
    ParseFindings findings = owner.reading().findings();
    for (String key : unasked()) {
      Value written = Objects.requireNonNull(pairs.get(key)).key();
      Optional<String> meant = nearest(key);
      meant.ifPresent(name -> missing.keySet().removeIf(keys -> keys.contains(name)));
      findings.error(
          owner
              .subject()
              .error(ErrorCode.FIELD, "has an unknown field " + written.shown(), written.span())
              .withHelp(
                  meant
                      .map(name -> "did you mean `" + name + "`?")
                      .orElse("the fields here are " + String.join(", ", known))));
    }
    missing.values().forEach(findings::error);
  }
}
