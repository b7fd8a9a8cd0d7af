package dev.teckel.backend;

/**
 * Opens backends of one name. Found through {@link java.util.ServiceLoader}, so it must be cheap to
 * construct.
 */
public interface BackendProvider {
  /** The name in {@code --backend} and {@code config.backend}. */
  String name();

  /** Opens a backend for one run, which closes it. */
  Backend<?> open(BackendContext context);

  /**
   * What {@code teckel backends} shows beside the name, such as the engine's version. It must not
   * connect to anything.
   */
  default String description() {
    return "a plugin";
  }
}
