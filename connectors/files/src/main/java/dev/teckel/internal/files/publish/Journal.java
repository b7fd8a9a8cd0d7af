package dev.teckel.internal.files.publish;

import dev.teckel.internal.files.path.PercentEncoding;
import dev.teckel.internal.files.path.Workspace;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * The two files in which a run tells the next one what it was doing. Each is a line with its kind
 * and version, lines of words, and {@code end}. Paths are relative, so that a folder that is moved
 * or copied recovers where it now is.
 */
final class Journal {
  private static final String VERSION = "1";
  private static final String MANIFEST = "teckel-manifest";
  private static final String STEPS = "teckel-journal";
  private static final String END = "end";

  private Journal() {}

  /**
   * What a stage says of its run.
   *
   * @param madeParents how many folders above the destination were missing
   * @param places every place where the run may stage
   */
  record Manifest(int madeParents, List<Place> places) {}

  static void writeManifest(Path file, Stage stage, Manifest manifest) throws IOException {
    List<String> lines = new ArrayList<>(List.of("parents " + manifest.madeParents()));
    manifest
        .places()
        .forEach(place -> lines.add("place " + relative(stage.place().control(), place.control())));
    write(file, MANIFEST, lines);
  }

  /**
   * A manifest that is missing or cut short belongs to a run that died before it staged anything,
   * or after it was done.
   */
  static Manifest readManifest(Path file, Stage stage) throws IOException {
    int madeParents = 0;
    Set<Place> places = new TreeSet<>(Set.of(stage.place()));
    for (String[] words : read(file, MANIFEST).orElse(List.of())) {
      if (words.length == 2 && words[0].equals("parents")) {
        madeParents = (int) number(file, words[1]);
      } else if (words.length == 2 && words[0].equals("place")) {
        Path control = resolve(file, stage.place().control(), words[1]);
        places.add(Place.ofControl(control).orElseThrow(() -> damaged(file)));
      } else {
        throw damaged(file);
      }
    }
    return new Manifest(madeParents, List.copyOf(places));
  }

  static void writeSteps(Path file, Stage stage, List<FileChange> steps) throws IOException {
    List<String> lines = new ArrayList<>();
    for (FileChange step : steps) {
      String target = relative(stage.place().destination(), step.target());
      if (step instanceof FileChange.Put put) {
        lines.add(
            "put "
                + relative(stage.files(), put.staged())
                + " "
                + target
                + put.replaces().map(Journal::words).orElse(""));
      } else {
        lines.add("remove " + target + words(((FileChange.Remove) step).fingerprint()));
      }
    }
    write(file, STEPS, lines);
  }

  static List<FileChange> readSteps(Path file, Stage stage) throws IOException {
    Path destination = stage.place().destination();
    List<FileChange> steps = new ArrayList<>();
    for (String[] words : read(file, STEPS).orElseThrow(() -> damaged(file))) {
      if (words[0].equals("put") && (words.length == 3 || words.length == 5)) {
        steps.add(
            new FileChange.Put(
                within(file, stage.files(), words[1]),
                within(file, destination, words[2]),
                words.length == 5 ? Optional.of(fingerprint(file, words)) : Optional.empty()));
      } else if (words[0].equals("remove") && words.length == 4) {
        steps.add(
            new FileChange.Remove(within(file, destination, words[1]), fingerprint(file, words)));
      } else {
        throw damaged(file);
      }
    }
    return steps;
  }

  private static void write(Path file, String kind, List<String> lines) throws IOException {
    Files.writeString(
        file,
        kind
            + " "
            + VERSION
            + "\n"
            + String.join("\n", lines)
            + (lines.isEmpty() ? "" : "\n")
            + END
            + "\n");
  }

  private static Optional<List<String[]>> read(Path file, String kind) throws IOException {
    List<String> lines =
        Disk.exists(file)
            ? new String(Files.readAllBytes(file), StandardCharsets.UTF_8).lines().toList()
            : List.of();
    if (lines.size() > 1
        && lines.get(0).startsWith(kind)
        && !lines.get(0).equals(kind + " " + VERSION)) {
      throw new IOException(
          "its " + file.getFileName() + " was written by another version of Teckel");
    }
    if (lines.size() < 2
        || !lines.get(0).startsWith(kind)
        || !lines.get(lines.size() - 1).equals(END)) {
      return Optional.empty();
    }
    return Optional.of(
        lines.subList(1, lines.size() - 1).stream().map(line -> line.split(" ", -1)).toList());
  }

  private static String relative(Path base, Path path) {
    return base.equals(path) ? "." : PercentEncoding.word(base.relativize(path).toString());
  }

  private static Path resolve(Path file, Path base, String word) throws IOException {
    try {
      return base.resolve(PercentEncoding.decode(word)).normalize();
    } catch (InvalidPathException invalid) {
      throw damaged(file);
    }
  }

  /** A journal may arrive with someone's data, so it is believed only about its own destination. */
  private static Path within(Path file, Path base, String word) throws IOException {
    Path path = resolve(file, base, word);
    if (!path.equals(base) && !Workspace.followLinks(Disk.parent(path)).startsWith(base)) {
      throw damaged(file);
    }
    return path;
  }

  private static String words(Fingerprint fingerprint) {
    return " " + fingerprint.size() + " " + fingerprint.modified();
  }

  private static Fingerprint fingerprint(Path file, String[] words) throws IOException {
    return new Fingerprint(
        number(file, words[words.length - 2]), number(file, words[words.length - 1]));
  }

  private static long number(Path file, String word) throws IOException {
    try {
      return Long.parseLong(word);
    } catch (NumberFormatException invalid) {
      throw damaged(file);
    }
  }

  private static IOException damaged(Path file) {
    return new IOException("its " + file.getFileName() + " is damaged");
  }
}
