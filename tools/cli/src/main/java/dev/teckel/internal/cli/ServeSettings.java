package dev.teckel.internal.cli;

import dev.teckel.internal.cli.args.Arguments;
import dev.teckel.internal.cli.args.Option;
import dev.teckel.internal.cli.args.OptionParsers;
import dev.teckel.internal.cli.args.Usage;
import dev.teckel.internal.common.Limits;
import dev.teckel.internal.files.path.Workspace;
import dev.teckel.internal.worker.Allowance;
import dev.teckel.internal.worker.WorkerSettings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Turns the command line of {@code serve}, and the environment, into a worker's settings. */
final class ServeSettings {
  private static final String TOKEN = "TECKEL_TOKEN";
  private static final String STORE_KEY = "TECKEL_STORE_KEY";
  private static final int DEFAULT_PORT = 50051;
  private static final int LAST_PORT = 65535;
  private static final int DEFAULT_QUEUE = 256;
  private static final int DEFAULT_HISTORY = 1000;
  private static final int DEFAULT_SESSIONS = 64;
  private static final int DEFAULT_HANDLES = 10_000;
  private static final int DEFAULT_SESSION_TIMEOUT = 600;
  private static final int DEFAULT_GRACE = 10;
  private static final int MOST = 10_000_000;
  private static final long SMALLEST_REQUEST = 4L << 10;
  private static final long LARGEST_REQUEST = 1L << 30;

  private final Arguments arguments;

  private ServeSettings(Arguments arguments) {
    this.arguments = arguments;
  }

  static WorkerSettings of(Arguments arguments) {
    ServeSettings given = new ServeSettings(arguments);
    Set<Allowance> allowed = given.allowed();
    Map<String, String> environment = new HashMap<>(arguments.call().environment());
    environment.remove(TOKEN);
    environment.remove(STORE_KEY);
    return new WorkerSettings(
        Usage.release(),
        given.door(),
        given.workspace(allowed),
        allowed,
        given.engine(allowed),
        given.bounds(),
        given.store(),
        RunnerMain.call(arguments.has(Option.SERVE_VERBOSE)),
        environment);
  }

  private Set<Allowance> allowed() {
    return arguments
        .values(
            Option.ALLOW,
            list -> Arrays.stream(list.split(",", -1)).map(ServeSettings::allowance).toList())
        .stream()
        .flatMap(List::stream)
        .collect(Collectors.toSet());
  }

  private static Allowance allowance(String word) {
    return Arrays.stream(Allowance.values())
        .filter(allowance -> allowance.word().equals(word.strip()))
        .findFirst()
        .orElseThrow(
            () -> OptionParsers.refusal("environment, secrets, hooks, code or network", word));
  }

  private WorkerSettings.Door door() {
    Optional<Path> certificate = arguments.value(Option.TLS_CERT, arguments::file);
    Optional<Path> key = arguments.value(Option.TLS_KEY, arguments::file);
    if (certificate.isPresent() != key.isPresent()) {
      throw arguments.wrong("`--tls-cert` and `--tls-key` go together");
    }
    return new WorkerSettings.Door(
        setting(Option.HOST, "TECKEL_HOST", Function.identity()).orElse("127.0.0.1"),
        setting(Option.PORT, "TECKEL_PORT", between(0, LAST_PORT)).orElse(DEFAULT_PORT),
        variable(TOKEN, ServeSettings::token),
        certificate.map(chain -> new WorkerSettings.Tls(chain, key.orElseThrow())),
        variable(
                "TECKEL_ALLOWED_HOSTS",
                list ->
                    entries(
                        list,
                        "\\*|[\\w.-]+|\\[[\\w:.]+]",
                        "names without a port, as in worker.example.com"))
            .orElse(List.of()),
        variable(
                "TECKEL_CORS_ORIGINS",
                list ->
                    entries(
                        list, "\\*|[\\w+.-]+://[^/*\\s]+", "origins, as in http://localhost:3000"))
            .orElse(List.of()));
  }

  private static String token(String text) {
    if (!text.matches("[!-~]+")) {
      throw new IllegalArgumentException("printable ASCII without spaces");
    }
    return text;
  }

  private static List<String> entries(String list, String form, String wanted) {
    List<String> entries =
        Arrays.stream(list.split(",", -1))
            .map(entry -> entry.strip().replaceFirst("/$", ""))
            .filter(entry -> !entry.isEmpty())
            .toList();
    for (String entry : entries) {
      if (!entry.matches(form)) {
        throw OptionParsers.refusal(wanted, entry);
      }
    }
    return entries;
  }

