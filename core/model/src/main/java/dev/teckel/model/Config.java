package dev.teckel.model;

import dev.teckel.internal.common.Copies;
import dev.teckel.model.diagnostic.Span;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/** Settings of a whole pipeline (§14). */
public record Config(
    Optional<String> backend,
    Cache cache,
    List<Notification> onSuccess,
    List<Notification> onFailure,
    List<Component> components) {
  public Config {
    onSuccess = List.copyOf(onSuccess);
    onFailure = List.copyOf(onFailure);
    components = List.copyOf(components);
  }

  /** When and how assets with several consumers are kept (§14.2). */
  public record Cache(OptionalInt autoCacheThreshold, Optional<String> defaultStorageLevel) {}

  /** How a notification travels. */
  public enum Channel {
    LOG,
    WEBHOOK,
    FILE
  }

  /** Who is told how a run ended (§14.3); the target is a URL, a path, or empty for the log. */
  public record Notification(Span span, Channel channel, String target) {}

  /** What a component does. */
  public enum Role {
    READER,
    TRANSFORMER,
    WRITER
  }

  /** A class that is registered under a name. */
  public record Component(
      Span span, Role role, String name, String className, Map<String, String> options) {
    public Component {
      options = Copies.ordered(options);
    }
  }
}
