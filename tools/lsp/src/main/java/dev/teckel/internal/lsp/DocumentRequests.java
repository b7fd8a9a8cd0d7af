package dev.teckel.internal.lsp;

import dev.teckel.internal.lsp.analysis.PipelineOwners;
import dev.teckel.internal.lsp.analysis.Snapshot;
import dev.teckel.internal.lsp.assist.Completions;
import dev.teckel.internal.lsp.assist.Referents;
import dev.teckel.internal.lsp.text.Cursor;
import dev.teckel.internal.lsp.text.EditedText;
import dev.teckel.internal.tools.project.PipelineFiles;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Function;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionList;
import org.eclipse.lsp4j.CompletionParams;
import org.eclipse.lsp4j.DefinitionParams;
import org.eclipse.lsp4j.DidChangeTextDocumentParams;
import org.eclipse.lsp4j.DidCloseTextDocumentParams;
import org.eclipse.lsp4j.DidOpenTextDocumentParams;
import org.eclipse.lsp4j.DidSaveTextDocumentParams;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.HoverParams;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.LocationLink;
import org.eclipse.lsp4j.MarkupContent;
import org.eclipse.lsp4j.MarkupKind;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.TextDocumentItem;
import org.eclipse.lsp4j.TextDocumentPositionParams;
import org.eclipse.lsp4j.VersionedTextDocumentIdentifier;
import org.eclipse.lsp4j.jsonrpc.CompletableFutures;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.services.TextDocumentService;
import org.jspecify.annotations.Nullable;

/**
 * Takes the editor's edits, and answers its questions from the texts as they were when it asked.
 */
final class DocumentRequests implements TextDocumentService {
  private interface Answer<T> {
    T at(Cursor cursor, Path file, Snapshot snapshot);
  }

  private final OpenDocuments documents;
  private final DiagnosticsPublisher diagnostics;
  private final Executor thread;

  DocumentRequests(OpenDocuments documents, DiagnosticsPublisher diagnostics, Executor thread) {
    this.documents = documents;
    this.diagnostics = diagnostics;
    this.thread = thread;
  }

  @Override
  public void didOpen(DidOpenTextDocumentParams opened) {
    TextDocumentItem item = opened.getTextDocument();
    OpenDocuments.path(item.getUri())
        .ifPresent(
            file -> {
              documents.put(
                  file, new OpenDocuments.Buffer(item.getUri(), item.getVersion(), item.getText()));
              diagnostics.openedOrSaved(file);
            });
  }

  /** Each change is the whole text. */
  @Override
  public void didChange(DidChangeTextDocumentParams changed) {
    VersionedTextDocumentIdentifier name = changed.getTextDocument();
    OpenDocuments.path(name.getUri())
        .ifPresent(
            file -> {
              changed
                  .getContentChanges()
                  .forEach(
                      change ->
                          documents.put(
                              file,
                              new OpenDocuments.Buffer(
                                  name.getUri(), name.getVersion(), change.getText())));
              diagnostics.changed(file);
            });
  }

  @Override
  public void didSave(DidSaveTextDocumentParams saved) {
    OpenDocuments.path(saved.getTextDocument().getUri()).ifPresent(diagnostics::openedOrSaved);
  }

  @Override
  public void didClose(DidCloseTextDocumentParams closed) {
    OpenDocuments.path(closed.getTextDocument().getUri())
        .ifPresent(
            file -> {
              documents.remove(file);
              diagnostics.changed(file);
            });
  }

  @Override
  public CompletableFuture<Either<List<CompletionItem>, CompletionList>> completion(
      CompletionParams asked) {
    return answer(
        asked,
        (cursor, file, snapshot) ->
            Optional.of(Completions.at(cursor, asked.getPosition(), file, snapshot)),
        found -> Either.forRight(found.orElse(new CompletionList(List.of()))));
  }

  @Override
  public CompletableFuture<@Nullable Hover> hover(HoverParams asked) {
    return this.<Referents.Referent, @Nullable Hover>answer(
        asked,
        Referents::at,
        found ->
            found
                .map(Referents.Referent::markdown)
                .filter(text -> !text.isEmpty())
                .map(text -> new Hover(new MarkupContent(MarkupKind.MARKDOWN, text)))
                .orElse(null));
  }

  @Override
  public CompletableFuture<Either<List<? extends Location>, List<? extends LocationLink>>>
      definition(DefinitionParams asked) {
    return answer(
        asked,
        Referents::at,
        found ->
            Either.forLeft(
                found.stream()
                    .flatMap(referent -> referent.definitions().entrySet().stream())
                    .map(place -> new Location(documents.uri(place.getKey()), place.getValue()))
                    .toList()));
  }

  private <T, R extends @Nullable Object> CompletableFuture<R> answer(
      TextDocumentPositionParams asked,
      Answer<Optional<T>> answer,
      Function<Optional<T>, R> shown) {
    Map<Path, String> texts = OpenDocuments.texts(documents.buffers());
    return CompletableFutures.computeAsync(
        thread,
        request -> {
          request.checkCanceled();
          return shown.apply(
              OpenDocuments.path(asked.getTextDocument().getUri())
                  .flatMap(file -> answer(file, asked.getPosition(), texts, answer)));
        });
  }

  /** YAML that belongs to no pipeline yet is read as one. */
  private <T> Optional<T> answer(
      Path file, Position at, Map<Path, String> texts, Answer<Optional<T>> answer) {
    String written = PipelineOwners.text(file, texts);
    Optional<Path> root =
        documents.pipelines(file, texts).stream()
            .findFirst()
            .or(
                () ->
                    Optional.of(file)
                        .filter(
                            own -> PipelineFiles.isYaml(own) && PipelineOwners.mayBeOurs(written)));
    if (root.isEmpty()) {
      return Optional.empty();
    }
    EditedText text = EditedText.of(written);
    Optional<Cursor> found =
        file.toString().matches("(?is).*\\.(ya?ml|json)")
            ? Cursor.inYaml(text, at)
            : Optional.of(Cursor.inQuery(text, at));
    return found.flatMap(
        cursor -> {
          Map<Path, String> mended = new HashMap<>(texts);
          mended.put(file, cursor.mended());
          return answer.at(cursor, file, documents.snapshot(root.get(), mended));
        });
  }
}
