package dev.teckel.internal.component;

import dev.teckel.api.Component;
import dev.teckel.api.ComponentContext;
import dev.teckel.model.source.AssetRef;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * The built-in component {@code snakeCaseColumns}, which renames {@code Order Date} and {@code
 * orderDate} to {@code order_date}. A document cannot say this by itself, since it depends on the
 * columns.
 */
public final class SnakeCaseColumns implements Component {
  private static final Pattern WORD_START =
      Pattern.compile("(?<=[\\p{Ll}\\p{N}])(?=\\p{Lu})|(?<=\\p{Lu})(?=\\p{Lu}\\p{Ll})");
  private static final Pattern SEPARATORS = Pattern.compile("[^\\p{L}\\p{M}\\p{N}]+");

  @Override
  public String name() {
    return "snakeCaseColumns";
  }

  @Override
  public AssetRef apply(ComponentContext context) {
    for (String option : context.options().keySet()) {
      if (!option.equals("prefix")) {
        throw new IllegalArgumentException(
            "`" + option + "` is unknown, and the only option is `prefix`");
      }
    }
    String prefix = context.options().getOrDefault("prefix", "");
    List<String> columns =
        context.schema(context.input()).names().stream()
            .map(
                column ->
                    ComponentContext.quoteName(column)
                        + " as "
                        + ComponentContext.quoteName(prefix + snakeCase(column)))
            .toList();
    return context.select(context.input(), columns);
  }

  /** A name without any letter or digit stays as it is. */
  private static String snakeCase(String column) {
    String words =
        SEPARATORS.matcher(WORD_START.matcher(column).replaceAll(" ")).replaceAll(" ").strip();
    return words.isEmpty() ? column : words.replace(' ', '_').toLowerCase(Locale.ROOT);
  }
}
