import dev.teckel.api.RunListener;
import dev.teckel.api.Teckel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Runs pipelines on one backend in one JVM, and prints each one's CPU seconds and its error. */
public final class RunEach {
  private static final int TIMEOUT_SECONDS = 120;

  private RunEach() {}

  /** Takes the backend, and then the pipelines. */
  public static void main(String[] arguments) {
    for (String file : List.of(arguments).subList(1, arguments.length)) {
      Duration before = cpu();
      String error = "";
      try {
        var job =
            Teckel.job()
                .file(Path.of(file))
                .backend(arguments[0])
                .listener(new RunListener() {})
                .build();
        CompletableFuture.delayedExecutor(TIMEOUT_SECONDS, TimeUnit.SECONDS).execute(job::cancel);
        job.run();
      } catch (RuntimeException failure) {
        error = failure.toString().replaceAll("\\s+", " ");
      }
      System.out.println(file + "\t" + cpu().minus(before).toMillis() / 1e3 + "\t" + error);
    }
  }

  private static Duration cpu() {
    return ProcessHandle.current().info().totalCpuDuration().orElseThrow();
  }
}
