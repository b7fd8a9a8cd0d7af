package dev.teckel.internal.testkit;

import java.io.IOException;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/** Loads the files of cases. */
public final class CaseFiles {
  private static final String FOLDER = "dev/teckel/testkit/cases";
  private static final String SUFFIX = ".yaml";

  private CaseFiles() {}

  /** The files in this jar, by names such as {@code core/join}. */
  public static Map<String, Data> packaged() {
    URL folder =
        Objects.requireNonNull(
            CaseFiles.class.getResource("/" + FOLDER), "the cases are not on the class path");
    try {
      if (!(folder.openConnection() instanceof JarURLConnection connection)) {
        return under(Path.of(folder.toURI()));
      }
      try (FileSystem jar =
          FileSystems.newFileSystem(Path.of(connection.getJarFileURL().toURI()))) {
        return under(jar.getPath(FOLDER));
      }
    } catch (IOException | URISyntaxException e) {
      throw new IllegalStateException("the cases cannot be read from " + folder, e);
    }
  }

  private static Map<String, Data> under(Path folder) throws IOException {
    Map<String, Data> files = new TreeMap<>();
    try (Stream<Path> paths = Files.walk(folder)) {
      for (Path file : paths.filter(path -> path.toString().endsWith(SUFFIX)).toList()) {
        String name = folder.relativize(file).toString().replace('\\', '/');
        files.put(
            name.substring(0, name.length() - SUFFIX.length()),
            parse(name, Files.readString(file)));
      }
    }
    return files;
  }

  static Data parse(String name, String yaml) {
    LoadSettings settings =
        LoadSettings.builder()
            .setLabel(name)
            .setSchema(new CoreSchema())
            .setMaxAliasesForCollections(Integer.MAX_VALUE)
            .build();
    return new Data(new Load(settings).loadFromString(yaml));
  }
}
