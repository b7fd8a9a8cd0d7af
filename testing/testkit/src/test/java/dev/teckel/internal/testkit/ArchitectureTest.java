package dev.teckel.internal.testkit;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.net.URI;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The rules of docs/architecture.md. They are tested here, where every module is in sight. */
class ArchitectureTest {
  /** Each module may use those after it. */
  private static final List<String> MODULES =
      List.of(
          "testkit",
          "compression",
          "excel",
          "xml",
          "cli",
          "commands",
          "api",
          "duckdb",
          "runtime",
          "plan",
          "files",
          "spi",
          "parser",
          "model");

  private static final Pattern MODULE =
      Pattern.compile(
          ".*/(?:teckel-)?(" + String.join("|", MODULES) + ")(?:/target/|[^/]*\\.jar).*");
  private static final String INTERNAL = "dev.teckel.internal.";
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.teckel");

  private static Optional<String> moduleOf(JavaClass type) {
    return type.getSource()
        .map(source -> MODULE.matcher(source.getUri().toString()))
        .filter(uri -> type.getName().startsWith("dev.teckel.") && uri.matches())
        .map(uri -> uri.group(1));
  }

  @Test
  void dependenciesPointDownTheTableOfModules() {
    assertThat(CLASSES.stream().map(type -> moduleOf(type).orElse(type.getName())).distinct())
        .containsExactlyInAnyOrderElementsOf(MODULES);
    assertThat(
            CLASSES.stream()
                .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                .filter(
                    use ->
                        moduleOf(use.getTargetClass())
                            .filter(
                                target ->
                                    MODULES.indexOf(target)
                                        < MODULES.indexOf(
                                            moduleOf(use.getOriginClass()).orElseThrow()))
                            .isPresent()))
        .isEmpty();
  }

  @Test
  void onlyTheBackendKnowsItsEngine() {
    noClasses()
        .that()
        .resideOutsideOfPackage(INTERNAL + "duckdb..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(INTERNAL + "duckdb..", "org.duckdb..", "java.sql..")
        .check(CLASSES);
  }

  @Test
  void theExecutorKnowsNoPlan() {
    noClasses()
        .that()
        .resideInAnyPackage(INTERNAL + "runtime..", "dev.teckel.backend..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage(INTERNAL + "plan..")
        .check(CLASSES);
  }

  @Test
  void thePlanKnowsNoExecutorFileSystemOrConnector() {
    classes()
        .that()
        .resideInAPackage(INTERNAL + "plan..")
        .should()
        .onlyDependOnClassesThat(
            belongToAnyOf(URI.class, URLDecoder.class, URLEncoder.class)
                .or(
                    resideInAnyPackage(
                        INTERNAL + "plan..",
                        INTERNAL + "parser..",
                        INTERNAL + "common..",
                        "dev.teckel.model..",
                        "java.lang..",
                        "java.math",
                        "java.nio",
                        "java.nio.charset",
                        "java.security",
                        "java.text",
                        "java.time..",
                        "java.util..",
                        "com.google.re2j",
                        "net.jpountz.xxhash",
                        "org.jspecify..",
                        "tools.jackson..")))
        .check(CLASSES);
  }

  @Test
  void onlyTheCommandPrintsOrExits() {
    noClasses()
        .that()
        .resideOutsideOfPackage(INTERNAL + "cli..")
        .should()
        .accessField(System.class, "out")
        .orShould()
        .accessField(System.class, "err")
        .orShould()
        .callMethod(System.class, "exit", int.class)
        .orShould()
        .callMethod(Runtime.class, "halt", int.class)
        .check(CLASSES);
  }

  @Test
  void whatIsNotPublicIsVisiblyInternal() {
    classes()
        .should()
        .resideInAnyPackage(
            "dev.teckel.api",
            "dev.teckel.model..",
            "dev.teckel.backend",
            "dev.teckel.spi",
            "dev.teckel.testkit",
            INTERNAL + ".")
        .check(CLASSES);
  }

  @Test
  void noPublicSignatureNamesAnInternalType() {
    assertThat(
            CLASSES.stream()
                .filter(
                    type ->
                        !type.getName().startsWith(INTERNAL)
                            && type.getModifiers().contains(JavaModifier.PUBLIC))
                .flatMap(ArchitectureTest::signatures))
        .isNotEmpty()
        .noneMatch(signature -> signature.contains(INTERNAL));
  }

  private static Stream<String> signatures(JavaClass type) {
    Stream<String> supertypes =
        Stream.concat(type.getSuperclass().stream(), type.getInterfaces().stream())
            .map(parent -> type.getName() + " extends " + parent.getName());
    return Stream.concat(
        supertypes,
        type.getMembers().stream()
            .filter(ArchitectureTest::isVisible)
            .map(member -> member.getFullName() + " uses " + member.getAllInvolvedRawTypes()));
  }

  private static boolean isVisible(JavaMember member) {
    return member.getModifiers().contains(JavaModifier.PUBLIC)
        || member.getModifiers().contains(JavaModifier.PROTECTED);
  }
}
