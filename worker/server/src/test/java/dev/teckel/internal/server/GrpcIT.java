package dev.teckel.internal.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.Message;
import dev.teckel.internal.protocol.v1.CancelJobRequest;
import dev.teckel.internal.protocol.v1.CancelJobResponse;
import dev.teckel.internal.protocol.v1.CreateSessionRequest;
import dev.teckel.internal.protocol.v1.ExecutePipelineRequest;
import dev.teckel.internal.protocol.v1.ExecutePipelineResponse;
import dev.teckel.internal.protocol.v1.FieldInfo;
import dev.teckel.internal.protocol.v1.GetJobRequest;
import dev.teckel.internal.protocol.v1.HealthRequest;
import dev.teckel.internal.protocol.v1.HealthResponse;
import dev.teckel.internal.protocol.v1.InspectSourceRequest;
import dev.teckel.internal.protocol.v1.InspectSourceResponse;
import dev.teckel.internal.protocol.v1.JobResponse;
import dev.teckel.internal.protocol.v1.ListJobsRequest;
import dev.teckel.internal.protocol.v1.PipelineRequest;
import dev.teckel.internal.protocol.v1.SubmitJobResponse;
import dev.teckel.internal.protocol.v1.WaitForJobRequest;
import io.grpc.CallOptions;
import io.grpc.Status;
import io.grpc.health.v1.HealthCheckRequest;
import io.grpc.health.v1.HealthCheckResponse;
import io.grpc.health.v1.HealthGrpc;
import io.grpc.reflection.v1.ServerReflectionGrpc;
import io.grpc.reflection.v1.ServerReflectionRequest;
import io.grpc.reflection.v1.ServerReflectionResponse;
import io.grpc.stub.ClientCalls;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every call of TeckelService, through gRPC and gRPC-Web. */
class GrpcIT extends SharedWorker {
  private static final String LARGE =
      "{\"version\": 1, \"step\": {\"where\": {\"from\": \"orders\", \"filter\": \"amount >= 10 AND city <> '${x}$$'\"}}}";

  private JobResponse await(String id) {
    return rpc.teckel().waitForJob(WaitForJobRequest.newBuilder().setJobId(id).build());
  }

  private CancelJobResponse cancel(String id) {
    return rpc.teckel().cancelJob(CancelJobRequest.newBuilder().setJobId(id).build());
  }

  @Test
  void tellsItsHealthInBothWays() {
    HealthResponse health = rpc.teckel().health(HealthRequest.getDefaultInstance());
    assertThat(health.getStatus()).isEqualTo("ok");
    assertThat(health.getBackendsList()).contains("duckdb").doesNotContain("remote");
    for (String service : List.of("", "teckel.v1.TeckelService")) {
      assertThat(
              HealthGrpc.newBlockingStub(rpc.channel())
                  .check(HealthCheckRequest.newBuilder().setService(service).build())
                  .getStatus())
          .isEqualTo(HealthCheckResponse.ServingStatus.SERVING);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"v1", "v1alpha"})
  void describesItselfByReflection(String version) throws Exception {
    var call =
        ClientCalls.blockingBidiStreamingCall(
            rpc.channel(),
            ServerReflectionGrpc.getServerReflectionInfoMethod().toBuilder()
                .setFullMethodName(
                    "grpc.reflection." + version + ".ServerReflection/ServerReflectionInfo")
                .build(),
            CallOptions.DEFAULT);
    call.write(ServerReflectionRequest.newBuilder().setListServices("").build());
    assertThat(call.read().getListServicesResponse().toString())
        .contains("teckel.v1.TeckelService", "grpc.health.v1.Health");
    call.write(
        ServerReflectionRequest.newBuilder()
            .setFileContainingSymbol("teckel.v1.TeckelService")
            .build());
    ServerReflectionResponse file = call.read();
    call.halfClose();
    assertThat(
            FileDescriptorProto.parseFrom(
                    file.getFileDescriptorResponse().getFileDescriptorProto(0))
                .getService(0)
                .getMethodCount())
        .isEqualTo(15);
  }

  @Test
  void validatesAndExplains() {
    PipelineRequest valid = Rpc.pipeline(Site.copy("orders.csv", "never.csv"));
    assertThat(rpc.teckel().validatePipeline(valid).getValid()).isTrue();
    assertThat(rpc.teckel().validatePipeline(Rpc.pipeline("version: [")).getError())
        .contains("E-X-SYNTAX");
    assertThat(
            rpc.teckel().validatePipeline(valid.toBuilder().setBackend("flink").build()).getError())
        .contains("no backend `flink`");
    assertThat(rpc.teckel().explainPipeline(valid).getPlan()).contains("never.csv");
    assertThat(
            Rpc.refused(
                Status.Code.INVALID_ARGUMENT, () -> rpc.teckel().explainPipeline(Rpc.pipeline(""))))
        .contains("error[");
  }

