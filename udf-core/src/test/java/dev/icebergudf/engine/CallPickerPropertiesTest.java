package dev.icebergudf.engine;

import static dev.icebergudf.engine.TestCalls.literal;
import static dev.icebergudf.engine.TestCalls.named;
import static dev.icebergudf.engine.TestCalls.overloads;
import static dev.icebergudf.engine.TestEngine.POOR;
import static dev.icebergudf.engine.TestEngine.RICH;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.icebergudf.engine.match.CallArgument;
import dev.icebergudf.resolve.ResolutionException;
import dev.icebergudf.types.DecimalType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

class CallPickerPropertiesTest {

  private static final List<String> NUMBERS =
      List.of("int", "long", "decimal(19,0)", "decimal(30,2)", "float", "double");

  private static final List<String> OTHERS = List.of("decimal(5,2)", "date", "timestamp", "string");

  /** The types of the parameters of several overloads, each of which takes two. */
  @Provide
  Arbitrary<List<List<String>>> signatures() {
    return pairs(Arbitraries.oneOf(Arbitraries.of(NUMBERS), Arbitraries.of(OTHERS)));
  }

  @Provide
  Arbitrary<List<CallArgument>> arguments() {
    return Arbitraries.oneOf(
            Arbitraries.of("int", "long", "date", "string", "unknown").map(TestCalls::column),
            Arbitraries.of("40", "2.0", "0.125", "3000000000", "0.5e0", "'2025-12-30'")
                .map(TestCalls::literal))
        .list()
        .ofSize(2);
  }

  @Property(seed = "11", tries = 500)
  void thePickDependsOnNeitherTheEngineNorAnyOrder(
      @ForAll("signatures") List<List<String>> signatures,
      @ForAll("arguments") List<CallArgument> arguments) {
    Optional<String> pick = pick(RICH, signatures, arguments);
    assertThat(pick(POOR, signatures, arguments)).isEqualTo(pick);
    assertThat(pick(RICH, Lists.reverse(signatures), arguments)).isEqualTo(pick);
    List<CallArgument> byName = List.of(named("b", arguments.get(1)), named("a", arguments.get(0)));
    assertThat(pick(RICH, signatures, byName)).isEqualTo(pick);
  }

  @Property(seed = "12", tries = 300)
  void anOverloadThatTheEngineLacksChangesNoPick(
      @ForAll("signatures") List<List<String>> signatures,
      @ForAll("arguments") List<CallArgument> arguments) {
    List<List<String>> more = new ArrayList<>(signatures);
    more.add(List.of("timestamp_ns", "int"));
    more.add(List.of("int", "time"));
    assertThat(pick(POOR, more, arguments)).isEqualTo(pick(POOR, signatures, arguments));
  }

  @Property(seed = "13", tries = 300)
  void castsToAnOverloadsTypesAlwaysPickIt(@ForAll("signatures") List<List<String>> signatures) {
    for (List<String> types : signatures) {
      assertThat(pick(RICH, signatures, Lists.transform(types, TestCalls::column)))
          .contains(String.join(",", types));
    }
  }

  @Property(seed = "15", tries = 500)
  void aNumberIsTakenByJustTheDecimalsThatHoldIt(
      @ForAll @IntRange(min = -99_999, max = 99_999) int digits,
      @ForAll @IntRange(max = 4) int written,
      @ForAll @IntRange(min = 1, max = 4) int whole,
      @ForAll @IntRange(max = 4) int scale) {
    BigDecimal number = BigDecimal.valueOf(digits, written);
    DecimalType type = new DecimalType(whole + scale, scale);
    boolean holds =
        number.stripTrailingZeros().scale() <= scale
            && number.abs().compareTo(BigDecimal.TEN.pow(whole)) < 0;
    Optional<PickedCall> call =
        tryPick(RICH, List.of("v:" + type), List.of(literal(number.toPlainString())));
    assertThat(call.isPresent()).isEqualTo(holds);
    call.flatMap(picked -> picked.constants().get(0))
        .ifPresent(constant -> assertThat(constant.value()).isEqualTo(number.setScale(scale)));
  }

  private static Arbitrary<List<List<String>>> pairs(Arbitrary<String> types) {
    Arbitrary<Set<List<String>>> sets = types.list().ofSize(2).set().ofMinSize(1).ofMaxSize(8);
    return sets.map(ArrayList::new);
  }

  private static Optional<String> pick(
      TestEngine engine, List<List<String>> signatures, List<CallArgument> arguments) {
    List<String> lists =
        signatures.stream().map(types -> "a:" + types.get(0) + ",b:" + types.get(1)).toList();
    return tryPick(engine, lists, arguments)
        .map(picked -> picked.overload().definition().definitionId());
  }

  private static Optional<PickedCall> tryPick(
      TestEngine engine, List<String> parameterLists, List<CallArgument> arguments) {
    try {
      return Optional.of(engine.pick(overloads(parameterLists), arguments));
    } catch (ResolutionException e) {
      return Optional.empty();
    }
  }
}
