import dev.teckel.api.Teckel;
import dev.teckel.model.diagnostic.TeckelException;
import java.nio.file.Path;
import java.util.Scanner;

/**
 * Runs each pipeline whose path it reads, on one thread, and answers with a line: empty, or the
 * error.
 */
public final class Runner {
  public static void main(String[] arguments) {
    Scanner paths = new Scanner(System.in);
    while (paths.hasNextLine()) {
      try {
        Teckel.job().file(Path.of(paths.nextLine())).backend(arguments[0]).threads(1).build().run();
        System.out.println();
      } catch (TeckelException failure) {
        System.out.println(failure.getMessage().replace('\n', ' '));
      }
    }
  }
}
