package dev.teckel.internal.excel;

import com.fasterxml.aalto.stax.InputFactoryImpl;
import dev.teckel.internal.common.Limits;
import dev.teckel.internal.files.read.option.CellRange;
import java.io.BufferedInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import org.codehaus.stax2.XMLStreamReader2;
import org.codehaus.stax2.typed.TypedValueDecoder;

/** One XML file of a workbook, by its elements' local names. No entity is ever expanded. */
final class XmlPart implements AutoCloseable {
  private static final XMLInputFactory FACTORY = new InputFactoryImpl();

  static {
    // A lazy parser would throw unchecked exceptions from its getters.
    FACTORY.setProperty("com.ctc.wstx.lazyParsing", false);
  }

  private final InputStream bytes;
  private final XMLStreamReader2 xml;
  private final Letters letters = new Letters();
  private int depth;
  private long sinceTag;

  XmlPart(InputStream source) throws XMLStreamException {
    bytes =
        new FilterInputStream(new BufferedInputStream(source, 1 << 16)) {
          @Override
          public int read(byte[] target, int offset, int length) throws IOException {
            int count = super.read(target, offset, length);
            sinceTag += count;
            if (sinceTag > Limits.FIELD_BYTES) {
              throw new IOException("it holds a value of more than 64 MiB");
            }
            return count;
          }
        };
    xml = (XMLStreamReader2) FACTORY.createXMLStreamReader(bytes);
  }

  /** How many elements are open. */
  int depth() {
    return depth;
  }

  /**
   * Moves to the next element at any depth within the open one at {@code parent}, if it has one.
   */
  boolean nextWithin(int parent) throws XMLStreamException {
    while (depth >= parent && xml.hasNext()) {
      int event = xml.next();
      if (event == XMLStreamConstants.START_ELEMENT) {
        sinceTag = 0;
        if (++depth > Limits.VALUE_NESTING) {
          throw new XMLStreamException("its XML is nested too deeply");
        }
        return true;
      }
      if (event == XMLStreamConstants.END_ELEMENT) {
        depth--;
      } else if (event == XMLStreamConstants.DTD) {
        throw new XMLStreamException("its XML has a DOCTYPE, which no workbook has");
      }
    }
    return false;
  }

  String name() {
    return xml.getLocalName();
  }

  int attributes() {
    return xml.getAttributeCount();
  }

  String attributeName(int position) {
    return xml.getAttributeLocalName(position);
  }

  int attributeAsInt(int position) throws XMLStreamException {
    return xml.getAttributeAsInt(position);
  }

  /** The column of an address such as {@code AB7}. */
  int attributeAsColumn(int position) throws XMLStreamException {
    xml.getAttributeAs(position, letters);
    return letters.column;
  }

  /** A cell's type, of which the usual two cost no string. */
  String attributeAsWord(int position) throws XMLStreamException {
    xml.getAttributeAs(position, letters);
    return letters.only == 's' ? "s" : letters.only == 'n' ? "n" : xml.getAttributeValue(position);
  }

  /** Looks at an attribute where it lies, as a sheet has millions. */
  private static final class Letters extends TypedValueDecoder {
    private static final int ALPHABET = 26;

    int column;
    char only;

    @Override
    public void decode(char[] text, int from, int to) {
      only = to - from == 1 ? text[from] : 0;
      column = 0;
      for (int i = from;
          i < to && text[i] >= 'A' && text[i] <= 'Z' && column <= CellRange.COLUMNS;
          i++) {
        column = column * ALPHABET + text[i] - 'A' + 1;
      }
    }

    @Override
    public void decode(String text) {
      decode(text.toCharArray(), 0, text.length());
    }

    @Override
    public void handleEmptyValue() {
      decode("");
    }
  }

  /** Empty if there is none. */
  String attribute(String name) {
    for (int i = 0; i < attributes(); i++) {
      if (attributeName(i).equals(name)) {
        return xml.getAttributeValue(i);
      }
    }
    return "";
  }

  boolean flag(String name) {
    return attribute(name).matches("1|true");
  }

  /** The text of the current element, which it leaves. */
  String text() throws XMLStreamException {
    depth--;
    return xml.getElementText();
  }

  /** The runs of a rich text together, without the hints on how to pronounce them. */
  String richText() throws XMLStreamException {
    String first = "";
    StringBuilder all = null;
    for (int own = depth; nextWithin(own); ) {
      if (name().equals("rPh")) {
        skip();
      } else if (name().equals("t") && first.isEmpty()) {
        first = text();
      } else if (name().equals("t")) {
        all = (all == null ? new StringBuilder(first) : all).append(text());
      }
    }
    return all == null ? first : all.toString();
  }

  /** Leaves the current element. */
  void skip() throws XMLStreamException {
    int own = depth;
    boolean more = true;
    while (more) {
      more = nextWithin(own);
    }
  }

  @Override
  public void close() throws IOException {
    bytes.close();
  }
}
