package dev.icebergudf.metadata;

import static dev.icebergudf.metadata.FunctionMetadataBuilderTest.definition;
import static dev.icebergudf.metadata.FunctionMetadataBuilderTest.version;
import static dev.icebergudf.metadata.FunctionMetadataParser.fromJson;
import static dev.icebergudf.metadata.FunctionMetadataParser.toJson;
import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.metadata.DefinitionLogEntry.Selection;
import dev.icebergudf.types.DecimalType;
import dev.icebergudf.types.FixedType;
import dev.icebergudf.types.GeographyType;
import dev.icebergudf.types.GeometryType;
import dev.icebergudf.types.ListType;
import dev.icebergudf.types.MapType;
import dev.icebergudf.types.PrimitiveType;
import dev.icebergudf.types.StructType;
import dev.icebergudf.types.Type;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class MetadataPropertiesTest {
  private static final int HISTORY = 4;

  @Provide
  Arbitrary<Type> types() {
    Arbitrary<Type> leaves =
        Arbitraries.oneOf(
            Arbitraries.of(PrimitiveType.class),
            Arbitraries.integers()
                .between(1, 38)
                .map(digits -> new DecimalType(digits, digits / 2)),
            Arbitraries.integers().between(1, 64).map(FixedType::new),
            Arbitraries.of(
                new GeometryType("srid:3857"), new GeographyType("OGC:CRS84", "karney")));
    return Arbitraries.recursive(() -> leaves, MetadataPropertiesTest::nested, 0, 3);
  }

  private static Arbitrary<Type> nested(Arbitrary<Type> inner) {
    Arbitrary<String> names = Arbitraries.of("id", "Name", "ship-to", "größe", "two words");
    return Arbitraries.oneOf(
        inner.map(ListType::new),
        Combinators.combine(inner, inner).as(MapType::new),
        Combinators.combine(names, inner)
            .as(StructType.Field::new)
            .list()
            .ofMaxSize(3)
            .uniqueElements(StructType.Field::name)
            .map(StructType::new));
  }

  @Property(seed = "11", tries = 200)
  void aDefinitionIdReadsBackAsItsTypes(@ForAll("types") Type one, @ForAll("types") Type two) {
    Definition definition =
        Definition.scalar(one).addParameter("a", one).addParameter("b", two).build(version("a"));
    assertThat(Type.parse("map<" + definition.definitionId() + ">"))
        .isEqualTo(new MapType(one, two));
  }

  @Property(seed = "12", tries = 200)
  void metadataSurvivesARoundTrip(@ForAll("types") Type type, @ForAll String text) {
    FunctionMetadata built =
        FunctionMetadata.builder().addDefinition(definition(type, text)).setDoc(text).build();
    FunctionMetadata read = fromJson(toJson(built));
    assertThat(read).isEqualTo(built);
    assertThat(read.doc()).contains(text);
    assertThat(bodies(read)).isEqualTo(Map.of(type, text));
  }

  enum Action {
    PUT,
    REMOVE,
    CHOOSE,
    ROLL_BACK
  }

  record Step(Action action, Type type, int choice) {}

  @Provide
  Arbitrary<List<Step>> steps() {
    return Combinators.combine(
            Arbitraries.of(Action.PUT, Action.PUT, Action.REMOVE, Action.CHOOSE, Action.ROLL_BACK),
            Arbitraries.<Type>of(PrimitiveType.INT, PrimitiveType.STRING, new DecimalType(9, 2)),
            Arbitraries.integers().between(0, 7))
        .as(Step::new)
        .list()
        .ofMaxSize(40);
  }

  /** The model is each overload's current body, now and at the time of each log entry. */
  @Property(seed = "13", tries = 150)
  void theLogStaysTrueThroughAnySequenceOfChanges(@ForAll("steps") List<Step> steps) {
    FunctionMetadata metadata = FunctionMetadata.builder().historyLimit(HISTORY).build();
    Map<Type, String> expected = new HashMap<>();
    Map<Long, Map<Type, String>> past = new HashMap<>();
    for (Step step : steps) {
      past.put(lastEntry(metadata).timestampMillis(), Map.copyOf(expected));
      metadata = apply(step, metadata, expected, past).historyLimit(HISTORY).build();

      assertThat(bodies(metadata)).isEqualTo(expected);
      assertThat(lastEntry(metadata).definitionVersions())
          .containsExactlyInAnyOrderElementsOf(
              metadata.definitions().stream()
                  .map(
                      each -> new Selection(each.definitionId(), each.currentVersion().versionId()))
                  .toList());
      assertThat(metadata.definitionLog())
          .hasSizeLessThanOrEqualTo(HISTORY)
          .extracting(DefinitionLogEntry::timestampMillis)
          .isSorted()
          .doesNotHaveDuplicates();
      assertThat(metadata.definitions()).allMatch(each -> each.versions().size() <= HISTORY);
    }
  }

  private static FunctionMetadataBuilder apply(
      Step step,
      FunctionMetadata metadata,
      Map<Type, String> expected,
      Map<Long, Map<Type, String>> past) {
    FunctionMetadataBuilder builder = metadata.toBuilder();
    List<Type> signature = List.of(step.type());
    switch (step.action()) {
      case PUT -> {
        expected.put(step.type(), "x + " + step.choice());
        builder.putDefinition(definition(step.type(), "x + " + step.choice()));
      }
      case REMOVE -> {
        if (expected.remove(step.type()) != null) {
          builder.removeDefinition(signature);
        }
      }
      case CHOOSE -> {
        if (expected.containsKey(step.type())) {
          List<DefinitionVersion> all = metadata.definition(signature).orElseThrow().versions();
          DefinitionVersion chosen = all.get(step.choice() % all.size());
          expected.put(step.type(), body(chosen));
          builder.setCurrentVersion(signature, chosen.versionId());
        }
      }
      case ROLL_BACK -> {
        List<DefinitionLogEntry> log = metadata.definitionLog();
        DefinitionLogEntry entry = log.get(step.choice() % log.size());
        if (entry.definitionVersions().stream().allMatch(each -> exists(each, metadata))) {
          expected.clear();
          expected.putAll(past.get(entry.timestampMillis()));
          builder.rollbackTo(entry);
        }
      }
    }
    return builder;
  }

  private static boolean exists(Selection selection, FunctionMetadata metadata) {
    return metadata
        .definition(List.of(Type.parse(selection.definitionId())))
        .flatMap(definition -> definition.version(selection.versionId()))
        .isPresent();
  }

  private static DefinitionLogEntry lastEntry(FunctionMetadata metadata) {
    return metadata.definitionLog().get(metadata.definitionLog().size() - 1);
  }

  private static Map<Type, String> bodies(FunctionMetadata metadata) {
    return metadata.definitions().stream()
        .collect(Collectors.toMap(Definition::returnType, each -> body(each.currentVersion())));
  }

  private static String body(DefinitionVersion version) {
    return version.sqlFor("trino").orElseThrow().sql();
  }
}
