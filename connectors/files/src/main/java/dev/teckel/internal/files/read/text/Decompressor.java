package dev.teckel.internal.files.read.text;

import dev.teckel.spi.Connector;
import java.io.IOException;
import java.io.InputStream;

/** The connector of a compression that no engine reads. */
public interface Decompressor extends Connector {
  /** The unpacked bytes of all the streams in a file. Damage, or a cut, is an IOException. */
  InputStream open(InputStream packed) throws IOException;
}
