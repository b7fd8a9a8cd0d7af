package dev.teckel.internal.lsp.text;

import dev.teckel.internal.common.Fact;
import dev.teckel.internal.parser.yaml.Node;
import dev.teckel.internal.parser.yaml.SourceFile;
import dev.teckel.internal.parser.yaml.YamlLoader;
import dev.teckel.model.diagnostic.Diagnostic;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Makes half-typed YAML loadable by changing single lines, so that all others keep their places.
 */
public final class YamlRepair {
  private static final int MOST_BROKEN_LINES = 5;

  private YamlRepair() {}

  public static Optional<Node.Mapping> load(EditedText text) {
    return YamlLoader.load(new SourceFile("", text.text()), error -> {});
  }

  /** The text with its broken lines closed, or else emptied. It may still be broken. */
  public static EditedText mended(EditedText broken) {
    EditedText text = broken;
    for (int round = 0; round < MOST_BROKEN_LINES; round++) {
      List<Integer> suspects = suspects(text);
      if (suspects.isEmpty()) {
        break;
      }
      for (UnaryOperator<String> mend :
          List.<UnaryOperator<String>>of(YamlRepair::closed, line -> "")) {
        for (int line : suspects) {
          EditedText tried = text.with(line, mend.apply(text.line(line)));
          if (!tried.equals(text) && load(tried).isPresent()) {
            return tried;
          }
        }
      }
      text = text.with(suspects.get(0), "");
    }
    return text;
  }

  /** The lines that may be to blame, the likeliest first. None if the text loads. */
  private static List<Integer> suspects(EditedText text) {
    List<Diagnostic> errors = new ArrayList<>();
    if (YamlLoader.load(new SourceFile("", text.text()), errors::add).isPresent()) {
      return List.of();
    }
    Diagnostic error = errors.get(errors.size() - 1);
    int noticed = Math.min(error.span().line(), text.lines().size()) - 1;
    List<Integer> lines = new ArrayList<>();
    Fact.LINE.of(error).ifPresent(line -> lines.add(Integer.parseInt(line) - 1));
    IntStream.iterate(noticed, line -> line >= 0, line -> line - 1)
        .filter(line -> !text.line(line).isBlank())
        .limit(2)
        .forEach(lines::add);
    // A quote that is left open ends at the next one, which may be far below.
    IntStream.iterate(noticed, line -> line >= 0, line -> line - 1)
        .filter(line -> !closed(text.line(line)).equals(text.line(line)))
        .limit(1)
        .forEach(line -> lines.add(0, line));
    return lines.stream().distinct().toList();
  }

  /** The line, with the quote and the brackets that it leaves open closed. */
  public static String closed(String line) {
    StringBuilder closers = new StringBuilder();
    char quote = 0;
    boolean startsValue = true;
    for (int i = 0; i < line.length(); i++) {
      char c = line.charAt(i);
      if (quote != 0) {
        if ((quote == '"' && c == '\\') || (quote == '\'' && line.startsWith("''", i))) {
          i++;
        } else if (c == quote) {
          quote = 0;
        }
      } else if (c == '#' && (i == 0 || line.charAt(i - 1) == ' ')) {
        return closers.isEmpty() ? line : line.substring(0, i) + closers;
      } else if (startsValue && (c == '"' || c == '\'')) {
        quote = c;
        startsValue = false;
      } else if (startsValue && (c == '{' || c == '[')) {
        closers.insert(0, c == '{' ? '}' : ']');
      } else if (line.startsWith("${", i) && line.indexOf('}', i) > 0) {
        i = line.indexOf('}', i);
        startsValue = false;
      } else if (!closers.isEmpty() && c == closers.charAt(0)) {
        closers.deleteCharAt(0);
      } else if (c != ' ') {
        startsValue =
            line.startsWith(": ", i)
                || (c == ',' && !closers.isEmpty())
                || (startsValue && line.startsWith("- ", i));
      }
    }
    return line + (quote == 0 ? "" : String.valueOf(quote)) + closers;
  }
}
