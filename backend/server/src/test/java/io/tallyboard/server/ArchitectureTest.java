package io.tallyboard.server;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("io.tallyboard");

    @Test
    void importsRunOneWay() {
        slices().matching("io.tallyboard.(**)").should().beFreeOfCycles().check(PRODUCT);
    }

    @Test
    void theCoreKnowsNoFrameworkAndNoDisk() {
        noClasses()
                .that()
                .resideInAPackage("io.tallyboard.core..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "io.quarkus..", "jakarta..", "org.apache.kafka..", "org.rocksdb..", "java.nio.file..")
                .check(PRODUCT);
    }

    @Test
    void onlyTheClusterKnowsKafka() {
        noClasses()
                .that()
                .resideOutsideOfPackage("io.tallyboard.server.cluster..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.apache.kafka..")
                .check(PRODUCT);
    }
}
