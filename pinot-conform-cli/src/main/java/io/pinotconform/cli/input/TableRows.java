package io.pinotconform.cli.input;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of a table below those that are skipped, with the header and empty rows among them. */
interface TableRows extends Closeable {
    /** A literal is a number or a boolean that the file itself types so. Its text is then JSON. */
    record Cell(String text, boolean isLiteral) {
        static final Cell EMPTY = text("");

        static Cell text(String text) {
            return new Cell(text, false);
        }
    }

    /** Why a row's cells cannot be told apart. */
    record Flaw(String reason, String message) {}

    /** {@code isUnended} says that the file ends in this row, with no line break. */
    record Row(long line, List<Cell> cells, @Nullable Flaw flaw, boolean isUnended) {
        long filledCells() {
            return cells.stream().filter(cell -> !cell.text().isBlank()).count();
        }

        /** The number of cells up to the last one that is filled. */
        int width() {
            int width = cells.size();
            while (width > 0 && cells.get(width - 1).text().isBlank()) {
                width--;
            }
            return width;
        }

        List<String> texts() {
            return cells.stream().map(Cell::text).toList();
        }
    }

    /** Null at the end. */
    @Nullable
    Row read() throws IOException;

    /** What stands between cells, or null where each has its own address, so that a row may be short. */
    @Nullable
    Character separator();

    /** As {@link RecordSource#progress}. */
    default double progress() {
        return 1;
    }
}
