package io.pinotconform.cli.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertFalse;
import static org.testng.Assert.assertTrue;
import static org.testng.Assert.expectThrows;

import io.pinotconform.cli.definition.TableDefinition;
import io.pinotconform.cli.failure.Failure;
import io.pinotconform.engine.ConformPlan;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.io.FileUtils;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.poifs.crypt.EncryptionInfo;
import org.apache.poi.poifs.crypt.EncryptionMode;
import org.apache.poi.poifs.crypt.Encryptor;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;
import org.jspecify.annotations.Nullable;
import org.testng.annotations.AfterClass;
import org.testng.annotations.BeforeClass;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/** CSV and Excel as people save them. Expected JSON is written with single quotes, after its line. */
public class TablesTest {
    private static final Path SAVED = Path.of("src/test/resources/tables");
    private static final ConformPlan PLAN = TableDefinition.read(
                    Path.of("../examples/schema.json"), Path.of("../examples/table.json"))
            .plan();
    private static final String USUAL = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    private static final String STRICT = "http://purl.oclc.org/ooxml/officeDocument/relationships";
    private static final String HEADER = "<row><c t='str'><v>x</v></c></row>";
    private Path _folder;

    @BeforeClass
    public void createFolder() throws IOException {
        _folder = Files.createTempDirectory("tables");
    }

    @AfterClass(alwaysRun = true)
    public void removeFolder() throws IOException {
        FileUtils.deleteDirectory(_folder.toFile());
    }

    /** The records, and then the notes. */
    private static List<String> read(Path file, @Nullable ConformPlan plan) throws IOException {
        List<String> items = new ArrayList<>();
        try (Records records = Input.allIn(file, ReadSettings.DEFAULTS).get(0).open(plan)) {
            while (records.next()) {
                items.add(records.line() + new String(records.json(), UTF_8).replace('"', '\''));
            }
            items.addAll(records.notes());
        }
        return items;
    }

    private static String refusal(Path file) {
        return expectThrows(Failure.class, () -> read(file, null)).getMessage();
    }

    @Test
    public void aSpaceAfterEachSeparatorIsNoPartOfACell() throws IOException {
        assertEquals(read(csv("a, b, c\nx, y z, \n"), null), List.of("2{'a':'x','b':'y z'}"));
        assertEquals(read(csv("a,b\nx, y\n"), null), List.of("2{'a':'x','b':' y'}"));
    }

    @Test
    public void aTotalRowIsKeptWithANote() throws IOException {
        List<String> items = read(csv("a,b\nx,1\nTotal,1\n"), null);
        assertEquals(items.size(), 3);
        assertTrue(items.get(2).contains("line 3, looks like a total"), items.get(2));
        assertEquals(read(csv("a,b\nTotal,1\nx,1\n"), null).size(), 2);
    }

    @Test
    public void aRowOfUnitsIsKeptWithANote() throws IOException {
        List<String> items = read(csv("a,b\n,ms\nx,1\ny,2\n"), null);
        assertEquals(items.size(), 4);
        assertTrue(items.get(3).contains("Line 2 looks like a row of units"), items.get(3));
        assertEquals(read(csv("a,b\nw,N/A\nx,1\ny,2\n"), null).size(), 3);
        assertEquals(read(csv("a,b\n0,ms\nx,1\ny,2\n"), null).size(), 3);
    }

    @Test
    public void aNoBreakSpaceInANameDoesNotMakeATableALog() throws IOException {
        Path log = Files.writeString(_folder.resolve("flow.log"), "src\u00a0ip port\na 1\nb 2\nc 3\n");
        assertEquals(read(log, null).get(0), "2{'src\u00a0ip':'a','port':'1'}");
    }

    private Path csv(String text) throws IOException {
        return Files.writeString(_folder.resolve("a.csv"), text);
    }

