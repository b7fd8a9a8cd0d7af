package dev.teckel.internal.runtime.stream;

import dev.teckel.internal.files.path.Workspace;
import dev.teckel.model.OutputSource;
import dev.teckel.model.StreamingInput;
import dev.teckel.model.StreamingOutput;
import dev.teckel.model.Trigger;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.spi.Location;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Makes the paths of streams absolute, and keeps what they write apart from all else. */
final class StreamPaths {
  /** Within a folder of files, under a name that readers of the folder skip. */
  private static final String DEFAULT_CHECKPOINT = "_checkpoint";

  /** A path, with its links followed, and what uses it. */
  private record Use(String path, String user) {
    boolean overlaps(Use other) {
      return (path + "/").startsWith(other.path + "/") || (other.path + "/").startsWith(path + "/");
    }
  }

  private final Workspace workspace;
  private final List<Use> written = new ArrayList<>();
  private final List<Use> watched = new ArrayList<>();

  StreamPaths(Workspace workspace) {
    this.workspace = workspace;
  }

  StreamingInput locate(StreamingInput input) {
    Origin at = input.origin();
    Optional<String> path = path(at, input.format(), input.path(), input.options());
    path.ifPresent(folder -> watched.add(use(folder, "the folder of input `" + at.asset() + "`")));
    return new StreamingInput(at, input.format(), path, input.options(), input.trigger());
  }

  /** Notes where a batch output goes. */
  void reserve(OutputSource output) {
    if (!Location.of(output).isDatabase()) {
      written.add(
          use(
              resolve(output.path(), output.origin()),
              "the path of output `" + output.name() + "`"));
    }
  }

  /** To be called once the inputs are located and the batch outputs reserved. */
  StreamingOutput locate(StreamingOutput output, Trigger trigger) {
    Origin at = output.origin();
    Optional<String> path = path(at, output.format(), output.path(), output.options());
    Optional<String> checkpoint = output.checkpointLocation().map(given -> resolve(given, at));
    path.ifPresent(folder -> claim(use(folder, "the path of output `" + at.asset() + "`"), at));
    checkpoint
        .filter(
            folder ->
                path.filter(
                        files -> folder.startsWith(files + "/_") || folder.startsWith(files + "/."))
                    .isEmpty())
        .ifPresent(
            folder -> claim(use(folder, "the checkpoint of output `" + at.asset() + "`"), at));
    return new StreamingOutput(
        at,
        output.format(),
        path,
        output.options(),
        output.outputMode(),
        checkpoint.or(() -> path.map(folder -> folder + "/" + DEFAULT_CHECKPOINT)),
        Optional.of(trigger));
  }

  private Optional<String> path(
      Origin at, String format, Optional<String> path, Map<String, String> options) {
    for (String field : List.of("path", "checkpointLocation")) {
      if (options.keySet().stream().anyMatch(field::equalsIgnoreCase)) {
        throw invalid(
            at,
            ErrorCode.FIELD,
            "has `" + field + "` among its options",
            "write it beside `format`");
      }
    }
    if (Location.isDatabase(format)) {
      throw TeckelException.failed(
          Diagnostic.error(
                  ErrorCode.UNSUPPORTED,
                  "stream `" + at.asset() + "` has the format `jdbc`, which cannot stream")
              .withHelp("use `kafka` or a format of files")
              .at(at));
    }
    boolean isTopic = format.equalsIgnoreCase("kafka");
    if (isTopic && path.isPresent()) {
      throw invalid(
          at,
          ErrorCode.FIELD,
          "has a `path`, which Kafka has no use for",
          "name the topic in the option `subscribe` of an input, or `topic` of an output");
    }
    if (!isTopic && path.isEmpty()) {
      throw invalid(at, ErrorCode.MISSING_FIELD, "has no `path`", "name the folder of its files");
    }
    return path.map(given -> resolve(given, at));
  }

  private String resolve(String path, Origin at) {
    return !Location.of(path).isLocal() && workspace.allowsUris()
        ? path.replaceFirst("/+$", "")
        : workspace.resolve(path, at).toString();
  }

  private void claim(Use use, Origin at) {
    Optional<Use> other =
        Stream.concat(written.stream(), watched.stream()).filter(use::overlaps).findFirst();
    if (other.isPresent()) {
      throw TeckelException.failed(
          Diagnostic.error(ErrorCode.PATH, use.user() + " overlaps " + other.get().user())
              .withHelp("give each stream's files and each checkpoint a folder of its own")
              .at(at));
    }
    written.add(use);
  }

  private static Use use(String path, String user) {
    return new Use(
        Location.of(path).isLocal() ? Workspace.followLinks(Path.of(path)).toString() : path, user);
  }

  /** A located path as messages show it. */
  String display(String path) {
    return Location.of(path).isLocal() ? workspace.display(Path.of(path)) : path;
  }

  private static TeckelException invalid(Origin at, ErrorCode code, String problem, String help) {
    return TeckelException.invalid(
        Diagnostic.error(code, "stream `" + at.asset() + "` " + problem).withHelp(help).at(at));
  }
}
