package dev.teckel.internal.files.publish;

import dev.teckel.internal.files.path.Credentials;
import dev.teckel.internal.files.path.Workspace;
import dev.teckel.internal.files.write.OutputFormat;
import dev.teckel.internal.files.write.OutputProblems;
import dev.teckel.model.OutputSource;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.spi.Location;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Keeps the outputs of a run apart, whoever writes them. */
public final class Overlaps {
  private Overlaps() {}

  /**
   * An absolute path with its links followed, or a URI, ending in a slash. It starts with that of
   * every place around it.
   */
  public static String place(String path) {
    return (!Location.of(path).isLocal()
            ? path.replaceFirst("(?i)^s3a?:", "s3:")
            : Workspace.followLinks(Path.of(path)).toString())
        .replaceFirst("/*$", "/");
  }

  /** That of an output of files. */
  public static String place(OutputSource output, Workspace workspace) {
    return place(
        Location.of(output).isLocal()
            ? workspace.resolve(output.path(), output.origin()).toString()
            : output.path());
  }

  /**
   * Refuses outputs of which one is at or inside another's path. Tables may share a database, and
   * sheets a workbook.
   */
  public static void refuse(List<OutputSource> outputs, Workspace workspace) {
    List<OutputSource> files =
        outputs.stream().filter(output -> !Location.of(output).isDatabase()).toList();
    List<String> places = files.stream().map(output -> place(output, workspace)).toList();
    Map<String, Integer> first = new HashMap<>();
    for (int i = 0; i < places.size(); i++) {
      first.putIfAbsent(places.get(i), i);
    }
    for (int inner = 0; inner < places.size(); inner++) {
      String place = places.get(inner);
      for (int end = place.length() - 1; end >= 0; end = place.lastIndexOf('/', end - 1)) {
        int outer = first.getOrDefault(place.substring(0, end + 1), inner);
        boolean sheets =
            end == place.length() - 1
                && OutputFormat.isWorkbook(files.get(inner))
                && OutputFormat.isWorkbook(files.get(outer));
        if (outer != inner && !sheets) {
          throw refusal(files.get(inner), files.get(outer), end == place.length() - 1, workspace);
        }
      }
    }
  }

  private static TeckelException refusal(
      OutputSource inner, OutputSource outer, boolean same, Workspace workspace) {
    String relation =
        same
            ? "which is also the path"
            : "which is inside `" + display(outer, workspace) + "`, the path";
    return OutputProblems.invalid(
        inner.origin(),
        ErrorCode.PATH,
        "is written to `"
            + display(inner, workspace)
            + "`, "
            + relation
            + " of output `"
            + outer.name()
            + "`",
        "give each output a path of its own");
  }

  /** An output's path as messages show it. */
  public static String display(OutputSource output, Workspace workspace) {
    return Location.of(output).isLocal()
        ? workspace.display(workspace.resolve(output.path(), output.origin()))
        : Credentials.removed(output.path());
  }
}
