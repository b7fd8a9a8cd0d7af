package dev.teckel.internal.lsp;

import dev.teckel.internal.lsp.analysis.FileStamps;
import dev.teckel.internal.lsp.analysis.PipelineOwners;
import dev.teckel.internal.lsp.analysis.Snapshot;
import dev.teckel.internal.tools.project.PipelineFiles;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the editor's diagnostics up to date. All checking is done on one thread, so edits that come
 * during a check are checked together.
 */
final class DiagnosticsPublisher {
  /** The last check of a pipeline, with the state in which it found the files on disk. */
  private record Checked(
      Set<Path> members, FileStamps stamps, Map<Path, List<org.eclipse.lsp4j.Diagnostic>> found) {}

  private final OpenDocuments documents;
  private final Executor thread;
  private final Consumer<PublishDiagnosticsParams> editor;
  private final Set<Path> changed = ConcurrentHashMap.newKeySet();
  private final Map<Path, Checked> checked = new ConcurrentHashMap<>();

  DiagnosticsPublisher(
      OpenDocuments documents, Executor thread, Consumer<PublishDiagnosticsParams> editor) {
    this.documents = documents;
    this.thread = thread;
    this.editor = editor;
  }

  void changed(Path file) {
    changed.add(file);
    thread.execute(this::check);
  }

  /** A pipeline that includes the file may have been written since the last search. */
  void openedOrSaved(Path file) {
    thread.execute(
        () -> {
          if (documents.pipelines(file, OpenDocuments.texts(documents.buffers())).isEmpty()) {
            documents.owners().searchAgain();
          }
          changed.add(file);
          check();
        });
  }

  /** Notices what other programs have done to the documents and the data. */
  void lookAtDisk() {
    checked.forEach(
        (root, last) -> {
          documents.memory(root).refresh();
          if (!last.stamps().equals(stamps(last.members()))) {
            changed(root);
          }
        });
  }

  /** The folders of included files count, since a glob may match more by now. */
  private static FileStamps stamps(Set<Path> members) {
    return FileStamps.of(
        members.size() == 1
            ? members
            : members.stream()
                .flatMap(
                    file -> Stream.of(file, Objects.requireNonNullElse(file.getParent(), file)))
                .toList());
  }

  private void check() {
    Set<Path> files = new HashSet<>(changed);
    changed.removeAll(files);
    if (files.isEmpty()) {
      return;
    }
    Map<Path, OpenDocuments.Buffer> buffers = documents.buffers();
    Map<Path, String> texts = OpenDocuments.texts(buffers);
    Set<Path> done = new HashSet<>();
    Set<Path> affected = new HashSet<>(files);
    Set<Path> wanted;
    boolean moved;
    // Checking a pipeline may show that it includes other files than it did.
    do {
      wanted =
          buffers.keySet().stream()
              .flatMap(file -> documents.pipelines(file, texts).stream())
              .collect(Collectors.toSet());
      moved = false;
      for (Path root : wanted) {
        Checked last = checked.get(root);
        if ((last == null
                || !Collections.disjoint(last.members(), files)
                || files.stream().anyMatch(file -> documents.pipelines(file, texts).contains(root)))
            && done.add(root)) {
          moved |= check(root, texts, affected);
        }
      }
    } while (moved);
    for (Path root : Set.copyOf(checked.keySet())) {
      if (!wanted.contains(root)) {
        affected.addAll(Objects.requireNonNull(checked.remove(root)).found().keySet());
      }
    }
    affected.forEach(file -> publish(file, buffers.get(file)));
  }

  private boolean check(Path root, Map<Path, String> texts, Set<Path> affected) {
    Snapshot snapshot = documents.snapshot(root, texts);
    Set<Path> members = snapshot.members();
    Checked now =
        new Checked(members, stamps(members), EditorDiagnostics.of(snapshot, documents::uri));
    Optional.ofNullable(checked.put(root, now))
        .ifPresent(last -> affected.addAll(last.found().keySet()));
    affected.addAll(now.found().keySet());
    return documents.owners().learn(snapshot);
  }

  private void publish(Path file, OpenDocuments.@Nullable Buffer buffer) {
    List<Checked> owners =
        checked.values().stream().filter(pipeline -> pipeline.members().contains(file)).toList();
    List<org.eclipse.lsp4j.Diagnostic> found =
        owners.isEmpty()
                && buffer != null
                && PipelineFiles.isYaml(file)
                && PipelineOwners.mayBeOurs(buffer.text())
            ? EditorDiagnostics.ofYaml(file, buffer.text())
            : owners.stream()
                .flatMap(pipeline -> pipeline.found().getOrDefault(file, List.of()).stream())
                .distinct()
                .toList();
    editor.accept(
        new PublishDiagnosticsParams(
            documents.uri(file), found, buffer == null ? null : Integer.valueOf(buffer.version())));
  }
}
