package dev.teckel.internal.lsp;

import dev.teckel.internal.lsp.analysis.Snapshot;
import dev.teckel.internal.lsp.text.EditedText;
import dev.teckel.internal.parser.yaml.SourceFile;
import dev.teckel.internal.parser.yaml.YamlLoader;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Span;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.eclipse.lsp4j.DiagnosticRelatedInformation;
import org.eclipse.lsp4j.DiagnosticSeverity;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.Range;

/** Puts diagnostics as the protocol has them. */
final class EditorDiagnostics {
  private EditorDiagnostics() {}

  /** By file. What has no place in a document goes to its asset, or else to the pipeline's top. */
  static Map<Path, List<org.eclipse.lsp4j.Diagnostic>> of(
      Snapshot snapshot, Function<Path, String> uris) {
    Map<Path, List<org.eclipse.lsp4j.Diagnostic>> byFile = new HashMap<>();
    for (Diagnostic said : snapshot.diagnostics()) {
      Optional<Span> place =
          Optional.of(said.span())
              .filter(snapshot::holds)
              .or(() -> said.asset().map(snapshot.outline().assets()::get));
      Path file = place.map(snapshot::path).orElse(snapshot.root());
      org.eclipse.lsp4j.Diagnostic shown =
          of(said, snapshot.text(file).range(place.orElse(Span.NONE)));
      List<DiagnosticRelatedInformation> uses =
          said.span().uses().stream()
              .filter(use -> snapshot.holds(use.place()))
              .map(
                  use -> {
                    Path user = snapshot.path(use.place());
                    return new DiagnosticRelatedInformation(
                        new Location(uris.apply(user), snapshot.text(user).range(use.place())),
                        use.toString());
                  })
              .toList();
      shown.setRelatedInformation(uses.isEmpty() ? null : uses);
      byFile.computeIfAbsent(file, first -> new ArrayList<>()).add(shown);
    }
    return byFile;
  }

  /** Of a file that is part of no pipeline, only the YAML can be judged. */
  static List<org.eclipse.lsp4j.Diagnostic> ofYaml(Path file, String text) {
    List<org.eclipse.lsp4j.Diagnostic> found = new ArrayList<>();
    YamlLoader.load(
        new SourceFile(String.valueOf(file.getFileName()), text),
        error -> {
          if (error.code().equals(Optional.of(ErrorCode.SYNTAX))) {
            found.add(of(error, EditedText.of(text).range(error.span())));
          }
        });
    return found;
  }

  private static org.eclipse.lsp4j.Diagnostic of(Diagnostic said, Range range) {
    StringBuilder message = new StringBuilder(said.message());
    said.notesWithUses().forEach(note -> message.append("\nnote: ").append(note));
    said.help().ifPresent(help -> message.append("\nhelp: ").append(help));
    DiagnosticSeverity severity =
        switch (said.level()) {
          case ERROR -> DiagnosticSeverity.Error;
          case WARNING -> DiagnosticSeverity.Warning;
          case NOTE -> DiagnosticSeverity.Information;
        };
    org.eclipse.lsp4j.Diagnostic shown =
        new org.eclipse.lsp4j.Diagnostic(range, message.toString(), severity, "teckel");
    said.code().ifPresent(code -> shown.setCode(code.code()));
    return shown;
  }
}
