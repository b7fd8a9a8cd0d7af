package example;

import static dev.teckel.api.ComponentContext.quoteName;
import static dev.teckel.api.ComponentContext.quoteText;

import dev.teckel.api.Component;
import dev.teckel.api.ComponentContext;
import dev.teckel.model.source.AssetRef;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Replaces each column whose name matches the option {@code columns} by its salted SHA-256. */
public final class Pseudonymize implements Component {
  @Override
  public String name() {
    return "pseudonymize";
  }

  @Override
  public AssetRef apply(ComponentContext context) {
    Pattern personal = Pattern.compile(required(context, "columns"));
    String salt = quoteText(required(context, "salt"));
    List<String> names = context.schema(context.input()).names();
    if (names.stream().noneMatch(personal.asMatchPredicate())) {
      throw new IllegalArgumentException("`columns` matches none of " + names);
    }
    List<String> entries = new ArrayList<>();
    for (String name : names) {
      String column = quoteName(name);
      String hash = "sha2(" + salt + " || CAST(" + column + " AS string), 256)";
      entries.add((personal.matcher(name).matches() ? hash : column) + " as " + column);
    }
    return context.select(context.input(), entries);
  }

  private static String required(ComponentContext context, String option) {
    String value = context.options().get(option);
    if (value == null) {
      throw new IllegalArgumentException("`" + option + "` is missing");
    }
    return value;
  }
}
