package dev.teckel.internal.server.net;

import com.linecorp.armeria.common.ContentTooLargeException;
import com.linecorp.armeria.common.HttpMethod;
import com.linecorp.armeria.common.HttpResponse;
import com.linecorp.armeria.common.HttpStatus;
import com.linecorp.armeria.common.MediaType;
import com.linecorp.armeria.common.RequestContext;
import com.linecorp.armeria.common.SessionProtocol;
import com.linecorp.armeria.common.TlsKeyPair;
import com.linecorp.armeria.common.grpc.GrpcSerializationFormats;
import com.linecorp.armeria.server.GracefulShutdown;
import com.linecorp.armeria.server.Server;
import com.linecorp.armeria.server.ServerBuilder;
import com.linecorp.armeria.server.cors.CorsService;
import com.linecorp.armeria.server.grpc.GrpcService;
import dev.teckel.internal.protocol.v1.RunServiceGrpc;
import dev.teckel.internal.protocol.v1.TeckelServiceGrpc;
import dev.teckel.internal.worker.WorkerSettings;
import io.grpc.BindableService;
import io.grpc.Metadata;
import io.grpc.Status;
import io.grpc.health.v1.HealthCheckResponse;
import io.grpc.protobuf.services.HealthStatusManager;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The one port on which a worker serves gRPC, gRPC-Web, REST and its metrics. */
public final class Port {
  private static final int MOST_CONNECTIONS = 4096;
  private static final int MOST_CALLS_PER_CONNECTION = 1024;
  private static final Duration TIME_TO_SEND = Duration.ofMinutes(2);
  private static final Duration IDLE_CONNECTION = Duration.ofMinutes(5);
  private static final Duration LAST_ANSWERS = Duration.ofSeconds(2);
  private static final Duration QUIET = Duration.ofMillis(200);

  /** The frame around a gRPC message, which gRPC-Web may also send in Base64. */
  private static final int FRAME_BYTES = 64;

  private static final MediaType PROMETHEUS =
      MediaType.parse("text/plain; version=0.0.4; charset=utf-8");

  private final HealthStatusManager health = new HealthStatusManager();
  private final Server server;
  private final WorkerSettings.Door door;

  /** Starts to listen. */
  public Port(Services services, InetAddress address, PrometheusMeterRegistry registry) {
    door = services.settings().door();
    long requestBytes = services.settings().bounds().requestBytes();
    RestRoutes rest = new RestRoutes(services);
    ServerBuilder builder =
        Server.builder()
            .port(
                new InetSocketAddress(address, door.port()),
                door.tls().isPresent() ? SessionProtocol.HTTPS : SessionProtocol.HTTP)
            // A gRPC call with a deadline of its own, or a wait, replaces this.
            .requestTimeout(TIME_TO_SEND)
            .idleTimeout(IDLE_CONNECTION)
            .maxRequestLength(requestBytes)
            .maxNumConnections(MOST_CONNECTIONS)
            .http2MaxStreamsPerConnection(MOST_CALLS_PER_CONNECTION)
            .gracefulShutdown(
                GracefulShutdown.builder().quietPeriod(QUIET).timeout(LAST_ANSWERS).build())
            .disableServerHeader()
            .errorHandler((context, failure) -> rest.failed(failure).orElse(null));
    door.tls()
        .ifPresent(
            tls -> builder.tls(TlsKeyPair.of(tls.key().toFile(), tls.certificate().toFile())));
    rest.addTo(builder);
    builder.service(
        "/metrics",
        (context, request) -> HttpResponse.of(HttpStatus.OK, PROMETHEUS, registry.scrape()));
    GrpcService grpc = grpc(services, requestBytes);
    // With room to spare, so that gRPC's own limit is met first, and has its own status.
    grpc.routes()
        .forEach(
            route ->
                builder
                    .route()
                    .addRoute(route)
                    .maxRequestLength(2 * requestBytes + FRAME_BYTES)
                    .build(grpc));
    guard(builder, new Gate(door, registry));
    server = builder.build();
    server.start().join();
  }

  private GrpcService grpc(Services services, long requestBytes) {
    health.setStatus(TeckelServiceGrpc.SERVICE_NAME, HealthCheckResponse.ServingStatus.SERVING);
    health.setStatus(RunServiceGrpc.SERVICE_NAME, HealthCheckResponse.ServingStatus.SERVING);
    return GrpcService.builder()
        .addServiceDefinitions(
            Reflection.with(
                Stream.of(
                        new TeckelGrpc(services), new RunGrpc(services), health.getHealthService())
                    .map(BindableService::bindService)
                    .toList()))
        .supportedSerializationFormats(
            GrpcSerializationFormats.PROTO,
            GrpcSerializationFormats.PROTO_WEB,
            GrpcSerializationFormats.PROTO_WEB_TEXT)
        .maxRequestMessageLength((int) requestBytes)
        .exceptionHandler(Port::tooLarge)
        .build();
  }

  /**
   * A message far beyond the limit meets HTTP's own first, which gRPC would call {@code UNKNOWN}.
   */
  private static @Nullable Status tooLarge(
      RequestContext context, Status status, Throwable failure, Metadata trailers) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof ContentTooLargeException) {
        return Status.RESOURCE_EXHAUSTED.withDescription(
            "the request is larger than the worker's `--max-request`");
      }
    }
    return null;
  }

  /**
   * The last is passed first. A browser asks for leave without a token, so CORS comes before that.
   */
  private static void guard(ServerBuilder builder, Gate gate) {
    builder.decorator(gate::checkToken);
    builder.decorator(
        CorsService.builder(gate::isListed)
            .allowRequestMethods(HttpMethod.GET, HttpMethod.POST, HttpMethod.DELETE)
            .allowAllRequestHeaders(true)
            .exposeHeaders("grpc-status", "grpc-message", "retry-after")
            .maxAge(IDLE_CONNECTION)
            .newDecorator());
    builder.decorator(gate::checkCaller);
  }

  public String address() {
    String host =
        door.host().contains(":") && !door.host().startsWith("[")
            ? "[" + door.host() + "]"
            : door.host();
    return (door.tls().isPresent() ? "https://" : "http://")
        + host
        + ":"
        + server.activeLocalPort();
  }

  /** Tells health checks to send no more work. */
  public void markStopping() {
    health.enterTerminalState();
  }

  public void close() {
    server.stop().join();
  }
}
