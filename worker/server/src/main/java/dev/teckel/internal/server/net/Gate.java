package dev.teckel.internal.server.net;

import com.linecorp.armeria.common.HttpHeaderNames;
import com.linecorp.armeria.common.HttpMethod;
import com.linecorp.armeria.common.HttpRequest;
import com.linecorp.armeria.common.HttpResponse;
import com.linecorp.armeria.common.HttpStatus;
import com.linecorp.armeria.common.RequestHeaders;
import com.linecorp.armeria.common.ResponseHeaders;
import com.linecorp.armeria.server.HttpService;
import com.linecorp.armeria.server.ServiceRequestContext;
import dev.teckel.internal.worker.WorkerSettings;
import io.grpc.Status;
import io.micrometer.core.instrument.MeterRegistry;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;

/** Decides who may call. It stands before every route. */
final class Gate {
  private static final String ANY = "*";
  private static final String BEARER = "bearer ";

  /** They tell nothing but that a worker is there, and probes have no token. */
  private static final Set<String> PUBLIC =
      Set.of(RestRoutes.HEALTH, "/grpc.health.v1.Health/Check", "/grpc.health.v1.Health/Watch");

  private final WorkerSettings.Door door;
  private final MeterRegistry registry;

  Gate(WorkerSettings.Door door, MeterRegistry registry) {
    this.door = door;
    this.registry = registry;
  }

  /** Keeps web pages out: those that call across origins, and those whose own name leads here. */
  HttpResponse checkCaller(HttpService next, ServiceRequestContext context, HttpRequest request)
      throws Exception {
    String authority = Objects.requireNonNullElse(request.authority(), "").toLowerCase(Locale.ROOT);
    if (!isOwnHost(authority.replaceFirst(":\\d*$", ""), context.localAddress().getAddress())) {
      return refuse(
          request,
          "host",
          "the request's `Host` is no name of this worker; its operator can list it in TECKEL_ALLOWED_HOSTS");
    }
    String own = (door.tls().isPresent() ? "https://" : "http://") + authority;
    if (!request.headers().getAll(HttpHeaderNames.ORIGIN).stream()
        .allMatch(origin -> origin.equalsIgnoreCase(own) || isListed(origin))) {
      return refuse(
          request,
          "origin",
          "the request's `Origin` is foreign; the worker's operator can list it in TECKEL_CORS_ORIGINS");
    }
    return next.serve(context, request);
  }

  boolean isListed(String origin) {
    return door.origins().contains(ANY)
        || door.origins().stream().anyMatch(origin::equalsIgnoreCase);
  }

  /** Nothing is looked up: a name that resolves to this machine is just what an attacker has. */
  private boolean isOwnHost(String host, InetAddress reached) {
    InetAddress literal = NetUtil.createInetAddressFromIpAddressString(host);
    return host.equals("localhost")
        || host.equalsIgnoreCase(door.host())
        || (literal != null && (literal.isLoopbackAddress() || literal.equals(reached)))
        || door.hosts().contains(ANY)
        || door.hosts().stream().anyMatch(host::equalsIgnoreCase)
        || door.origins().stream()
            .filter(origin -> !origin.equals(ANY))
            .anyMatch(origin -> origin.replaceAll("^.*://|:\\d+$", "").equalsIgnoreCase(host));
  }

  HttpResponse checkToken(HttpService next, ServiceRequestContext context, HttpRequest request)
      throws Exception {
    if (door.token().isEmpty()
        || PUBLIC.contains(context.path())
        || hasToken(request.headers(), door.token().get())) {
      return next.serve(context, request);
    }
    return refuse(
        request, "token", "the request needs the worker's token, as `Authorization: Bearer TOKEN`");
  }

  private static boolean hasToken(RequestHeaders headers, String token) {
    String given = headers.get(HttpHeaderNames.AUTHORIZATION, "");
    return given.regionMatches(true, 0, BEARER, 0, BEARER.length())
        && MessageDigest.isEqual(
            given.substring(BEARER.length()).strip().getBytes(StandardCharsets.UTF_8),
            token.getBytes(StandardCharsets.UTF_8));
  }

  private HttpResponse refuse(HttpRequest request, String reason, String message) {
    registry.counter("teckel.requests.refused", "reason", reason).increment();
    boolean unknown = reason.equals("token");
    HttpStatus status = unknown ? HttpStatus.UNAUTHORIZED : HttpStatus.FORBIDDEN;
    String type = request.headers().get(HttpHeaderNames.CONTENT_TYPE, "");
    if (request.method() == HttpMethod.POST && type.startsWith("application/grpc")) {
      boolean web = type.startsWith("application/grpc-web");
      return HttpResponse.of(
          ResponseHeaders.builder(web ? status : HttpStatus.OK)
              .set(
                  HttpHeaderNames.CONTENT_TYPE,
                  web ? "application/grpc-web+proto" : "application/grpc")
              .setInt(
                  "grpc-status",
                  (unknown ? Status.Code.UNAUTHENTICATED : Status.Code.PERMISSION_DENIED).value())
              .set("grpc-message", message)
              .endOfStream(true)
              .build());
    }
    HttpResponse response = RestBodies.error(status, message);
    return unknown
        ? response.mapHeaders(
            headers ->
                headers.withMutations(more -> more.set(HttpHeaderNames.WWW_AUTHENTICATE, "Bearer")))
        : response;
  }
}
