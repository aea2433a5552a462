package io.pinotconform.cli.sql;

import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertThrows;

import java.util.List;
import java.util.stream.Stream;
import org.apache.pinot.spi.config.table.TableType;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.utils.builder.TableConfigBuilder;
import org.jline.reader.EOFError;
import org.jline.reader.Parser.ParseContext;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

public class PromptTest {
    @DataProvider
    public Object[] unfinished() {
        return new Object[] {
            "SELECT 1", "SELECT ';", "SELECT 1 -- ;", "SELECT 1 /* ;", "SET a = 1;", "SELECT 1; SET a = 1;"
        };
    }

    @Test(dataProvider = "unfinished")
    public void anUnfinishedStatementTakesAnotherLine(String line) {
        assertThrows(EOFError.class, () -> Prompt.parse(line, line.length(), ParseContext.ACCEPT_LINE));
    }

    @DataProvider
    public Object[][] completions() {
        return new Object[][] {
            {"SELECT SUM(DB.", List.of("db.ms")},
            {"SELECT \"a\",ord", List.of("\"order.id\"")},
            {"SELECT \"user a", List.of("\"user agent\"")},
            {"SELECT x", List.of()},
        };
    }

    @Test(dataProvider = "completions")
    public void namesAreCompletedWithTheQuotesThatTheyNeed(String line, List<String> expected) {
        Schema.SchemaBuilder schema = new Schema.SchemaBuilder();
        Stream.of("db.ms", "order.id", "user agent", "x\u001b[2J")
                .forEach(column -> schema.addSingleValueDimension(column, DataType.STRING));
        QueryTable table = new QueryTable(
                List.of(new TableConfigBuilder(TableType.OFFLINE)
                        .setTableName("logs")
                        .build()),
                schema.build());
        try (Queries queries = new SegmentQueries(table, List.of(), OutdatedColumns.NONE)) {
            String word =
                    Prompt.parse(line, line.length(), ParseContext.COMPLETE).word();
            assertEquals(Prompt.complete(word, queries), expected);
        }
    }
}
