package dev.teckel.internal.execution;

import dev.teckel.internal.connector.RunConnectors;
import dev.teckel.internal.connector.TableInput;
import dev.teckel.internal.files.path.Credentials;
import dev.teckel.internal.files.read.Dataset;
import dev.teckel.internal.files.read.InputFiles;
import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.model.InputSource;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.type.StructType;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A connector's table, fetched when a query first reads it. It then has the columns of all the
 * announced queries, or every column if none was announced.
 */
final class DeferredTable {
  private final InputSource input;
  private final TableInput table;
  private final PlanEngine engine;
  private final RunConnectors connectors;
  private final Set<Integer> wanted = new TreeSet<>();
  private boolean announced;
  private List<Integer> held = List.of();
  private @Nullable Dataset fetched;

  DeferredTable(InputSource input, TableInput table, PlanEngine engine, RunConnectors connectors) {
    this.input = input;
    this.table = table;
    this.engine = engine;
    this.connectors = connectors;
  }

  synchronized void expect(Plan.Scan scan) {
    announced = true;
    wanted.addAll(scan.columns().values());
  }

  /** The same scan, of the fetched files. */
  synchronized Plan scan(Plan.Scan scan) {
    Dataset dataset = fetched;
    if (dataset == null || !held.containsAll(scan.columns().values())) {
      if (!announced || dataset != null) {
        IntStream.range(0, table.schema().fields().size()).forEach(wanted::add);
      }
      wanted.addAll(scan.columns().values());
      List<Integer> columns = wanted.isEmpty() ? List.of(0) : List.copyOf(wanted);
      dataset = fetch(columns);
      fetched = dataset;
      held = columns;
    }
    Map<Symbol, Integer> positions = new LinkedHashMap<>();
    scan.columns().forEach((symbol, position) -> positions.put(symbol, held.indexOf(position)));
    Plan read = new Plan.Scan(new ScannedFiles(dataset), positions, scan.ordinal());
    UsedColumns.check(read);
    return read;
  }

  private Dataset fetch(List<Integer> columns) {
    TableInput.Fetched files;
    try {
      files = table.fetch(columns, connectors.folder());
    } catch (IOException failure) {
      throw InputProblems.unreadable(input.origin(), Credentials.removed(input.path()), failure);
    }
    List<StructType.Field> fields = columns.stream().map(table.schema().fields()::get).toList();
    if (files.files().isEmpty()) {
      return new Dataset(input.origin(), new StructType(fields), List.of());
    }
    Dataset dataset = open(files, columns);
    for (int i = 0; i < fields.size(); i++) {
      if (!dataset.schema().fields().get(i).type().equals(fields.get(i).type())) {
        throw new IllegalStateException(
            "the connector gave " + dataset.schema() + " for " + new StructType(fields));
      }
    }
    return dataset;
  }

  private Dataset open(TableInput.Fetched files, List<Integer> columns) {
    try {
      return engine.open(
          new InputSource(input.origin(), files.format(), input.path(), files.options()),
          new InputFiles.Listing(true, files.files(), List.of()));
    } catch (TeckelException refused) {
      throw new TeckelException(
          refused.kind(),
          refused.diagnostics().stream().map(refusal -> table.reword(refusal, columns)).toList(),
          refused.getCause());
    }
  }

  /** What an explanation shows for a scan, which fetches nothing. */
  Plan mention(Plan.Scan scan) {
    Map<Symbol, Integer> positions = new LinkedHashMap<>(scan.columns());
    scan.ordinal().ifPresent(ordinal -> positions.put(ordinal, table.schema().fields().size()));
    return new Plan.Stored("fetched_" + input.name().replace('-', '_'), positions);
  }
}
