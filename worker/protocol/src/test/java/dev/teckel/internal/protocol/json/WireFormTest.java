package dev.teckel.internal.protocol.json;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.Descriptors;
import dev.teckel.internal.protocol.v1.TeckelProto;
import dev.teckel.model.Config;
import dev.teckel.model.InputSource;
import dev.teckel.model.OutputSource;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.metadata.AssetMetadata;
import dev.teckel.model.source.Source;
import dev.teckel.model.type.Rows;
import java.lang.reflect.Type;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/**
 * Released clients and workers depend on these forms, so a change must be meant, and may only add.
 */
class WireFormTest {
  private static final Path LISTS =
      Path.of(System.getProperty("teckel.repository"), "worker/protocol/src/test/resources");

  private final Map<String, String> types = new TreeMap<>();

  @Test
  void theModelHasTheListedForm() {
    List.of(
            Source.class,
            InputSource.class,
            OutputSource.class,
            Rows.class,
            Diagnostic.class,
            Config.Cache.class)
        .forEach(this::describe);
    assertThat(LISTS.resolve("model-v1.txt"))
        .content(StandardCharsets.UTF_8)
        .isEqualTo(
            types.entrySet().stream()
                .map(type -> type.getKey() + " = " + type.getValue() + "\n")
                .collect(Collectors.joining()));
  }

  private String describe(Type type) {
    Class<?> raw = Shapes.raw(type);
    if (raw == List.class || raw == Optional.class || raw == Map.class) {
      return (raw == List.class ? "[%s]" : raw == Map.class ? "{%s}" : "%s?")
          .formatted(describe(Shapes.held(type)));
    }
    if (!raw.getName().startsWith("dev.teckel.") || raw == Span.class) {
      return raw == Object.class
          ? "value"
          : raw.getSimpleName().toLowerCase(Locale.ROOT).replaceFirst("^optional(.*)", "$1?");
    }
    String name = raw.getName().replaceFirst(".*\\.", "").replace('$', '.');
    if (types.putIfAbsent(name, "") == null) {
      types.put(name, parts(raw));
    }
    return name;
  }

  private String parts(Class<?> type) {
    if (type.isEnum()) {
      return Arrays.stream(type.getEnumConstants())
          .map(choice -> Shapes.word((Enum<?>) choice))
          .collect(Collectors.joining(" | "));
    }
    if (type.isSealed()) {
      return Shapes.variants(type).entrySet().stream()
          .map(
              variant ->
                  variant.getValue().isEnum()
                      ? describe(variant.getValue())
                      : "{" + variant.getKey() + ": " + describe(variant.getValue()) + "}")
          .collect(Collectors.joining("\n  | "));
    }
    return Shapes.fields(type).stream()
        .filter(field -> field.getType() != AssetMetadata.class)
        .map(field -> field.getName() + ": " + describe(field.getGenericType()))
        .collect(Collectors.joining(", ", "{", "}"));
  }

  /** The list holds the calls and field numbers of eff3ct0/teckel-api. */
  @Test
  void theServiceAgreesWithItsOrigin() {
    Set<String> lines = new TreeSet<>();
    for (Descriptors.MethodDescriptor call :
        TeckelProto.getDescriptor().findServiceByName("TeckelService").getMethods()) {
      lines.add(
          call.getName()
              + "("
              + call.getInputType().getName()
              + ") "
              + call.getOutputType().getName());
      addFields(call.getInputType(), lines);
      addFields(call.getOutputType(), lines);
    }
    assertThat(LISTS.resolve("teckel-service.txt"))
        .content(StandardCharsets.UTF_8)
        .isEqualTo(String.join("\n", lines) + "\n");
  }

  private static void addFields(Descriptors.Descriptor message, Set<String> lines) {
    for (Descriptors.FieldDescriptor field : message.getFields()) {
      if (field.getNumber() >= 100) {
        continue;
      }
      String type = field.isMapField() ? "map" : field.getType().name().toLowerCase(Locale.ROOT);
      if (type.equals("message")) {
        type = (field.isRepeated() ? "repeated " : "") + field.getMessageType().getName();
        addFields(field.getMessageType(), lines);
      }
      lines.add(message.getName() + "." + field.getNumber() + " " + field.getName() + " " + type);
    }
  }
}
