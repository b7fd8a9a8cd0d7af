package dev.teckel.internal.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.internal.cli.Command;
import dev.teckel.internal.cli.args.CommandCall;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionList;
import org.eclipse.lsp4j.CompletionParams;
import org.eclipse.lsp4j.DefinitionParams;
import org.eclipse.lsp4j.DidChangeTextDocumentParams;
import org.eclipse.lsp4j.DidCloseTextDocumentParams;
import org.eclipse.lsp4j.DidOpenTextDocumentParams;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.HoverParams;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.MessageActionItem;
import org.eclipse.lsp4j.MessageParams;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.eclipse.lsp4j.ShowMessageRequestParams;
import org.eclipse.lsp4j.TextDocumentContentChangeEvent;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.TextDocumentItem;
import org.eclipse.lsp4j.VersionedTextDocumentIdentifier;
import org.eclipse.lsp4j.WorkspaceFolder;
import org.eclipse.lsp4j.jsonrpc.Launcher;
import org.eclipse.lsp4j.launch.LSPLauncher;
import org.eclipse.lsp4j.services.LanguageClient;
import org.eclipse.lsp4j.services.LanguageServer;

/** An editor with one folder, which talks to {@code teckel lsp} through pipes. */
final class TestEditor implements LanguageClient, AutoCloseable {
  /** Where the cursor is in a text. */
  static final String CARET = "‸";

  /** The lines of a pipeline up to its steps. */
  static final String HEAD =
      """
      version: "3.0"
      input:
        - {name: orders, format: csv, path: orders.csv, options: {header: true, inferSchema: true}}
        - {name: customers, format: json, path: customers.json}
      output:
        - {name: orders, format: csv, path: out.csv}
      transformation:
      """;

  private static final long PATIENCE_SECONDS = 60;

  final Path folder;
  final LanguageServer server;
  final CompletableFuture<Integer> status;
  private final OutputStream toServer;
  private final OutputStream fromServer;
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Map<String, PublishDiagnosticsParams> published = new HashMap<>();
  private final Map<String, Integer> versions = new HashMap<>();
  private final List<String> log = new CopyOnWriteArrayList<>();
  private final ByteArrayOutputStream errors = new ByteArrayOutputStream();

  TestEditor(Path folder, Map<String, String> environment, String... options) throws IOException {
    this.folder = folder.toRealPath();
    write(
        "orders.csv",
        "id,customer,amount,day,unit price\n1,1,2.5,2025-03-01,3\n2,1,4.5,2025-03-02,4\n");
    write(
        "customers.json",
        "{\"id\":1,\"name\":\"Ada\",\"address\":{\"city\":\"Oslo\",\"zip\":1}}\n");
    Pipe requests = Pipe.open();
    Pipe answers = Pipe.open();
    toServer = Channels.newOutputStream(requests.sink());
    fromServer = Channels.newOutputStream(answers.sink());
    Command command =
        new Command(
            new CommandCall(
                Stream.concat(Stream.of("lsp"), Stream.of(options)).toList(),
                folder,
                environment,
                Channels.newInputStream(requests.source()),
                fromServer,
                errors,
                false,
                Optional.empty()));
    status = CompletableFuture.supplyAsync(command::run, threads);
    Launcher<LanguageServer> launcher =
        LSPLauncher.createClientLauncher(
            this,
            Channels.newInputStream(answers.source()),
            toServer,
            threads,
            messages -> messages);
    server = launcher.getRemoteProxy();
    assertThat(launcher.startListening()).isNotDone();
    InitializeParams start = new InitializeParams();
    start.setCapabilities(new ClientCapabilities());
    start.setWorkspaceFolders(List.of(new WorkspaceFolder(this.folder.toUri().toString(), "test")));
    answer(server.initialize(start));
  }

  static <T> T answer(CompletableFuture<T> request) {
    return request.orTimeout(PATIENCE_SECONDS, TimeUnit.SECONDS).join();
  }

  void write(String file, String text) throws IOException {
    Files.createDirectories(folder.resolve(file).getParent());
    Files.writeString(folder.resolve(file), text);
  }

  private TextDocumentIdentifier name(String file) {
    return new TextDocumentIdentifier(folder.resolve(file).toUri().toString());
  }

