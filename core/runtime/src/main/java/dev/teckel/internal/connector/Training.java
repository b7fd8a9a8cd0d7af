package dev.teckel.internal.connector;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;

/**
 * The run from which a distribution's class-data archives are made. They hold only the classes that
 * it loads, and its pipeline cannot use every step, function and option.
 */
public final class Training {
  public static final boolean IS_ON = Boolean.getBoolean("teckel.training");

  private Training() {}

  /** Of these, Teckel's own jars and the drivers of servers are loaded whole. */
  public static void load(List<Path> jars, ClassLoader loader) {
    jars.stream()
        .map(Path::toFile)
        .filter(jar -> jar.getName().matches("(teckel-|postgresql|mariadb).*"))
        .forEach(jar -> load(jar, loader));
  }

  private static void load(File file, ClassLoader loader) {
    try (JarFile jar = new JarFile(file)) {
      jar.stream()
          .map(JarEntry::getName)
          .filter(name -> name.endsWith(".class") && !name.contains("-"))
          .forEach(name -> load(name.replace(".class", "").replace('/', '.'), loader));
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private static void load(String name, ClassLoader loader) {
    try {
      // Reflection links the class, without which it is not archived.
      var unused = Class.forName(name, false, loader).getDeclaredConstructors();
    } catch (ClassNotFoundException | LinkageError optional) {
      // It needs a library that does not ship.
    }
  }
}
