package dev.teckel.internal.xml;

import dev.teckel.internal.files.read.open.FormatReader;
import dev.teckel.spi.Connector;
import dev.teckel.spi.ConnectorContext;
import dev.teckel.spi.ConnectorProvider;

/** The format {@code xml}. */
public final class XmlProvider implements ConnectorProvider {
  @Override
  public String name() {
    return "xml";
  }

  @Override
  public Connector open(ConnectorContext run) {
    return (FormatReader) XmlReader::read;
  }
}
