package dev.teckel.internal.exchange.table;

import dev.teckel.internal.files.path.Workspace;
import dev.teckel.internal.files.publish.Disk;
import dev.teckel.model.diagnostic.Origin;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/** A table in a folder of this machine. */
public final class LocalStore implements TableStore {
  private final Workspace workspace;
  private final Path written;
  private final Path root;
  private final Origin origin;

  /** The innermost folder above the table, or its own, that was there at the start. */
  private final Path existing;

  public LocalStore(Workspace workspace, Path path, Origin origin) {
    this.workspace = workspace;
    this.written = path;
    this.root = Workspace.followLinks(path);
    this.origin = origin;
    Path nearest = root;
    while (!Files.exists(nearest)) {
      nearest = parent(nearest);
    }
    existing = nearest;
  }

  private static Path parent(Path path) {
    return Objects.requireNonNull(path.getParent());
  }

  /** The log may name any file, so each is held to the roots. */
  private Path path(String name) {
    return workspace.confine(root.resolve(name), origin);
  }

  @Override
  public String display(String name) {
    return workspace.display(written.resolve(name));
  }

  @Override
  public Optional<String> nameOf(String address) {
    return Optional.of(address)
        .filter(uri -> uri.startsWith("file:/"))
        .map(uri -> uri.substring(5));
  }

  @Override
  public List<Entry> list(String folder) throws IOException {
    if (!Files.isDirectory(existing)) {
      throw new IOException("`" + workspace.display(existing) + "` is not a folder");
    }
    Path top = Workspace.followLinks(path(folder));
    List<Entry> entries = new ArrayList<>();
    for (Path file : Disk.files(top).keySet()) {
      try {
        entries.add(find(Path.of(folder).resolve(top.relativize(file)).toString()));
      } catch (NoSuchFileException gone) {
        // Another writer has removed a temporary file.
      }
    }
    return entries;
  }

  @Override
  public Entry find(String name) throws IOException {
    BasicFileAttributes file = Files.readAttributes(root.resolve(name), BasicFileAttributes.class);
    return new Entry(name, file.size(), file.lastModifiedTime().toMillis());
  }

  @Override
  public Path fetch(String name) throws IOException {
    Path file = path(name);
    if (!Files.isRegularFile(file)) {
      throw new NoSuchFileException(display(name));
    }
    return file;
  }

  @Override
  public void add(Map<String, Path> files, boolean mayMove) throws IOException {
    Set<Path> changed = new HashSet<>();
    for (Map.Entry<String, Path> file : files.entrySet()) {
      Path target = path(file.getKey());
      Files.createDirectories(parent(target));
      // Unlike a move, a copy takes the group and the default access rules of its folder.
      copy(file.getValue(), target);
      if (mayMove) {
        Files.delete(file.getValue());
      }
      for (Path made = target; made.startsWith(existing); made = parent(made)) {
        changed.add(made);
        if (made.equals(existing)) {
          break;
        }
      }
    }
    Disk.syncAll(changed);
  }

  private static void copy(Path source, Path target) throws IOException {
    try (OutputStream out = Files.newOutputStream(target, StandardOpenOption.CREATE_NEW)) {
      Files.copy(source, out);
    }
  }

  /**
   * A rename would replace another writer's commit. Making a link fails if the name is taken, and
   * Delta's Rust library commits in the same way.
   */
  @Override
  public void create(String name, Path content) throws IOException {
    publish(name, content, (hidden, target) -> Files.createLink(target, hidden));
  }

  @Override
  public void replace(String name, Path content) throws IOException {
    publish(
        name,
        content,
        (hidden, target) -> Files.move(hidden, target, StandardCopyOption.ATOMIC_MOVE));
  }

  private interface Naming {
    void give(Path hidden, Path target) throws IOException;
  }

  private void publish(String name, Path content, Naming naming) throws IOException {
    Path target = path(name);
    Path hidden =
        target.resolveSibling("." + target.getFileName() + "." + UUID.randomUUID() + ".tmp");
    Files.createDirectories(parent(target));
    try {
      copy(content, hidden);
      Disk.syncAll(List.of(hidden));
      naming.give(hidden, target);
    } finally {
      Files.deleteIfExists(hidden);
    }
    Disk.syncAll(List.of(parent(target), root));
  }

  @Override
  public void remove(List<String> names) throws IOException {
    for (String name : names) {
      Path file = path(name);
      Files.deleteIfExists(file);
      Path folder = parent(file);
      while (!folder.equals(existing) && folder.toFile().delete()) {
        folder = parent(folder);
      }
    }
  }
}
