package dev.teckel.internal.parser.section;

import dev.teckel.internal.common.Limits;
import dev.teckel.internal.common.Names;
import dev.teckel.internal.parser.expr.Subject;
import dev.teckel.internal.parser.graph.Dependencies;
import dev.teckel.internal.parser.read.Fields;
import dev.teckel.internal.parser.read.ParseContext;
import dev.teckel.internal.parser.read.Value;
import dev.teckel.internal.parser.read.ValueSchema;
import dev.teckel.internal.parser.yaml.Node;
import dev.teckel.internal.parser.yaml.TemplateScope;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.diagnostic.TeckelException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** Reads {@code templates} (§20), and puts a template's steps in the place of each use of it. */
final class TemplateSection {
  private static final String USE = "template";
  private static final List<String> METADATA =
      List.of("description", "tags", "removeTags", "meta", "owner");

  /** A parameter without a default is required. */
  private record Template(
      String name, Span span, Map<String, Optional<Node>> parameters, List<Value> steps) {}

  private final ParseContext reading;
  private final Map<String, Template> templates = new LinkedHashMap<>();
  private final TemplateCopies copies = new TemplateCopies();
  private final List<String> open = new ArrayList<>();

  /** Where a last step uses a further template, what the names of that one start with. */
  private final Map<String, String> prefixes = new HashMap<>();

  private int steps;

  TemplateSection(Fields document) {
    reading = document.owner().reading();
    document
        .list("templates", entry -> Subjects.named(entry, "template").object(this::template))
        .forEach(this::add);
    Map<String, List<String>> needs = new LinkedHashMap<>();
    templates.forEach(
        (name, template) ->
            needs.put(
                name,
                template.steps().stream()
                    .flatMap(
                        step ->
                            step
                                .peekText(USE)
                                .or(() -> step.peek(USE).flatMap(use -> use.peekText("name")))
                                .stream())
                    .toList()));
    Dependencies.sort(needs).cycles().forEach(this::reportCycle);
  }

  Map<String, Span> places() {
    Map<String, Span> places = new LinkedHashMap<>();
    templates.forEach((name, template) -> places.put(name, template.span()));
    return places;
  }

  /** The specification's form has no steps, and nothing but its name is read. */
  private Template template(Fields fields) {
    fields.define("template");
    Value name = fields.required("name");
    fields.extension("description").ifPresent(Value::text);
    Optional<Value> declared =
        fields.optional("parameters").map(value -> value.shaped("parameters"));
    fields.shape("steps", "templateSteps");
    fields.shape("transformation", "templateSteps");
    List<Value> body =
        either(fields, Fields::extension, "steps", "transformation")
            .map(list -> list.nonEmptyList(step -> step))
            .orElse(List.of());
    Map<String, Optional<Node>> parameters = new LinkedHashMap<>();
    declared
        .filter(any -> !body.isEmpty())
        .ifPresent(
            given -> {
              if (given.isList()) {
                given
                    .list(Value::nonEmptyText)
                    .forEach(key -> parameters.put(key, Optional.empty()));
              } else {
                parameters.putAll(given.map(value -> value.node().filter(any -> !value.isNull())));
              }
            });
    return new Template(name.text(), name.span(), parameters, body);
  }

  /** A field that has two spellings. */
  private static Optional<Value> either(
      Fields fields, BiFunction<Fields, String, Optional<Value>> read, String usual, String other) {
    Optional<Value> first = read.apply(fields, usual);
    Optional<Value> second = read.apply(fields, other);
    if (first.isPresent()) {
      second.ifPresent(
          value ->
              value.reject(
                  ErrorCode.CONFLICTING_FIELDS, "has both `" + usual + "` and `" + other + "`"));
    }
    return first.or(() -> second);
  }

  private void add(Template template) {
    Template first = templates.putIfAbsent(template.name(), template);
    if (first != null && !(first.steps().isEmpty() && template.steps().isEmpty())) {
      reading
          .findings()
          .error(
              subject(template.name())
                  .error(ErrorCode.DUPLICATE_ASSET, "is defined twice", template.span())
                  .withNote("it is first defined at " + first.span()));
    }
  }

  private static Subject subject(String name) {
    return new Subject("template `" + name + "`", Optional.empty());
  }

