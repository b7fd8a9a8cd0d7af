package dev.teckel.internal.delta.write;

import dev.teckel.internal.delta.table.DeltaTable;
import dev.teckel.internal.delta.table.KernelFiles;
import dev.teckel.internal.delta.table.PartitionValues;
import dev.teckel.internal.exchange.table.WriteRequest;
import dev.teckel.model.type.StructType;
import io.delta.kernel.Operation;
import io.delta.kernel.TableManager;
import io.delta.kernel.Transaction;
import io.delta.kernel.TransactionCommitResult;
import io.delta.kernel.data.Row;
import io.delta.kernel.expressions.Column;
import io.delta.kernel.expressions.Literal;
import io.delta.kernel.internal.SnapshotImpl;
import io.delta.kernel.internal.TransactionImpl;
import io.delta.kernel.internal.actions.Metadata;
import io.delta.kernel.internal.tablefeatures.TableFeatures;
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
    DeltaDelivery delivery,
    Set<String> removedPieces,
    String writer) {

  /** The properties that Kernel settles by itself for a table that it replaces. */
  private static final Pattern DERIVED =
      Pattern.compile(
          "delta\\.(rowTracking\\..*|columnMapping\\.maxColumnId|inCommitTimestampEnablement.*|min(Reader|Writer)Version)");

  private TableLayout layout() {
    return delivery.layout();
  }

  /** Commits the version after this one, or the first, with one more action if there is one. */
  TransactionCommitResult onto(Optional<SnapshotImpl> version, Optional<Row> other)
      throws IOException {
    Transaction transaction = version.map(this::change).orElseGet(this::create);
    List<Row> actions = new ArrayList<>(other.stream().toList());
    // Kernel removes the files of a table that it replaces.
    if (version.isPresent()
        && (request.removes() || !removedPieces.isEmpty())
        && !request.newSchema()) {
      actions.addAll(removals(version.get()));
    }
    Row state = transaction.getTransactionState(table.engine());
    long now = System.currentTimeMillis();
    for (StagedFile file : delivery.files()) {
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
    return TableManager.buildCreateTableTransaction(KernelFiles.ROOT, layout().stored(), writer)
        .withDataLayoutSpec(partitioning())
        .withMaxRetries(0)
        .build(table.engine());
  }

  /** Starts a transaction on a table, which checks it and writes nothing. */
  Transaction change(SnapshotImpl version) {
    if (!request.newSchema() && !TableLayout.of(version).equals(layout())) {
      return addingColumns(version);
    }
    if (!request.newSchema()) {
      return version
          .buildUpdateTableTransaction(writer, Operation.WRITE)
          .withMaxRetries(0)
          .build(table.engine());
    }
    Map<String, String> properties = new HashMap<>(version.getTableProperties());
    properties.keySet().removeIf(DERIVED.asMatchPredicate());
    return version
        .buildReplaceTableTransaction(layout().stored(), writer)
        .withTableProperties(properties)
        .withDataLayoutSpec(partitioning())
        .withMaxRetries(0)
        .build(table.engine());
  }

  /** Kernel's builder changes a schema only under column mapping, which new columns do not need. */
  private Transaction addingColumns(SnapshotImpl version) {
    Metadata metadata = version.getMetadata().withNewSchema(layout().stored());
    return new TransactionImpl(
        false,
        version.getDataPath(),
        Optional.of(version),
        writer,
        Operation.WRITE,
        TableFeatures.autoUpgradeProtocolBasedOnMetadata(metadata, List.of(), version.getProtocol())
            .map(upgrade -> upgrade._1),
        Optional.of(metadata),
        version.getCommitter(),
        Optional.empty(),
        Optional.empty(),
        Optional.of(0),
        0,
        System::currentTimeMillis);
  }

  private DataLayoutSpec partitioning() {
    return layout().keys().isEmpty()
        ? DataLayoutSpec.noDataLayout()
        : DataLayoutSpec.partitioned(layout().keys().stream().map(Column::new).toList());
  }

  private Map<String, Literal> partition(StagedFile file) {
    Map<String, Literal> values = new HashMap<>();
    for (StructType.Field key : layout().keyColumns()) {
      values.put(
          key.name(),
          file.partition()
              .get(values.size())
              .map(value -> PartitionValues.literal(value, key.type()))
              .orElse(Literal.ofNull(layout().stored().get(key.name()).getDataType())));
    }
    return values;
  }

  private List<Row> removals(SnapshotImpl version) throws IOException {
    Set<List<Optional<Object>>> written =
        delivery.files().stream().map(StagedFile::partition).collect(Collectors.toSet());
    Set<String> rewritten = delivery.removal().map(Removal::removed).orElse(Set.of());
    List<StructType.Field> keys = layout().keyColumns();
    return table.dataFiles(version.getScanBuilder().build(), false).stream()
        .map(LoggedFile::new)
        .filter(
            file ->
                request.replacesAll()
                    || (request.dynamic() && written.contains(file.partition(keys)))
                    || rewritten.contains(file.id())
                    || file.piece().filter(removedPieces::contains).isPresent())
        .map(LoggedFile::removal)
        .toList();
  }
}