    private Path zip(String name, Map<String, String> parts) throws IOException {
        Path file = _folder.resolve(name);
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(file))) {
            for (Map.Entry<String, String> part : parts.entrySet()) {
                out.putNextEntry(new ZipEntry(part.getKey()));
                out.write(part.getValue().getBytes(UTF_8));
            }
        }
        return file;
    }

    /** Style 0 has the number format of the ID. A code defines that format. */
    private Path workbook(String types, int formatId, String code, String rows) throws IOException {
        String links = "<Relationships xmlns='http://schemas.openxmlformats.org/package/2006/relationships'>"
                + "%s</Relationships>";
        String link = "<Relationship Id='%1$s' Type='" + types + "/%1$s' Target='%2$s.xml'/>";
        String format = code.isEmpty() ? "" : "<numFmt numFmtId='" + formatId + "' formatCode='" + code + "'/>";
        return zip(
                "a.xlsx",
                Map.of(
                        "[Content_Types].xml",
                        """
                <Types xmlns='http://schemas.openxmlformats.org/package/2006/content-types'>
                <Default Extension='rels' ContentType='application/vnd.openxmlformats-package.relationships+xml'/>
                <Default Extension='xml' ContentType='application/xml'/></Types>""",
                        "_rels/.rels",
                        links.formatted(link.formatted("officeDocument", "xl/workbook")),
                        "xl/_rels/workbook.xml.rels",
                        links.formatted(link.formatted("worksheet", "sheet") + link.formatted("styles", "styles")),
                        "xl/workbook.xml",
                        "<workbook xmlns:r='" + types
                                + "'><sheets><sheet name='a' r:id='worksheet'/></sheets></workbook>",
                        "xl/styles.xml",
                        "<styleSheet><numFmts>" + format + "</numFmts><cellXfs><xf numFmtId='" + formatId
                                + "'/></cellXfs></styleSheet>",
                        "xl/sheet.xml",
                        "<worksheet><sheetData>" + rows + "</sheetData></worksheet>"));
    }

    @DataProvider
    public Object[][] savedFiles() {
        return new Object[][] {
            {"report.csv", 13, "4{'id':'0','created':'13 Mar 2024','amount':'0.50','paid':'FALSE'}", "on line 3"},
            {"jira.csv", 13, "2{'Key':'P-0','Labels':['ui','bug'],", "Columns 2, 3 have the same name"},
            {"inline-indented.xlsx", 2, "2{'level':'error'}", "3{'level':'info'}"},
            {"no-styles.xlsx", 2, "2{'level':'error'}", "3{'level':'info'}"},
            {"dates-1904.xlsx", 1, "'d':'2024-03-01T10:00:00'", "'esc':'a_x0041_b'"},
        };
    }

    @Test(dataProvider = "savedFiles")
    public void readsSavedFiles(String name, int count, String first, String last) throws IOException {
        List<String> items = read(SAVED.resolve(name), null);
        assertEquals(items.size(), count);
        assertTrue(items.get(0).contains(first) && items.get(count - 1).contains(last), items.toString());
    }

    @DataProvider
    public Object[][] titles() {
        return new Object[][] {
            {"Report\n\nlevel;service\na;b\n", "4{'level':'a','service':'b'}"},
            {"Report,\nx,y\na,b\n", "3{'x':'a','y':'b'}"},
            {"Report\nBy,Ann\n,,\nx,y,z\n1,2,3\n", "5{'x':'1','y':'2','z':'3'}"},
            {"Orders, March\nw,x,y,z\n1,2,3,4\n", "3{'w':'1','x':'2','y':'3','z':'4'}"},
            {"Orders, March\nx;y\n1;0,5\n", "3{'x':'1','y':'0,5'}"},
        };
    }

    @Test(dataProvider = "titles")
    public void passesOverATitle(String text, String expected) throws IOException {
        List<String> items = read(csv(text), null);
        assertEquals(items.get(0), expected);
        assertTrue(items.get(1).contains("title above it was passed over"), items.toString());
        assertEquals(read(csv(text), PLAN), items);
    }

    @Test
    public void aHeaderWithUnnamedColumnsIsNoTitle() throws IOException {
        assertEquals(read(csv(",x\na,b\n"), null), List.of("2{'column1':'a','x':'b'}"));
        assertEquals(read(csv("x,y,,\na,b,c,d\n"), null), List.of("2{'x':'a','y':'b','column3':'c','column4':'d'}"));
        assertTrue(refusal(csv("Notes,,,\nsome,,,more\nat,the,,top\nw,x,y,z\n1,2,3,4\n"))
                .contains("--skip-rows"));
        assertTrue(refusal(csv("Report\n1,2\n3,4\n")).contains("--header"));
    }

    @Test
    public void aFewCommasInOneColumnMakeNoTitle() throws IOException {
        for (String end : List.of("e, f\n", "e, f\ng, h\n")) {
            assertEquals(read(csv("x\na\nb\nc\nd\n" + end), null).get(0), "2{'x':'a'}");
        }
    }

    @Test
    public void passesOverATitleInAWorkbook() throws IOException {
        String rows = "<row r='1'><c r='B1' t='str'><v>Report</v></c></row>"
                + "<row r='3'><c t='str'><v>x</v></c><c t='str'><v>y</v></c></row>"
                + "<row><c><v>1</v></c><c><v>2</v></c></row>";
        List<String> items = read(workbook(USUAL, 0, "", rows), null);
        assertEquals(items.get(0), "4{'x':1,'y':2}");
        assertTrue(items.get(1).contains("on line 3"), items.toString());
    }

    @Test
    public void columnsOfOneNameKeepTheirPositions() throws IOException {
        assertEquals(
                read(csv("x,y,x\na,1,b\n,2,b\na,3,\n,4,\n"), null).subList(0, 4),
                List.of("2{'x':['a','b'],'y':'1'}", "3{'x':[null,'b'],'y':'2'}", "4{'x':['a'],'y':'3'}", "5{'y':'4'}"));
    }

    @Test
    public void aDropPatternCoversAllColumnsOfItsName() throws IOException {
        Path file = csv("ts,password,x,password,Password\n2024-03-01T10:00:00Z,secret1,kept,secret2,secret3\n");
        GenericRow row = new GenericRow();
        try (Records records = Input.of(file).open(PLAN)) {
            assertTrue(records.next());
            PLAN.newConformer().conform(records.json(), 0, records.json().length, row);
        }
        assertTrue(row.toString().contains("kept"), row.toString());
        assertFalse(row.toString().contains("secret"), row.toString());
    }

    @DataProvider
    public Object[][] formats() {
        return new Object[][] {
            {31, "", "'2024-03-01'"},
            {57, "", "'2024-03-01'"},
            {164, "yyyy\"年\"m\"月\"d\"日\"", "'2024-03-01'"},
            {164, "yyyy\"년\"\\ m\"월\"\\ d\"일\";@", "'2024-03-01'"},
            {164, "[$-411]ggge\"年\"m\"月\"d\"日\"\\(aaa\\)", "'2024-03-01'"},
            {164, "[$-404]e/m/d", "'2024-03-01'"},
            {164, "m\"月\"d\"日\" h\"時\"mm\"分\"", "'2024-03-01T00:00:00'"},
            {164, "[$-409]d\\-mmm\\-yy\\ h:mm\\ AM/PM;@", "'2024-03-01T00:00:00'"},
            {46, "", "'1088448:00:00'"},
            {164, "0\" days\"", "45352"},
            {164, "[Red]#,##0\"円\"", "45352"},
            {11, "", "45352"},
        };
    }

    @Test(dataProvider = "formats")
    public void aFormatTellsADate(int id, String code, String expected) throws IOException {
        Path file = workbook(USUAL, id, code, HEADER + "<row><c><v>45352</v></c></row>");
        assertEquals(read(file, null), List.of("2{'x':" + expected + "}"));
    }

    @DataProvider
    public Object[][] cells() {
        return new Object[][] {
            {"<c t='d'><v>2024-03-01T10:00:00Z</v></c>", "'2024-03-01T10:00:00Z'"},
            {"<c><v>9007199254740993</v></c>", "9007199254740993"},
            {"<c t='str'><f>A1</f><v>a_x000D_b_x005F_x000D_</v></c>", "'a\\rb_x000D_'"},
            {"<c t='inlineStr'><is> <r><t>a </t></r> <r><t>b</t></r><rPh><t>c</t></rPh></is></c>", "'a b'"},
            {"<c t='b'><v>1</v></c>", "true"},
            {"<c t='e'><v>#N/A</v></c>", "'#N/A'"},
        };
    }

    @Test(dataProvider = "cells")
    public void readsACell(String cell, String expected) throws IOException {
        for (String types : List.of(USUAL, STRICT)) {
            Path file = workbook(types, 0, "", HEADER + "<row>" + cell + "</row>");
            assertEquals(read(file, null), List.of("2{'x':" + expected + "}"));
        }
    }

    @Test
    public void aDamagedCellIsNotQuoted() throws IOException {
        String message = refusal(workbook(USUAL, 0, "", HEADER + "<row><c><v>secret</v></c></row>"));
        assertTrue(message.endsWith("line 2: The workbook is damaged. Open it in Excel and save it again."), message);
    }

    @Test
    public void aCutWorkbookIsCalledSo() throws IOException {
        byte[] start = Arrays.copyOf(Files.readAllBytes(SAVED.resolve("no-styles.xlsx")), 600);
        assertTrue(refusal(Files.write(_folder.resolve("cut.xlsx"), start)).contains("The workbook is cut short"));
    }

    @Test
    public void refusesOtherSpreadsheetsByName() throws Exception {
        Path old = _folder.resolve("old.xls");
        try (HSSFWorkbook workbook = new HSSFWorkbook()) {
            workbook.write(old.toFile());
        }
        assertTrue(refusal(old).contains("(.xls)"), refusal(old));
        Path open = zip(
                "open.ods",
                Map.of(
                        "mimetype",
                        "application/vnd.oasis.opendocument.spreadsheet",
                        "content.xml",
                        "<a/>",
                        "settings.xml",
                        "<a/>"));
        assertTrue(refusal(open).contains("(.ods)"), refusal(open));
        Path locked = _folder.resolve("locked.xlsx");
        try (POIFSFileSystem streams = new POIFSFileSystem();
                OutputStream file = Files.newOutputStream(locked)) {
            Encryptor encryptor = new EncryptionInfo(EncryptionMode.standard).getEncryptor();
            encryptor.confirmPassword("password");
            try (OutputStream out = encryptor.getDataStream(streams)) {
                Files.copy(SAVED.resolve("no-styles.xlsx"), out);
            }
            streams.writeFilesystem(file);
        }
        assertTrue(refusal(locked).contains("is encrypted"), refusal(locked));
    }
}
