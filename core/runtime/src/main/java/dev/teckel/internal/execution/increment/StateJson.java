package dev.teckel.internal.execution.increment;

import dev.teckel.backend.Increments;
import dev.teckel.internal.connector.input.FileHistory;
import dev.teckel.internal.connector.input.FileHistory.SeenFile;
import dev.teckel.internal.runtime.json.JsonTree;
import dev.teckel.internal.runtime.json.JsonWriter;
import dev.teckel.model.run.Work;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A {@link State} as JSON. Outlines and partitions stand once, and are named by their positions.
 */
final class StateJson {
  private StateJson() {}

  static String write(State state) {
    Map<List<Optional<String>>, Integer> partitions = new LinkedHashMap<>();
    Map<String, List<Integer>> feeds = new LinkedHashMap<>();
    state
        .feeds()
        .forEach(
            (key, fed) ->
                feeds.put(key, fed.stream().map(one -> number(partitions, one)).toList()));
    return JsonWriter.line(
        JsonWriter.object()
            .with("version", State.VERSION)
            .with("way", state.way())
            .with("plan", state.plan())
            .with("division", state.division())
            .with("inputs", state.inputs().stream().map(StateJson::write).toList())
            .with("keys", state.keys())
            .with("filled", state.keys().stream().filter(state.filled()::contains).toList())
            .with("partitions", partitions.keySet())
            .with("feeds", feeds)
            .with("kept", state.kept().stream().map(StateJson::write).toList()),
        UnaryOperator.identity());
  }

  private static <T> int number(Map<T, Integer> numbers, T item) {
    return numbers.computeIfAbsent(item, unused -> numbers.size());
  }

  private static JsonWriter write(State.Input input) {
    Map<String, Integer> outlines = new LinkedHashMap<>();
    List<List<?>> files = new ArrayList<>();
    for (SeenFile file : input.history().files()) {
      Optional<Integer> outline = file.outline().map(text -> number(outlines, text));
      files.add(List.of(file.name(), file.stamp(), file.version(), outline));
    }
    return JsonWriter.object()
        .with("name", input.name())
        .with("place", input.place())
        .with("reading", input.reading())
        .with("version", input.version())
        .with("changes", input.changes())
        .with("columns", input.columns())
        .with("orderedText", new TreeSet<>(input.history().orderedText()))
        .with("outlines", outlines.keySet())
        .with("formerOutlines", input.history().formerOutlines())
        .with("files", files)
        .with("position", input.position().map(StateJson::write))
        .with("taker", input.taker().map(StateJson::write));
  }

  private static List<String> write(Increments.Taker taker) {
    return List.of(taker.pipeline(), taker.steps(), taker.filters(), taker.variableLines());
  }

  private static JsonWriter write(State.Position position) {
    return JsonWriter.object()
        .with("cursor", position.cursor())
        .with("value", position.value())
        .with("ties", position.ties())
        .with("columns", position.columns())
        .with("types", position.types());
  }

  private static JsonWriter write(State.Kept kept) {
    return JsonWriter.object()
        .with("id", kept.id())
        .with("keys", kept.keys())
        .with("batches", kept.batches())
        .with("total", kept.total());
  }

  /** Fails with an {@link IllegalArgumentException} that says what is wrong. */
  static State read(String text) {
    Node state = new Node(JsonTree.read(text));
    int version = state.get("version").number();
    if (version != State.VERSION) {
      throw new IllegalArgumentException("it has version " + version + ", of a later Teckel");
    }
    List<List<Optional<String>>> partitions =
        state.get("partitions").list(one -> one.list(value -> value.optional(Node::text)));
    return new State(
        Work.Way.valueOf(state.get("way").text().toUpperCase(Locale.ROOT)),
        state.get("plan").text(),
        state.get("division").text(),
        state.get("inputs").list(StateJson::input),
        state.get("keys").list(Node::text),
        new HashSet<>(state.get("filled").list(Node::text)),
        state.get("feeds").map(fed -> new LinkedHashSet<>(fed.list(one -> one.among(partitions)))),
        state.get("kept").list(StateJson::kept));
  }

  private static State.Input input(Node input) {
    List<String> outlines = input.get("outlines").list(Node::text);
    return new State.Input(
        input.get("name").text(),
        input.get("place").text(),
        input.get("reading").text(),
        input.get("version").text(),
        input.get("changes").number(),
        input.get("columns").map(Node::text),
        new FileHistory(
            input.get("files").list(file -> file(file, outlines)),
            Set.copyOf(input.get("orderedText").list(Node::text)),
            input.get("formerOutlines").list(Node::text)),
        input.get("position").optional(StateJson::position),
        input.get("taker").optional(StateJson::taker));
  }

  private static Increments.Taker taker(Node taker) {
    return new Increments.Taker(
        taker.at(0).text(), taker.at(1).text(), taker.at(2).text(), taker.at(3).text());
  }

  private static SeenFile file(Node file, List<String> outlines) {
    return new SeenFile(
        file.at(0).text(),
        file.at(1).text(),
        file.at(2).text(),
        file.at(3).optional(outline -> outline.among(outlines)));
  }

  private static State.Position position(Node position) {
    return new State.Position(
        position.get("cursor").text(),
        position.get("value").text(),
        position.get("ties").optional(Node::text),
        position.get("columns").list(Node::text),
        position.get("types").optional(types -> types.map(Node::text)).orElse(Map.of()));
  }

  private static State.Kept kept(Node kept) {
    return new State.Kept(
        kept.get("id").text(),
        kept.get("keys").list(Node::text),
        kept.get("batches").list(Node::text),
        kept.get("total").optional(Node::text));
  }

  private record Node(@Nullable Object value) {
    private <T> T as(Class<T> kind) {
      if (!kind.isInstance(value)) {
        throw damaged();
      }
      return kind.cast(Objects.requireNonNull(value));
    }

    private static IllegalArgumentException damaged() {
      return new IllegalArgumentException("it is damaged");
    }

    Node get(String name) {
      return new Node(as(Map.class).get(name));
    }

    Node at(int position) {
      List<?> items = as(List.class);
      return new Node(position < items.size() ? items.get(position) : null);
    }

    String text() {
      return as(String.class);
    }

    int number() {
      return as(Number.class).intValue();
    }

    <T> T among(List<T> items) {
      if (number() < 0 || number() >= items.size()) {
        throw damaged();
      }
      return items.get(number());
    }

    <T> Optional<T> optional(Function<Node, T> read) {
      return value == null ? Optional.empty() : Optional.of(read.apply(this));
    }

    <T> List<T> list(Function<Node, T> read) {
      List<?> items = as(List.class);
      return items.stream().map(Node::new).map(read).toList();
    }

    <T> Map<String, T> map(Function<Node, T> read) {
      Map<String, T> entries = new LinkedHashMap<>();
      Map<?, ?> fields = as(Map.class);
      fields.forEach((name, field) -> entries.put((String) name, read.apply(new Node(field))));
      return entries;
    }
  }
}