  @Test
  void manyErrorsStillFitIntoAStatus() {
    String yaml =
        Site.copy("orders.csv", "never.csv")
            + IntStream.range(0, 400)
                .mapToObj(i -> "é€" + i + ": 1\n")
                .collect(Collectors.joining());
    assertThat(
            Rpc.refused(
                Status.Code.INVALID_ARGUMENT, () -> rpc.teckel().submitJob(Rpc.pipeline(yaml))))
        .startsWith("validation failed: error[E-X-FIELD]")
        .endsWith("...");
  }

  @Test
  void runsListsAndCancelsJobs() {
    SubmitJobResponse accepted =
        rpc.teckel().submitJob(Rpc.pipeline(Site.copy("orders.csv", "job.csv")));
    assertThat(accepted.getStatus()).isEqualTo("queued");
    JobResponse done = await(accepted.getJobId());
    assertThat(done.getStatus()).isEqualTo("completed");
    assertThat(done.getReportJson()).contains("\"rows\": 3");
    assertThat(rpc.teckel().getJob(GetJobRequest.newBuilder().setJobId(done.getId()).build()))
        .isEqualTo(done);
    assertThat(rpc.teckel().listJobs(ListJobsRequest.getDefaultInstance()).getJobsList())
        .contains(done.toBuilder().clearReportJson().build());
    assertThat(cancel(done.getId()))
        .isEqualTo(CancelJobResponse.newBuilder().setStatus("completed").build());

    String endless = rpc.teckel().submitJob(Rpc.pipeline(Site.endless("endless"))).getJobId();
    site.awaitStaging("endless");
    JobResponse running =
        rpc.teckel()
            .waitForJob(
                WaitForJobRequest.newBuilder().setJobId(endless).setTimeoutSeconds(1).build());
    assertThat(running)
        .extracting(JobResponse::getStatus, JobResponse::getCompletedAt, JobResponse::getDurationMs)
        .containsExactly("running", "", -1L);
    assertThat(cancel(endless))
        .isEqualTo(
            CancelJobResponse.newBuilder().setCancelled(true).setStatus("cancelling").build());
    assertThat(await(endless).getStatus()).isEqualTo("cancelled");
    assertThat(Rpc.refused(Status.Code.NOT_FOUND, () -> await("none"))).isEqualTo("job not found");
  }

  @Test
  void inspectsASource() {
    InspectSourceRequest orders =
        InspectSourceRequest.newBuilder()
            .setFormat("csv")
            .setPath("orders.csv")
            .putOptions("header", "true")
            .putOptions("inferSchema", "true")
            .build();
    InspectSourceResponse found = rpc.teckel().inspectSource(orders);
    assertThat(found.getRowCount()).isEqualTo(3);
    assertThat(found.getFieldsList())
        .extracting(FieldInfo::getName, FieldInfo::getDataType)
        .containsExactly(tuple("id", "long"), tuple("city", "string"), tuple("amount", "long"));
    assertThat(
            Rpc.refused(
                Status.Code.INVALID_ARGUMENT,
                () -> rpc.teckel().inspectSource(orders.toBuilder().setPath("absent.csv").build())))
        .contains("E-IO-001");
    assertThat(
            Rpc.refused(
                Status.Code.INVALID_ARGUMENT,
                () -> rpc.teckel().inspectSource(orders.toBuilder().setFormat("yaml").build())))
        .contains("E-FMT-001");
  }

  @Test
  void buildsAFrameCallByCallAndWritesItOnce() throws IOException {
    String session = rpc.session();
    String large = rpc.apply(session, rpc.read(session, "orders.csv"), LARGE);
    assertThat(rpc.append(session, large, "large.csv", "first")).isEqualTo(2);
    assertThat(rpc.append(session, large, "large.csv", "first")).isEqualTo(2);
    assertThat(site.read("large.csv")).isEqualTo("1,Oslo,30\n3,Oslo,12\n");

    String other = rpc.session();
    assertThat(Rpc.refused(Status.Code.NOT_FOUND, () -> rpc.append(other, large, "never.csv", "")))
        .isEqualTo("handle not found");
    rpc.close(other);
    rpc.close(session);
    assertThat(Rpc.refused(Status.Code.NOT_FOUND, () -> rpc.read(session, "orders.csv")))
        .isEqualTo("session not found");
    Rpc.refused(Status.Code.NOT_FOUND, () -> rpc.close(session));
  }

  @Test
  void aFrameIsNotComputedUntilItIsWritten() {
    String session = rpc.session();
    String failing =
        rpc.apply(
            session,
            rpc.read(session, "orders.csv"),
            "{\"version\":1,\"step\":{\"select\":{\"from\":\"orders\",\"columns\":[\"1 / (id - 2)\"]}}}");
    assertThat(
            Rpc.refused(
                Status.Code.FAILED_PRECONDITION,
                () -> rpc.append(session, failing, "lazy/out.csv", "")))
        .contains("E-X-ARITHMETIC");
    assertThat(site.files("lazy")).isEmpty();
    rpc.close(session);
  }

