package dev.teckel.internal.tools;

import dev.teckel.internal.connector.Distribution;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import java.util.List;
import java.util.ServiceLoader;

/** The parts whose libraries the distribution keeps in {@code tools}, off the class path. */
public final class ToolModules {
  private ToolModules() {}

  /** The service that the folder of this name provides, or else the class path. */
  public static <T> T load(Class<T> service, String folder) {
    ClassLoader loader =
        Distribution.beside(List.of("tools/" + folder)).orElse(service.getClassLoader());
    return ServiceLoader.load(service, loader)
        .findFirst()
        .orElseThrow(
            () ->
                TeckelException.failed(
                    Diagnostic.error(
                            ErrorCode.UNSUPPORTED,
                            "this copy of Teckel lacks its folder `tools/" + folder + "`")
                        .withHelp("install the whole archive, or build every module")));
  }
}
