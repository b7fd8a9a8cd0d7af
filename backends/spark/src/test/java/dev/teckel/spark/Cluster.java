package dev.teckel.spark;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;

/** A standalone master with two workers, a Connect server on it, and an S3 server. */
record Cluster(String master, String connect, int s3) implements AutoCloseable {
  private static Cluster small;

  static Cluster onFreePorts() throws IOException {
    int s3;
    do {
      // Below those that the system hands out, and above those of .ci/run.
      s3 = ThreadLocalRandom.current().nextInt(31_000, 32_700);
    } while (!IntStream.range(s3, s3 + 8).allMatch(Cluster::isFree));
    return new Cluster("" + Engines.freePort(), "" + Engines.freePort(), s3);
  }

  private static boolean isFree(int port) {
    try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
      return socket.isBound();
    } catch (IOException taken) {
      return false;
    }
  }

  void start() {
    Engines.run("start", "s3", "--port", "" + s3);
    Engines.run("start", "cluster", "--port", master, "--s3a");
    Engines.run(
        "start",
        "spark",
        "--port",
        connect,
        "--s3a",
        "spark.master=spark://127.0.0.1:" + master,
        "spark.sql.files.minPartitionNum=4",
        "spark.sql.files.openCostInBytes=32k",
        "spark.sql.adaptive.coalescePartitions.enabled=false");
  }

  /**
   * A bucket and a Connect server that runs the tasks itself. They start once, and serve all
   * classes until the tests end.
   */
  static synchronized Cluster small() throws IOException {
    if (small == null) {
      Cluster servers = onFreePorts();
      Runtime.getRuntime().addShutdownHook(new Thread(servers::close));
      Engines.run("start", "s3", "--port", "" + servers.s3);
      Engines.run(
          "start",
          "spark",
          "--port",
          servers.connect,
          "--s3a",
          "spark.sql.artifact.isolation.enabled=false");
      small = servers;
    }
    return small;
  }

  String url() {
    return "sc://127.0.0.1:" + connect;
  }

  long launchedExecutors() {
    return Engines.run("log", "cluster", "--port", master)
        .lines()
        .filter(line -> line.contains("Launching executor"))
        .count();
  }

  String serverLog() {
    return Engines.run("log", "spark", "--port", connect);
  }

  /** The processes that the workers have started. Their start scripts may leave dead ones too. */
  List<ProcessHandle> executors() {
    return Engines.run("pids", "cluster", "--port", master)
        .lines()
        .flatMap(pid -> ProcessHandle.of(Long.parseLong(pid)).stream())
        .flatMap(ProcessHandle::children)
        .filter(child -> child.info().command().isPresent())
        .toList();
  }

  @Override
  public void close() {
    Engines.run("kill", "spark", "--port", connect);
    Engines.run("kill", "cluster", "--port", master);
    Engines.run("kill", "s3", "--port", "" + s3);
  }
}
