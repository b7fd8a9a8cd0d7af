package dev.teckel.internal.runtime.quality;

import dev.teckel.internal.common.Names;
import dev.teckel.model.quality.Rule;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The check of an asset's columns, which needs no row (§17.3.1). */
final class SchemaProbe {
  private SchemaProbe() {}

  static Probe of(Rule.Schema rule, StructType schema) {
    List<String> names = schema.names();
    Set<String> problems = new LinkedHashSet<>();
    Stream.concat(rule.required().stream(), rule.types().keySet().stream())
        .filter(name -> Names.matches(name, names).isEmpty())
        .forEach(name -> problems.add("column `" + name + "` is missing"));
    for (String glob : rule.forbidden()) {
      names.stream()
          .filter(pattern(glob).asMatchPredicate())
          .forEach(name -> problems.add("column `" + name + "` is forbidden"));
    }
    rule.types()
        .forEach(
            (name, wanted) -> {
              for (int position : Names.matches(name, names)) {
                DataType actual = schema.fields().get(position).type();
                if (!accepts(wanted, actual)) {
                  problems.add("column `" + name + "` is " + actual + ", not " + wanted);
                }
              }
            });
    return new Probe(
        List.of(),
        expected(rule),
        Optional.empty(),
        () -> Finding.of(List.copyOf(problems), Optional.of(schema.toString())));
  }

  private static boolean accepts(DataType wanted, DataType actual) {
    return wanted == SimpleType.INTEGER
        ? actual.isWhole()
        : wanted.toString().equals(actual.toString());
  }

  private static Pattern pattern(String glob) {
    StringBuilder pattern = new StringBuilder();
    glob.codePoints()
        .mapToObj(Character::toString)
        .forEach(
            character ->
                pattern.append(
                    switch (character) {
                      case "*" -> ".*";
                      case "?" -> ".";
                      default -> Pattern.quote(character);
                    }));
    return Pattern.compile(
        pattern.toString(), Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE | Pattern.DOTALL);
  }

  private static String expected(Rule.Schema rule) {
    List<String> parts = new ArrayList<>();
    rule.required().forEach(name -> parts.add("has " + name));
    rule.forbidden().forEach(glob -> parts.add("has no " + glob));
    rule.types().forEach((name, type) -> parts.add(name + " is " + type));
    return String.join(", ", parts);
  }
}
