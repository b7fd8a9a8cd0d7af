package dev.teckel.internal.connector;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * The state of a destination whose commit can hold no more than an id. Each entry is a file named
 * {@code NAME.COMMIT}, which is written before its commit and counts only if that was made.
 */
public abstract class StateFiles {
  /** Tells where a commit stands among those that were made, or -1 if it was not. */
  public interface History {
    long position(String commit) throws IOException;
  }

  /** The files that counted when the state was read, oldest first. */
  private final List<String> counted = new ArrayList<>();

  /** Those that did not, as their commits had failed or were under way. */
  private final List<String> undecided = new ArrayList<>();

  protected abstract List<String> list() throws IOException;

  /** Nothing if the file has just been removed. */
  protected abstract Optional<String> read(String file) throws IOException;

  protected abstract void write(String file, String text) throws IOException;

  protected abstract void delete(List<String> files) throws IOException;

  /** Those below a prefix of a bucket. */
  public static StateFiles in(Bucket bucket, String prefix) {
    return new StateFiles() {
      @Override
      protected List<String> list() throws IOException {
        return bucket.list(prefix).stream()
            .map(entry -> entry.key().substring(prefix.length()))
            .toList();
      }

      @Override
      protected Optional<String> read(String file) throws IOException {
        return bucket.read(prefix + file).map(Bucket.Text::content);
      }

      @Override
      protected void write(String file, String text) throws IOException {
        try {
          bucket.write(prefix + file, text, Optional.empty());
        } catch (Bucket.Conflict sentTwice) {
          // Nobody else has this commit's id.
        }
      }

      @Override
      protected void delete(List<String> files) throws IOException {
        bucket.delete(files.stream().map(file -> prefix + file).toList());
      }
    };
  }

  public final Map<String, String> read(History history) throws IOException {
    Map<String, Long> positions = new HashMap<>();
    for (String file : list().stream().filter(name -> !name.startsWith(".")).toList()) {
      positions.put(file, history.position(commit(file)));
    }
    undecided.clear();
    positions.entrySet().stream()
        .filter(file -> file.getValue() < 0)
        .forEach(file -> undecided.add(file.getKey()));
    undecided.forEach(positions::remove);
    counted.clear();
    positions.entrySet().stream()
        .sorted(Map.Entry.comparingByValue())
        .forEach(file -> counted.add(file.getKey()));
    Map<String, String> state = new TreeMap<>();
    for (String file : counted) {
      read(file).ifPresent(value -> state.put(name(file), value));
    }
    return state;
  }

  /** The commits whose entries were read, oldest first. */
  public final List<String> commits() {
    return counted.stream().map(StateFiles::commit).distinct().toList();
  }

  /** Writes the entries of a commit that is about to be tried. */
  public final void offer(String commit, Map<String, String> entries) throws IOException {
    for (Map.Entry<String, String> entry : entries.entrySet()) {
      write(entry.getKey() + "." + commit, entry.getValue());
    }
  }

  /** Removes those of a commit that is known to have failed. */
  public final void withdraw(String commit, Map<String, String> entries) {
    tryToDelete(entries.keySet().stream().map(name -> name + "." + commit).toList());
  }

  /**
   * After a commit, removes the entries that it replaced, and those of commits that it overtook.
   */
  public final void tidy(Map<String, String> entries, History history) {
    List<String> spent = new ArrayList<>(counted);
    spent.removeIf(file -> !entries.containsKey(name(file)));
    try {
      for (String file : undecided) {
        if (history.position(commit(file)) < 0) {
          spent.add(file);
        }
      }
    } catch (IOException unknown) {
      // The next commit asks again.
    }
    tryToDelete(spent);
  }

  private void tryToDelete(List<String> files) {
    try {
      delete(files);
    } catch (IOException harmless) {
      // They do not count.
    }
  }

  public final void remove(Set<String> names) throws IOException {
    delete(list().stream().filter(file -> names.contains(name(file))).toList());
  }

  private static String name(String file) {
    return file.split("\\.", 2)[0];
  }

  private static String commit(String file) {
    return file.substring(file.indexOf('.') + 1);
  }
}
