package dev.teckel.internal.excel;

import dev.teckel.internal.files.read.ZipArchive;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.LongConsumer;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import javax.xml.stream.XMLStreamException;

/** The parts of an {@code .xlsx} file, as ECMA-376 lays them out. */
final class WorkbookFile implements AutoCloseable {
  /**
   * A sheet of any kind.
   *
   * @param part where its cells are; nothing for a chart
   */
  record Tab(String name, boolean visible, Optional<String> part) {}

  private record Link(String type, String part) {}

  private final ZipArchive zip;
  private final Map<String, ZipEntry> parts = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final List<Tab> tabs = new ArrayList<>();
  private Map<String, Link> links = Map.of();
  private boolean from1904;
  private boolean awaitsCalculation;

  private WorkbookFile(ZipArchive zip) {
    this.zip = zip;
    zip.members().forEach((name, entry) -> parts.put(name.replaceFirst("^/", ""), entry));
  }

  /** {@code bound} is told the unpacked size of the parts before any is read. */
  static WorkbookFile open(Path file, LongConsumer bound) throws IOException, XMLStreamException {
    WorkbookFile book = new WorkbookFile(new ZipArchive(file));
    try {
      bound.accept((long) book.parts.values().stream().mapToDouble(ZipEntry::getSize).sum());
      book.readIndex();
      return book;
    } catch (IOException | XMLStreamException | RuntimeException failure) {
      book.close();
      throw failure;
    }
  }

  private void readIndex() throws IOException, XMLStreamException {
    String index =
        linked(linksOf(""), "officeDocument").filter(part -> !part.endsWith(".bin")).orElse("");
    links = linksOf(index);
    try (XmlPart xml = read(index)) {
      while (xml.nextWithin(0)) {
        switch (xml.name()) {
          case "workbookPr" -> from1904 |= xml.flag("date1904");
          case "calcPr" -> awaitsCalculation = xml.flag("fullCalcOnLoad");
          case "sheet" ->
              tabs.add(
                  new Tab(
                      CellText.unescape(xml.attribute("name")),
                      xml.attribute("state").matches("|visible"),
                      Optional.ofNullable(links.get(xml.attribute("id")))
                          .filter(link -> link.type().equals("worksheet"))
                          .map(Link::part)));
          default -> {}
        }
      }
    }
    if (tabs.isEmpty()) {
      throw new ZipException("it has no sheets");
    }
  }

  /** What a part refers to, by the ids that it uses. */
  private Map<String, Link> linksOf(String part) throws IOException, XMLStreamException {
    String folder = part.substring(0, part.lastIndexOf('/') + 1);
    Map<String, Link> found = new LinkedHashMap<>();
    try (XmlPart xml = read(folder + "_rels/" + part.substring(folder.length()) + ".rels")) {
      while (xml.nextWithin(0)) {
        String type = xml.attribute("Type");
        String target = xml.attribute("Target");
        found.put(
            xml.attribute("Id"),
            new Link(
                type.substring(type.lastIndexOf('/') + 1),
                (target.startsWith("/") ? target.substring(1) : folder + target)
                    .replaceAll("[^/]+/\\.\\./|(?<![^/])\\./", "")));
      }
    }
    return found;
  }

  private static Optional<String> linked(Map<String, Link> links, String type) {
    return links.values().stream()
        .filter(link -> link.type().equals(type))
        .map(Link::part)
        .findFirst();
  }

  /** The part of a kind, such as {@code styles}, if there is one. */
  Optional<String> part(String type) {
    return linked(links, type).filter(parts::containsKey);
  }

  XmlPart read(String part) throws IOException, XMLStreamException {
    return new XmlPart(bytes(part));
  }

  InputStream bytes(String part) throws IOException {
    ZipEntry entry = parts.get(part);
    if (entry == null) {
      throw new ZipException(
          "it lacks the part `" + part + "`; if it is `.xlsb` or `.ods`, save it as `.xlsx`");
    }
    return zip.read(entry);
  }

  List<Tab> tabs() {
    return tabs;
  }

  /** Whether its days count from 1904. */
  boolean isFrom1904() {
    return from1904;
  }

  /** Whether the program that wrote it asks for all formulas to be calculated. */
  boolean awaitsCalculation() {
    return awaitsCalculation;
  }

  @Override
  public void close() throws IOException {
    zip.close();
  }
}
