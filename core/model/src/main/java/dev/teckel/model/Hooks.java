package dev.teckel.model;

import dev.teckel.model.diagnostic.Span;
import java.util.List;

/** Shell commands around a run (§16). */
public record Hooks(List<Hook> preExecution, List<Hook> postExecution) {
  public Hooks {
    preExecution = List.copyOf(preExecution);
    postExecution = List.copyOf(postExecution);
  }

  /** One command, in pieces, so that values can reach the shell as text. */
  public record Hook(Span span, String name, List<Piece> command) {
    public Hook {
      command = List.copyOf(command);
    }
  }

  /** Shell code from the document, or the value of a variable or secret. */
  public record Piece(String text, boolean isValue) {}
}
