package io.pinotconform.cli.output;

import static org.testng.Assert.assertEquals;

import java.io.IOException;
import java.io.StringWriter;
import java.util.Collections;
import java.util.List;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

public class ResultFormatTest {
    @DataProvider
    public Object[][] cells() {
        return new Object[][] {
            {ResultFormat.CSV, null, "1,"},
            {ResultFormat.CSV, "a,\"b\"", "1,\"a,\"\"b\"\"\""},
            {ResultFormat.CSV, "=1+1", "1,'=1+1"},
            {ResultFormat.CSV, "-1+A1", "1,'-1+A1"},
            {ResultFormat.CSV, "-1.5", "1,-1.5"},
            {ResultFormat.CSV, -1e30, "1,-1.0E30"},
            {ResultFormat.CSV, new int[] {1, 2}, "1,\"[1,2]\""},
            {ResultFormat.JSON, "=é\n", "{\"a\":1,\"b\":\"=é\\n\"}"},
            {ResultFormat.JSON, Double.NEGATIVE_INFINITY, "{\"a\":1,\"b\":\"-Infinity\"}"},
            {ResultFormat.TABLE, "\u009b$\u202e\t", "1  \\u009b$\\u202e\\t"},
            {ResultFormat.TABLE, true, "1  true"},
        };
    }

    @Test(dataProvider = "cells")
    public void printsACell(ResultFormat format, Object cell, String lastLine) throws IOException {
        StringWriter out = new StringWriter();
        format.write(List.of("a", "b"), Collections.singletonList(new Object[] {1, cell}), out);
        List<String> lines = out.toString().lines().toList();
        assertEquals(lines.get(lines.size() - 1), lastLine);
    }
}
