package example;

import dev.teckel.api.Teckel;
import dev.teckel.model.run.RunResult;
import java.nio.file.Path;

/** Runs the pipeline that its argument names. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) {
    RunResult result = Teckel.job().file(Path.of(arguments[0])).build().run();
    System.out.println(result.rows() + " rows");
  }
}
