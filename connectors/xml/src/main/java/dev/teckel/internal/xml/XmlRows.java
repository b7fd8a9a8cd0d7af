package dev.teckel.internal.xml;

import com.ctc.wstx.api.WstxInputProperties;
import com.ctc.wstx.stax.WstxInputFactory;
import dev.teckel.internal.common.Limits;
import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.internal.files.read.OpeningInput;
import dev.teckel.internal.files.read.option.XmlOptions;
import dev.teckel.internal.files.read.text.TextFile;
import dev.teckel.internal.files.read.text.Unpacking;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.StringReader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import javax.xml.XMLConstants;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLResolver;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.codehaus.stax2.XMLInputFactory2;
import org.jspecify.annotations.Nullable;

/** Walks the rows of one file. Nothing outside the file is ever read. */
final class XmlRows {

  /** Is shown each row and its line, and tells whether to go on. */
  interface Visitor {
    boolean row(XmlElement row, int line);
  }

  private final TextFile file;
  private final OpeningInput reading;
  private final XmlOptions options;
  private final XMLStreamReader xml;
  private final OtherElements others = new OtherElements();
  private long characters;
  private long rowStart;
  private int rowElements;

  private XmlRows(TextFile file, XMLStreamReader xml) {
    this.file = file;
    this.xml = xml;
    reading = file.reading();
    options = reading.options().xml();
  }

  /** Gives what is known of the elements that are no rows. */
  static OtherElements walk(TextFile file, Visitor visitor) {
    XMLStreamReader xml = null;
    try (Reader text =
        new InputStreamReader(
            Unpacking.open(file.path(), file.compression(), file.start()),
            StandardCharsets.UTF_8.newDecoder())) {
      xml = factory().createXMLStreamReader(text);
      return new XmlRows(file, xml).walk(visitor);
    } catch (IOException failure) {
      throw file.explain(failure);
    } catch (XMLStreamException failure) {
      throw explain(file, failure, xml == null ? 1 : xml.getLocation().getLineNumber());
    }
  }

  private static XMLInputFactory factory() {
    XMLInputFactory factory = new WstxInputFactory();
    factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    factory.setProperty(
        WstxInputProperties.P_DTD_RESOLVER,
        (XMLResolver) (id, system, base, name) -> new StringReader(""));
    factory.setProperty(WstxInputProperties.P_MAX_ENTITY_COUNT, Limits.XML_ENTITIES);
    factory.setProperty(WstxInputProperties.P_MAX_ELEMENT_DEPTH, Limits.VALUE_NESTING);
    factory.setProperty(WstxInputProperties.P_MAX_TEXT_LENGTH, Limits.FIELD_BYTES);
    factory.setProperty(WstxInputProperties.P_MAX_ATTRIBUTE_SIZE, Limits.FIELD_BYTES);
    factory.setProperty(WstxInputProperties.P_MAX_ATTRIBUTES_PER_ELEMENT, Limits.COLUMNS);
    // A lazy parser would throw unchecked exceptions from its getters.
    factory.setProperty(XMLInputFactory2.P_LAZY_PARSING, false);
    return factory;
  }

  private static TeckelException explain(TextFile file, XMLStreamException failure, int near) {
    Throwable cause = Objects.requireNonNullElse(failure.getCause(), failure);
    if (cause instanceof CharacterCodingException) {
      file.requireUtf8();
    }
    if (cause instanceof IOException own) {
      return file.explain(own);
    }
    String reason = String.valueOf(failure.getMessage()).lines().findFirst().orElse("");
    boolean limit = reason.contains("limit (");
    boolean external = reason.contains("external") && reason.contains("entity");
    int line = failure.getLocation() == null ? near : failure.getLocation().getLineNumber();
    Diagnostic error =
        InputProblems.badLine(
            file.reading().origin(),
            limit ? ErrorCode.LIMIT : ErrorCode.DATA,
            file.source().display(),
            "line " + line,
            limit
                ? "it passes a limit"
                : external
                    ? "it uses an external entity, and those are never read"
                    : "it is not well-formed XML, or is cut short");
    return TeckelException.failed(error.withNote(reason), failure);
  }

