package dev.icebergudf.cli.testing.generator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.types.PrimitiveType;
import java.time.LocalDate;
import java.util.List;
import java.util.Set;
import java.util.function.ToIntBiFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RowSamplerTest {
  private static final List<List<RowSampler.Cell>> ROWS =
      IntStream.range(0, 8)
          .mapToObj(
              i ->
                  List.of(
                      new RowSampler.Cell("note", "n" + i),
                      new RowSampler.Cell("target", "t" + i),
                      new RowSampler.Cell("source", "s" + i),
                      new RowSampler.Cell("since", LocalDate.of(2020, 1, 1 + i))))
          .toList();

  private final TupleGenerator generator =
      TupleGenerator.of(
              List.of(PrimitiveType.STRING, PrimitiveType.STRING, PrimitiveType.TIMESTAMP),
              new Hints(List.of(), Set.of()))
          .orElseThrow();

  @Test
  void theFirstInputsTakeEachKeyFromItsLikeliestColumn() {
    List<Input> inputs = sample((parameter, column) -> parameter.equals(column) ? 2 : 0);

    assertThat(inputs.subList(0, ROWS.size()))
        .containsExactlyInAnyOrderElementsOf(
            IntStream.range(0, ROWS.size()).mapToObj(RowSamplerTest::keyOfRow).toList());
  }

  @Test
  void withNoClueOtherPairingsStillHitRows() {
    assertThat(sample((parameter, column) -> 0))
        .containsAnyElementsOf(
            IntStream.range(0, ROWS.size()).mapToObj(RowSamplerTest::keyOfRow).toList());
  }

  private List<Input> sample(ToIntBiFunction<String, String> affinity) {
    return new RowSampler(generator, List.of("source", "target", "at"), affinity).sample(ROWS, 1);
  }

  private static Input keyOfRow(int i) {
    return new Input(List.of("s" + i, "t" + i, LocalDate.of(2020, 1, 1 + i).atStartOfDay()));
  }
}
