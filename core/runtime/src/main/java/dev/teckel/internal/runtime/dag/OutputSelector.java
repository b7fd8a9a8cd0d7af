package dev.teckel.internal.runtime.dag;

import dev.teckel.internal.common.Names;
import dev.teckel.internal.files.read.InputFiles;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One word of {@code --only}: the name of an asset, a glob of those, or {@code tag:NAME}. */
public record OutputSelector(String text) {
  private static final String TAG = "tag:";

  /** Each value may hold several, with commas between them. */
  public static List<OutputSelector> of(List<String> values) {
    return values.stream()
        .flatMap(value -> Stream.of(value.split(",(?![^{]*})", -1)))
        .map(String::strip)
        .map(OutputSelector::new)
        .toList();
  }

  public boolean isTag() {
    return text.startsWith(TAG);
  }

  public OutputSelector asTag() {
    return isTag() ? this : new OutputSelector(TAG + text);
  }

  /** Whether it selects what has this name and these tags. */
  public boolean matches(String name, Collection<String> tags) {
    return isTag()
        ? tags.stream().anyMatch(tag -> fits(text.substring(TAG.length()), tag))
        : fits(text, name);
  }

  private static boolean fits(String glob, String name) {
    try {
      return glob.equals(name) || InputFiles.matcher(glob).matches(Path.of(name));
    } catch (InvalidPathException noGlobMatchesThat) {
      return false;
    }
  }

  /** The error for one that selects none of the outputs, which have these names and tags. */
  public Diagnostic unmatched(Collection<String> names, Collection<String> tags) {
    Collection<String> known = isTag() ? tags.stream().map(tag -> TAG + tag).toList() : names;
    String listed =
        known.stream().distinct().map(name -> "`" + name + "`").collect(Collectors.joining(", "));
    Diagnostic error =
        Diagnostic.error(
                ErrorCode.UNKNOWN_ASSET,
                isTag()
                    ? "the run is limited to `" + text + "`, which no output has"
                    : "the run is limited to asset `" + text + "`, which no output writes")
            .withHelp(
                !isTag()
                    ? "the outputs write " + listed
                    : listed.isEmpty() ? "no output has a tag" : "the outputs have " + listed);
    return Names.suggest(error, text, known);
  }
}
