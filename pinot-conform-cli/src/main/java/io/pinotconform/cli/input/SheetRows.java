package io.pinotconform.cli.input;

import io.pinotconform.cli.input.Workbook.Sheet;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import javax.xml.stream.XMLStreamException;
import org.apache.commons.io.IOUtils;
import org.apache.poi.openxml4j.exceptions.InvalidFormatException;
import org.apache.poi.ss.util.CellAddress;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one sheet of a workbook. A formula gives its saved result. The cells are taken from the XML, because
 * POI's own handler gives numbers only as doubles, which lose the last digits of a long ID.
 */
final class SheetRows implements TableRows {
    /** The libraries' own messages may quote a cell. */
    private static final String DAMAGED = "The workbook is damaged. Open it in Excel and save it again.";

    private final Workbook _workbook;
    private final PartReader _xml;
    private final int _skipRows;
    private int _row;
    private boolean _ended;

    private SheetRows(Workbook workbook, PartReader xml, int skipRows) {
        _workbook = workbook;
        _xml = xml;
        _skipRows = skipRows;
    }

    static SheetRows open(Path file, ReadSettings settings, ReadLimit limit) throws IOException {
        Workbook workbook = null;
        SheetRows rows = null;
        try {
            workbook = Workbook.open(file, limit);
            rows = new SheetRows(workbook, workbook.open(choose(workbook, settings.sheet())), settings.skipRows());
            return rows;
        } catch (InvalidFormatException | XMLStreamException | IllegalArgumentException e) {
            throw new BadInput(DAMAGED);
        } finally {
            if (rows == null) {
                IOUtils.closeQuietly(workbook);
            }
        }
    }

    /** No sheet that shows data is passed over in silence. */
    private static Sheet choose(Workbook workbook, @Nullable String name)
            throws IOException, InvalidFormatException, XMLStreamException {
        List<Sheet> found = new ArrayList<>();
        for (Sheet sheet : workbook.sheets()) {
            if (name == null
                    ? sheet.isVisible() && hasData(workbook, sheet)
                    : sheet.name().equalsIgnoreCase(name)) {
                found.add(sheet);
            }
        }
        if (found.size() > 1 || (found.isEmpty() && name != null)) {
            throw new BadInput("Choose one of its sheets with --sheet: "
                    + String.join(
                            ", ", workbook.sheets().stream().map(Sheet::name).toList()) + ".");
        }
        return (found.isEmpty() ? workbook.sheets() : found).get(0);
    }

    private static boolean hasData(Workbook workbook, Sheet sheet)
            throws IOException, InvalidFormatException, XMLStreamException {
        try (PartReader xml = workbook.open(sheet)) {
            SheetRows rows = new SheetRows(workbook, xml, 0);
            Row row = rows.read();
            while (row != null && row.width() == 0) {
                row = rows.read();
            }
            return row != null;
        }
    }

    @Override
    public @Nullable Row read() {
        try {
            while (!_ended && _xml.next("row", "sheetData")) {
                _row = _xml.number("r", _row + 1);
                if (_row > _skipRows) {
                    return new Row(_row, readCells(), null, false);
                }
            }
        } catch (XMLStreamException | IllegalArgumentException | IndexOutOfBoundsException e) {
            throw new BadInput(_row, DAMAGED);
        }
        _ended = true;
        return null;
    }

    private List<Cell> readCells() throws XMLStreamException {
        List<Cell> cells = new ArrayList<>();
        int column = -1;
        while (_xml.next("c", "row")) {
            String address = _xml.attribute("r");
            column = address == null ? column + 1 : new CellAddress(address).getColumn();
            Objects.checkIndex(column, DelimitedRows.MAX_COLUMNS);
            while (cells.size() <= column) {
                cells.add(Cell.EMPTY);
            }
            cells.set(column, readCell());
        }
        return cells;
    }

    private Cell readCell() throws XMLStreamException {
        String type = Objects.requireNonNullElse(_xml.attribute("t"), "n");
        int style = _xml.number("s", 0);
        String value = _xml.value();
        String bare = value.strip();
        return switch (type) {
            case "n" -> bare.isEmpty() ? Cell.EMPTY : _workbook.format(style).cell(new BigDecimal(bare));
            case "s" -> bare.isEmpty() ? Cell.EMPTY : Cell.text(_workbook.string(Integer.parseInt(bare)));
            case "b" ->
                bare.isEmpty()
                        ? Cell.EMPTY
                        : new Cell(String.valueOf(bare.equals("1") || bare.equalsIgnoreCase("true")), true);
            // A date in ISO-8601, or an error such as #N/A.
            case "d", "e" -> Cell.text(bare);
            default -> Cell.text(value);
        };
    }

    @Override
    public @Nullable Character separator() {
        return null;
    }

    /** The reader does not tell how far it is. */
    @Override
    public double progress() {
        return _ended ? 1 : 0;
    }

    @Override
    public void close() throws IOException {
        try (_workbook) {
            _xml.close();
        }
    }
}
