package dev.teckel.internal.lsp;

import dev.teckel.internal.files.path.Workspace;
import dev.teckel.internal.lsp.analysis.PipelineMemory;
import dev.teckel.internal.lsp.analysis.PipelineOwners;
import dev.teckel.internal.lsp.analysis.Snapshot;
import dev.teckel.internal.tools.EditorService;
import java.net.URI;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The editor's folders and open files, and the pipelines that those belong to. */
final class OpenDocuments {
  /** A file as the editor has it. */
  record Buffer(String uri, int version, String text) {}

  private final Map<Path, Buffer> buffers = new ConcurrentHashMap<>();
  private final Map<Path, PipelineMemory> memories = new ConcurrentHashMap<>();
  private final Set<Path> folders = ConcurrentHashMap.newKeySet();
  private final PipelineOwners owners = new PipelineOwners(this::snapshot);
  private final EditorService.Settings settings;
  private final Function<Path, PipelineMemory> newMemory;

  OpenDocuments(EditorService.Settings settings, Function<Path, PipelineMemory> newMemory) {
    this.settings = settings;
    this.newMemory = newMemory;
  }

  /** Nothing for what is no file, such as a buffer without a name. */
  static Optional<Path> path(String uri) {
    try {
      URI parsed = URI.create(uri.replace(" ", "%20").replace("[", "%5B").replace("]", "%5D"));
      return "file".equalsIgnoreCase(parsed.getScheme())
          ? Optional.of(
              Workspace.followLinks(Path.of(URI.create(parsed.toASCIIString())).normalize()))
          : Optional.empty();
    } catch (IllegalArgumentException malformed) {
      return Optional.empty();
    }
  }

  /** The editor's own spelling, if it has the file open. */
  String uri(Path file) {
    return Optional.ofNullable(buffers.get(file))
        .map(Buffer::uri)
        .orElseGet(() -> file.toUri().toString());
  }

  void addFolder(String uri) {
    path(uri).ifPresent(folders::add);
  }

  void removeFolder(String uri) {
    path(uri).ifPresent(folders::remove);
  }

  void put(Path file, Buffer buffer) {
    buffers.put(file, buffer);
  }

  void remove(Path file) {
    buffers.remove(file);
  }

  Map<Path, Buffer> buffers() {
    return Map.copyOf(buffers);
  }

  static Map<Path, String> texts(Map<Path, Buffer> buffers) {
    return buffers.entrySet().stream()
        .collect(Collectors.toMap(Map.Entry::getKey, entry -> entry.getValue().text()));
  }

  private Optional<Path> folder(Path file) {
    return folders.stream()
        .filter(file::startsWith)
        .max(Comparator.comparingInt(Path::getNameCount));
  }

  PipelineOwners owners() {
    return owners;
  }

  List<Path> pipelines(Path file, Map<Path, String> texts) {
    return owners.of(file, folder(file), texts);
  }

  Snapshot snapshot(Path root, Map<Path, String> texts) {
    Path base =
        settings
            .base()
            .map(Workspace::followLinks)
            .or(() -> folder(root))
            .orElse(Objects.requireNonNullElse(root.getParent(), root));
    return new Snapshot(root, base, texts, settings, memory(root));
  }

  PipelineMemory memory(Path root) {
    return memories.computeIfAbsent(root, newMemory);
  }

  void stopReading() {
    memories.values().forEach(memory -> memory.keepOnly(Set.of()));
  }
}
