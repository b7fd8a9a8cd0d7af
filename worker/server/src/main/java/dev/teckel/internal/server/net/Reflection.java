package dev.teckel.internal.server.net;

import io.grpc.Context;
import io.grpc.Contexts;
import io.grpc.InternalServer;
import io.grpc.Metadata;
import io.grpc.Server;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerInterceptor;
import io.grpc.ServerInterceptors;
import io.grpc.ServerServiceDefinition;
import io.grpc.protobuf.services.ProtoReflectionService;
import io.grpc.protobuf.services.ProtoReflectionServiceV1;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * Both versions of gRPC's reflection, since many clients know only {@code v1alpha}. Armeria 1.35
 * takes one of them, so this tells them of the services as Armeria would: by a server that only
 * lists those.
 */
final class Reflection extends Server implements ServerInterceptor {
  private final List<ServerServiceDefinition> services = new ArrayList<>();

  private Reflection() {}

  /** The given services, and those that describe them. */
  @SuppressWarnings("deprecation")
  static List<ServerServiceDefinition> with(List<ServerServiceDefinition> described) {
    Reflection reflection = new Reflection();
    reflection.services.addAll(described);
    reflection.services.add(
        ServerInterceptors.intercept(ProtoReflectionServiceV1.newInstance(), reflection));
    reflection.services.add(
        ServerInterceptors.intercept(ProtoReflectionService.newInstance(), reflection));
    return reflection.getServices();
  }

  @Override
  public <Q, A> ServerCall.Listener<Q> interceptCall(
      ServerCall<Q, A> call, Metadata headers, ServerCallHandler<Q, A> next) {
    return Contexts.interceptCall(
        Context.current().withValue(InternalServer.SERVER_CONTEXT_KEY, this), call, headers, next);
  }

  @Override
  public List<ServerServiceDefinition> getServices() {
    return List.copyOf(services);
  }

  @Override
  public List<ServerServiceDefinition> getImmutableServices() {
    return getServices();
  }

  @Override
  public Server start() {
    return this;
  }

  @Override
  public Server shutdown() {
    return this;
  }

  @Override
  public Server shutdownNow() {
    return this;
  }

  @Override
  public boolean isShutdown() {
    return false;
  }

  @Override
  public boolean isTerminated() {
    return false;
  }

  @Override
  public boolean awaitTermination(long timeout, TimeUnit unit) {
    return false;
  }

  @Override
  public void awaitTermination() {}
}
