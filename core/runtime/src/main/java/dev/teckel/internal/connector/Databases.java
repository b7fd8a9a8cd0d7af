package dev.teckel.internal.connector;

import dev.teckel.internal.files.option.OptionValues;
import dev.teckel.model.diagnostic.Origin;

/** The connector {@code jdbc}, as another uses it to reach a database by the same rules. */
public interface Databases {
  /** One login's way to a database. */
  interface Address {
    /** Whether there is no database yet, and connecting to write would make one. */
    boolean isAbsent();

    /** A JDBC connection within a transaction, which the caller closes. */
    AutoCloseable connect(boolean writes) throws Exception;
  }

  /** It takes the options of a login, and connects nowhere yet. */
  Address address(String url, Origin origin, OptionValues options);
}
