package dev.teckel.internal.cli;

import dev.teckel.internal.tools.EditorService;
import dev.teckel.internal.tools.ToolModules;
import java.util.function.Function;

/** Hands the standard streams to the language server. */
final class LspCommand {
  private LspCommand() {}

  static int run(Arguments arguments, CommandCall invocation) {
    CommandPaths places = new CommandPaths(arguments, invocation.workingDirectory());
    EditorService.Settings settings =
        new EditorService.Settings(
            Jobs.variables(arguments, invocation),
            invocation.environment(),
            arguments.value(Option.ENV, Function.identity()),
            arguments.value(Option.BASE, places::folder));
    return ToolModules.load(EditorService.class, "lsp")
            .serve(invocation.in(), invocation.out(), settings)
        ? Command.SUCCEEDED
        : Command.FAILED;
  }
}
