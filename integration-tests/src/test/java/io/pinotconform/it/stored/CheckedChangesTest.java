package io.pinotconform.it.stored;

import static io.pinotconform.it.stored.StoredRowsTest.records;
import static io.pinotconform.it.stored.StoredRowsTest.timed;
import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertTrue;

import io.pinotconform.cli.check.Finding;
import io.pinotconform.cli.check.TableCheck;
import io.pinotconform.engine.ConformPlan;
import io.pinotconform.testing.Json;
import io.pinotconform.testing.Segments;
import io.pinotconform.testing.TableFolder;
import io.pinotconform.testing.TestTable;
import java.io.File;
import java.io.IOException;
import java.util.List;
import org.apache.pinot.segment.local.indexsegment.immutable.ImmutableSegmentLoader;
import org.apache.pinot.segment.local.segment.index.loader.IndexLoadingConfig;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/** The verdict of check on a change, held against what a real segment restores to after a reload and a refresh. */
public class CheckedChangesTest {
    private static final String RECORDS = records(
            "'n':1,'s':'[1]','big':5000000000,'other':{'k':true},'x_noIndex':1",
            "'s':'some text','n':'misfit','secret':2");
    private static final String N = "{'columns':{'n':'INT'}}";
    private static final String S = "{'columns':{'s':'STRING'}}";
    private static final String NONE = "{'columns':{}}";
    private static final String UPPER =
            "'ingestion':{'transformConfigs':[{'columnName':'d','transformFunction':'upper(s)'}]}";
    private static final String DERIVED = "{'columns':{'s':'STRING','d':'STRING'}," + UPPER + "}";
    private static final String STATIC = "{'columns':{'d':'STRING'},'config':{'staticValues':{'d':'eu'}}}";
    private static final String PRESERVED =
            "{'columns':{'other':'STRING'},'config':{'fieldPathsToPreserveInput':['other']}}";
    private static final String NOT_NULL = "{'columns':{'n':{'dataType':'INT','notNull':true}}}";

    @DataProvider
    public static Object[][] changes() {
        return new Object[][] {
            {N, NONE, "is gone"},
            {N, "{'columns':{'n':'INT'},'config':{'columnNameToJsonKeyPathMap':{'n':'m'}}}", "the value at 'm'"},
            {N, "{'columns':{'n':'STRING'}}", "is now STRING"},
            {N, "{'columns':{'n':'BOOLEAN'}}", "is now BOOLEAN"},
            {N, "{'columns':{'n':'INT[]'}}", "multi-value INT"},
            {"{'columns':{'big':'LONG'}}", "{'columns':{'big':'INT'}}", "is now INT"},
            {S, "{'columns':{'s':{'dataType':'STRING','maxLength':4}}}", "only 4 characters"},
            {N, "{'columns':{'n':'INT'},'config':{'staticValues':{'n':7}}}", "is now not restored"},
            {
                N,
                "{'columns':{'n':'INT'},'ingestion':{'transformConfigs':[{'columnName':'n',"
                        + "'transformFunction':'plus(1,2)'}]}}",
                "is now not restored"
            },
            {STATIC, "{'columns':{'d':'STRING'}}", "was not restored"},
            {DERIVED, "{'columns':{'s':'STRING','d':'STRING'}}", "was not restored"},
            {PRESERVED, "{'columns':{'other':'STRING'}}", "was the preserved"},
            {S, "{'columns':{'s':'STRING'},'config':{'fieldPathsToKeepSameAsInput':['s']}}", "now the preserved"},
            {NONE, "{'columns':{'e':'JSON'},'config':{'indexableExtrasField':'e'}}", "was the indexable"},
            {NONE, "{'columns':{'unindexableExtras':null}}", "is gone"},
            {
                "{'columns':{'other':'JSON'}}",
                "{'columns':{'other':'JSON'},'config':{'rejectedRecordField':'other'}}",
                "for rejects"
            },
            {
                "{'columns':{'misfitColumns':'STRING[]','m':'STRING[]','n':'INT'}}",
                "{'columns':{'misfitColumns':'STRING[]','m':'STRING[]','n':'INT'},'config':{'misfitColumnsField':'m'}}",
                "was not restored"
            },
            {"{'columns':{'absent':'INT'}}", "{'columns':{'absent':{'dataType':'INT','notNull':true}}}", "null handling"
            },
            {NONE, NOT_NULL.replace("'n'", "'absent'"), "null handling"},
            {"{'columns':{'n':'INT','indexableExtras':null},'config':{'enableIndexableExtras':false}}", N, null},
            {N, "{'columns':{'n':'LONG'}}", null},
            {NONE, "{'columns':{'n':{'dataType':'INT','defaultNullValue':7},'other':'JSON','s':'STRING[]'}}", null},
            {NONE, "{'columns':{'other':{'dataType':'JSON','notNull':true},'rejectedRecord':'JSON'}}", null},
            {"{'columns':{'unindexableExtras':null}}", NONE, null},
            {S, DERIVED, null},
            {NONE, STATIC, null},
            {STATIC, STATIC.replace("eu", "us"), null},
            {"{'columns':{'other':'JSON'}}", PRESERVED.replace("STRING", "JSON"), null},
            {N, """
                {'columns':{'n':'INT'},'config':{'fieldPathsToDrop':['secret'],'unindexableFieldSuffix':'_raw',
                 'lossyColumns':['n'],'nullMarkers':['misfit'],'onMisfit':'reject','fieldsToDoubleIngest':['n'],
                 'requiredFields':{'paths':['id']},'fieldPathsToUnindex':['other'],'fieldPathsToSkipStorage':['s'],
                 'useAnonymousDotInFieldNames':false,'enableIndexableExtras':false,
                 'enableUnindexableExtras':false}}""", null},
        };
    }

    @Test(dataProvider = "changes")
    public void aChangeIsRefusedExactlyIfStoredRowsRestoreWrongly(String from, String to, String refusal)
            throws Exception {
        TestTable before = table(from);
        TestTable after = table(to);
        List<Finding> problems =
                TableCheck.of(after.tableConfig(), after.schema(), before.tableConfig(), before.schema()).stream()
                        .filter(Finding::isProblem)
                        .toList();
        if (refusal == null) {
            assertEquals(problems, List.of(), problems.toString());
        } else {
            assertTrue(problems.toString().contains(refusal), problems.toString());
        }
        try (TableFolder oldFiles = new TableFolder(before);
                TableFolder files = new TableFolder(after)) {
            File segment = Segments.build(before, oldFiles, RECORDS);
            List<String> stored = restored(before, segment);
            assertEquals(stored.size(), 2);
            ImmutableSegmentLoader.load(segment, new IndexLoadingConfig(after.tableConfig(), after.schema()), true)
                    .destroy();
            boolean isWhole = stored.equals(restored(after, segment))
                    && stored.equals(restored(after, Task.REFRESH.run(files.tableWithUris(), files, segment)));
            assertEquals(isWhole, refusal == null);
        }
    }

    private static List<String> restored(TestTable table, File segment) throws IOException {
        ConformPlan plan = table.plan();
        return Segments.read(table, segment).rows().stream()
                .map(plan::restore)
                .map(record -> record == null ? "a reject" : Json.canonical(Json.parse(record)))
                .toList();
    }

    private static TestTable table(String definition) throws IOException {
        TestTable table = timed(definition);
        table.schema().setEnableColumnBasedNullHandling(true);
        return table;
    }
}
