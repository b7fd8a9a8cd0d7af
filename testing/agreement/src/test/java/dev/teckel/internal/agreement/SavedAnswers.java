package dev.teckel.internal.agreement;

import dev.teckel.internal.agreement.generate.Pipeline;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Optional;
import java.util.UUID;

/** Each backend's latest answers, in files named by the pipeline's text and data. */
record SavedAnswers(Path folder) {
  Optional<Answer> find(Engine engine, Pipeline pipeline) {
    Path file = file(engine, pipeline);
    try {
      if (!Files.exists(file)) {
        return Optional.empty();
      }
      String[] parts = Files.readString(file).split("\n", 2);
      return Optional.of(new Answer(parts[0], parts[1]));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Answer save(Engine engine, Pipeline pipeline, Answer answer) {
    Path file = file(engine, pipeline);
    try {
      Path draft = Files.createTempFile(Files.createDirectories(file.getParent()), ".", "");
      Files.writeString(draft, answer.outcome() + "\n" + answer.text());
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
      return answer;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Path file(Engine engine, Pipeline pipeline) {
    byte[] content = pipeline.toString().getBytes(StandardCharsets.UTF_8);
    return folder.resolve(engine.name()).resolve(UUID.nameUUIDFromBytes(content).toString());
  }
}
