package dev.teckel.internal.remote;

import dev.teckel.backend.Backend;
import dev.teckel.backend.BackendContext;
import dev.teckel.backend.BackendProvider;

/** Opens the {@code remote} backend. */
public final class RemoteProvider implements BackendProvider {
  static final String NAME = "remote";

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public String description() {
    String version = RemoteProvider.class.getPackage().getImplementationVersion();
    return (version == null ? "" : version + ", ") + "a client that needs a Teckel worker";
  }

  @Override
  public Backend<?> open(BackendContext context) {
    return new RemoteBackend(new RemoteSession(RemoteOptions.of(context), context), context);
  }
}
