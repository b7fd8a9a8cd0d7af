package dev.teckel.internal.runtime.files;

import dev.teckel.internal.files.path.Workspace;
import dev.teckel.internal.files.read.InputFiles;
import dev.teckel.model.Config;
import dev.teckel.model.InputSource;
import dev.teckel.model.Pipeline;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Keeps the files that a run writes beside its outputs away from its data. The report,
 * notifications and bad rows are not staged, and a failed run writes them too.
 */
public final class SideFiles {
  private final Pipeline pipeline;
  private final Workspace workspace;

  public SideFiles(Pipeline pipeline, Workspace workspace) {
    this.pipeline = pipeline;
    this.workspace = workspace;
  }

  /** An error for each file of the document's own that would spoil data. */
  public List<Diagnostic> inspect() {
    List<Diagnostic> errors = new ArrayList<>();
    for (Config.Notification target :
        Stream.concat(
                pipeline.config().onSuccess().stream(), pipeline.config().onFailure().stream())
            .toList()) {
      if (target.channel() == Config.Channel.FILE) {
        locate(target.target(), new Origin("notifications", target.span()))
            .flatMap(this::owner)
            .ifPresent(
                owner ->
                    errors.add(clash("a notification", target.target(), owner).at(target.span())));
      }
    }
    for (InputSource input : pipeline.inputs()) {
      input
          .options()
          .forEach(
              (name, path) -> {
                // The reader keeps this file out of its input, and replaces nothing but earlier bad
                // rows.
                if (name.equalsIgnoreCase("badRecordsPath")) {
                  locate(path, input.origin())
                      .flatMap(this::writer)
                      .ifPresent(
                          owner ->
                              errors.add(
                                  clash("the bad rows of input `" + input.name() + "`", path, owner)
                                      .at(input.origin())));
                }
              });
    }
    return errors;
  }

  /** The error, if the run's report would replace data. */
  public Optional<Diagnostic> inspectReport(Path report) {
    return owner(Workspace.followLinks(report))
        .map(owner -> clash("the report", workspace.display(report), owner));
  }

  private static Diagnostic clash(String what, String path, String owner) {
    return Diagnostic.error(
            ErrorCode.PATH, what + " cannot be written to `" + path + "`, which " + owner)
        .withHelp("choose another path");
  }

  private Optional<String> owner(Path file) {
    return writer(file)
        .or(
            () ->
                pipeline.inputs().stream()
                    .filter(input -> reads(input, file))
                    .findFirst()
                    .map(input -> "input `" + input.name() + "` reads"));
  }

  private Optional<String> writer(Path file) {
    return FileOptions.written(pipeline).stream()
        .filter(output -> locate(output.path(), output.origin()).equals(Optional.of(file)))
        .findFirst()
        .map(output -> "receives rows of asset `" + output.name() + "`");
  }

  private boolean reads(InputSource input, Path file) {
    if (locate(input.path(), input.origin()).equals(Optional.of(file))) {
      return true;
    }
    try {
      return Files.exists(file)
          && InputFiles.of(input, workspace).stream()
              .map(Workspace::followLinks)
              .anyMatch(file::equals);
    } catch (TeckelException reportedWhenOpened) {
      return false;
    }
  }

  private Optional<Path> locate(String path, Origin origin) {
    try {
      return Optional.of(Workspace.followLinks(workspace.resolve(path, origin)));
    } catch (TeckelException reportedWhenUsed) {
      return Optional.empty();
    }
  }
}
