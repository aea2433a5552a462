package io.pinotconform.cli.input;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javax.xml.stream.XMLStreamException;
import org.apache.poi.openxml4j.exceptions.InvalidFormatException;
import org.apache.poi.openxml4j.exceptions.ODFNotOfficeXmlFileException;
import org.apache.poi.openxml4j.opc.OPCPackage;
import org.apache.poi.openxml4j.opc.PackageAccess;
import org.apache.poi.openxml4j.opc.PackagePart;
import org.apache.poi.openxml4j.opc.PackageRelationship;
import org.apache.poi.openxml4j.opc.PackagingURIHelper;
import org.apache.poi.openxml4j.util.ZipSecureFile;
import org.apache.poi.poifs.crypt.Decryptor;
import org.apache.poi.poifs.filesystem.FileMagic;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;
import org.apache.poi.ss.usermodel.BuiltinFormats;
import org.jspecify.annotations.Nullable;

/** What the sheets of an .xlsx file share: their list, the strings and the number formats. */
final class Workbook implements Closeable {
    private static final String SAVE_AS = " Save it as .xlsx or CSV.";
    private static final String OTHER_DOCUMENT =
            "It is an office document other than an .xlsx workbook, or a damaged one." + SAVE_AS;

    static {
        // Logs pack better than POI allows, and a workbook may hold many pictures. WorkbookSizes limits what is held.
        ZipSecureFile.setMinInflateRatio(0);
        ZipSecureFile.setMaxFileCount(Integer.MAX_VALUE);
        ZipSecureFile.setMaxEntrySize(Long.MAX_VALUE);
    }

    record Sheet(String name, boolean isVisible, String relationship) {}

    private final OPCPackage _package;
    private final PackagePart _main;
    private final List<Sheet> _sheets = new ArrayList<>();
    private final List<String> _strings = new ArrayList<>();
    private final List<CellFormat> _styles = new ArrayList<>();
    private final CellFormat _general = new CellFormat(0, "General", false);
    private boolean _is1904;

    private Workbook(OPCPackage parts) throws IOException, InvalidFormatException, XMLStreamException {
        _package = parts;
        PackageRelationship main = find(parts.getRelationships(), "/officeDocument");
        PackagePart part = main == null ? null : parts.getPart(main);
        if (part != null && part.getPartName().getExtension().equals("bin")) {
            throw new BadInput("It is a binary Excel workbook (.xlsb)." + SAVE_AS);
        }
        if (part != null) {
            readSheets(part);
        }
        if (part == null || _sheets.isEmpty()) {
            throw new BadInput(OTHER_DOCUMENT);
        }
        _main = part;
        readStrings();
        readStyles();
    }

    static Workbook open(Path file, ReadLimit limit) throws IOException, InvalidFormatException, XMLStreamException {
        refuseOtherFormats(file);
        WorkbookSizes.check(file, limit);
        OPCPackage parts;
        try {
            parts = OPCPackage.open(file.toFile(), PackageAccess.READ);
        } catch (ODFNotOfficeXmlFileException e) {
            throw new BadInput("It is an OpenDocument file (.ods)." + SAVE_AS);
        } catch (InvalidFormatException e) {
            throw new BadInput(OTHER_DOCUMENT);
        }
        try {
            return new Workbook(parts);
        } catch (IOException | InvalidFormatException | XMLStreamException | RuntimeException e) {
            parts.revert();
            throw e;
        }
    }

    private static void refuseOtherFormats(Path file) throws IOException {
        FileMagic magic = file.toFile().length() == 0 ? FileMagic.UNKNOWN : FileMagic.valueOf(file.toFile());
        if (magic == FileMagic.OLE2) {
            try (POIFSFileSystem streams = new POIFSFileSystem(file.toFile(), true)) {
                throw new BadInput(
                        streams.getRoot().hasEntry(Decryptor.DEFAULT_POIFS_ENTRY)
                                ? "The workbook is encrypted. Save a copy without a password."
                                : "It is an old Office file, such as one of Excel 97-2003 (.xls)." + SAVE_AS);
            }
        }
        if (magic != FileMagic.OOXML) {
            throw new BadInput("It is no .xlsx workbook. Name its format with --format, or save it as .xlsx or CSV.");
        }
    }

    /** By the end of its type, since the beginning differs in the Strict format. */
    private static @Nullable PackageRelationship find(Iterable<PackageRelationship> all, String type) {
        for (PackageRelationship relationship : all) {
            if (relationship.getRelationshipType().endsWith(type)) {
                return relationship;
            }
        }
        return null;
    }

    /** Null for a part that is not there, even if the workbook lists it. */
    private @Nullable PartReader optionalPart(String type)
            throws IOException, InvalidFormatException, XMLStreamException {
        PackageRelationship found = find(_main.getRelationships(), type);
        PackagePart part =
                found == null ? null : _package.getPart(PackagingURIHelper.createPartName(found.getTargetURI()));
        return part == null || part.getSize() == 0 ? null : new PartReader(part.getInputStream());
    }

    private void readSheets(PackagePart main) throws IOException, XMLStreamException {
        try (PartReader xml = new PartReader(main.getInputStream())) {
            while (xml.nextIn("sheets")) {
                String id = xml.attribute("id");
                if (xml.is("workbookPr")) {
                    _is1904 |= "1".equals(xml.attribute("date1904")) || "true".equals(xml.attribute("date1904"));
                } else if (xml.is("sheet") && id != null && !id.isEmpty()) {
                    String state = xml.attribute("state");
                    String name = Objects.requireNonNullElse(xml.attribute("name"), id);
                    _sheets.add(new Sheet(name, state == null || state.equals("visible"), id));
                }
            }
        }
    }

    private void readStrings() throws IOException, InvalidFormatException, XMLStreamException {
        try (PartReader xml = optionalPart("/sharedStrings")) {
            while (xml != null && xml.next("si", "sst")) {
                _strings.add(xml.value());
            }
        }
    }

    private void readStyles() throws IOException, InvalidFormatException, XMLStreamException {
        Map<Integer, CellFormat> formats = new HashMap<>();
        try (PartReader xml = optionalPart("/styles")) {
            while (xml != null && xml.nextIn("styleSheet")) {
                if (xml.is("numFmt")) {
                    int id = xml.number("numFmtId", 0);
                    formats.put(
                            id,
                            new CellFormat(id, Objects.requireNonNullElse(xml.attribute("formatCode"), ""), _is1904));
                } else if (xml.is("cellXfs")) {
                    while (xml.next("xf", "cellXfs")) {
                        _styles.add(formats.computeIfAbsent(xml.number("numFmtId", 0), this::builtIn));
                    }
                    return;
                }
            }
        }
    }

    private CellFormat builtIn(int id) {
        String code = BuiltinFormats.getBuiltinFormat(id);
        return new CellFormat(id, code == null || code.startsWith("reserved") ? "" : code, _is1904);
    }

    List<Sheet> sheets() {
        return _sheets;
    }

    PartReader open(Sheet sheet) throws IOException, InvalidFormatException, XMLStreamException {
        return new PartReader(_main.getRelatedPart(_main.getRelationship(sheet.relationship()))
                .getInputStream());
    }

    String string(int index) {
        return _strings.get(index);
    }

    CellFormat format(int style) {
        return style < _styles.size() ? _styles.get(style) : _general;
    }

    @Override
    public void close() {
        _package.revert();
    }
}
