package dev.teckel.internal.cli.args;

import dev.teckel.internal.common.Diagnostics;
import dev.teckel.internal.parser.input.Document;
import dev.teckel.internal.parser.yaml.SourceFile;
import dev.teckel.internal.parser.yaml.YamlLoader;
import dev.teckel.internal.parser.yaml.YamlScalar;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Span;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the file of {@code --vars}. Its values are text, and hold no placeholders. */
public final class VariableFile {
  private static final Pattern MAPPING_NAME = Pattern.compile("(?is).*\\.(ya?ml|json)");
  private static final Pattern ASSIGNMENT =
      Pattern.compile("(?s)(?:export\\s+)?([\\w.]+)\\s*=\\s*(?:\"(.*)\"|'(.*)'|(.*))");

  private VariableFile() {}

  public static Map<String, String> parse(Document file) {
    List<Diagnostic> errors = new ArrayList<>();
    Map<String, String> variables =
        MAPPING_NAME.matcher(file.name()).matches()
            ? mapping(file, errors)
            : assignments(file, errors);
    Diagnostics.refuse(errors);
    return variables;
  }

  private static Map<String, String> mapping(Document file, List<Diagnostic> errors) {
    Map<String, String> variables = new LinkedHashMap<>();
    YamlLoader.load(new SourceFile(file.name(), file.text()), errors::add)
        .ifPresent(
            root ->
                root.entries()
                    .forEach(
                        (name, entry) -> {
                          if (entry.value() instanceof YamlScalar scalar) {
                            variables.put(name, scalar.value());
                          } else {
                            errors.add(
                                Diagnostic.error(
                                        ErrorCode.FIELD,
                                        "variable `" + name + "` needs a single value")
                                    .at(entry.key().span()));
                          }
                        }));
    return variables;
  }

  private static Map<String, String> assignments(Document file, List<Diagnostic> errors) {
    Map<String, String> variables = new LinkedHashMap<>();
    List<String> lines =
        file.text().replaceFirst("^\uFEFF", "").lines().map(String::strip).toList();
    for (int i = 0; i < lines.size(); i++) {
      Matcher line = ASSIGNMENT.matcher(lines.get(i));
      if (line.matches()) {
        variables.put(
            line.group(1),
            Stream.of(line.group(2), line.group(3), line.group(4))
                .filter(Objects::nonNull)
                .findFirst()
                .orElseThrow());
      } else if (!lines.get(i).isEmpty() && !lines.get(i).startsWith("#")) {
        errors.add(
            Diagnostic.error(
                    ErrorCode.SYNTAX, "`" + file.name() + "` has a line that is not NAME=value")
                .at(new Span(file.name(), i + 1, 1, 1, ""))
                .withHelp("a YAML or JSON mapping needs a name that ends in .yaml or .json"));
        break;
      }
    }
    return variables;
  }
}
