package dev.teckel.internal.bridge.read;

import dev.teckel.backend.BackendContext;
import dev.teckel.internal.bridge.Statements;
import dev.teckel.internal.bridge.Translator;
import dev.teckel.internal.bridge.process.PythonSession;
import dev.teckel.internal.execution.PlanEngine;
import dev.teckel.internal.files.read.InputFiles;
import dev.teckel.internal.files.read.dataset.DataFile;
import dev.teckel.internal.files.read.dataset.Dataset;
import dev.teckel.internal.files.read.dataset.FileGroup;
import dev.teckel.internal.files.read.dataset.Storage;
import dev.teckel.internal.files.read.dataset.StoredColumn;
import dev.teckel.internal.files.read.open.InputReader;
import dev.teckel.internal.files.read.text.JsonLines;
import dev.teckel.model.InputSource;
import dev.teckel.model.diagnostic.Origin;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Opens inputs as files that the engine reads exactly. */
public final class BridgeInputs {
  private final Translator translator;
  private final BackendContext context;
  private final InputReader reader;

  public BridgeInputs(
      Translator translator, Statements statements, PythonSession session, BackendContext context) {
    this.translator = translator;
    this.context = context;
    reader =
        new InputReader(
            PlanEngine.reading(context, context::scratch),
            new BridgeParquetFiles(statements, session));
  }

  public Dataset open(InputSource input, InputFiles.Listing files) {
    Dataset dataset = reader.open(input, files);
    return dataset.withGroups(
        dataset.groups().stream()
            .map(
                group ->
                    group.storage() instanceof Storage.Parquet || translator.reads(group)
                        ? group
                        : copied(group, dataset.origin()))
            .toList());
  }

  private FileGroup copied(FileGroup group, Origin origin) {
    List<DataFile> copies = new ArrayList<>();
    for (DataFile file : group.files()) {
      try {
        Path copy = Files.createTempFile(context.scratch(), "lines", ".json");
        JsonLines.write(file.path(), group.storage(), copy);
        copies.add(
            new DataFile(
                copy, file.source(), file.rows(), file.longestRow(), Set.of(), file.constants()));
      } catch (IOException failure) {
        throw dev.teckel.internal.files.read.InputProblems.unreadable(
            origin, file.source(), failure);
      }
    }
    List<StoredColumn> columns = new ArrayList<>();
    for (StoredColumn column : group.columns()) {
      columns.add(
          group.storage() instanceof Storage.Csv
              ? new StoredColumn(
                  "f" + columns.size(), column.type(), column.target(), Optional.of(Scans.COPIED))
              : column);
    }
    return new FileGroup(Storage.Json.CANONICAL, columns, copies);
  }
}
