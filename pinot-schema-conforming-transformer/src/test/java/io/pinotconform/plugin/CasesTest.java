package io.pinotconform.plugin;

import io.pinotconform.testing.Case;
import io.pinotconform.testing.Route;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/** Every case of the case files, through every route that it applies to. */
public class CasesTest {
    private static final List<String> FILES = List.of(
            "conformance.jsonl",
            "copies.jsonl",
            "epochs.jsonl",
            "hazards.jsonl",
            "options.jsonl",
            "policies.jsonl",
            "repairs.jsonl",
            "splitting.jsonl");

    @DataProvider
    Object[][] cases() throws IOException {
        List<Object[]> runs = new ArrayList<>();
        for (String file : FILES) {
            for (Case each : Case.read(file)) {
                Stream.of(Route.values())
                        .filter(each::appliesTo)
                        .forEach(route -> runs.add(new Object[] {each, route}));
            }
        }
        return runs.toArray(Object[][]::new);
    }

    @Test(dataProvider = "cases")
    public void givesItsResult(Case each, Route route) throws Exception {
        each.check(route);
    }
}
