package dev.teckel.internal.execution;

import static dev.teckel.internal.plan.scalar.Scalars.and;
import static dev.teckel.internal.plan.scalar.Scalars.coalesce;
import static dev.teckel.internal.plan.scalar.Scalars.isNotNull;
import static dev.teckel.internal.plan.scalar.Scalars.not;
import static dev.teckel.internal.plan.scalar.Scalars.same;
import static dev.teckel.internal.plan.scalar.Scalars.text;

import dev.teckel.internal.files.read.FileStamp;
import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.internal.files.read.dataset.Dataset;
import dev.teckel.internal.plan.bind.Column;
import dev.teckel.internal.plan.bind.Relation;
import dev.teckel.internal.plan.lower.Planning;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.Query;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.type.SimpleType;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The checks of an input that its opening leaves to the engine's queries. */
final class InputChecks {
  private InputChecks() {}

  /** Runs a query, and fails if a file that it scans is no longer as it was checked. */
  static <T> T run(Query query, Function<Query, T> engine) {
    return FileStamp.guarded(() -> engine.apply(query), () -> requireUnchanged(query.plan()));
  }

  private static void requireUnchanged(Plan plan) {
    for (Plan.Scan scan : plan.find(Plan.Scan.class)) {
      Dataset files = ScannedFiles.of(scan.table());
      files.stamps().forEach(stamp -> stamp.requireUnchanged(files.origin()));
    }
  }

  /** Has the Parquet columns that a plan reads checked, before it runs. */
  static void requireReadable(Plan plan) {
    for (Plan.Scan scan : plan.find(Plan.Scan.class)) {
      List<String> names = scan.table().schema().names();
      ScannedFiles.of(scan.table())
          .requireReadable(scan.columns().values().stream().map(names::get).toList());
    }
  }

  /** Fails unless folders and files agree on the columns that they share. */
  static void requireTwinsAlike(Dataset dataset, Relation scanned, Planning planning) {
    List<String> names = dataset.schema().names();
    List<Column> all = scanned.columns().all();

    for (Dataset.Twin twin : dataset.twins()) {
      List<Column> shown =
          Stream.of(twin.column(), twin.stored(), twin.file())
              .map(name -> all.get(names.indexOf(name)))
              .toList();
      Relation differing =
          scanned.unordered().filter(differ(shown.get(0).symbol(), shown.get(1).symbol()));
      for (List<@Nullable Object> row : planning.fetch(differing.showing(shown), 1).values()) {
        throw disagreement(dataset.origin(), twin.column(), row);
      }
    }
  }

  /**
   * A file that has no value loses none, and Hive names the folder of an empty string as NULL's.
   */
  private static Scalar differ(Symbol folder, Symbol stored) {
    return and(
        isNotNull(stored),
        not(
            same(
                stored, stored.type() == SimpleType.STRING ? coalesce(folder, text("")) : folder)));
  }

  private static TeckelException disagreement(
      Origin origin, String column, List<@Nullable Object> row) {
    return TeckelException.failed(
        InputProblems.badFile(
                origin,
                String.valueOf(row.get(2)),
                "its column `"
                    + column
                    + "` holds "
                    + InputProblems.excerpt(String.valueOf(row.get(1)))
                    + ", but its folder says "
                    + (row.get(0) == null
                        ? "NULL"
                        : InputProblems.excerpt(String.valueOf(row.get(0)))))
            .withHelp("to read the files' values, set `folderColumns: false`"));
  }
}
