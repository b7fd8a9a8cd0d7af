package dev.teckel.spark;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

/**
 * The rules of docs/architecture.md for this module, which is built after the testkit's test of
 * them.
 */
class SparkArchitectureTest {
  private static final String INTERNAL = "dev.teckel.internal.";
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.teckel.spark", INTERNAL + "spark");

  @Test
  void itUsesOnlyTheModulesBeneathIt() {
    classes()
        .should()
        .onlyDependOnClassesThat(
            resideOutsideOfPackage("dev.teckel..")
                .or(
                    resideInAnyPackage(
                        "dev.teckel.spark",
                        "dev.teckel.backend",
                        "dev.teckel.spi",
                        "dev.teckel.model..",
                        INTERNAL + "spark..",
                        INTERNAL + "plan..",
                        INTERNAL + "connector..",
                        INTERNAL + "execution..",
                        INTERNAL + "files..",
                        INTERNAL + "parser..",
                        INTERNAL + "common..")))
        .check(CLASSES);
  }

  @Test
  void itNeitherPrintsNorExits() {
    noClasses()
        .should()
        .accessField(System.class, "out")
        .orShould()
        .accessField(System.class, "err")
        .orShould()
        .callMethod(System.class, "exit", int.class)
        .check(CLASSES);
  }

  @Test
  void noPublicSignatureNamesAnInternalType() {
    assertThat(
            CLASSES.stream()
                .filter(type -> !type.getName().startsWith(INTERNAL))
                .flatMap(type -> type.getMembers().stream())
                .filter(member -> member.getModifiers().contains(JavaModifier.PUBLIC))
                .flatMap(member -> member.getAllInvolvedRawTypes().stream()))
        .isNotEmpty()
        .noneMatch(type -> type.getName().startsWith(INTERNAL));
  }
}
