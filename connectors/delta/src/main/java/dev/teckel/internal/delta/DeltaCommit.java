package dev.teckel.internal.delta;

import dev.teckel.model.WriteMode;
import dev.teckel.model.type.StructType;
import io.delta.kernel.Operation;
import io.delta.kernel.TableManager;
import io.delta.kernel.Transaction;
import io.delta.kernel.TransactionCommitResult;
import io.delta.kernel.data.Row;
import io.delta.kernel.expressions.Column;
import io.delta.kernel.expressions.Literal;
import io.delta.kernel.internal.InternalScanFileUtils;
import io.delta.kernel.internal.SnapshotImpl;
import io.delta.kernel.internal.actions.AddFile;
import io.delta.kernel.internal.actions.SingleAction;
import io.delta.kernel.internal.util.Utils;
import io.delta.kernel.transaction.DataLayoutSpec;
import io.delta.kernel.utils.CloseableIterable;
import io.delta.kernel.utils.DataFileStatus;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The actions that put staged files into a table. Kernel is not left to try again by itself. */
record DeltaCommit(
    DeltaTable table,
    WriteRequest request,
    TableLayout layout,
    List<StagedFile> files,
    Set<String> removedPieces,
    String writer) {

  /** The properties that Kernel settles by itself for a table that it replaces. */
  private static final Pattern DERIVED =
      Pattern.compile(
          "delta\\.(rowTracking\\..*|columnMapping\\.maxColumnId|inCommitTimestampEnablement.*|min(Reader|Writer)Version)");

  /** Commits the version after this one, or the first, with one more action if there is one. */
  TransactionCommitResult onto(Optional<SnapshotImpl> version, Optional<Row> other)
      throws IOException {
    Transaction transaction = version.map(this::change).orElseGet(this::create);
    List<Row> actions = new ArrayList<>(other.stream().toList());
    // Kernel removes the files of a table that it replaces.
    if (version.isPresent()
        && (request.mode() == WriteMode.OVERWRITE || !removedPieces.isEmpty())
        && !request.newSchema()) {
      actions.addAll(removals(version.get()));
    }
    Row state = transaction.getTransactionState(table.engine());
    long now = System.currentTimeMillis();
    for (StagedFile file : files) {
      DataFileStatus status =
          new DataFileStatus(
              KernelFiles.ROOT + "/" + file.name(),
              file.size(),
              now,
              Optional.of(file.statistics()));
      Transaction.generateAppendActions(
              table.engine(),
              state,
              Utils.singletonCloseableIterator(status),
              Transaction.getWriteContext(table.engine(), state, partition(file)))
          .forEachRemaining(actions::add);
    }
    return transaction.commit(
        table.engine(),
        CloseableIterable.inMemoryIterable(Utils.toCloseableIterator(actions.iterator())));
  }

  private Transaction create() {
    return TableManager.buildCreateTableTransaction(KernelFiles.ROOT, layout.stored(), writer)
        .withDataLayoutSpec(partitioning())
        .withMaxRetries(0)
        .build(table.engine());
  }

  /** Starts a transaction on a table, which checks it and writes nothing. */
  Transaction change(SnapshotImpl version) {
    if (!request.newSchema()) {
      return version
          .buildUpdateTableTransaction(writer, Operation.WRITE)
          .withMaxRetries(0)
          .build(table.engine());
    }
    Map<String, String> properties = new HashMap<>(version.getTableProperties());
    properties.keySet().removeIf(DERIVED.asMatchPredicate());
    return version
        .buildReplaceTableTransaction(layout.stored(), writer)
        .withTableProperties(properties)
        .withDataLayoutSpec(partitioning())
        .withMaxRetries(0)
        .build(table.engine());
  }

  private DataLayoutSpec partitioning() {
    return layout.keys().isEmpty()
        ? DataLayoutSpec.noDataLayout()
        : DataLayoutSpec.partitioned(layout.keys().stream().map(Column::new).toList());
  }

  private Map<String, Literal> partition(StagedFile file) {
    Map<String, Literal> values = new HashMap<>();
    for (StructType.Field key : layout.keyColumns()) {
      values.put(
          key.name(),
          file.partition()
              .get(values.size())
              .map(value -> PartitionValues.literal(value, key.type()))
              .orElse(Literal.ofNull(layout.stored().get(key.name()).getDataType())));
    }
    return values;
  }

  private List<Row> removals(SnapshotImpl version) throws IOException {
    Set<List<Optional<Object>>> written =
        files.stream().map(StagedFile::partition).collect(Collectors.toSet());
    return table.dataFiles(version.getScanBuilder().build()).stream()
        .filter(
            entry ->
                request.replacesAll()
                    || (request.dynamic() && written.contains(partition(entry)))
                    || StagedFile.piece(InternalScanFileUtils.getAddFileStatus(entry).getPath())
                        .filter(removedPieces::contains)
                        .isPresent())
        .map(entry -> new AddFile(entry.getStruct(InternalScanFileUtils.ADD_FILE_ORDINAL)))
        .map(file -> file.toRemoveFileRow(true, Optional.empty()))
        .map(SingleAction::createRemoveFileSingleAction)
        .toList();
  }

  private List<Optional<Object>> partition(Row entry) {
    Map<String, String> values = InternalScanFileUtils.getPartitionValues(entry);
    return layout.keyColumns().stream()
        .map(key -> PartitionValues.inLog(values, key.name(), key))
        .toList();
  }
}
