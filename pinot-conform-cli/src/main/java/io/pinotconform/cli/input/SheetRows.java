package io.pinotconform.cli.input;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.poi.ss.usermodel.BuiltinFormats;
import org.apache.poi.ss.usermodel.DataFormatter;
import org.apache.poi.ss.usermodel.DateUtil;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;
import org.jspecify.annotations.Nullable;

/** The rows of one sheet of a workbook. A formula gives its saved result. */
final class SheetRows implements TableRows {
    /** Excel shows no more, which hides the noise of binary fractions. */
    private static final MathContext EXCEL_DIGITS = new MathContext(15);

    private static final int MAX_PLAIN_SCALE = 20;

    /** Formats of codes, such as 00000 and 000-0000. */
    private static final Pattern PADDED = Pattern.compile("00[0\\\\ -]*");

    private static final Pattern ELAPSED = Pattern.compile("\\[(h+|m+|s+)]");

    private final ReadableWorkbook _workbook;
    private final Iterator<org.dhatim.fastexcel.reader.Row> _rows;
    private final int _skipRows;
    private final DataFormatter _formatter = new DataFormatter(Locale.ROOT);
    private boolean _ended;

    private SheetRows(ReadableWorkbook workbook, ReadSettings settings) throws IOException {
        _workbook = workbook;
        _skipRows = settings.skipRows();
        _rows = choose(workbook, settings.sheet()).openStream().iterator();
    }

    static SheetRows open(Path file, ReadSettings settings, ReadLimit limit) throws IOException {
        WorkbookSizes.check(file, limit);
        ReadableWorkbook workbook = new ReadableWorkbook(file.toFile(), new ReadingOptions(true, false));
        try {
            return new SheetRows(workbook, settings);
        } catch (IOException | RuntimeException e) {
            IOUtils.closeQuietly(workbook);
            throw e;
        }
    }

    /** No sheet that shows data is passed over in silence. */
    private static Sheet choose(ReadableWorkbook workbook, @Nullable String name) throws IOException {
        List<Sheet> found = new ArrayList<>();
        for (Sheet sheet : workbook.getSheets().toList()) {
            if (name == null ? showsData(sheet) : sheet.getName().equalsIgnoreCase(name)) {
                found.add(sheet);
            }
        }
        if (found.size() > 1 || (found.isEmpty() && name != null)) {
            throw new BadInput("Choose one of its sheets with --sheet: "
                    + String.join(", ", workbook.getSheets().map(Sheet::getName).toList()) + ".");
        }
        return found.isEmpty() ? workbook.getFirstSheet() : found.get(0);
    }

    private static boolean showsData(Sheet sheet) throws IOException {
        try (Stream<org.dhatim.fastexcel.reader.Row> rows = sheet.openStream()) {
            return sheet.getVisibility() == SheetVisibility.VISIBLE
                    && rows.anyMatch(row -> row.getFirstNonEmptyCell().isPresent());
        }
    }

    @Override
    public @Nullable Row read() {
        while (_rows.hasNext()) {
            org.dhatim.fastexcel.reader.Row row = _rows.next();
            if (row.getRowNum() > _skipRows) {
                return new Row(row.getRowNum(), row.stream().map(this::cell).toList(), null, false);
            }
        }
        _ended = true;
        return null;
    }

    private Cell cell(org.dhatim.fastexcel.reader.@Nullable Cell cell) {
        if (cell == null || cell.getValue() == null) {
            return Cell.EMPTY;
        }
        if (cell.getValue() instanceof BigDecimal number) {
            int id = Objects.requireNonNullElse(cell.getDataFormatId(), 0);
            String format = cell.getDataFormatString() == null
                    ? BuiltinFormats.getBuiltinFormat(id)
                    : cell.getDataFormatString();
            return number(number, id, Objects.requireNonNullElse(format, "General"));
        }
        return new Cell(cell.getValue().toString(), cell.getValue() instanceof Boolean);
    }

    private Cell number(BigDecimal number, int formatId, String format) {
        double value = number.doubleValue();
        if (DateUtil.isADateFormat(formatId, format) && DateUtil.isValidExcelDate(value)) {
            return Cell.text(
                    ELAPSED.matcher(format).find()
                            ? _formatter.formatRawCellContents(value, formatId, format)
                            : date(value, format));
        }
        BigDecimal exact = number.stripTrailingZeros();
        BigDecimal shown = exact.scale() > 0 ? exact.round(EXCEL_DIGITS).stripTrailingZeros() : exact;
        if (shown.scale() <= 0 && PADDED.matcher(format).matches()) {
            return Cell.text(_formatter.formatRawCellContents(value, formatId, format));
        }
        return new Cell(Math.abs(shown.scale()) > MAX_PLAIN_SCALE ? shown.toString() : shown.toPlainString(), true);
    }

    private String date(double days, String format) {
        LocalDateTime time = DateUtil.getLocalDateTime(days, _workbook.isDate1904());
        if (days < 1) {
            return DateTimeFormatter.ISO_LOCAL_TIME.format(time);
        }
        boolean isDay = time.toLocalTime().equals(LocalTime.MIDNIGHT) && !format.contains(":");
        return (isDay ? DateTimeFormatter.ISO_LOCAL_DATE : DateTimeFormatter.ISO_LOCAL_DATE_TIME).format(time);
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
        _workbook.close();
    }
}
