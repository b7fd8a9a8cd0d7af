package dev.teckel.internal.server.store;

import java.io.IOException;
import java.util.function.BiConsumer;

/** A text for each job. Several threads may use it, each for jobs of its own. */
public interface JobStore extends AutoCloseable {
  /** Keeps nothing. */
  JobStore NONE =
      new JobStore() {
        @Override
        public void load(BiConsumer<String, String> jobs) {}

        @Override
        public void put(String id, String text) {}

        @Override
        public void remove(String id) {}

        @Override
        public void close() {}
      };

  /** Passes on the id and the text of each job, in no order. */
  void load(BiConsumer<String, String> jobs);

  /** Replaces a job's text in one step, and returns when it is on the disk. */
  void put(String id, String text) throws IOException;

  void remove(String id);

  @Override
  void close();
}
