package dev.teckel.internal.runtime.enrich;

import dev.teckel.internal.common.Limits;
import dev.teckel.internal.runtime.http.HttpCaller;
import dev.teckel.internal.runtime.http.HttpFailure;
import dev.teckel.internal.runtime.run.RunContext;
import dev.teckel.internal.runtime.run.Workers;
import dev.teckel.internal.runtime.steps.ExprBuilder;
import dev.teckel.internal.runtime.steps.NamedFrame;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.source.columns.Enrich;
import dev.teckel.model.type.Rows;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Runs the {@code enrich} steps of one run, which share its limits. */
public final class Enricher {
  /** The calls that one step has under way at once. */
  private static final int CONCURRENT_CALLS = 8;

  private static final String KEY = "key";

  /** What a call gave: a body, or else the reason why there is none. */
  private record Answer(@Nullable String body, String reason) {}

  private final RunContext context;

  private final AtomicInteger callsLeft = new AtomicInteger(Limits.ENRICH_CALLS);

  /** Responses stay on the heap, and are copied once more on their way to the backend. */
  private final AtomicLong charactersLeft = new AtomicLong(Runtime.getRuntime().maxMemory() / 8);

  public Enricher(RunContext context) {
    this.context = context;
  }

  /** The source with the response for each row's key. */
  public <F> F enrich(Enrich step, NamedFrame<F> source) {
    NamedFrame.Column column = source.column(step.keyColumn(), source.schema());
    List<String> keys = distinctKeys(step, source, column);
    Map<String, Answer> answers = new ConcurrentHashMap<>();
    new Workers(CONCURRENT_CALLS, context.cancellation())
        .forEach(keys, key -> answers.put(key, call(step, column, key)));
    List<List<@Nullable Object>> responses = new ArrayList<>();
    List<String> reasons = new ArrayList<>();
    for (String key : keys) {
      Answer answer = Objects.requireNonNull(answers.get(key));
      if (answer.body() == null) {
        reasons.add(answer.reason());
      } else {
        responses.add(List.of(key, answer.body()));
      }
    }
    boolean skips = step.onError() == Enrich.OnError.SKIP;
    if (!reasons.isEmpty()) {
      String message =
          "asset `"
              + step.name()
              + "` got no response for "
              + reasons.size()
              + " of "
              + keys.size()
              + " keys, whose rows "
              + (skips ? "are dropped" : "get NULL");
      context.report(Diagnostic.warning(message).withNote(reasons.get(0)).at(step.origin()));
    }
    return lookup(step, source, responses, skips && !reasons.isEmpty());
  }

  /** A frame of the right shape, for which nothing is called. */
  public static <F> F withoutCalls(Enrich step, NamedFrame<F> source) {
    return lookup(step, source, List.of(), false);
  }

  private static <F> F lookup(
      Enrich step,
      NamedFrame<F> source,
      List<List<@Nullable Object>> responses,
      boolean dropUnmatched) {
    String response = step.responseColumn().text();
    StructType schema =
        new StructType(
            List.of(
                new StructType.Field(response + "_" + KEY, SimpleType.STRING),
                new StructType.Field(response, SimpleType.STRING)));
    return source
        .backend()
        .lookup(
            step.origin(),
            source.frame(),
            step.keyColumn(),
            new Rows(schema, responses),
            dropUnmatched);
  }

  /** Fails before the first call if there are too many, and sorts them so that messages repeat. */
  private <F> List<String> distinctKeys(
      Enrich step, NamedFrame<F> source, NamedFrame.Column column) {
    ExprBuilder make = new ExprBuilder(step.keyColumn().span());
    Rows keys =
        source
            .where(make.isNotNull(column.value()))
            .select(Map.of(KEY, make.cast(column.value(), SimpleType.STRING)))
            .distinct()
            .fetch(Limits.ENRICH_CALLS + 1);
    if (callsLeft.addAndGet(-keys.values().size()) < 0) {
      throw TeckelException.failed(
          Diagnostic.error(
                  ErrorCode.LIMIT,
                  "asset `"
                      + step.name()
                      + "` would take the run past "
                      + Limits.ENRICH_CALLS
                      + " calls, the limit")
              .withHelp("filter the rows first, or enrich by a key with fewer values")
              .at(step.origin()));
    }
    return keys.values().stream().map(row -> String.valueOf(row.get(0))).sorted().toList();
  }

  private Answer call(Enrich step, NamedFrame.Column column, String key) {
    HttpEndpoint endpoint = new HttpEndpoint(step);
    try {
      String body = new HttpCaller(context.cancellation()).send(endpoint.call(column, key));
      if (charactersLeft.addAndGet(-body.length()) < 0) {
        throw TeckelException.failed(
            Diagnostic.error(
                    ErrorCode.LIMIT,
                    "the responses of asset `" + step.name() + "` do not fit in the Java heap")
                .withHelp("filter the rows first, or give Java more with `-Xmx`")
                .at(step.origin()));
      }
      return new Answer(body, "");
    } catch (HttpFailure failure) {
      Object shown = context.log().mask().value(step.from().name(), column.name(), "'" + key + "'");
      String reason =
          "the call to "
              + endpoint.host()
              + " for "
              + column.name()
              + " "
              + shown
              + " "
              + failure.reason();
      if (step.onError() != Enrich.OnError.FAIL && !failure.isThrottled()) {
        return new Answer(null, reason);
      }
      throw TeckelException.failed(
          Diagnostic.error(
                  ErrorCode.ENRICH, "asset `" + step.name() + "` cannot be enriched: " + reason)
              .withHelp(
                  failure.isThrottled()
                      ? "the service limits its calls; raise `maxRetries`, or run again later"
                      : "to go on without such responses, set `onError` to \"null\" or \"skip\"")
              .at(step.origin()));
    }
  }
}
