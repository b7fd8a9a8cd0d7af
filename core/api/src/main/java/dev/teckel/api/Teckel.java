package dev.teckel.api;

import dev.teckel.backend.Backend;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.run.RunResult;
import java.util.List;
import java.util.Map;

/**
 * The entry point of the library. The static methods take one document and use the process's
 * environment and working directory; {@link #job()} offers every setting.
 *
 * <p>Every failure is a {@link TeckelException}. Nothing is printed: warnings go to SLF4J. Any
 * number of runs may go on at once.
 */
public final class Teckel {
  private static final String DOCUMENT_NAME = "pipeline.yaml";

  private Teckel() {}

  /** Runs a pipeline on the backend that its {@code config.backend} names, or on DuckDB. */
  public static RunResult etl(String yaml, Map<String, String> variables) {
    return job(yaml, variables).build().run();
  }

  /** Runs a pipeline on the given backend, which stays open. */
  public static RunResult etlWith(String yaml, Map<String, String> variables, Backend<?> backend) {
    return job(yaml, variables).backend(backend).build().run();
  }

  /** Lists a pipeline's inputs, transformations, outputs and waves. Needs no backend or data. */
  public static String explain(String yaml, Map<String, String> variables) {
    return job(yaml, variables).build().explain(ExplainFormat.TEXT);
  }

  /** Checks a document, without opening its inputs, and gives its warnings. */
  public static List<Diagnostic> validate(String yaml, Map<String, String> variables) {
    return job(yaml, variables).build().validate();
  }

  /** Starts to describe a job. */
  public static JobBuilder job() {
    return new JobBuilder();
  }

  private static JobBuilder job(String yaml, Map<String, String> variables) {
    return job().document(DOCUMENT_NAME, yaml).variables(variables);
  }
}
