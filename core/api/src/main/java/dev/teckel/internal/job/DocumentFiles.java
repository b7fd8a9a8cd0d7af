package dev.teckel.internal.job;

import dev.teckel.internal.files.path.Workspace;
import dev.teckel.internal.parser.input.Document;
import dev.teckel.internal.parser.input.SourceFiles;
import dev.teckel.internal.runtime.run.Failures;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.diagnostic.TeckelException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Reads a pipeline's files, each of them once. Whoever parses through the same instance again gets
 * the same pipeline, so what a worker has admitted is what it runs.
 */
public final class DocumentFiles implements SourceFiles {
  private final Workspace workspace;
  private final Map<Path, String> unsaved = new HashMap<>();

  /** By where their links lead. */
  private final Map<Path, Document> read = new LinkedHashMap<>();

  /** By the names that messages call them. */
  private final Map<String, Path> paths = new HashMap<>();

  /** The names of documents that are no files. */
  private final Set<String> texts = new HashSet<>();

  private final Map<String, Document> queries = new TreeMap<>();
  private final Map<List<String>, Included> included = new LinkedHashMap<>();

  /** The texts in {@code unsaved} stand in for the files at those absolute paths. */
  public DocumentFiles(Workspace workspace, Map<Path, String> unsaved) {
    this.workspace = workspace;
    unsaved.forEach((path, text) -> this.unsaved.put(Workspace.followLinks(path), text));
  }

  /** What an instance has read, for another process to parse the same pipeline from. */
  public record Texts(
      List<QueryText> queries, List<Inclusion> inclusions, Map<String, String> paths) {}

  /** The file of an {@code sql} step, by the path that the step gives. */
  public record QueryText(String path, Document found) {}

  /** An entry of {@code include}, in the document that holds it. */
  public record Inclusion(String holder, String pattern, Included found) {}

  /** An instance that has read these already. */
  public static DocumentFiles having(Workspace workspace, Texts known) {
    DocumentFiles files = new DocumentFiles(workspace, Map.of());
    known.queries().forEach(each -> files.queries.put(each.path(), each.found()));
    known
        .inclusions()
        .forEach(each -> files.included.put(List.of(each.holder(), each.pattern()), each.found()));
    known.paths().forEach((name, path) -> files.paths.put(name, Path.of(path)));
    return files;
  }

  public synchronized Texts texts() {
    List<Inclusion> inclusions = new ArrayList<>();
    included.forEach(
        (entry, found) -> inclusions.add(new Inclusion(entry.get(0), entry.get(1), found)));
    Map<String, String> places = new TreeMap<>();
    paths.forEach((name, path) -> places.put(name, path.toString()));
    List<QueryText> sql = new ArrayList<>();
    queries.forEach((path, found) -> sql.add(new QueryText(path, found)));
    return new Texts(sql, inclusions, places);
  }

  /** A document that the caller gave, and that the roots therefore do not confine. */
  public synchronized Document document(JobSettings.DocumentSource source) {
    if (source instanceof JobSettings.DocumentText text) {
      texts.add(text.name());
      return new Document(text.name(), text.text());
    }
    JobSettings.DocumentFile file = (JobSettings.DocumentFile) source;
    return once(file.name(), file.path(), "pipeline file", Span.NONE);
  }

  /** The file that a place lies in. */
  public synchronized Optional<Path> path(Span place) {
    return Optional.ofNullable(paths.get(place.file()));
  }

  /** The files that documents have named so far. */
  public synchronized List<Document> named() {
    return Stream.concat(
            queries.values().stream(),
            included.values().stream().flatMap(each -> each.files().stream()))
        .toList();
  }

  /** Where the links of the included files lead. */
  synchronized Set<Path> included() {
    return included.values().stream()
        .flatMap(each -> each.files().stream())
        .map(file -> Workspace.followLinks(Objects.requireNonNull(paths.get(file.name()))))
        .collect(Collectors.toSet());
  }

  @Override
  public synchronized Document query(String path, Origin at) {
    return queries.computeIfAbsent(
        path, unused -> load(path, workspace.resolve(path, at), "query file", at.span()));
  }

  @Override
  public synchronized Included include(String pattern, Span at) {
    return included.computeIfAbsent(List.of(at.file(), pattern), unused -> search(pattern, at));
  }

  /** A document that is no file includes from where its other paths start. */
  private Included search(String pattern, Span at) {
    Optional<Path> holder = path(at);
    Path folder = holder.map(Path::getParent).orElse(workspace.base());
    IncludedPaths search =
        new IncludedPaths(
            new Workspace(
                folder, workspace.roots().stream().map(workspace.base()::resolve).toList()),
            pattern,
            at);
    List<Document> files = new ArrayList<>();
    for (Path file : search.files()) {
      Path near = folder.relativize(file);
      String name =
          pattern.startsWith("/")
              ? file.toString()
              : holder.isEmpty()
                  ? near.toString()
                  : Path.of(at.file()).resolveSibling(near).normalize().toString();
      files.add(
          once(
              paths.containsKey(name) || texts.contains(name) ? file.toString() : name,
              file,
              "included file",
              at));
    }
    return new Included(files, search.isSearch());
  }

  private Document once(String name, Path path, String kind, Span named) {
    return read.computeIfAbsent(
        Workspace.followLinks(path), unused -> load(name, path, kind, named));
  }

  private Document load(String name, Path path, String kind, Span named) {
    paths.putIfAbsent(name, path);
    String text = unsaved.get(Workspace.followLinks(path));
    if (text != null) {
      return new Document(name, text);
    }
    try {
      return Document.read(name, path);
    } catch (IOException e) {
      String reason =
          e instanceof NoSuchFileException
              ? "does not exist"
              : Files.isDirectory(path) ? "is a folder" : "cannot be read: " + Failures.reason(e);
      throw TeckelException.invalid(
          Diagnostic.error(ErrorCode.INPUT_UNREADABLE, "the " + kind + " `" + name + "` " + reason)
              .at(named));
    }
  }
}
