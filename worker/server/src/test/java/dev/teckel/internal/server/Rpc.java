package dev.teckel.internal.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.teckel.internal.protocol.v1.ApplyTransformRequest;
import dev.teckel.internal.protocol.v1.CloseSessionRequest;
import dev.teckel.internal.protocol.v1.CreateSessionRequest;
import dev.teckel.internal.protocol.v1.PipelineRequest;
import dev.teckel.internal.protocol.v1.ReadInputRequest;
import dev.teckel.internal.protocol.v1.RunServiceGrpc;
import dev.teckel.internal.protocol.v1.TeckelServiceGrpc;
import dev.teckel.internal.protocol.v1.WriteOutputRequest;
import io.grpc.Grpc;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import java.time.Duration;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** grpc-java's own client, with the generated stubs. */
record Rpc(ManagedChannel channel) implements AutoCloseable {
  Rpc(WorkerProcess worker) {
    this(
        Grpc.newChannelBuilderForAddress(
                "127.0.0.1", worker.port(), InsecureChannelCredentials.create())
            .build());
  }

  TeckelServiceGrpc.TeckelServiceBlockingStub teckel() {
    return TeckelServiceGrpc.newBlockingStub(channel).withDeadlineAfter(Duration.ofMinutes(3));
  }

  RunServiceGrpc.RunServiceBlockingStub run() {
    return RunServiceGrpc.newBlockingStub(channel).withDeadlineAfter(Duration.ofMinutes(3));
  }

  static PipelineRequest pipeline(String yaml) {
    return PipelineRequest.newBuilder().setYaml(yaml).build();
  }

  String session() {
    return teckel().createSession(CreateSessionRequest.getDefaultInstance()).getSessionId();
  }

  void close(String session) {
    teckel().closeSession(CloseSessionRequest.newBuilder().setSessionId(session).build());
  }

  String read(String session, String path) {
    return teckel()
        .readInput(
            ReadInputRequest.newBuilder()
                .setSessionId(session)
                .setAssetName("orders")
                .setFormat("csv")
                .setPath(path)
                .putOptions("header", "true")
                .putOptions("inferSchema", "true")
                .build())
        .getHandleId();
  }

  String apply(String session, String orders, String sourceJson) {
    return teckel()
        .applyTransform(
            ApplyTransformRequest.newBuilder()
                .setSessionId(session)
                .setAssetName("result")
                .setSourceJson(sourceJson)
                .putInputHandles("orders", orders)
                .build())
        .getHandleId();
  }

  long append(String session, String handle, String path, String request) {
    return teckel()
        .writeOutput(
            WriteOutputRequest.newBuilder()
                .setSessionId(session)
                .setHandleId(handle)
                .setFormat("csv")
                .setPath(path)
                .setMode("append")
                .setRequestId(request)
                .build())
        .getRowsWritten();
  }

  /** Checks the status of a call that must fail, and gives its description. */
  static String refused(Status.Code code, ThrowingCallable call) {
    StatusRuntimeException failure = catchThrowableOfType(StatusRuntimeException.class, call);
    assertThat(failure).as("the call's failure").isNotNull();
    assertThat(failure.getStatus().getCode()).as(failure.getMessage()).isEqualTo(code);
    return String.valueOf(failure.getStatus().getDescription());
  }

  @Override
  public void close() {
    channel.shutdownNow();
  }
}
