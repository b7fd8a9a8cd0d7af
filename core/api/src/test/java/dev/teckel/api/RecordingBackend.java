package dev.teckel.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.backend.Backend;
import dev.teckel.model.InputSource;
import dev.teckel.model.OutputSource;
import dev.teckel.model.source.Source;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A backend whose frames are names. It records its calls, and runs a test's code inside them. */
final class RecordingBackend implements Backend<String> {
  final List<String> calls = Collections.synchronizedList(new ArrayList<>());
  final java.util.concurrent.CountDownLatch cancelled = new java.util.concurrent.CountDownLatch(1);
  private final Map<String, Runnable> actions = new HashMap<>();

  RecordingBackend on(String call, Runnable action) {
    actions.put(call, action);
    return this;
  }

  private void note(String call) {
    calls.add(call);
    actions.getOrDefault(call, () -> {}).run();
  }

  @Override
  public String name() {
    return "recording";
  }

  @Override
  public String readInput(InputSource input) {
    note("read " + input.name());
    return input.name();
  }

  @Override
  public String apply(Source source, Map<String, String> inputs) {
    assertThat(source.dependencies()).allMatch(dependency -> inputs.containsKey(dependency.name()));
    note("apply " + source.name());
    return source.name();
  }

  @Override
  public void writeOutput(String frame, OutputSource output) {
    try {
      Files.writeString(Path.of(output.path()), frame + "\n");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    note("write " + frame);
  }

  @Override
  public String share(String frame) {
    note("share " + frame);
    return frame;
  }

  @Override
  public void prepare(List<String> frames) {
    note("prepare " + frames);
  }

  @Override
  public void verify() {
    note("verify");
  }

  @Override
  public void cancel() {
    cancelled.countDown();
  }

  @Override
  public void close() {
    note("close");
  }
}
