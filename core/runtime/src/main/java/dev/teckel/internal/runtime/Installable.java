package dev.teckel.internal.runtime;

import java.util.Map;
import java.util.function.Consumer;

/** A backend's provider whose engine does not come with Teckel. */
public interface Installable {
  /** The version that a run would find and where, or else what would make the backend ready. */
  String state(Map<String, String> options, Map<String, String> environment);

  /** Whether a run would find an engine that starts. */
  boolean isInstalled(Map<String, String> options, Map<String, String> environment);

  /** Installs the tested version unless it is there. Interrupting the thread cancels that. */
  void install(
      Map<String, String> options, Map<String, String> environment, Consumer<String> progress);
}
