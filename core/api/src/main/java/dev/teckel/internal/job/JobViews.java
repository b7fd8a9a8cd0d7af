package dev.teckel.internal.job;

import dev.teckel.api.ExplainFormat;
import dev.teckel.internal.files.path.Credentials;
import dev.teckel.internal.parser.read.Outline;
import dev.teckel.internal.runtime.explain.Explainer;
import dev.teckel.internal.runtime.json.JsonWriter;
import dev.teckel.internal.runtime.output.IncrementRules;
import dev.teckel.internal.runtime.run.Cancellation;
import dev.teckel.internal.runtime.run.Workers;
import dev.teckel.model.Pipeline;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.TeckelException;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;

/** What can be learned of a job without running it. */
public final class JobViews {
  private final JobSettings settings;
  private final Cancellation cancellation;

  public JobViews(JobSettings settings, Cancellation cancellation) {
    this.settings = settings;
    this.cancellation = cancellation;
  }

  public List<Diagnostic> validate() {
    return within(
        session -> {
          Pipeline pipeline = session.loader().load();
          session.components(pipeline).warnOfUnknown();
          session.refuseWarnings(TeckelException.Kind.INVALID);
          return session.log().warnings();
        });
  }

  /** Where the assets, functions and templates are defined, also in a pipeline that is invalid. */
  public Outline outline() {
    return within(session -> session.loader().glance().outline());
  }

  /** Looks at the pipeline once it has proved valid. What the judge throws is masked too. */
  public <T> T judge(Function<Pipeline, T> judge) {
    return within(session -> judge.apply(session.loader().load()));
  }

  public String explain(ExplainFormat format) {
    return within(
        session -> {
          Explainer explainer =
              new Explainer(session.loader().loadWithoutSecrets(), session.log().mask());
          return switch (format) {
            case TEXT -> explainer.text();
            case MERMAID -> explainer.drawing().mermaid();
            case DOT -> explainer.drawing().dot();
            case JSON -> explainer.json();
          };
        });
  }

  public String explainSql() {
    return within(
        session -> {
          JobSession.Prepared prepared = session.prepare();
          String silent =
              "-- backend `" + prepared.backend().name() + "` does not show its queries";
          StringJoiner text = new StringJoiner("\n");
          prepared
              .views()
              .explain(prepared.selection())
              .forEach(
                  (output, query) ->
                      text.add(
                          "-- "
                              + output.name()
                              + " -> "
                              + output.path().replaceAll("\\p{Cc}", " ")
                              + "\n"
                              + query.orElse(silent).strip()
                              + "\n"));
          return session.log().mask().text(text.toString());
        });
  }

  public String explainPlan() {
    return within(
        session -> {
          JobSession.Prepared prepared = session.prepare();
          String silent = "backend `" + prepared.backend().name() + "` does not show its program\n";
          return session
              .log()
              .mask()
              .text(prepared.views().explainPlan(prepared.selection()).orElse(silent));
        });
  }

  /** Lines on the way that each incremental output can take, for which its inputs are opened. */
  public String explainIncrements() {
    return within(
        session -> {
          Pipeline pipeline = session.loader().loadWithoutSecrets();
          IncrementRules rules = new IncrementRules(pipeline, settings.workspace());
          if (pipeline.outputs().stream().noneMatch(rules::isIncremental)) {
            return "";
          }
          StringBuilder text = new StringBuilder("\nincremental outputs\n");
          try {
            JobSession.Prepared prepared = session.prepare();
            prepared
                .views()
                .explainIncrements(prepared.selection())
                .forEach(
                    (output, way) ->
                        text.append(
                            "  "
                                + output.name()
                                + " -> "
                                + Credentials.removed(output.path())
                                + ": "
                                + way
                                + "\n"));
          } catch (TeckelException unplanned) {
            text.append(
                "  cannot be planned: "
                    + session.masked(unplanned).diagnostics().get(0).message()
                    + "\n");
          }
          return session.log().mask().text(text.toString());
        });
  }

  /** What each incremental output has had, as JSON. */
  public String state() {
    return within(
        session -> {
          JobSession.Prepared prepared = session.prepare();
          return JsonWriter.document(
              JsonWriter.object()
                  .with("version", 1)
                  .with("outputs", prepared.views().states(prepared.selection())),
              session.log().mask()::text);
        });
  }

  /** Does work in a session of its own. What it throws is masked. */
  public <T> T within(Function<JobSession, T> work) {
    return Workers.onDeepStack(
        cancellation,
        () -> {
          JobSession session = new JobSession(settings, cancellation);
          try (session) {
            return work.apply(session);
          } catch (Throwable failure) {
            throw session.masked(failure);
          }
        });
  }
}
