package dev.teckel.internal.agreement.generate;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The forms of expressions in one resource; {@code scalars.txt} explains the notation. */
final class Grammar {
  private static final Pattern HEADING = Pattern.compile("\\[(\\w+)(?: < (\\w+))?]");

  static final Pattern HOLE = Pattern.compile("\\{([a-z]+)(?:\\+([a-z]+))?}");
  static final Grammar SCALARS = new Grammar("scalars.txt");
  static final Grammar AGGREGATES = new Grammar("aggregates.txt");
  static final Grammar SEQUENCES = new Grammar("sequences.txt");
  static final Grammar RANKS = new Grammar("ranks.txt");
  static final Grammar POSITIONS = new Grammar("positions.txt");

  record Form(String kind, String text, boolean isConstant) {
    @Override
    public String toString() {
      return text;
    }
  }

  private final List<Form> forms = new ArrayList<>();
  private final Map<String, String> wider = new HashMap<>();

  private Grammar(String resource) {
    String kind = "";
    for (String line : read(resource).lines().toList()) {
      Matcher heading = HEADING.matcher(line);
      if (heading.matches()) {
        kind = heading.group(1);
        wider.put(kind, heading.group(2) == null ? kind : heading.group(2));
      } else if (!line.isBlank() && !line.startsWith("#")) {
        forms.add(new Form(kind, line, !HOLE.matcher(line).find()));
      }
    }
  }

  private static String read(String resource) {
    try (InputStream text = Grammar.class.getResourceAsStream(resource)) {
      return new String(text.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  boolean isWithin(String kind, String wanted) {
    return kind.equals(wanted) || wanted.equals(wider.get(kind));
  }

  List<Form> forms() {
    return List.copyOf(forms);
  }

  List<Form> forms(String kind) {
    return forms.stream().filter(form -> isWithin(form.kind(), kind)).toList();
  }
}
