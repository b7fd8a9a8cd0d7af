package dev.teckel.internal.parser.section;

import dev.teckel.internal.parser.expr.FunctionSyntax;
import dev.teckel.internal.parser.lex.Quotes;
import dev.teckel.internal.parser.macro.Macros;
import dev.teckel.internal.parser.read.Fields;
import dev.teckel.internal.parser.read.ParseContext;
import dev.teckel.internal.parser.read.Value;
import dev.teckel.model.diagnostic.TeckelException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads {@code functions}. */
final class FunctionSection {
  private FunctionSection() {}

  static void read(Value section) {
    ParseContext reading = section.reading();
    Map<String, FunctionSyntax> definitions = new LinkedHashMap<>();
    for (Map.Entry<Value, Value> entry : section.entries(Map::entry)) {
      String name = entry.getKey().written();
      if (Fields.isPrivate(name)) {
        continue;
      }
      reading.macros().declare(name, entry.getKey().span(), reading.findings()::error);
      Value text = entry.getValue().about(Macros.subject(name));
      try {
        text.code(Quotes.Language.EXPRESSION, List.of())
            .ifPresent(
                code ->
                    definitions.put(
                        name,
                        FunctionSyntax.parse(
                            code, text.subject(), reading.syntax((construct, span) -> {}))));
      } catch (TeckelException malformed) {
        malformed.diagnostics().forEach(text::report);
      }
    }
    reading.macros().define(definitions, reading.findings()::error);
  }
}
