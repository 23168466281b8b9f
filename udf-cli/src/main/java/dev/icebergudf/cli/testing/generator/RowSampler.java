package dev.icebergudf.cli.testing.generator;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.ToIntBiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes calls out of the rows of tables. A lookup answers only for the keys that its tables hold,
 * and a key of several columns only if all of them come from one row.
 */
public final class RowSampler {
  private static final int MAX_INPUTS = 200;
  private static final int MAX_ATTEMPTS = 1000;

  /** A value of a row. Its column's name has no letter case. */
  public record Cell(String column, Object value) {}

  private final TupleGenerator generator;
  private final List<String> parameters;
  private final ToIntBiFunction<String, String> affinity;

  /**
   * Takes the names of the parameters, with no letter case.
   *
   * @param affinity from 0 up, how likely it is that a parameter is compared with a column
   */
  public RowSampler(
      TupleGenerator generator, List<String> parameters, ToIntBiFunction<String, String> affinity) {
    this.generator = generator;
    this.parameters = parameters;
    this.affinity = affinity;
  }

  /** First the likeliest call for each row, and then other pairings of its cells and parameters. */
  public List<Input> sample(List<List<Cell>> rows, long seed) {
    if (rows.isEmpty()) {
      return List.of();
    }
    Random random = new Random(seed);
    List<List<Cell>> shuffled = new ArrayList<>(rows);
    Collections.shuffle(shuffled, random);
    Stream<Input> others =
        IntStream.range(0, MAX_ATTEMPTS)
            .mapToObj(i -> atRandom(shuffled.get(i % rows.size()), random));
    return Stream.concat(shuffled.stream().map(this::likeliest), others)
        .distinct()
        .limit(MAX_INPUTS)
        .toList();
  }

  private Input likeliest(List<Cell> row) {
    List<Cell> unused = new ArrayList<>(row);
    List<@Nullable Object> values = new ArrayList<>();
    for (int i = 0; i < parameters.size(); i++) {
      String parameter = parameters.get(i);
      Optional<Cell> best =
          fitting(unused, i).stream()
              .max(Comparator.comparingInt(cell -> affinity.applyAsInt(parameter, cell.column())));
      best.ifPresent(unused::remove);
      values.add(best.map(Cell::value).orElse(null));
    }
    return generator.nearest(values);
  }

  /** Not every parameter is a key, so now and then one of several takes a generated value. */
  private Input atRandom(List<Cell> row, Random random) {
    List<@Nullable Object> values = new ArrayList<>();
    for (int i = 0; i < parameters.size(); i++) {
      Generator part = generator.parts().get(i);
      List<Cell> weighted = new ArrayList<>();
      for (Cell cell : fitting(row, i)) {
        weighted.addAll(
            Collections.nCopies(
                1 + 3 * affinity.applyAsInt(parameters.get(i), cell.column()), cell));
      }
      values.add(
          weighted.isEmpty() || (parameters.size() > 1 && random.nextInt(4) == 0)
              ? part.any(random)
              : part.valueLike(Generator.pick(weighted, random).value()).orElseThrow());
    }
    return new Input(values);
  }

  private List<Cell> fitting(List<Cell> row, int parameter) {
    Generator part = generator.parts().get(parameter);
    return row.stream().filter(cell -> part.valueLike(cell.value()).isPresent()).toList();
  }
}