  /** Gives a file this unsaved text, and tells where its caret was. */
  Position type(String file, String marked) {
    String uri = name(file).getUri();
    String text = marked.replace(CARET, "");
    int version = versions.merge(uri, 1, Integer::sum);
    if (version == 1) {
      server
          .getTextDocumentService()
          .didOpen(new DidOpenTextDocumentParams(new TextDocumentItem(uri, "yaml", version, text)));
    } else {
      server
          .getTextDocumentService()
          .didChange(
              new DidChangeTextDocumentParams(
                  new VersionedTextDocumentIdentifier(uri, version),
                  List.of(new TextDocumentContentChangeEvent(text))));
    }
    String before = marked.substring(0, Math.max(0, marked.indexOf(CARET)));
    return new Position(
        (int) before.chars().filter(c -> c == '\n').count(),
        before.length() - before.lastIndexOf('\n') - 1);
  }

  void discard(String file) {
    versions.remove(name(file).getUri());
    server.getTextDocumentService().didClose(new DidCloseTextDocumentParams(name(file)));
  }

  /** As an editor does, it asks again while the list is incomplete. */
  List<CompletionItem> complete(String file, String marked) {
    CompletionParams asked = new CompletionParams(name(file), type(file, marked));
    long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS);
    CompletionList list;
    do {
      list = answer(server.getTextDocumentService().completion(asked)).getRight();
    } while (list.isIncomplete() && System.nanoTime() < end);
    return list.getItems();
  }

  String hover(String file, String marked) {
    complete(file, marked);
    Hover hover =
        answer(
            server.getTextDocumentService().hover(new HoverParams(name(file), type(file, marked))));
    return hover == null ? "" : hover.getContents().getRight().getValue();
  }

  /** Each as {@code file:line:character}, counted from 0. */
  List<String> definitions(String file, String marked) {
    complete(file, marked);
    return answer(
            server
                .getTextDocumentService()
                .definition(new DefinitionParams(name(file), type(file, marked))))
        .getLeft()
        .stream()
        .map(
            place ->
                folder.relativize(Path.of(URI.create(place.getUri())))
                    + ":"
                    + place.getRange().getStart().getLine()
                    + ":"
                    + place.getRange().getStart().getCharacter())
        .toList();
  }

  List<org.eclipse.lsp4j.Diagnostic> diagnostics(String file, String text) {
    type(file, text);
    return await(file, found -> true);
  }

  /** The diagnostics of a file's present text, once no data is being read and they pass a test. */
  synchronized List<org.eclipse.lsp4j.Diagnostic> await(
      String file, Predicate<List<org.eclipse.lsp4j.Diagnostic>> wanted) {
    String uri = name(file).getUri();
    long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS);
    while (true) {
      PublishDiagnosticsParams last = published.get(uri);
      if (last != null
          && Objects.equals(last.getVersion(), versions.get(uri))
          && !last.toString().contains("still being read")
          && wanted.test(last.getDiagnostics())) {
        return last.getDiagnostics();
      }
      assertThat(log).isEmpty();
      assertThat(System.nanoTime()).as("waiting with %s", last).isLessThan(end);
      try {
        wait(1000);
      } catch (InterruptedException e) {
        throw new IllegalStateException(e);
      }
    }
  }

  @Override
  public synchronized void publishDiagnostics(PublishDiagnosticsParams diagnostics) {
    published.put(diagnostics.getUri(), diagnostics);
    notifyAll();
  }

  @Override
  public void logMessage(MessageParams message) {
    log.add(message.getMessage());
  }

  @Override
  public void showMessage(MessageParams message) {
    logMessage(message);
  }

  @Override
  public CompletableFuture<MessageActionItem> showMessageRequest(ShowMessageRequestParams request) {
    throw new AssertionError(request);
  }

  @Override
  public void telemetryEvent(Object event) {
    log.add(event.toString());
  }

  /** The server must end when its input closes, without having complained. */
  @Override
  public void close() throws IOException {
    toServer.close();
    answer(status);
    fromServer.close();
    threads.shutdown();
    assertThat(log).isEmpty();
    assertThat(errors.size()).isZero();
  }
}