  @Test
  void aCheckThatFailedFailsAgain() {
    String session = rpc.session();
    String merged =
        rpc.apply(
            session,
            rpc.read(session, "orders.csv"),
            """
            {"version": 1, "step": {"merge": {"target": "orders", "source": "orders", "on": ["true"], "whenMatched": [{"action": "delete"}]}}}
            """);
    for (int attempt = 0; attempt < 2; attempt++) {
      assertThat(
              Rpc.refused(
                  Status.Code.FAILED_PRECONDITION,
                  () -> rpc.append(session, merged, "never.csv", "")))
          .contains("E-X-DUPLICATE");
    }
    rpc.close(session);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"where":                                                                           | `source_json` is not JSON
          {"where": {"from": "orders"}}                                                       | `source_json` has no `version`
          {"version": 2, "tree": {}}                                                          | is of version 2, and this worker reads version 1
          {"version": 1, "step": {"where": {"from": "orders", "filter": "amont > 1"}}}        | E-COL-001
          {"version": 1, "step": {"limit": {"from": "others", "count": 1}}}                   | E-REF-001
          {"version": 1, "step": {"custom": {"from": "orders", "component": "x"}}}            | send the whole pipeline as a job
          {"version": 1, "tree": {"limit": {"origin": {"asset": "a"}, "from": {"name": 1}}}}  | `source_json.tree.limit.from.name` cannot be read
          """)
  void saysWhatIsWrongWithAStep(String json, String error) {
    String session = rpc.session();
    assertThat(
            Rpc.refused(
                Status.Code.INVALID_ARGUMENT,
                () -> rpc.apply(session, rpc.read(session, "orders.csv"), json)))
        .contains(error);
    rpc.close(session);
  }

  @Test
  void executesAPipelineInASession() throws IOException {
    String session = rpc.session();
    ExecutePipelineRequest request =
        ExecutePipelineRequest.newBuilder()
            .setSessionId(session)
            .setYaml(Site.copy("orders.csv", "${OUT}"))
            .build();
    ExecutePipelineResponse done =
        rpc.teckel()
            .executePipeline(request.toBuilder().putVariables("OUT", "executed.csv").build());
    assertThat(done.getStatus()).isEqualTo("completed");
    assertThat(rest.statusOf(done.getJobId())).isEqualTo("completed");
    assertThat(site.read("executed.csv")).isEqualTo(Site.ORDERS);
    ExecutePipelineResponse invalid = rpc.teckel().executePipeline(request);
    assertThat(invalid.getStatus()).isEqualTo("failed");
    assertThat(invalid.getError()).contains("E-VAR-001");
    rpc.close(session);
    assertThat(
            Rpc.refused(
                Status.Code.INVALID_ARGUMENT,
                () ->
                    rpc.teckel()
                        .createSession(
                            CreateSessionRequest.newBuilder().setBackend("flink").build())))
        .contains("no backend `flink`");
  }

  /** As the editor calls it: from a browser, over HTTP/1.1, after asking for leave. */
  @Test
  void speaksGrpcWeb() throws Exception {
    Rest.Answer leave =
        rest.with(
                "Origin",
                EDITOR,
                "Access-Control-Request-Method",
                "POST",
                "Access-Control-Request-Headers",
                "content-type,x-grpc-web,x-user-agent")
            .send("OPTIONS", "/teckel.v1.TeckelService/SubmitJob", "");
    assertThat(leave.status()).isBetween(200, 204);
    assertThat(leave.header("access-control-allow-origin")).isEqualTo(EDITOR);
    assertThat(leave.header("access-control-allow-headers")).contains("x-grpc-web");

    HttpResponse<byte[]> response =
        web("SubmitJob", Rpc.pipeline(Site.copy("orders.csv", "web.csv")));
    assertThat(response.headers().firstValue("access-control-allow-origin")).hasValue(EDITOR);
    ByteBuffer frames = ByteBuffer.wrap(response.body());
    assertThat(frames.get()).isZero();
    byte[] message = new byte[frames.getInt()];
    frames.get(message);
    assertThat(await(SubmitJobResponse.parseFrom(message).getJobId()).getStatus())
        .isEqualTo("completed");
    assertThat(StandardCharsets.ISO_8859_1.decode(frames).toString()).contains("grpc-status: 0");

    HttpResponse<byte[]> missing =
        web("GetJob", GetJobRequest.newBuilder().setJobId("none").build());
    assertThat(missing.headers().firstValue("grpc-status")).hasValue("5");
    assertThat(missing.headers().firstValue("access-control-expose-headers").orElseThrow())
        .contains("grpc-status", "grpc-message");
  }

  private HttpResponse<byte[]> web(String method, Message message)
      throws IOException, InterruptedException {
    byte[] framed =
        ByteBuffer.allocate(5 + message.getSerializedSize())
            .put((byte) 0)
            .putInt(message.getSerializedSize())
            .put(message.toByteArray())
            .array();
    return Rest.CLIENT.send(
        HttpRequest.newBuilder(URI.create(worker.url() + "/teckel.v1.TeckelService/" + method))
            .headers(
                "Content-Type", "application/grpc-web+proto", "X-Grpc-Web", "1", "Origin", EDITOR)
            .POST(HttpRequest.BodyPublishers.ofByteArray(framed))
            .build(),
        HttpResponse.BodyHandlers.ofByteArray());
  }
}
