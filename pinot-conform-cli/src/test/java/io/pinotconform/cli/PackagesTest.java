package io.pinotconform.cli;

import static com.tngtech.archunit.base.DescribedPredicate.alwaysTrue;
import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.equivalentTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import io.pinotconform.config.ConfigException;
import io.pinotconform.engine.RejectReason;
import java.util.stream.Stream;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/** The one module that sees all of the product holds its packages to one direction. */
public class PackagesTest {
    static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("io.pinotconform", "org.apache.pinot.conform");

    private static final String INTERNAL = "io.pinotconform.engine.internal.";

    @Test
    public void noPackagesDependOnEachOther() {
        // The API's exception and its list of reasons serve the checks behind it too.
        slices().matching("io.pinotconform.(**)")
                .should()
                .beFreeOfCycles()
                .ignoreDependency(
                        alwaysTrue(), equivalentTo(ConfigException.class).or(equivalentTo(RejectReason.class)))
                .check(PRODUCT);
    }

    /** Each package, and the layers that it may use besides the config and the scanner. */
    @DataProvider
    Object[][] layers() {
        return new Object[][] {
            {"engine.internal.reshape", ""},
            {"engine.internal.column", ""},
            {"engine.internal.plan", "column"},
            {"engine.internal.restore", "reshape column plan"},
            {"engine.internal.path", "reshape column restore"},
            {"query", "column plan restore path"},
            {"pathindex", "reshape path"},
            {"engine.internal.record", "reshape column plan"},
            {"engine.internal.framing", "reshape column plan record"},
            {"engine.internal.stored", "reshape column plan restore path record framing"},
            {"engine.internal.inspect", "reshape column plan record framing stored"},
            {"engine", "reshape column plan restore record framing stored"},
        };
    }

    @Test(dataProvider = "layers")
    public void eachLayerUsesOnlyThoseBelowIt(String layer, String below) {
        assertUsesOnly("io.pinotconform." + layer, below);
    }

    @Test
    public void aScanReadsPathsAndTheirIndex() {
        assertUsesOnly("io.pinotconform.query.scan", "path", "io.pinotconform.pathindex");
    }

    @Test
    public void thePluginReachesOnlyTheTopLayers() {
        assertUsesOnly(
                "io.pinotconform.plugin..",
                "stored inspect rewrite reshape",
                "io.pinotconform.engine",
                "io.pinotconform.query..",
                "io.pinotconform.pathindex",
                "io.pinotconform.controller");
    }

    @Test
    public void theSqlFunctionsReachOnlyRestoreAndPaths() {
        assertUsesOnly("org.apache.pinot.conform..", "restore path", "io.pinotconform.query.scan");
    }

    @Test
    public void theCommandLineAsksTheEngineThroughItsTopLayers() {
        assertUsesOnly(
                "io.pinotconform.cli..",
                "inspect rewrite",
                "io.pinotconform.engine",
                "io.pinotconform.plugin",
                "io.pinotconform.controller",
                "io.pinotconform.query");
    }

    @Test
    public void onlyTheCommandsChooseBetweenFolderAndCluster() {
        for (String store : new String[] {"io.pinotconform.cli.store.folder", "io.pinotconform.cli.store.cluster"}) {
            noClasses()
                    .that()
                    .resideOutsideOfPackages(store, "io.pinotconform.cli.command..")
                    .should()
                    .dependOnClassesThat()
                    .resideInAPackage(store)
                    .check(PRODUCT);
        }
    }

    @Test
    public void onlyTheCommandsKnowPicocli() {
        noClasses()
                .that()
                .resideOutsideOfPackages("io.pinotconform.cli", "io.pinotconform.cli.command..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("picocli..")
                .check(PRODUCT);
    }

    @Test
    public void onlyCompatLooksAtTheCallStackOrKeepsThreadLocals() {
        noClasses()
                .that()
                .resideOutsideOfPackage("io.pinotconform.compat")
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(StackWalker.class, ThreadLocal.class)
                .check(PRODUCT);
    }

    @Test
    public void theCommandLineHasOneHttpClient() {
        noClasses()
                .that()
                .resideInAPackage("io.pinotconform.cli..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("java.net.http..", "org.apache.http..")
                .check(PRODUCT);
    }

    private static void assertUsesOnly(String user, String layers, String... others) {
        String[] allowed = Stream.of(
                        Stream.of(user, "io.pinotconform.config..", "io.pinotconform.json", "io.pinotconform.compat"),
                        Stream.of(layers.split(" ")).map(layer -> INTERNAL + layer),
                        Stream.of(others))
                .flatMap(names -> names)
                .toArray(String[]::new);
        noClasses()
                .that()
                .resideInAPackage(user)
                .should()
                .dependOnClassesThat(resideInAnyPackage("io.pinotconform..", "org.apache.pinot.conform..")
                        .and(resideOutsideOfPackages(allowed))
                        .and(not(equivalentTo(RejectReason.class))))
                .check(PRODUCT);
    }
}
