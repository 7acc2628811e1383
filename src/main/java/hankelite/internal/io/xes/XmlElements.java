package hankelite.internal.io.xes;

import hankelite.HankeliteException;
import hankelite.internal.io.files.Source;
import hankelite.internal.schema.Limits;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UnsupportedEncodingException;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.zip.ZipException;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;

/**
 * Walks the elements of an XML file in bounded memory. It reads nothing but that file: a DTD is
 * refused, and so no entity can be declared.
 */
final class XmlElements implements AutoCloseable {
  /** The parser keeps every distinct name that it meets. XES has about thirty. */
  private static final int MAX_NAMES = 10_000;

  private final Source file;
  private final Metered bytes;
  private final XMLStreamReader xml;
  private final Set<String> names = new HashSet<>();
  private int depth;
  private int line = 1;

  /** Counts the bytes of the tag or comment that is being read, which the parser holds whole. */
  private final class Metered extends ProxyInputStream {
    private long pending;

    Metered(InputStream in) {
      super(in);
    }

    @Override
    protected void afterRead(int count) {
      pending += Math.max(0, count);
      if (pending > Limits.MAX_LINE_BYTES) {
        throw error(
            line,
            "a tag or comment is longer than the limit of "
                + (Limits.MAX_LINE_BYTES >> 20)
                + " MiB. Shorten it.");
      }
    }
  }

  XmlElements(Source file, Configuration settings) {
    this.file = file;
    try {
      bytes = new Metered(file.open(settings, 0));
    } catch (IOException e) {
      throw file.unreadable(e);
    }
    try {
      xml = factory().createXMLStreamReader(bytes);
    } catch (XMLStreamException e) {
      IOUtils.closeQuietly(bytes);
      throw malformed(e);
    }
  }

  /** Returns the JDK's own parser, and not the one that Hadoop puts on the class path. */
  private static XMLInputFactory factory() {
    XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    // Prefixes are cut off here, so that a log may use any namespace, or fail to declare one.
    factory.setProperty(XMLInputFactory.IS_NAMESPACE_AWARE, false);
    // Each &amp; counts toward these, which a large log would pass.
    factory.setProperty("jdk.xml.totalEntitySizeLimit", "0");
    factory.setProperty("jdk.xml.maxGeneralEntitySizeLimit", "0");
    return factory;
  }

  /**
   * Moves to the next child of the open element at a depth, past whatever the last child holds. The
   * root is the child of depth 0.
   *
   * @return false once that element, or for depth 0 the file, has ended
   */
  boolean nextChild(int parent) {
    try {
      while (depth >= parent && xml.hasNext()) {
        int event = xml.next();
        bytes.pending = 0;
        line = Math.max(line, xml.getLocation().getLineNumber());
        switch (event) {
          case XMLStreamConstants.START_ELEMENT -> {
            enter();
            if (depth == parent + 1) {
              return true;
            }
          }
          case XMLStreamConstants.END_ELEMENT -> depth--;
          case XMLStreamConstants.PROCESSING_INSTRUCTION -> count(xml.getPITarget());
          case XMLStreamConstants.DTD ->
              throw error(
                  line, "this XML has a DOCTYPE, which is never read. XES needs none: remove it.");
          default -> {}
        }
      }
      return false;
    } catch (XMLStreamException e) {
      throw malformed(e);
    }
  }

  private void enter() {
    if (++depth > Limits.MAX_XML_DEPTH) {
      throw error(
          line,
          "elements are nested deeper than the limit of "
              + Limits.MAX_XML_DEPTH
              + ". Flatten them.");
    }
    count(xml.getLocalName());
    for (int i = 0; i < xml.getAttributeCount(); i++) {
      count(xml.getAttributeLocalName(i));
      count(xml.getAttributePrefix(i));
    }
  }

  private void count(String name) {
    if (names.add(name) && names.size() > MAX_NAMES) {
      throw error(
          line,
          "the XML has more than the limit of " + MAX_NAMES + " kinds of tag. Export it as XES.");
    }
  }

  /** Returns the current element's name, without a prefix. */
  String name() {
    String name = xml.getLocalName();
    return name.substring(name.indexOf(':') + 1);
  }

  /** Returns one of the current element's XML attributes, which is empty if it has none. */
  String attribute(String name) {
    return Objects.requireNonNullElse(xml.getAttributeValue(null, name), "");
  }

  /** Returns the line on which the current tag ends. */
  int line() {
    return line;
  }

  String describe(int number) {
    return file.name() + ", line " + number;
  }

  HankeliteException error(int number, String problem) {
    return HankeliteException.badData("%s: %s", describe(number), problem);
  }

  private HankeliteException malformed(XMLStreamException e) {
    int at = Math.max(line, e.getLocation() == null ? 1 : e.getLocation().getLineNumber());
    Throwable cause = e.getNestedException();
    if (cause instanceof CharConversionException || cause instanceof UnsupportedEncodingException) {
      return error(
          at,
          "this is not text in the encoding that the XML declares, or else in UTF-8. Name the right"
              + " one on its first line, as in <?xml version=\"1.0\" encoding=\"windows-1252\"?>,"
              + " and unpack any archive such as .zip.");
    }
    if (cause instanceof ZipException) {
      return error(at, "the file is damaged or cut short. Copy or make it again.");
    }
    if (cause instanceof IOException failure) {
      return file.unreadable(failure);
    }
    String message = String.valueOf(e.getMessage());
    String reason =
        StringUtils.defaultIfEmpty(StringUtils.substringAfter(message, "Message: "), message);
    return error(
        at,
        "the XML is cut short or not well formed: "
            + StringUtils.abbreviate(StringUtils.normalizeSpace(reason), 200)
            + " Copy or export the log again.");
  }

  @Override
  public void close() {
    IOUtils.closeQuietly(bytes);
  }
}