  private Workspace workspace(Set<Allowance> allowed) {
    Path here = arguments.call().workingDirectory();
    List<Path> given =
        arguments.values(Option.SERVE_ROOT, arguments::folder).stream()
            .map(Path::normalize)
            .toList();
    Workspace confined = new Workspace(here, given.isEmpty() ? List.of(here) : given);
    Path base =
        arguments
            .value(Option.SERVE_BASE, arguments::folder)
            .orElse(confined.allows(here) ? here : confined.roots().get(0));
    return new Workspace(base.normalize(), confined.roots(), allowed.contains(Allowance.NETWORK));
  }

  private WorkerSettings.Engine engine(Set<Allowance> allowed) {
    if (arguments.has(Option.SERVE_SECRETS_DIR) && !allowed.contains(Allowance.SECRETS)) {
      throw arguments.wrong("`--secrets-dir` needs `--allow secrets`");
    }
    return new WorkerSettings.Engine(
        arguments.text(Option.SERVE_BACKEND),
        arguments.pairs(Option.SERVE_BACKEND_OPTION),
        arguments
            .value(Option.SERVE_MEMORY, OptionParsers::bytes)
            .map(OptionalLong::of)
            .orElse(OptionalLong.empty()),
        arguments
            .value(Option.SERVE_THREADS, OptionParsers::count)
            .map(OptionalInt::of)
            .orElse(OptionalInt.empty()),
        arguments.values(Option.SERVE_PLUGIN, arguments::file),
        arguments.value(Option.SERVE_SECRETS_DIR, arguments::folder));
  }

  private WorkerSettings.Bounds bounds() {
    return new WorkerSettings.Bounds(
        setting(Option.MAX_CONCURRENCY, "TECKEL_MAX_CONCURRENCY", OptionParsers::count)
            .orElse(Runtime.getRuntime().availableProcessors()),
        count(Option.MAX_QUEUE, DEFAULT_QUEUE),
        count(Option.MAX_HISTORY, DEFAULT_HISTORY),
        arguments
            .value(Option.MAX_REQUEST, ServeSettings::requestBytes)
            .orElse((long) Limits.DOCUMENT_BYTES),
        count(Option.MAX_SESSIONS, DEFAULT_SESSIONS),
        count(Option.MAX_HANDLES, DEFAULT_HANDLES),
        arguments.value(Option.JOB_TIMEOUT, between(1, MOST)).map(Duration::ofSeconds),
        Duration.ofSeconds(count(Option.SESSION_TIMEOUT, DEFAULT_SESSION_TIMEOUT)),
        Duration.ofSeconds(arguments.value(Option.GRACE, between(0, MOST)).orElse(DEFAULT_GRACE)));
  }

  private Optional<WorkerSettings.Store> store() {
    Optional<String> folder = arguments.text(Option.STORE);
    return folder.equals(Optional.of("none"))
        ? Optional.empty()
        : Optional.of(
            new WorkerSettings.Store(
                folder.map(arguments.call().workingDirectory()::resolve).map(Path::normalize),
                variable(STORE_KEY, Function.identity()).orElse("")));
  }

  private int count(Option option, int standard) {
    return arguments.value(option, between(1, MOST)).orElse(standard);
  }

  private static long requestBytes(String text) {
    long bytes = OptionParsers.bytes(text);
    if (bytes < SMALLEST_REQUEST || bytes > LARGEST_REQUEST) {
      throw OptionParsers.refusal("a size from 4K to 1G", text);
    }
    return bytes;
  }

  private static Function<String, Integer> between(int least, int most) {
    return text -> {
      if (!text.matches("\\d{1,9}")
          || Integer.parseInt(text) < least
          || Integer.parseInt(text) > most) {
        throw OptionParsers.refusal("a whole number from " + least + " to " + most, text);
      }
      return Integer.parseInt(text);
    };
  }

  private <T> Optional<T> setting(Option option, String variable, Function<String, T> converter) {
    return arguments.value(option, converter).or(() -> variable(variable, converter));
  }

  /** An empty variable counts as unset. */
  private <T> Optional<T> variable(String name, Function<String, T> converter) {
    try {
      return Optional.ofNullable(arguments.call().environment().get(name))
          .map(String::strip)
          .filter(value -> !value.isEmpty())
          .map(converter);
    } catch (IllegalArgumentException e) {
      throw arguments.wrong("`" + name + "` takes " + e.getMessage());
    }
  }
}
