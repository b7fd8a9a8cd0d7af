package dev.teckel.internal.lsp;

import dev.teckel.internal.common.Daemons;
import dev.teckel.internal.lsp.analysis.PipelineMemory;
import dev.teckel.internal.lsp.assist.Completions;
import dev.teckel.internal.runtime.run.Failures;
import dev.teckel.internal.tools.EditorService;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.eclipse.lsp4j.CompletionOptions;
import org.eclipse.lsp4j.DidChangeConfigurationParams;
import org.eclipse.lsp4j.DidChangeWatchedFilesParams;
import org.eclipse.lsp4j.DidChangeWorkspaceFoldersParams;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.InitializeResult;
import org.eclipse.lsp4j.MessageParams;
import org.eclipse.lsp4j.MessageType;
import org.eclipse.lsp4j.ServerCapabilities;
import org.eclipse.lsp4j.ServerInfo;
import org.eclipse.lsp4j.SetTraceParams;
import org.eclipse.lsp4j.TextDocumentSyncKind;
import org.eclipse.lsp4j.TextDocumentSyncOptions;
import org.eclipse.lsp4j.WorkspaceFoldersOptions;
import org.eclipse.lsp4j.WorkspaceServerCapabilities;
import org.eclipse.lsp4j.services.LanguageClient;
import org.eclipse.lsp4j.services.LanguageServer;
import org.eclipse.lsp4j.services.TextDocumentService;
import org.eclipse.lsp4j.services.WorkspaceService;
import org.jspecify.annotations.Nullable;

/** The server for one editor, with its threads. */
final class EditorSession implements LanguageServer, AutoCloseable {
  /** As deep as a run's, for the parser's sake. */
  private static final int READERS = 4;

  private final ScheduledExecutorService watch =
      Executors.newSingleThreadScheduledExecutor(EditorSession::thread);
  private final ThreadPoolExecutor checks = threads(1);
  private final ThreadPoolExecutor answers = threads(1);
  private final ThreadPoolExecutor readers = threads(READERS);
  private final CompletableFuture<Boolean> ended = new CompletableFuture<>();
  private final CompletableFuture<LanguageClient> editor = new CompletableFuture<>();
  private final OpenDocuments documents;
  private final DiagnosticsPublisher diagnostics;
  private final DocumentRequests requests;
  private volatile boolean shutDown;

  EditorSession(EditorService.Settings settings) {
    documents =
        new OpenDocuments(settings, root -> new PipelineMemory(readers, () -> learned(root)));
    diagnostics =
        new DiagnosticsPublisher(
            documents,
            work -> checks.execute(() -> reporting(work)),
            found -> editor.join().publishDiagnostics(found));
    requests = new DocumentRequests(documents, diagnostics, answers);
    answers.execute(Completions::prepare);
  }

  static Thread thread(Runnable work) {
    return Daemons.named("lsp", Daemons.DEEP_STACK).newThread(work);
  }

  /** Work that comes after the end is dropped. */
  private static ThreadPoolExecutor threads(int count) {
    return new ThreadPoolExecutor(
        count,
        count,
        0,
        TimeUnit.SECONDS,
        new LinkedBlockingQueue<>(),
        EditorSession::thread,
        new ThreadPoolExecutor.DiscardPolicy());
  }

  private void learned(Path root) {
    diagnostics.changed(root);
  }

  private void reporting(Runnable work) {
    try {
      work.run();
    } catch (RuntimeException fault) {
      if (!ended.isDone()) {
        editor
            .join()
            .logMessage(
                new MessageParams(
                    MessageType.Error, "Teckel met an unexpected " + Failures.reason(fault)));
      }
    }
  }

  void connect(LanguageClient client) {
    editor.complete(client);
  }

  /** Completes with whether the end was orderly. */
  CompletableFuture<Boolean> ended() {
    return ended;
  }

  @Override
  @SuppressWarnings({"deprecation", "FutureReturnValueIgnored"}) // Some editors give only rootUri.
  public CompletableFuture<InitializeResult> initialize(InitializeParams given) {
    Optional.ofNullable(given.getRootUri()).ifPresent(documents::addFolder);
    Optional.ofNullable(given.getWorkspaceFolders())
        .ifPresent(folders -> folders.forEach(folder -> documents.addFolder(folder.getUri())));
    watch.scheduleWithFixedDelay(() -> reporting(diagnostics::lookAtDisk), 1, 1, TimeUnit.SECONDS);
    TextDocumentSyncOptions sync = new TextDocumentSyncOptions();
    sync.setOpenClose(true);
    sync.setChange(TextDocumentSyncKind.Full);
    sync.setSave(true);
    WorkspaceFoldersOptions folders = new WorkspaceFoldersOptions();
    folders.setSupported(true);
    folders.setChangeNotifications(true);
    ServerCapabilities offered = new ServerCapabilities();
    offered.setTextDocumentSync(sync);
    offered.setWorkspace(new WorkspaceServerCapabilities(folders));
    offered.setCompletionProvider(new CompletionOptions(false, List.of(".")));
    offered.setHoverProvider(true);
    offered.setDefinitionProvider(true);
    return CompletableFuture.completedFuture(
        new InitializeResult(offered, new ServerInfo("teckel")));
  }

  @Override
  public CompletableFuture<@Nullable Object> shutdown() {
    shutDown = true;
    return CompletableFuture.completedFuture(null);
  }

  @Override
  public void exit() {
    ended.complete(shutDown);
  }

  /** There is no trace to set, and the library's default would complain. */
  @Override
  public void setTrace(SetTraceParams ignored) {}

  @Override
  public TextDocumentService getTextDocumentService() {
    return requests;
  }

  @Override
  public WorkspaceService getWorkspaceService() {
    return new WorkspaceService() {
      @Override
      public void didChangeWorkspaceFolders(DidChangeWorkspaceFoldersParams change) {
        change.getEvent().getRemoved().forEach(folder -> documents.removeFolder(folder.getUri()));
        change.getEvent().getAdded().forEach(folder -> documents.addFolder(folder.getUri()));
        documents.buffers().keySet().forEach(diagnostics::changed);
      }

      /** All settings are options of the command. */
      @Override
      public void didChangeConfiguration(DidChangeConfigurationParams ignored) {}

      @Override
      public void didChangeWatchedFiles(DidChangeWatchedFilesParams change) {
        watch.execute(() -> reporting(diagnostics::lookAtDisk));
      }
    };
  }

  /** Waits a moment for the jobs, so that they remove their scratch folders. */
  @Override
  public void close() {
    watch.shutdownNow();
    List<ThreadPoolExecutor> pools = List.of(answers, checks, readers);
    // Questions that were asked are still answered.
    pools.forEach(ExecutorService::shutdown);
    readers.getQueue().clear();
    documents.stopReading();
    try {
      for (ExecutorService pool : pools) {
        pool.awaitTermination(1, TimeUnit.SECONDS);
      }
    } catch (InterruptedException stopped) {
      Thread.currentThread().interrupt();
    }
  }
}
