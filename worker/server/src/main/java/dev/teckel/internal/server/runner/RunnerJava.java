package dev.teckel.internal.server.runner;

import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A runner has the worker's own Java and options, also those that came from variables. */
final class RunnerJava {
  private static final long FIRST_HEAP_MIB = 96;

  /** Debuggers and agents would each want the port that they have in the worker. */
  private static final Pattern NOT_INHERITED =
      Pattern.compile("-agentlib:jdwp|-Xrunjdwp|-javaagent|-Dcom\\.sun\\.management");

  /** A property that the JVM does not need as it starts. */
  private static final Pattern LATE_PROPERTY =
      Pattern.compile("(?s)-D(?!(?:java|jdk|sun|file|user|teckel)\\.)([^=]+)=?(.*)");

  private RunnerJava() {}

  static List<String> command(List<String> main) {
    List<String> words = new ArrayList<>();
    words.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    // A crash report or a core would land in a root, and hold the environment and the job's
    // secrets.
    words.addAll(
        List.of(
            "-XX:+SuppressFatalErrorMessage",
            "-XX:-CreateCoredumpOnCrash",
            "-XX:+DisplayVMOutputToStderr"));
    inherited().filter(LATE_PROPERTY.asMatchPredicate().negate()).forEach(words::add);
    // Java's own first heap grows with the machine, and an idle runner would keep it.
    words.add("-Xms" + Math.min(FIRST_HEAP_MIB, Runtime.getRuntime().maxMemory() >> 20) + "m");
    // The launcher compiles late, for one run. These are Java's own thresholds.
    words.addAll(
        List.of(
            "-XX:Tier3InvocationThreshold=200",
            "-XX:Tier3MinInvocationThreshold=100",
            "-XX:Tier3CompileThreshold=2000"));
    // DuckDB then leaves an empty database for the next job.
    words.add("-Dteckel.spare-database=true");
    words.addAll(List.of("-cp", System.getProperty("java.class.path")));
    words.addAll(main);
    return words;
  }

  /** Those that the command leaves out. One may be a password, and any user can read a command. */
  static Map<String, String> properties() {
    return inherited()
        .map(LATE_PROPERTY::matcher)
        .filter(Matcher::matches)
        .collect(
            Collectors.toMap(
                found -> found.group(1), found -> found.group(2), (earlier, later) -> later));
  }

  private static Stream<String> inherited() {
    return ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
        .filter(option -> !NOT_INHERITED.matcher(option).lookingAt());
  }
}
