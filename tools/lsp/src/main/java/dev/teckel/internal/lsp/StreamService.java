package dev.teckel.internal.lsp;

import dev.teckel.internal.tools.EditorService;
import java.io.BufferedOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.eclipse.lsp4j.jsonrpc.Launcher;
import org.eclipse.lsp4j.launch.LSPLauncher;
import org.eclipse.lsp4j.services.LanguageClient;

/** Serves one editor over a pair of streams. */
public final class StreamService implements EditorService {
  @Override
  public boolean serve(InputStream in, OutputStream out, Settings settings) {
    ExecutorService listener = Executors.newCachedThreadPool(EditorSession::thread);
    try (EditorSession session = new EditorSession(settings)) {
      Launcher<LanguageClient> launcher =
          new LSPLauncher.Builder<LanguageClient>()
              .setLocalService(session)
              .setRemoteInterface(LanguageClient.class)
              .setClassLoader(StreamService.class.getClassLoader())
              .setInput(in)
              .setOutput(new BufferedOutputStream(out))
              .setExecutorService(listener)
              .create();
      session.connect(launcher.getRemoteProxy());
      Future<?> listening = launcher.startListening();
      listener.execute(() -> session.ended().complete(endsWell(listening)));
      return session.ended().join();
    } finally {
      listener.shutdown();
    }
  }

  private static boolean endsWell(Future<?> listening) {
    try {
      listening.get();
      return true;
    } catch (InterruptedException stopped) {
      Thread.currentThread().interrupt();
      return false;
    } catch (ExecutionException broken) {
      return false;
    }
  }
}
