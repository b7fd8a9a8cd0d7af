package dev.teckel.internal.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Runs the examples of the worker's pages. */
class ManualIT extends SharedWorker {
  private static final Path REPOSITORY = Path.of(System.getProperty("teckel.repository"));

  private static String page(String name) throws IOException {
    return Files.readString(REPOSITORY.resolve("docs").resolve(name));
  }

  private static List<String> blocks(String page, String info) {
    return Pattern.compile("(?ms)^```" + info + "\n(.*?)^```$")
        .matcher(page)
        .results()
        .map(block -> block.group(1))
        .toList();
  }

  /** Needs curl. */
  @Test
  @Tag("engines")
  void theCommandsPrintWhatThePageShows() throws Exception {
    String page = page("worker.md");
    site.write("job.json", blocks(page, "json file=job.json").get(0));
    List<String> lines = blocks(page, "shell-session").stream().flatMap(String::lines).toList();
    String script =
        "cp -R \"$1/examples\" .; command=$2; teckel() { sh \"$command\" \"$@\"; }\n"
            + lines.stream()
                .filter(line -> line.startsWith("$ "))
                .map(line -> line.substring(2).replace("http://127.0.0.1:50051", worker.url()))
                .collect(Collectors.joining("\n"));
    ProcessBuilder builder =
        new ProcessBuilder(
            "sh", "-ec", script, "sh", REPOSITORY.toString(), WorkerProcess.TECKEL.toString());
    builder.environment().put("no_proxy", "127.0.0.1");
    Process shell = builder.directory(site.root().toFile()).redirectErrorStream(true).start();
    String said = new String(shell.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(shell.waitFor()).as(said).isZero();
    assertThat(lines.stream().filter(line -> !line.startsWith("$ ")))
        .isNotEmpty()
        .allSatisfy(
            line ->
                assertThat(said)
                    .containsPattern(
                        Arrays.stream(line.split("…", -1))
                            .map(Pattern::quote)
                            .collect(Collectors.joining(".*"))));
  }

  @Test
  void bothFormsOfAStepGiveTheSameRows() throws IOException {
    String session = rpc.session();
    for (String step : blocks(page("worker-protocol.md"), "json source_json")) {
      rpc.append(
          session, rpc.apply(session, rpc.read(session, "orders.csv"), step), "large.csv", "");
    }
    rpc.close(session);
    assertThat(site.read("large.csv")).isEqualTo("1,Oslo,30\n3,Oslo,12\n".repeat(2));
  }

  @Test
  void everyOptionIsListed() throws IOException {
    List<String> options =
        Pattern.compile("(?m)^ +(?:-v, )?(--(?!help)[a-z-]+)")
            .matcher(site.command(0, Map.of(), "serve", "--help"))
            .results()
            .map(option -> "`" + option.group(1))
            .toList();
    assertThat(options).contains("`--root");
    assertThat(page("worker.md").split("## Options", -1)[1]).contains(options);
  }
}
