package dev.teckel.internal.spark.stream;

import static dev.teckel.internal.spark.sql.SparkSpelling.cast;

import dev.teckel.internal.plan.scalar.Problems;
import dev.teckel.internal.plan.sql.RenderedQuery;
import dev.teckel.internal.spark.session.RunSession;
import dev.teckel.internal.spark.sql.UserSql;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.type.DataType;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.SparkSession;

/**
 * Finds out whether a user's SQL can stream. Spark says so only when a query starts, so one is
 * started on streams without rows, which writes nowhere.
 */
final class Rehearsal {
  private final RunSession session;

  /** The types of the columns of each stream's view. */
  private final Map<String, List<DataType>> views = new ConcurrentHashMap<>();

  Rehearsal(RunSession session) {
    this.session = session;
  }

  void declare(String view, List<DataType> types) {
    views.put(view, types);
  }

  void check(RenderedQuery statement, String outputMode, Origin output) {
    Origin step = statement.userQueries().get(0);
    session.call(
        Optional.of(step),
        spark -> {
          try {
            spark
                .sql(standIns(spark) + statement.sql())
                .writeStream()
                .format("noop")
                .outputMode(outputMode)
                .start()
                .stop();
            return step;
          } catch (java.util.concurrent.TimeoutException stuck) {
            throw new IllegalStateException("a trial of the query does not stop", stuck);
          } catch (Exception failure) {
            if (failure instanceof AnalysisException) {
              throw TeckelException.failed(
                  Problems.about(
                          step,
                          ErrorCode.UNSUPPORTED,
                          "has a query that Spark cannot stream to output `" + output.asset() + "`")
                      .withNote(UserSql.gist(failure)));
            }
            throw failure;
          }
        });
  }

  /** A {@code WITH} clause that hides each view behind an empty stream of the same columns. */
  private String standIns(SparkSession spark) {
    String ticks = session.newName("ticks");
    spark
        .readStream()
        .format("rate")
        .option("numPartitions", 1)
        .load()
        .createOrReplaceTempView(ticks);
    StringJoiner clause = new StringJoiner(", ", "WITH ", "\n");
    views.forEach(
        (view, types) ->
            clause.add(
                IntStream.range(0, types.size())
                    .mapToObj(i -> cast("NULL", types.get(i)) + " AS c" + i)
                    .collect(
                        Collectors.joining(
                            ", ", view + " AS (SELECT ", " FROM " + ticks + " WHERE value < 0)"))));
    return clause.toString();
  }
}
