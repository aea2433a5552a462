package io.pinotconform.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.testng.annotations.Test;

/** The one module that sees all of the product holds its packages to one direction. */
public class PackagesTest {
    static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("io.pinotconform", "org.apache.pinot.conform");

    @Test
    public void noPackagesDependOnEachOther() {
        slices().matching("io.pinotconform.(**)").should().beFreeOfCycles().check(PRODUCT);
    }

    @Test
    public void theEngineDoesNotKnowItsAdapters() {
        noClasses()
                .that()
                .resideInAPackage("io.pinotconform.engine")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("io.pinotconform.plugin", "org.apache.pinot.conform..")
                .check(PRODUCT);
    }

    @Test
    public void theScannerKnowsJsonAndNothingOfPinot() {
        classes()
                .that()
                .haveSimpleName("JsonScanner")
                .should()
                .onlyDependOnClassesThat()
                .haveNameMatching("java\\..*|.*\\.(JsonScanner|JsonText|Words|KeyWatch|Fault|RejectReason)|\\[?\\w+")
                .check(PRODUCT);
    }
}