  private OtherElements walk(Visitor visitor) throws XMLStreamException {
    String tag = options.rowTag().orElse("");
    while (xml.hasNext()) {
      int event = xml.next();
      if (event == XMLStreamConstants.START_ELEMENT) {
        reading.checkCancelled();
        if (xml.getLocalName().equals(tag)
            || qualified(xml.getPrefix(), xml.getLocalName()).equals(tag)) {
          int line = xml.getLocation().getLineNumber();
          rowStart = characters;
          rowElements = 0;
          if (!visitor.row(element(), line)) {
            break;
          }
        } else {
          others.start(xml.getLocalName(), name(xml.getPrefix(), xml.getLocalName()));
          for (int i = 0; i < xml.getAttributeCount(); i++) {
            others.attribute(attributeName(i));
            count(xml.getAttributeValue(i).length());
          }
        }
      } else if (event == XMLStreamConstants.END_ELEMENT) {
        others.end();
      } else if (event == XMLStreamConstants.CHARACTERS) {
        count(xml.getTextLength());
      }
    }
    return others;
  }

  private XmlElement element() throws XMLStreamException {
    String name = name(xml.getPrefix(), xml.getLocalName());
    List<XmlElement> children = new ArrayList<>();
    boolean nil = false;
    for (int i = 0; i < xml.getAttributeCount(); i++) {
      String value = xml.getAttributeValue(i);
      countInRow(value.length(), 1);
      if (XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI.equals(xml.getAttributeNamespace(i))
          && xml.getAttributeLocalName(i).equals("nil")) {
        nil = value.equals("true") || value.equals("1");
      } else if (!options.excludeAttribute()) {
        children.add(new XmlElement(attributeName(i), value(value), List.of(), true));
      }
    }
    String first = "";
    StringBuilder all = null;
    boolean nested = false;
    for (int event = xml.next(); event != XMLStreamConstants.END_ELEMENT; event = xml.next()) {
      if (event == XMLStreamConstants.START_ELEMENT) {
        countInRow(0, 1);
        children.add(element());
        nested = true;
      } else if (event == XMLStreamConstants.CHARACTERS || event == XMLStreamConstants.CDATA) {
        countInRow(xml.getTextLength(), 0);
        if (nested && all == null && first.isBlank() && xml.isWhiteSpace()) {
          continue;
        }
        if (first.isEmpty()) {
          first = xml.getText();
        } else {
          all = (all == null ? new StringBuilder(first) : all).append(xml.getText());
        }
      }
    }
    String text = all == null ? first : all.toString();
    return new XmlElement(name, nil && text.isBlank() ? null : value(text), children, false);
  }

  private @Nullable String value(String written) {
    String text = options.trims() ? written.trim() : written;
    return options.nullValue().isPresent() && options.nullValue().get().equals(text) ? null : text;
  }

  private String attributeName(int position) {
    return options.attributePrefix()
        + name(xml.getAttributePrefix(position), xml.getAttributeLocalName(position));
  }

  private String name(@Nullable String prefix, String local) {
    return options.ignoreNamespace() ? local : qualified(prefix, local);
  }

  private static String qualified(@Nullable String prefix, String local) {
    return prefix == null || prefix.isEmpty() ? local : prefix + ":" + local;
  }

  private void countInRow(int length, int elements) {
    count(length);
    rowElements += elements;
    if (characters - rowStart > Limits.FIELD_BYTES || rowElements > Limits.XML_ROW_VALUES) {
      throw TeckelException.failed(
          InputProblems.badLine(
                  reading.origin(),
                  ErrorCode.LIMIT,
                  file.source().display(),
                  "line " + xml.getLocation().getLineNumber(),
                  "its row holds more than 64 MiB of text, or more than a million values")
              .withHelp("give `rowTag` the name of a smaller element"));
    }
  }

  /** An entity may be long, and stand in many places. */
  private void count(int length) {
    characters += length;
    reading
        .options()
        .expansion()
        .require(reading.origin(), file.source().display(), file.size(), characters);
  }
}
