package dev.icebergudf.metadata;

import static dev.icebergudf.types.PrimitiveType.INT;
import static dev.icebergudf.types.PrimitiveType.LONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.icebergudf.metadata.DefinitionLogEntry.Selection;
import dev.icebergudf.types.Type;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class FunctionMetadataBuilderTest {
  private static final List<Type> ONE_INT = List.of(INT);

  private final FunctionMetadata first =
      FunctionMetadata.builder().addDefinition(definition(INT, "x + 1")).build();

  static DefinitionVersion version(String sql) {
    return DefinitionVersion.builder().addSql("trino", sql).addSql("spark", sql).build();
  }

  static Definition definition(Type type, String sql) {
    return Definition.scalar(type).addParameter("x", type).build(version(sql));
  }

  private static FunctionMetadata withBody(FunctionMetadata metadata, String sql) {
    return metadata.toBuilder().addVersion(ONE_INT, version(sql)).build();
  }

  private static Definition intOverload(FunctionMetadata metadata) {
    return metadata.definition(ONE_INT).orElseThrow();
  }

  @Test
  void numbersVersionsAndLogsEachChange() {
    FunctionMetadata second = withBody(first, "x + 2");
    assertThat(second.functionUuid()).isEqualTo(first.functionUuid());
    assertThat(intOverload(second).currentVersion().versionId()).isEqualTo(2);
    assertThat(second.definitionLog())
        .flatExtracting(DefinitionLogEntry::definitionVersions)
        .containsExactly(new Selection("int", 1), new Selection("int", 2));
  }

  @Test
  void reusesAnIdenticalVersion() {
    FunctionMetadata back = withBody(withBody(first, "x + 2"), "x + 1");
    assertThat(intOverload(back).versions()).hasSize(2);
    assertThat(intOverload(back).currentVersion().versionId()).isEqualTo(1);
    assertThat(back.definitionLog()).hasSize(3);
  }

  @Test
  void sayingTheSameChangesNothing() {
    DefinitionVersion reordered =
        DefinitionVersion.builder().addSql("spark", "x + 1").addSql("trino", "x + 1").build();
    assertThat(
            first.toBuilder()
                .putDefinition(definition(INT, "x + 1"))
                .addVersion(ONE_INT, reordered)
                .setSecure(false)
                .setProperties(Map.of())
                .setDoc(null)
                .build())
        .isEqualTo(first);
  }

  @Test
  void setsTheFunctionsOwnFieldsWithoutALogEntry() {
    FunctionMetadata changed =
        first.toBuilder()
            .setDoc("One more")
            .setLocation("file:/functions/f")
            .setSecure(true)
            .setProperties(Map.of("team", "core"))
            .build();
    assertThat(changed.doc()).contains("One more");
    assertThat(changed.location()).contains("file:/functions/f");
    assertThat(changed.secure()).isTrue();
    assertThat(changed.properties()).isEqualTo(Map.of("team", "core"));
    assertThat(changed.definitionLog()).isEqualTo(first.definitionLog());
    assertThat(changed.toBuilder().setProperties(Map.of()).build().properties()).isEmpty();
  }

  @Test
  void dropsADialectOnlyWhenAllowed() {
    DefinitionVersion trinoOnly = DefinitionVersion.builder().addSql("TRINO", "x").build();
    assertThatIllegalArgumentException()
        .isThrownBy(() -> first.toBuilder().addVersion(ONE_INT, trinoOnly))
        .withMessageContaining("[spark]");
    FunctionMetadata dropped =
        first.toBuilder().allowDroppingDialects().addVersion(ONE_INT, trinoOnly).build();
    assertThat(intOverload(dropped).currentVersion().dialects()).containsExactly("TRINO");
  }

  @Test
  void newParameterNamesRetireTheBodiesThatUsedTheOldOnes() {
    Definition renamed = Definition.scalar(INT).addParameter("n", INT).build(version("n + 1"));
    assertThat(intOverload(first.toBuilder().putDefinition(renamed).build()).versions())
        .extracting(DefinitionVersion::versionId)
        .containsExactly(2);
  }

  @Test
  void aDefinitionThatReturnsGetsANewVersionId() {
    FunctionMetadata removed = first.toBuilder().removeDefinition(ONE_INT).build();
    FunctionMetadata returned = removed.toBuilder().addDefinition(definition(INT, "0")).build();
    assertThat(removed.definitions()).isEmpty();
    assertThat(intOverload(returned).currentVersion().versionId()).isEqualTo(2);
  }

  @Test
  void rollsTheWholeFunctionBack() {
    FunctionMetadata later =
        withBody(first, "x + 2").toBuilder().addDefinition(definition(LONG, "x")).build();
    FunctionMetadata back = later.toBuilder().rollbackTo(later.definitionLog().get(0)).build();
    assertThat(back.definitions()).hasSize(1);
    assertThat(intOverload(back).currentVersion()).isEqualTo(intOverload(first).currentVersion());
    assertThat(back.definitionLog()).hasSize(4);
  }

  @Test
  void refusesToRollBackToWhatIsGone() {
    FunctionMetadata foreign = GoldenFiles.metadata("another-writer");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> foreign.toBuilder().rollbackTo(foreign.definitionLog().get(0)))
        .withMessageContaining("no version 9");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> first.toBuilder().rollbackTo(foreign.definitionLog().get(0)))
        .withMessageContaining("no such entry");
  }

  @Test
  void boundsHistoryButKeepsTheCurrentVersion() {
    FunctionMetadata long4 = withBody(withBody(withBody(first, "2"), "3"), "4");
    FunctionMetadata bounded =
        long4.toBuilder().setCurrentVersion(ONE_INT, 1).historyLimit(2).build();
    assertThat(intOverload(bounded).versions())
        .extracting(DefinitionVersion::versionId)
        .containsExactly(1, 4);
    assertThat(bounded.definitionLog()).hasSize(2);
  }

  @Test
  void logTimesRiseWhenTheClockStepsBack() {
    FunctionMetadata second =
        first.toBuilder()
            .clock(Clock.fixed(Instant.EPOCH, ZoneOffset.UTC))
            .addVersion(ONE_INT, version("2"))
            .build();
    assertThat(second.definitionLog().get(1).timestampMillis())
        .isEqualTo(first.definitionLog().get(0).timestampMillis() + 1);
  }

  @Test
  void cannotBuildInvalidMetadata() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> first.toBuilder().addDefinition(definition(INT, "0")));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> first.toBuilder().setCurrentVersion(ONE_INT, 5));
    assertThatExceptionOfType(InvalidMetadataException.class)
        .isThrownBy(
            () ->
                Definition.scalar(INT)
                    .addParameter("x", INT)
                    .addParameter("X", INT)
                    .build(version("x")));
    FunctionMetadataBuilder sameName =
        FunctionMetadata.builder()
            .addDefinition(Definition.scalar(INT).specificName("f").build(version("1")))
            .addDefinition(
                Definition.scalar(INT)
                    .specificName("f")
                    .addParameter("x", INT)
                    .build(version("x")));
    assertThatExceptionOfType(InvalidMetadataException.class).isThrownBy(sameName::build);
  }

  @Test
  void unknownFieldsSurviveAChange() {
    FunctionMetadata foreign = GoldenFiles.metadata("another-writer");
    Definition old = foreign.definitions().get(0);
    Definition changed =
        Definition.scalar(old.returnType())
            .addParameter("net", old.signature().get(0), "Before tax")
            .addParameter("codes", old.signature().get(1))
            .build(version("ROW(net * 2)"));
    FunctionMetadata next = foreign.toBuilder().putDefinition(changed).setDoc("New").build();
    assertThat(next.definitions().get(0).currentVersion().versionId()).isEqualTo(10);
    assertThat(FunctionMetadataParser.toJson(next))
        .contains("x-checksum", "müller 🧊", "x-unit", "element-id", "With tax", "x-reviewed")
        .contains("AGFzbQ==", "x-engine-version", "x-actor", "x-note", "Before tax");
  }

  @Test
  void whatIsUnknownCanBeCarriedToAnotherFunction() {
    FunctionMetadata foreign = GoldenFiles.metadata("another-writer");
    DefinitionVersion version = foreign.definitions().get(0).currentVersion();
    Representation wasm = version.representations().get(0);
    FunctionMetadata next =
        first.toBuilder()
            .allowDroppingDialects()
            .addVersion(ONE_INT, version)
            .copyUnknownFields(foreign)
            .build();
    assertThat(intOverload(next).currentVersion().representations()).contains(wasm);
    assertThat(next.functionUuid()).isEqualTo(first.functionUuid());
    assertThat(FunctionMetadataParser.toJson(next)).contains("x-checksum");
  }
}
