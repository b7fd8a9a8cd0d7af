package dev.teckel.internal.connector.input;

import dev.teckel.internal.connector.RunConnectors;
import dev.teckel.internal.files.read.ArchivePath;
import dev.teckel.internal.files.read.Expansion;
import dev.teckel.internal.files.read.FileStamp;
import dev.teckel.internal.files.read.InputFile;
import dev.teckel.internal.files.read.InputFiles;
import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.internal.files.read.ZipArchive;
import dev.teckel.internal.files.read.option.ReadOptions;
import dev.teckel.internal.files.read.text.ByteSink;
import dev.teckel.model.InputSource;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.zip.ZipEntry;

/** Finds and unpacks the members of zip archives, by the rules that folders have for files. */
final class ArchiveInput implements FetchedFiles {
  private static final int BUFFER_BYTES = 1 << 16;

  private record Member(InputFile archive, String name, String tag) {}

  private interface Work {
    void accept(ZipArchive zip) throws IOException;
  }

  private final RunConnectors run;
  private final InputSource input;
  private final List<String> patterns;
  private final Map<InputFile, FileStamp> archives = new LinkedHashMap<>();
  private final Map<InputFile, Member> found = new LinkedHashMap<>();
  private final Map<InputFile, Long> copied = new ConcurrentHashMap<>();

  private ArchiveInput(
      RunConnectors run, InputSource input, List<String> patterns, List<InputFile> archives) {
    this.run = run;
    this.input = input;
    this.patterns = patterns;
    archives.forEach(archive -> this.archives.put(archive, FileStamp.of(archive)));
  }

  /** Nothing unless the input's path leads to archives. Those in another store are downloaded. */
  static Optional<FetchedFiles> of(RunConnectors run, InputSource input) {
    for (ArchivePath path :
        run.owns(input.path()) ? List.<ArchivePath>of() : ArchivePath.in(input.path())) {
      InputSource outer = input.withPath(path.archives());
      Optional<FetchedFiles> store = FetchedFiles.asStored(run, outer);
      List<InputFile> archives =
          ArchivePath.among(
              store
                  .map(FetchedFiles::list)
                  .orElseGet(() -> InputFiles.list(outer, run.workspace())));
      if (!archives.isEmpty()) {
        store.ifPresent(remote -> remote.download(archives, Long.MAX_VALUE));
        return Optional.of(new ArchiveInput(run, input, path.members(), archives));
      }
    }
    return Optional.empty();
  }

  @Override
  public InputFiles.Listing list() {
    Path folder;
    try {
      folder = run.folder();
    } catch (IOException failure) {
      throw InputProblems.cannotCopy(input.origin(), archives.keySet().iterator().next(), failure);
    }
    archives.keySet().forEach(archive -> reading(archive, zip -> add(archive, zip, folder)));
    boolean named =
        archives.size() == 1
            && found.size() == 1
            && ArchivePath.names(found.values().iterator().next().name()).equals(patterns);
    InputFiles.Listing listing =
        named
            ? new InputFiles.Listing(true, List.copyOf(found.keySet()), List.of())
            : InputFiles.byFormat(input, patterns.isEmpty() || !found.isEmpty(), found.keySet());
    requireBound(listing.files());
    return listing;
  }

  private void add(InputFile archive, ZipArchive zip, Path folder) throws IOException {
    zip.requireWholeIndex();
    KeyGlob glob = new KeyGlob(patterns);
    int literal =
        (int) patterns.stream().takeWhile(name -> !name.matches("(?s).*[*?\\[{].*")).count();
    zip.members()
        .forEach(
            (name, entry) -> {
              // Info-ZIP keeps the `..` of a path, which would pass for a hidden folder.
              List<String> names =
                  ArchivePath.names(name).stream().filter(part -> !part.equals("..")).toList();
              if (!names.isEmpty() && glob.matches(names)) {
                List<String> folders = new ArrayList<>(archive.folders());
                folders.addAll(
                    names.subList(Math.min(literal, names.size() - 1), names.size() - 1));
                found.put(
                    new InputFile(
                        folder.resolve(FetchedFiles.copyName(name, found.size())),
                        archive.display() + "/" + String.join("/", names),
                        entry.getSize(),
                        folders),
                    new Member(archive, name, tag(entry)));
              }
            });
  }

  /** Of all the archives together, so that many small ones cannot do what one may not. */
  private void requireBound(List<InputFile> files) {
    Expansion bound = ReadOptions.of(input).expansion();
    long packed = archives.keySet().stream().mapToLong(InputFile::size).sum();
    long unpacked = 0;
    for (InputFile file : files) {
      unpacked += Math.min(file.size(), Long.MAX_VALUE - unpacked);
      bound.require(input.origin(), member(file).archive().display(), packed, unpacked);
    }
  }

  private static String tag(ZipEntry entry) {
    return entry.getSize() + " " + Long.toHexString(entry.getCrc());
  }

  @Override
  public String tag(InputFile file) {
    return member(file).tag();
  }

  private Member member(InputFile file) {
    return Objects.requireNonNull(found.get(file));
  }

  @Override
  public void download(List<InputFile> files, long mostBytes) {
    Map<InputFile, List<InputFile>> wanted =
        files.stream()
            .distinct()
            .filter(file -> copied.getOrDefault(file, -1L) < Math.min(file.size(), mostBytes))
            .collect(Collectors.groupingBy(file -> member(file).archive()));
    run.forEach(
        List.copyOf(wanted.entrySet()),
        group ->
            reading(
                group.getKey(),
                zip -> run.forEach(group.getValue(), file -> unpack(zip, file, mostBytes))));
  }

  private void unpack(ZipArchive zip, InputFile file, long mostBytes) {
    Member member = member(file);
    byte[] buffer = new byte[BUFFER_BYTES];
    long bytes = 0;
    try (InputStream from = zip.read(Objects.requireNonNull(zip.members().get(member.name())));
        ByteSink to =
            ByteSink.replacing(
                file.path(), cause -> InputProblems.cannotCopy(input.origin(), file, cause))) {
      for (int count = buffer.length; count > 0 && bytes < mostBytes; bytes += count) {
        run.checkCancelled();
        count = from.readNBytes(buffer, 0, buffer.length);
        to.write(buffer, 0, count);
        to.commit();
      }
    } catch (IOException failure) {
      throw ZipArchive.explain(input.origin(), member.archive().display(), "zip archive", failure);
    }
    copied.put(file, bytes);
  }

  private void reading(InputFile archive, Work work) {
    FileStamp.guarded(
        () -> {
          try (ZipArchive zip = new ZipArchive(archive.path())) {
            work.accept(zip);
            return archive;
          } catch (IOException failure) {
            throw ZipArchive.explain(input.origin(), archive.display(), "zip archive", failure);
          }
        },
        () -> Objects.requireNonNull(archives.get(archive)).requireUnchanged(input.origin()));
  }
}
