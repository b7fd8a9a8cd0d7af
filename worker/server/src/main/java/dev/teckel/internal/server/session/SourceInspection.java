package dev.teckel.internal.server.session;

import dev.teckel.internal.protocol.v1.CreateSessionRequest;
import dev.teckel.internal.protocol.v1.FieldInfo;
import dev.teckel.internal.protocol.v1.InspectSourceRequest;
import dev.teckel.internal.protocol.v1.InspectSourceResponse;
import dev.teckel.internal.protocol.v1.ReadInputRequest;
import dev.teckel.model.InputSource;
import dev.teckel.model.type.StructType;
import java.util.concurrent.CompletableFuture;

/** Tells the columns of a source and counts its rows, in a session that lasts for one call. */
public final class SourceInspection {
  private SourceInspection() {}

  @SuppressWarnings("FutureReturnValueIgnored")
  public static InspectSourceResponse of(
      InspectSourceRequest request, Sessions sessions, CompletableFuture<?> call) {
    InputSource input =
        Endpoints.input(
            ReadInputRequest.newBuilder()
                .setFormat(request.getFormat())
                .setPath(request.getPath())
                .putAllOptions(request.getOptionsMap())
                .build());
    // As a dry run, so that `badRecordsPath` writes nothing.
    WorkerSession<?> session =
        sessions.create(CreateSessionRequest.newBuilder().setDryRun(true).build());
    try {
      session.attend(call);
      call.thenRunAsync(session::cancel);
      return session.compute(() -> describe(input, session.frames()));
    } finally {
      sessions.close(session.id());
    }
  }

  private static InspectSourceResponse describe(InputSource input, SessionFrames<?> frames) {
    String handle = frames.read(input);
    InspectSourceResponse.Builder answer =
        InspectSourceResponse.newBuilder().setRowCount(frames.count(handle));
    for (StructType.Field field : frames.schema(handle).fields()) {
      answer.addFields(
          FieldInfo.newBuilder()
              .setName(field.name())
              .setDataType(field.type().toString())
              .setNullable(true));
    }
    return answer.build();
  }
}