  private void reportCycle(List<String> cycle) {
    reading
        .findings()
        .error(
            subject(cycle.get(0))
                .error(
                    ErrorCode.CYCLE,
                    "uses itself: " + String.join(" -> ", cycle),
                    Objects.requireNonNull(templates.get(cycle.get(0))).span())
                .withHelp("a use is replaced by the template's steps, so none can be recursive"));
  }

  /** The transformations that an entry stands for: itself, unless it uses a template. */
  List<Value> expand(Value entry) {
    if (entry.peek(USE).isEmpty()) {
      return List.of(entry);
    }
    Value use = Subjects.asAsset(entry);
    Optional<List<Value>> expanded = use.object(this::use);
    if (expanded.isEmpty()) {
      reading.assets().markIncomplete();
    }
    return expanded.orElse(List.of());
  }

  /** The fields that an entry has in the place of an operation. */
  static void describeUse(ValueSchema entry) {
    entry.alternative(USE).shaped("templateUse");
    entry.field("parameters").shaped("arguments");
    entry.field("with").shaped("arguments");
  }

  private Optional<List<Value>> use(Fields entry) {
    entry.required("name").text();
    METADATA.forEach(entry::optional);
    Value use = entry.required(USE);
    use.extension("a template");
    return use.isMapping()
        ? use.object(fields -> use(entry.owner(), fields.required("name"), fields))
        : use(entry.owner(), use, entry);
  }

  private Optional<List<Value>> use(Value entry, Value name, Fields fields) {
    Map<String, Map.Entry<Value, Value>> given = new LinkedHashMap<>();
    either(fields, Fields::optional, "parameters", "with")
        .ifPresent(
            mapping ->
                mapping
                    .entries(Map::entry)
                    .forEach(pair -> given.put(pair.getKey().written(), pair)));
    Template template = templates.get(name.text());
    if (template == null) {
      name.report(
          Names.suggest(
              name.subject()
                  .error(
                      ErrorCode.UNKNOWN_ASSET,
                      "uses the template " + name.shown() + ", which is not defined",
                      name.span()),
              name.text(),
              templates.keySet()));
      return Optional.empty();
    }
    if (open.contains(template.name())) {
      List<String> cycle =
          new ArrayList<>(open.subList(open.indexOf(template.name()), open.size()));
      cycle.add(template.name());
      if (reading.findings().errors().stream()
          .noneMatch(error -> error.code().equals(Optional.of(ErrorCode.CYCLE)))) {
        reportCycle(cycle);
      }
      return Optional.empty();
    }
    Optional<Span.Use> use =
        Optional.of(new Span.Use("in template `" + template.name() + "`, used at", name.span()));
    open.add(template.name());
    requireRoom(name, template.steps().size());
    Optional<List<Value>> expanded =
        arguments(template, given, name, use)
            .flatMap(
                arguments ->
                    entry
                        .peekAsset("name")
                        .map(asset -> instance(template, arguments, use, entry, asset)));
    open.remove(open.size() - 1);
    return expanded;
  }

  /** Nothing more is read once templates have run away. */
  private void requireRoom(Value name, int further) {
    steps += further;
    if (open.size() > Limits.REUSE_NESTING || steps > Limits.ASSETS || copies.isSpent()) {
      List<Span.Use> uses = name.span().uses();
      throw TeckelException.invalid(
          subject(open.get(0))
              .error(
                  ErrorCode.LIMIT,
                  open.size() > Limits.REUSE_NESTING
                      ? "leads through more than " + Limits.REUSE_NESTING + " templates"
                      : "takes the pipeline's templates beyond "
                          + (copies.isSpent()
                              ? Limits.EXPANDED_NODES + " values"
                              : Limits.ASSETS + " steps"),
                  uses.isEmpty() ? name.span() : uses.get(uses.size() - 1).place())
              .withNote(
                  "it is defined at " + Objects.requireNonNull(templates.get(open.get(0))).span()));
    }
  }

