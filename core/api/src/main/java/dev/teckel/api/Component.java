package dev.teckel.api;

import dev.teckel.model.source.AssetRef;

/**
 * A transformation written in Java, which a {@code custom} step calls by name (§8.31). It describes
 * its work as ordinary steps and never sees a row, so it runs on every backend.
 *
 * <p>Components are found through {@link java.util.ServiceLoader}, {@link JobBuilder#component} and
 * {@code config.components}. One instance may be called from several threads at once.
 */
public interface Component {
  /** The name that {@code custom.component} gives. */
  String name();

  /**
   * Adds steps to the context, and gives the one that is the result.
   *
   * @throws IllegalArgumentException if an option is wrong; the user sees its message
   */
  AssetRef apply(ComponentContext context);
}
