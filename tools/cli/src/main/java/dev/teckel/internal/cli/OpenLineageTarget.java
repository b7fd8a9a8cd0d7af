package dev.teckel.internal.cli;

import dev.teckel.internal.cli.args.Arguments;
import dev.teckel.internal.cli.args.Option;
import dev.teckel.internal.cli.screen.Screen;
import dev.teckel.internal.tools.lineage.RunRecorder;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;

/** Reads the option {@code --openlineage}. */
final class OpenLineageTarget {
  private OpenLineageTarget() {}

  /** Fails at once on a target that cannot take events, so that no run starts. */
  static RunRecorder open(String document, Arguments arguments, Screen screen) {

    return arguments
        .value(
            Option.OPENLINEAGE,
            target ->
                target.contains("://")
                    ? RunRecorder.toServer(
                        url(target), document, arguments.call().environment(), screen::diagnostic)
                    : RunRecorder.toFile(
                        arguments.target(target),
                        target,
                        document,
                        arguments.call().environment(),
                        screen::diagnostic))
        .orElseThrow();
  }

  /** The text is not shown, since a URL may hold a token. */
  private static URI url(String text) {
    try {
      URI url = new URI(text);
      if (List.of("http", "https").contains(String.valueOf(url.getScheme()))
          && url.getRawAuthority() != null) {
        return url;
      }
    } catch (URISyntaxException e) {
      // It is refused below.
    }
    throw new IllegalArgumentException("a file, or a URL that starts with https:// or http://");
  }
}
