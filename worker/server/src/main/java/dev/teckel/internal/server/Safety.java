package dev.teckel.internal.server;

import dev.teckel.internal.files.path.Workspace;
import dev.teckel.internal.worker.Allowance;
import dev.teckel.internal.worker.WorkerSettings;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Refuses to start a worker that would give away more than its operator can have meant. */
final class Safety {
  private static final Logger LOG = LoggerFactory.getLogger(Safety.class);
  private static final Path OWN_ENVIRONMENT = Path.of("/proc/self/environ");

  private Safety() {}

  /** The address to listen on. */
  static InetAddress address(WorkerSettings.Door door) {
    InetAddress address;
    try {
      address = InetAddress.getByName(door.host());
    } catch (UnknownHostException e) {
      throw refusal(
          ErrorCode.FIELD,
          "the host `" + door.host() + "` is unknown",
          "give an address of this machine, or 0.0.0.0 for all of them");
    }
    if (!address.isLoopbackAddress() && door.token().isEmpty()) {
      throw refusal(
          ErrorCode.FIELD,
          "`"
              + door.host()
              + "` is no loopback address, and TECKEL_TOKEN is not set, so anyone could run pipelines here",
          "set TECKEL_TOKEN to a long random text, which clients then send, or leave the host at 127.0.0.1");
    }
    if (!address.isLoopbackAddress() && door.tls().isEmpty()) {
      LOG.warn(
          "without --tls-cert and --tls-key, the token and the pipelines cross the network in the clear");
    }
    if (door.origins().contains("*") && door.token().isEmpty()) {
      LOG.warn(
          "with `*` in TECKEL_CORS_ORIGINS and no TECKEL_TOKEN, any web page can run pipelines here");
    }
    return address;
  }

  /** Any file in a root can be read as an input. */
  static void checkRoots(WorkerSettings settings) {
    Workspace workspace = settings.workspace();
    Stream.of("user.home", "teckel.backends")
        .map(System::getProperty)
        .filter(folder -> folder != null && workspace.allows(Path.of(folder)))
        .forEach(
            folder ->
                LOG.warn(
                    "`{}` lies within a root, so any client can change the programs there; name the folders of the data with `--root`",
                    folder));
    settings
        .door()
        .tls()
        .map(WorkerSettings.Tls::key)
        .ifPresent(key -> keepOut(workspace, key, "the key `" + key + "`"));
    settings
        .engine()
        .secrets()
        .ifPresent(folder -> keepOut(workspace, folder, "the folder of secrets `" + folder + "`"));
    if (Files.exists(OWN_ENVIRONMENT)
        && !settings.allowed().containsAll(Set.of(Allowance.ENVIRONMENT, Allowance.SECRETS))) {
      keepOut(workspace, OWN_ENVIRONMENT, "the worker's environment, `" + OWN_ENVIRONMENT + "`,");
    }
  }

  private static void keepOut(Workspace workspace, Path path, String what) {
    if (workspace.allows(path)) {
      throw refusal(
          ErrorCode.PATH,
          what + " lies within a root, where any pipeline could read it",
          "name the folders of the data with `--root`; the default is the working directory");
    }
  }

  private static TeckelException refusal(ErrorCode code, String message, String help) {
    return TeckelException.invalid(Diagnostic.error(code, message).withHelp(help));
  }
}
