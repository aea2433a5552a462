package io.pinotconform.cli.input;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Set;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.input.ProxyInputStream;

/** Measures a workbook's rows and shared strings before its reader, which has no limit, holds one of them whole. */
final class WorkbookSizes {
    private static final Set<String> HELD_WHOLE = Set.of("row", "si");

    private WorkbookSizes() {}

    static void check(Path file, ReadLimit limit) throws IOException {
        try (ZipFile zip = open(file)) {
            for (ZipArchiveEntry part : Collections.list(zip.getEntries())) {
                try (Metered in = new Metered(zip.getInputStream(part), limit.bytes())) {
                    measure(in, part.getName(), limit);
                } catch (XMLStreamException e) {
                    // A picture, or a broken part, which the reader reports if it needs it.
                }
            }
        }
    }

    private static ZipFile open(Path file) {
        try {
            return ZipFile.builder().setPath(file).get();
        } catch (IOException e) {
            throw new BadInput("The workbook is cut short or damaged: the list of parts at its end cannot be read.");
        }
    }

    private static void measure(Metered in, String part, ReadLimit limit) throws XMLStreamException {
        String subject = "A text";
        int depth = 0;
        try {
            XMLStreamReader xml = PartReader.parser(in);
            while (xml.hasNext()) {
                xml.next();
                if (xml.isStartElement() && depth > 0) {
                    depth++;
                } else if (xml.isStartElement() && HELD_WHOLE.contains(xml.getLocalName())) {
                    depth = 1;
                    subject = describe(xml);
                } else if (xml.isEndElement() && (depth == 0 || --depth == 0)) {
                    in._count = 0;
                    subject = "A text";
                }
            }
            xml.close();
        } catch (ReadLimit.Exceeded e) {
            throw new BadInput(limit.exceededBy(subject + " of " + part));
        }
    }

    private static String describe(XMLStreamReader xml) {
        if (xml.getLocalName().equals("si")) {
            return "A shared string";
        }
        String number = xml.getAttributeValue(null, "r");
        return number == null || number.length() > "1048576".length() ? "A row" : "Row " + number;
    }

    /** Fails once too much is read without a reset of the count. */
    private static final class Metered extends ProxyInputStream {
        private final int _max;
        private long _count;

        Metered(InputStream in, int max) {
            super(in);
            _max = max;
        }

        @Override
        protected void afterRead(int bytes) {
            _count += bytes;
            if (_count > _max) {
                throw new ReadLimit.Exceeded();
            }
        }
    }
}
