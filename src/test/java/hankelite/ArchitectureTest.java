package hankelite;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("hankelite");

  private static final String[] WITH_SPARK = {
    "hankelite.internal.spark..", "hankelite.internal.data..", "hankelite.ml..", "hankelite.cli.."
  };

  private static final Set<String> PUBLIC =
      Set.of("hankelite", "hankelite.model", "hankelite.local", "hankelite.ml");

  @Test
  void packagesHaveNoCycles() {
    slices().matching("(**)").should().beFreeOfCycles().check(CLASSES);
  }

  @Test
  void onlyTheOuterPackagesKnowSpark() {
    noClasses()
        .that()
        .resideOutsideOfPackages(WITH_SPARK)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.apache..", "scala..", "breeze..", "com.univocity..")
        .orShould()
        .dependOnClassesThat()
        .resideInAnyPackage(WITH_SPARK)
        .check(CLASSES);
  }

  @Test
  void nothingImportsTheCommandLine() {
    noClasses()
        .that()
        .resideOutsideOfPackage("hankelite.cli..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("hankelite.cli..")
        .check(CLASSES);
  }

  @Test
  void noPublicSignatureNamesAnInternalType() {
    var leaks =
        CLASSES.stream()
            .filter(type -> PUBLIC.contains(type.getPackageName()))
            .filter(type -> type.getModifiers().contains(JavaModifier.PUBLIC))
            .flatMap(type -> type.getMembers().stream())
            .filter(member -> member.getModifiers().contains(JavaModifier.PUBLIC))
            .filter(
                member ->
                    member.getAllInvolvedRawTypes().stream()
                        .map(JavaClass::getPackageName)
                        .anyMatch(name -> name.startsWith("hankelite.internal")));

    assertThat(leaks).isEmpty();
  }
}
