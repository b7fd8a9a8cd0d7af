package dev.teckel.internal.job;

import dev.teckel.api.RunListener;

/** A listener that may ask where the time went. The text is for people, and no stable format. */
public interface ProfileListener extends RunListener {
  boolean wantsProfile();

  /** Called once, when the run has ended in any way. */
  void profile(String text);
}