  private Optional<Map<String, Node>> arguments(
      Template template,
      Map<String, Map.Entry<Value, Value>> given,
      Value name,
      Optional<Span.Use> use) {
    List<Diagnostic> faults = new ArrayList<>();
    Set<String> parameters = template.parameters().keySet();
    String uses = "uses the template `" + template.name() + "`";
    if (template.steps().isEmpty()) {
      faults.add(
          name.subject()
              .error(ErrorCode.MISSING_FIELD, uses + ", which has no `steps`", name.span()));
    }
    given.forEach(
        (key, pair) -> {
          if (!parameters.contains(key) && !template.steps().isEmpty()) {
            faults.add(
                Names.suggest(
                    name.subject()
                        .error(
                            ErrorCode.FIELD,
                            uses + ", which has no parameter `" + key + "`",
                            pair.getKey().span()),
                    key,
                    parameters));
          }
        });
    boolean misspelt = !faults.isEmpty();
    Map<String, Node> arguments = new LinkedHashMap<>();
    template
        .parameters()
        .forEach(
            (key, fallback) -> {
              // A default sees the parameters before it.
              Optional<Node> value =
                  Optional.ofNullable(given.get(key))
                      .flatMap(pair -> pair.getValue().node())
                      .or(
                          () ->
                              fallback.map(
                                  node ->
                                      copies.of(
                                          node,
                                          new TemplateScope(Map.copyOf(arguments), Map.of()),
                                          use)));
              value.ifPresent(node -> arguments.put(key, node));
              if (value.isEmpty() && !misspelt) {
                faults.add(
                    name.subject()
                        .error(
                            ErrorCode.MISSING_FIELD,
                            uses + " without its parameter `" + key + "`",
                            name.span())
                        .withHelp("give it under `parameters`"));
              }
            });
    faults.forEach(
        fault ->
            reading
                .findings()
                .error(fault.withNote("the template is defined at " + template.span())));
    return faults.isEmpty() ? Optional.of(arguments) : Optional.empty();
  }

  /** The last step takes the name of the use, and the others take it before their own. */
  private List<Value> instance(
      Template template,
      Map<String, Node> arguments,
      Optional<Span.Use> use,
      Value entry,
      String asset) {
    TemplateScope scope = new TemplateScope(arguments, new HashMap<>());
    String prefix = prefixes.getOrDefault(asset, asset) + "__";
    List<Value> body = new ArrayList<>();
    for (Value written : template.steps()) {
      Value step = entry.holding(copies.of(written.node().orElseThrow(), scope, use));
      boolean last = body.size() == template.steps().size() - 1;
      step.peekText("name")
          .ifPresent(name -> scope.assets().put(name, last ? asset : prefix + name));
      if (last) {
        prefixes.put(asset, prefix + step.peekText("name").orElse("result"));
      }
      for (String side : List.of("pass", "fail")) {
        step.peek("split")
            .flatMap(split -> split.peekText(side))
            .ifPresent(name -> scope.assets().put(name, prefix + name));
      }
      body.add(last ? asResult(step, entry) : step);
    }
    requireRoom(entry.peek(USE).orElseThrow(), 0);
    return body.stream().flatMap(step -> expand(step).stream()).toList();
  }

  private static Value asResult(Value step, Value entry) {
    if (!(step.node().orElseThrow() instanceof Node.Mapping own)) {
      return step;
    }
    Map<String, Node.Entry> entries = new LinkedHashMap<>(own.entries());
    ((Node.Mapping) entry.node().orElseThrow())
        .entries()
        .forEach(
            (key, field) -> {
              if ((key.equals("name") || METADATA.contains(key))
                  && entry.peek(key).filter(Value::isNull).isEmpty()) {
                entries.merge(key, field, TemplateSection::added);
              }
            });
    return step.holding(new Node.Mapping(entries, own.span()));
  }

  /**
   * A use adds to the tags and the {@code meta} of a step, so that it cannot drop {@code pii} by
   * chance.
   */
  private static Node.Entry added(Node.Entry own, Node.Entry given) {
    if (own.value() instanceof Node.Sequence first && given.value() instanceof Node.Sequence more) {
      return new Node.Entry(
          given.key(),
          new Node.Sequence(
              Stream.concat(first.items().stream(), more.items().stream()).toList(), more.span()));
    }
    if (own.value() instanceof Node.Mapping first && given.value() instanceof Node.Mapping more) {
      Map<String, Node.Entry> entries = new LinkedHashMap<>(first.entries());
      entries.putAll(more.entries());
      return new Node.Entry(given.key(), new Node.Mapping(entries, more.span()));
    }
    return given;
  }
}
