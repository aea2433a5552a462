package io.pinotconform.cli.input;

import com.fasterxml.aalto.stax.InputFactoryImpl;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.poi.xssf.usermodel.XSSFRichTextString;
import org.jspecify.annotations.Nullable;

/** A cursor over the XML of a part of a workbook. It ignores namespaces, which differ in the Strict format. */
final class PartReader implements Closeable {
    private final InputStream _in;
    private final XMLStreamReader _xml;

    PartReader(InputStream in) throws XMLStreamException {
        _in = in;
        _xml = parser(in);
    }

    static XMLStreamReader parser(InputStream in) throws XMLStreamException {
        XMLInputFactory factory = new InputFactoryImpl();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        return factory.createXMLStreamReader(in);
    }

    /** Moves to the next element at any depth. False once the parent, or the part, has ended. */
    boolean nextIn(String parent) throws XMLStreamException {
        while (_xml.hasNext()) {
            _xml.next();
            if (_xml.isStartElement()) {
                return true;
            }
            if (_xml.isEndElement() && is(parent)) {
                break;
            }
        }
        return false;
    }

    /** As {@link #nextIn}, to the next element of a name. */
    boolean next(String name, String parent) throws XMLStreamException {
        while (nextIn(parent)) {
            if (is(name)) {
                return true;
            }
        }
        return false;
    }

    boolean is(String name) {
        return _xml.getLocalName().equals(name);
    }

    @Nullable
    String attribute(String name) {
        for (int i = 0; i < _xml.getAttributeCount(); i++) {
            if (_xml.getAttributeLocalName(i).equals(name)) {
                return _xml.getAttributeValue(i);
            }
        }
        return null;
    }

    int number(String attribute, int absent) {
        String text = attribute(attribute);
        return text == null || text.isBlank() ? absent : Integer.parseInt(text.strip());
    }

    /** Reads the value of a cell or a shared string: its runs of text, without formula or phonetic guide. */
    String value() throws XMLStreamException {
        String element = _xml.getLocalName();
        StringBuilder runs = new StringBuilder();
        String saved = "";
        while (nextIn(element)) {
            if (is("t")) {
                runs.append(unescape(_xml.getElementText()));
            } else if (is("v")) {
                saved = unescape(_xml.getElementText());
            } else if (is("rPh")) {
                value();
            }
        }
        return runs.isEmpty() ? saved : runs.toString();
    }

    /** Excel writes a carriage return as _x000D_. */
    private static String unescape(String text) {
        return text.contains("_x") ? new XSSFRichTextString(text).getString() : text;
    }

    @Override
    public void close() throws IOException {
        _in.close();
    }
}
