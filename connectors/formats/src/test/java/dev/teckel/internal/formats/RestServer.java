package dev.teckel.internal.formats;

import dev.teckel.internal.testkit.Relay;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.rest.HTTPRequest;
import org.apache.iceberg.rest.RESTCatalogAdapter;
import org.apache.iceberg.rest.RESTCatalogServlet;
import org.apache.iceberg.rest.RESTResponse;
import org.apache.iceberg.rest.responses.ConfigResponse;
import org.apache.iceberg.rest.responses.ErrorResponse;
import org.eclipse.jetty.ee10.servlet.ServletContextHandler;
import org.eclipse.jetty.ee10.servlet.ServletHolder;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;

/** Apache's own REST catalogue on loopback, behind a relay. */
final class RestServer {
  private final Server server =
      new Server(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
  final Relay relay;

  /** What it tells its clients to set. */
  final Map<String, String> overrides = Collections.synchronizedMap(new HashMap<>());

  RestServer(Catalog catalog) throws Exception {
    RESTCatalogAdapter adapter =
        new RESTCatalogAdapter(catalog) {
          @Override
          protected <T extends RESTResponse> T execute(
              HTTPRequest request,
              Class<T> type,
              Consumer<ErrorResponse> errors,
              Consumer<Map<String, String>> headers) {
            T answer = super.execute(request, type, errors, headers);
            return answer instanceof ConfigResponse config
                ? type.cast(
                    ConfigResponse.builder()
                        .withEndpoints(config.endpoints())
                        .withOverrides(config.overrides())
                        .withOverrides(overrides)
                        .build())
                : answer;
          }
        };
    ServletContextHandler context = new ServletContextHandler();
    context.addServlet(new ServletHolder(new RESTCatalogServlet(adapter)), "/*");
    server.setHandler(context);
    server.start();
    relay = new Relay(((ServerConnector) server.getConnectors()[0]).getLocalPort());
  }

  String url() {
    return relay.url();
  }

  void stop() throws Exception {
    relay.close();
    server.stop();
  }
}
