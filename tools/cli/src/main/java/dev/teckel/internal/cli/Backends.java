package dev.teckel.internal.cli;

import dev.teckel.backend.BackendProvider;
import dev.teckel.internal.cli.args.Arguments;
import dev.teckel.internal.cli.args.Option;
import dev.teckel.internal.cli.screen.Screen;
import dev.teckel.internal.common.TextTable;
import dev.teckel.internal.job.Providers;
import dev.teckel.internal.runtime.Installable;
import dev.teckel.internal.runtime.run.Cancellation;
import dev.teckel.model.diagnostic.TeckelException;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** The command {@code backends}: lists them, or installs the engine of one. */
final class Backends {
  private static final String INSTALL = "install";

  private final Arguments arguments;
  private final Map<String, String> options;
  private final Map<String, String> environment;
  private final Providers providers;

  Backends(Arguments arguments) {
    this.arguments = arguments;
    options = arguments.pairs(Option.BACKEND_OPTION);
    environment = arguments.call().environment();
    providers = new Providers(arguments.values(Option.PLUGIN, arguments::file));
  }

  /**
   * @param stoppable is asked only for an installation, which alone is worth waiting for
   */
  void run(Screen screen, Supplier<Cancellation> stoppable) {
    List<String> words = arguments.words();
    if (words.isEmpty()) {
      screen.result(list());
    } else if (words.size() == 2 && words.get(0).equals(INSTALL)) {
      install(words.get(1), screen, stoppable);
    } else {
      throw arguments.wrong("`backends` takes nothing, or `install` and one of: " + installable());
    }
  }

  private String list() {
    TextTable table = new TextTable();
    providers.names().forEach(name -> table.row(name, state(name)));
    return table.text("");
  }

  /** One backend that is broken does not hide the others. */
  private String state(String name) {
    try {
      return providers
          .find(name)
          .map(
              provider ->
                  provider instanceof Installable engine
                      ? engine.state(options, environment)
                      : provider.description())
          .orElse("not ready: its folder holds no backend of this name");
    } catch (TeckelException failure) {
      return "not ready: " + failure.diagnostics().get(0).message();
    } catch (LinkageError failure) {
      return "not ready: " + failure;
    }
  }

  private void install(String name, Screen screen, Supplier<Cancellation> stoppable) {
    BackendProvider provider =
        providers
            .find(name)
            .orElseThrow(
                () ->
                    arguments.wrong(
                        "`"
                            + name
                            + "` is not a backend; these can be installed: "
                            + installable()));
    if (!(provider instanceof Installable engine)) {
      screen.progress(provider.name() + " has nothing to install: " + state(name));
      return;
    }
    try (Cancellation.Registration stopping =
        stoppable.get().onStop(Thread.currentThread()::interrupt)) {
      engine.install(options, environment, screen::progress);
    }
  }

  private String installable() {
    return providers.names().stream()
        .filter(name -> providers.find(name).filter(Installable.class::isInstance).isPresent())
        .collect(Collectors.joining(", "));
  }
}
