package dev.teckel.internal.tools;

import dev.teckel.internal.common.Names;
import dev.teckel.internal.common.Words;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import java.util.List;

/** Errors for a name that a user asked for, and that is not there. */
public final class Unknown {
  private static final int MOST_LISTED = 30;

  private Unknown() {}

  public static Diagnostic asset(String name, List<String> assets) {
    return Names.suggest(
        Diagnostic.error(ErrorCode.UNKNOWN_ASSET, "the pipeline has no asset `" + name + "`")
            .withHelp("its assets are " + listed(assets)),
        name,
        assets);
  }

  public static Diagnostic column(String asset, String name, List<String> columns) {
    return Names.suggest(
        Diagnostic.error(
                ErrorCode.UNKNOWN_COLUMN, "asset `" + asset + "` has no column `" + name + "`")
            .withHelp("its columns are " + listed(columns)),
        name,
        columns);
  }

  /** The names with commas between them, cut short if they are many. */
  public static String listed(List<String> names) {
    return Words.some(names, MOST_LISTED);
  }
}
