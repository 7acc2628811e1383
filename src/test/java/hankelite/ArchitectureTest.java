package hankelite;

import static com.tngtech.archunit.core.domain.JavaCall.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.name;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.nameMatching;
import static com.tngtech.archunit.core.domain.properties.HasOwner.Predicates.With.owner;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import hankelite.internal.io.cells.Rows;
import hankelite.internal.io.cells.Splitter;
import hankelite.internal.io.follow.Follower;
import hankelite.internal.io.follow.LiveModel;
import hankelite.internal.io.streams.ById;
import hankelite.internal.io.text.DelimitedRows;
import hankelite.internal.io.text.Layout;
import hankelite.internal.kind.ModelKind;
import hankelite.internal.schema.TimePattern;
import hankelite.internal.series.model.RowRunner;
import hankelite.internal.series.model.SeriesScores;
import hankelite.internal.spark.Session;
import hankelite.internal.spark.SparkEngine;
import hankelite.internal.time.LiveTimes;
import hankelite.internal.time.Placeholders;
import hankelite.local.SeriesRunner;
import java.time.DayOfWeek;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.zone.ZoneOffsetTransition;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.KeyValueGroupedDataset;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("hankelite");

  private static final List<String> KINDS = List.of("examples", "series", "symbols", "forecast");

  /** The rows of docs/architecture.md, from the ground up. */
  private static final List<List<String>> ROWS =
      List.of(
          List.of("linalg", "exec", "schema", "time", "quality"),
          List.of("hankel"),
          List.of("rows", "report", "store", "io", "spark", "kind"),
          KINDS,
          List.of("synth", "experiment"));

  private static final String[] WITH_SPARK = {
    "hankelite.internal.spark..",
    "hankelite.internal..io..",
    "hankelite.internal.kind",
    "hankelite.ml..",
    "hankelite.cli.."
  };

  private static final Set<String> PUBLIC =
      Set.of("hankelite", "hankelite.model", "hankelite.local", "hankelite.ml");

  private static String[] packages(List<String> names) {
    return names.stream().map(name -> "hankelite.internal." + name + "..").toArray(String[]::new);
  }

  @Test
  void packagesHaveNoCycles() {
    slices().matching("(**)").should().beFreeOfCycles().check(CLASSES);
  }

  @Test
  void everyInternalPackageLiesInARow() {
    noClasses()
        .that()
        .resideInAPackage("hankelite.internal.*..")
        .should()
        .resideOutsideOfPackages(packages(ROWS.stream().flatMap(List::stream).toList()))
        .check(CLASSES);
  }

  @Test
  void aRowUsesOnlyTheRowsBelowIt() {
    for (int row = 0; row + 1 < ROWS.size(); row++) {
      noClasses()
          .that()
          .resideInAnyPackage(packages(ROWS.get(row)))
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(packages(ROWS.stream().skip(row + 1).flatMap(List::stream).toList()))
          .check(CLASSES);
    }
  }

  @Test
  void kindsDoNotImportOneAnother() {
    for (String kind : KINDS) {
      noClasses()
          .that()
          .resideInAnyPackage(packages(List.of(kind)))
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(
              packages(KINDS.stream().filter(other -> !other.equals(kind)).toList()))
          .check(CLASSES);
    }
  }

  @Test
  void theCommandsThatUseAModelAskItsKind() {
    noClasses()
        .that()
        .resideInAnyPackage("hankelite.cli.use", "hankelite.cli.job")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(packages(KINDS))
        .check(CLASSES);
  }

  @Test
  void onlyTheOuterPackagesKnowSpark() {
    noClasses()
        .that()
        .resideOutsideOfPackages(WITH_SPARK)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.apache..", "scala..", "breeze..", "com.univocity..")
        .check(CLASSES);
    // A kind hands out its jobs, whose classes load only when one is asked for.
    noClasses()
        .that()
        .resideOutsideOfPackages(WITH_SPARK)
        .and()
        .doNotImplement(ModelKind.class)
        .and()
        .doNotHaveSimpleName("Kinds")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(WITH_SPARK)
        .check(CLASSES);
  }

  /** Whatever needs each id's rows in order asks {@link Records} for them. */
  @Test
  void onePassGroupsRowsById() {
    // The other two shuffle counts of strings, which have no ids.
    noClasses()
        .that()
        .resideOutsideOfPackages(packages(List.of("rows", "exec", "spark")))
        .and()
        .haveNameNotMatching(".*\\.(TrainingData|FrequentSubstrings)")
        .should()
        .callMethodWhere(
            target(nameMatching("shuffle|nearby"))
                .and(target(owner(resideInAPackage("hankelite..")))))
        .check(CLASSES);
    // Spark groups a stream's ids, whose states it keeps, and orders a source that has no order.
    noClasses()
        .that()
        .resideOutsideOfPackages(packages(List.of("spark", "io.streams")))
        .and()
        .haveNameNotMatching(".*\\.Source(Order|Table)")
        .should()
        .callMethodWhere(
            target(nameMatching("groupBy.*|repartition.*|partitionBy|sort.*|orderBy"))
                .and(target(owner(resideInAPackage("org.apache.spark..")))))
        .check(CLASSES);
  }

  /** Cells are read in io.cells and io.parquet, and all else asks the one owner of time. */
  @Test
  void onlyTheTimePackageKnowsCalendars() {
    noClasses()
        .that()
        .resideOutsideOfPackages(packages(List.of("time", "schema", "io.cells", "io.parquet")))
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(
            ZonedDateTime.class,
            DateTimeFormatter.class,
            ZoneOffsetTransition.class,
            DayOfWeek.class,
            TimePattern.class)
        .check(CLASSES);
  }

  /** So a small file starts no Spark. */
  @Test
  void prepareLeavesSparkToTheEngine() {
    noClasses()
        .that()
        .resideInAPackage("hankelite.internal.io.prepare")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.apache.spark..")
        .orShould()
        .dependOnClassesThat()
        .belongToAnyOf(SparkEngine.class)
        .orShould()
        .callMethod(Session.class, "requireSpark")
        .check(CLASSES);
  }

  /** Whatever brings live rows hands them to the one follower, which asks the one rule. */
  @Test
  void thereIsOneFollowerAndOneRuleForLateRows() {
    onlyTheseCall(LiveModel.Track.class, "next", Follower.class);
    onlyTheseCall(Follower.class, "answer", ById.class, named("io.pipe.OpenIds"));
    onlyTheseCall(LiveTimes.class, "place", Follower.class, SeriesRunner.class);
    onlyTheseCall(
        RowRunner.class,
        "next",
        named("series.io.SeriesTrack"),
        SeriesRunner.class,
        SeriesScores.class);
    onlyTheseCall(KeyValueGroupedDataset.class, "flatMapGroupsWithState", ById.class);
    noClasses()
        .that()
        .resideInAnyPackage(packages(List.of("io.pipe", "io.streams", "io.follow")))
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(Placeholders.class)
        .check(CLASSES);
    noClasses()
        .that()
        .resideInAPackage("hankelite.internal.io.follow")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.apache..")
        .check(CLASSES);
  }

  /** A line of symbols may start with an id, which is quoted as a cell is. */
  @Test
  void thereIsOneReaderOfDelimitedRowsAndOneOfJsonLines() {
    onlyTheseCall(
        Splitter.class, "split", Layout.class, DelimitedRows.class, named("symbols.io.IdLine"));
    noClasses()
        .that()
        .implement(Rows.class)
        .should()
        .resideInAnyPackage(packages(List.of("io.pipe", "io.follow")))
        .check(CLASSES);
    noClasses()
        .that()
        .resideInAPackage("hankelite.internal.io.pipe")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("com.fasterxml..", "com.univocity..")
        .orShould()
        .callMethod(String.class, "split", String.class)
        .check(CLASSES);
  }

  private static Class<?> named(String internalName) {
    return CLASSES.get("hankelite.internal." + internalName).reflect();
  }

  /** Holds that a method's users are exactly these classes, with those nested in them. */
  private static void onlyTheseCall(Class<?> owner, String method, Class<?>... callers) {
    assertThat(
            CLASSES.stream()
                .flatMap(type -> type.getCodeUnitAccessesFromSelf().stream())
                .filter(call -> call.getTargetOwner().isEquivalentTo(owner))
                .filter(call -> call.getName().equals(method))
                .map(call -> call.getOriginOwner().reflect().getNestHost().getName()))
        .as("the callers of %s.%s", owner.getSimpleName(), method)
        .containsOnly(Arrays.stream(callers).map(Class::getName).toArray(String[]::new));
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
