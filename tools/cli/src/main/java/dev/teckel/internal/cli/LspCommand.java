package dev.teckel.internal.cli;

import dev.teckel.internal.cli.args.Arguments;
import dev.teckel.internal.cli.args.Option;
import dev.teckel.internal.connector.Distribution;
import dev.teckel.internal.tools.EditorService;

/** Hands the standard streams to the language server. */
final class LspCommand {
  private LspCommand() {}

  static int run(Arguments arguments) {
    EditorService.Settings settings =
        new EditorService.Settings(
            Jobs.variables(arguments),
            arguments.call().environment(),
            arguments.text(Option.ENV),
            arguments.value(Option.BASE, arguments::folder));
    return Distribution.service(EditorService.class, "tools/lsp")
            .serve(arguments.call().in(), arguments.call().out(), settings)
        ? Command.SUCCEEDED
        : Command.FAILED;
  }
}
