package dev.teckel.internal.docs;

import dev.teckel.internal.runtime.dag.CheckSet;
import dev.teckel.internal.runtime.json.JsonTree;
import dev.teckel.internal.runtime.json.JsonWriter;
import dev.teckel.internal.runtime.run.Failures;
import dev.teckel.internal.tools.lineage.DataEndpoint;
import dev.teckel.internal.tools.project.ProjectMember;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** A run's JSON report, of which the page takes counts and verdicts, and never a row. */
final class LastRun {
  private final Map<?, ?> report;
  private boolean matched;

  private LastRun(Map<?, ?> report) {
    this.report = report;
  }

  static LastRun read(Path file) {
    String reason = "it is no report of version 1";
    try {
      if (JsonTree.read(Files.readString(file)) instanceof Map<?, ?> report
          && String.valueOf(report.get("version")).equals("1")
          && (report.containsKey("publication") || report.containsKey("pipelines"))) {
        return new LastRun(report.containsKey("pipelines") ? joined(report) : report);
      }
    } catch (IOException e) {
      reason = Failures.reason(e);
    } catch (IllegalArgumentException e) {
      reason = "it is not JSON";
    }
    throw TeckelException.invalid(
        Diagnostic.error(
                ErrorCode.INPUT_UNREADABLE,
                "the report `" + file.getFileName() + "` cannot be read: " + reason)
            .withHelp("write one with `teckel run --report`"));
  }

  /** A project's report as that of one pipeline, whose assets have their qualified names. */
  private static Map<?, ?> joined(Map<?, ?> project) {
    Map<Object, Object> whole = new HashMap<>(project);
    for (String field : List.of("outputs", "checks", "diagnostics")) {
      List<Map<?, ?>> all = new ArrayList<>(entries(project, field));
      for (Map<?, ?> pipeline : entries(project, "pipelines")) {
        Map<?, ?> own = pipeline.get("report") instanceof Map<?, ?> run ? run : Map.of();
        Optional.ofNullable(own.get("backend"))
            .ifPresent(backend -> whole.putIfAbsent("backend", backend));
        for (Map<?, ?> entry : entries(own, field)) {
          Map<Object, Object> named = new HashMap<>(entry);
          List.of("asset", "target")
              .forEach(
                  key ->
                      named.computeIfPresent(
                          key,
                          (any, asset) ->
                              pipeline.get("pipeline") + ProjectMember.SEPARATOR + asset));
          all.add(named);
        }
      }
      whole.put(field, all);
    }
    return whole;
  }

  JsonWriter summary() {
    return picked(report, "status", "startedAt", "elapsedMillis", "backend", "dryRun")
        .with(
            "errors",
            entries("diagnostics").stream()
                .map(error -> picked(error, "code", "message", "asset"))
                .toList());
  }

  /**
   * What became of an output. A variable may have given it another path, so that only breaks ties.
   */
  Optional<JsonWriter> output(DataEndpoint output, boolean rejects) {
    List<Map<?, ?>> ofAsset =
        entries("outputs").stream()
            .filter(
                entry ->
                    output.asset().equals(entry.get("asset"))
                        && output.format().equals(entry.get("format"))
                        && Objects.equals(entry.get("rejects"), true) == rejects)
            .toList();
    Optional<JsonWriter> found =
        ofAsset.stream()
            .filter(
                entry ->
                    ofAsset.size() == 1
                        || output.path().endsWith(String.valueOf(entry.get("path"))))
            .findFirst()
            .map(entry -> picked(entry, "status", "rows"));
    matched |= found.isPresent();
    return found;
  }

  /** The result of each check of a set, or none if the run had other checks there. */
  List<JsonWriter> checks(CheckSet set) {
    List<Map<?, ?>> results =
        entries("checks").stream()
            .filter(
                entry ->
                    ownName(set).equals(entry.get("suite"))
                        && set.target().name().equals(entry.get("target")))
            .toList();
    if (!results.stream()
        .map(entry -> String.valueOf(entry.get("check_type")))
        .toList()
        .equals(set.checks().stream().map(check -> check.rule().type()).toList())) {
      return List.of();
    }
    matched = true;
    return results.stream()
        .map(entry -> picked(entry, "status", "observed_value", "expected", "failing_rows"))
        .toList();
  }

  /** An assertion is called as its asset is in its own pipeline. */
  private static String ownName(CheckSet set) {
    return set.isAssertion()
        ? set.name().substring(set.name().lastIndexOf(ProjectMember.SEPARATOR) + 1)
        : set.name();
  }

  /** Whether it has results, but none of them has been asked for. */
  boolean isOfAnotherPipeline() {
    return !matched && !(entries("outputs").isEmpty() && entries("checks").isEmpty());
  }

  private List<Map<?, ?>> entries(String field) {
    return entries(report, field);
  }

  private static List<Map<?, ?>> entries(Map<?, ?> report, String field) {
    List<Map<?, ?>> entries = new ArrayList<>();
    if (report.get(field) instanceof List<?> items) {
      items.stream().filter(Map.class::isInstance).forEach(item -> entries.add((Map<?, ?>) item));
    }
    return entries;
  }

  private static JsonWriter picked(Map<?, ?> from, String... fields) {
    JsonWriter json = JsonWriter.object();
    Arrays.stream(fields).forEach(field -> json.with(field, from.get(field)));
    return json;
  }
}
