package dev.teckel.internal.files.publish;

import dev.teckel.spi.Checkpoint;
import dev.teckel.spi.CommitRequest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * The entry of a destination's state that says which files make its {@link Checkpoint}, and which
 * rows they go with. So a checkpoint changes as any state does. Its files are called {@code
 * NAME.COMMIT}, and count only once this entry names them.
 *
 * @param text empty where there is no checkpoint
 * @param rows a digest of the data files as they are now
 */
public record CheckpointEntry(String text, String rows) {
  /** No entry that a commit asks for has such a name. */
  public static final String NAME = "_checkpoint";

  private static final String HEADER = "teckel-checkpoint 1";
  private static final String FILE = "file ";
  private static final Pattern FILE_NAME = Pattern.compile("[a-z0-9-]+\\.[0-9a-f]+");

  /** Gives one of the stored files where this machine can read it. */
  public interface Fetcher {
    Optional<Path> fetch(String file) throws IOException;
  }

  /** A destination from which something else has removed all data starts afresh. */
  public static CheckpointEntry in(Map<String, String> state, String rows, boolean hasData) {
    CheckpointEntry entry = new CheckpointEntry(state.getOrDefault(NAME, ""), rows);
    return hasData || entry.isCurrent() ? entry : new CheckpointEntry("", rows);
  }

  /** The other entries of a state. */
  public static Map<String, String> others(Map<String, String> state) {
    Map<String, String> others = new TreeMap<>(state);
    others.remove(NAME);
    return others;
  }

  public boolean isCurrent() {
    return text.contains("\nrows " + rows + "\n");
  }

  /** Its text for the same rows under another digest. */
  public String forRows(String digest) {
    return text.replace("\nrows " + rows + "\n", "\nrows " + digest + "\n");
  }

  public Optional<Checkpoint.Stored> stored(Fetcher fetcher) throws IOException {
    return stored(fetcher, fetcher);
  }

  /** The same, with another way for {@link Checkpoint.Stored#data}. */
  public Optional<Checkpoint.Stored> stored(Fetcher fetcher, Fetcher forEngine) throws IOException {
    if (text.isEmpty()) {
      return Optional.empty();
    }
    Map<String, String> files = filesByName(text);
    return Optional.of(
        new Checkpoint.Stored() {
          @Override
          public Set<String> names() {
            return Collections.unmodifiableSet(files.keySet());
          }

          @Override
          public boolean isCurrent() {
            return CheckpointEntry.this.isCurrent();
          }

          @Override
          public Path fetch(String name) throws IOException {
            return fetcher.fetch(fileOf(name, files)).orElseThrow(() -> lacks(name));
          }

          @Override
          public Path data(String name) throws IOException {
            return forEngine.fetch(fileOf(name, files)).orElseThrow(() -> lacks(name));
          }
        });
  }

  /**
   * The entries that a commit adds to the state. An empty text takes the checkpoint away.
   *
   * @param state the one before
   * @param rowsAfter a digest of the data files as the commit leaves them
   */
  public Map<String, String> entries(
      Map<String, String> state,
      CommitRequest request,
      FileTarget target,
      String commit,
      String rowsAfter)
      throws IOException {
    Map<String, String> entries = new LinkedHashMap<>(request.state());
    if (request.checkpoint().isPresent()) {
      Checkpoint next = request.checkpoint().get();
      Map<String, String> before = next.kept().isEmpty() ? Map.of() : filesByName(text);
      Map<String, String> files = new TreeMap<>();
      for (String name : next.kept()) {
        files.put(name, fileOf(name, before));
      }
      added(request, commit).keySet().forEach(file -> files.put(nameOf(file), file));
      StringJoiner lines = new StringJoiner("\n", "", "\n");
      lines.add(HEADER).add("commit " + commit).add("rows " + rowsAfter);
      files.values().forEach(file -> lines.add(FILE + file));
      entries.put(NAME, lines.toString());
    } else if (!state.getOrDefault(NAME, "").isEmpty()
        && (text.isEmpty() || target.replacesAll())) {
      entries.put(NAME, "");
    }
    return entries;
  }

  /** The local files that a commit adds, by what they are called in the store. */
  public static Map<String, Path> added(CommitRequest request, String commit) {
    Map<String, Path> files = new TreeMap<>();
    request
        .checkpoint()
        .ifPresent(
            next -> next.added().forEach((name, file) -> files.put(name + "." + commit, file)));
    for (String file : files.keySet()) {
      if (!FILE_NAME.matcher(file).matches()) {
        throw new IllegalArgumentException("no file of a checkpoint can be called " + file);
      }
    }
    return files;
  }

  /** The stored files that an entry of this text needs. */
  public static Set<String> files(String text) throws IOException {
    return new HashSet<>(filesByName(text).values());
  }

  private static Map<String, String> filesByName(String text) throws IOException {
    List<String> lines = text.lines().toList();
    Map<String, String> files = new TreeMap<>();
    boolean sound = lines.isEmpty() || lines.get(0).equals(HEADER);
    for (String line : lines) {
      if (line.startsWith(FILE)) {
        String file = line.substring(FILE.length());
        sound &= FILE_NAME.matcher(file).matches();
        files.put(nameOf(file), file);
      }
    }
    if (!sound) {
      throw new IOException("its checkpoint is damaged, or is of another version of Teckel");
    }
    return files;
  }

  private static String nameOf(String file) {
    return file.split("\\.", 2)[0];
  }

  private static String fileOf(String name, Map<String, String> files) throws IOException {
    return Optional.ofNullable(files.get(name)).orElseThrow(() -> lacks(name));
  }

  private static IOException lacks(String name) {
    return new IOException(
        "its checkpoint lacks the file `" + name + "`, which another run may have replaced");
  }
}
