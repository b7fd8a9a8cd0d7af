package dev.teckel.internal.files.read;

import dev.teckel.internal.common.Names;
import dev.teckel.internal.files.read.option.ReadOptions;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.type.StructType;
import dev.teckel.spi.Connector;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.IntFunction;

/**
 * One input while it is being opened.
 *
 * @param folderColumns the columns that {@code key=value} folders give
 * @param isPartial whether some of its files stay unopened, with nothing known of them
 */
public record OpeningInput(
    Origin origin,
    ReadOptions options,
    ReadContext context,
    List<InputFile> files,
    Set<String> folderColumns,
    boolean isPartial,
    ReadWorkers workers,
    Findings findings,
    Optional<Outlines> outlines) {
  /** As {@link Outlines#beside}, given the outline of each opened file by its position. */
  public List<String> outlinesBeside(List<InputFile> opened, IntFunction<String> outline) {
    if (outlines.isEmpty()) {
      return List.of();
    }
    Map<String, String> own = new HashMap<>();
    for (int i = 0; i < opened.size(); i++) {
      own.putIfAbsent(opened.get(i).display(), outline.apply(i));
    }
    return outlines.get().beside(own);
  }

  /** The run's connector of a format or a compression, which is loaded on first use. */
  public Connector connector(String name) {
    return context.connectors().apply(name, origin);
  }

  /** A line of a file, or a row of a sheet, as messages name it. */
  public String line(long number) {
    return options.csv().line() + " " + number;
  }

  /** Warns the user; {@code predicate} goes on from the input's name. */
  public void warn(String predicate, String help) {
    context.report().accept(InputProblems.warning(origin, predicate).withHelp(help));
  }

  /** Refuses a declared column that none of the files has, as that is most often a slip. */
  public void checkDeclaredColumns(Set<String> filled, Collection<String> inFiles) {
    for (String name : options.schema().map(StructType::names).orElse(List.of())) {
      if (!filled.contains(name)) {
        List<String> undeclared = inFiles.stream().filter(own -> !filled.contains(own)).toList();
        absent(name, Names.nearest(name, undeclared));
      }
    }
  }

  /** Refuses a declared column that no file has, unless a folder gives it or it may be NULL. */
  public void absent(String name, Optional<String> nearest) {
    if (!options.nullIfColumnMissing() && !folderColumns.contains(name)) {
      throw InputProblems.failed(
          origin,
          ErrorCode.DATA,
          "declares `" + name + "`, which no file has",
          InputProblems.absentColumnHelp(nearest));
    }
  }

  /** Stops a long loop once the run is cancelled. */
  public void checkCancelled() {
    context.checkCancelled(origin);
  }

  /** A path in the scratch folder at which nothing exists yet. */
  public Path scratchFile() {
    return context
        .scratch()
        .get()
        .resolve("input-" + Long.toHexString(ThreadLocalRandom.current().nextLong()));
  }

  /** The failure to write a file's copy to the scratch folder. */
  public TeckelException cannotCopy(InputFile file, IOException cause) {
    return InputProblems.cannotCopy(origin, file, cause);
  }
}
