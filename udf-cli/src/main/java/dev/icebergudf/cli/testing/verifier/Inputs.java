package dev.icebergudf.cli.testing.verifier;

import com.google.common.collect.Lists;
import dev.icebergudf.cli.library.Routine;
import dev.icebergudf.cli.testing.engines.Session;
import dev.icebergudf.cli.testing.generator.Input;
import dev.icebergudf.cli.testing.generator.RowSampler;
import dev.icebergudf.cli.testing.generator.TupleGenerator;
import dev.icebergudf.sandbox.result.Result;
import dev.icebergudf.sandbox.sql.Dialect;
import dev.icebergudf.text.LetterCase;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The inputs for one routine, and the means to make more of them. All pass its assumption. */
final class Inputs {
  /** How many times as many inputs are generated if an assumption may rule some out. */
  private static final int SPARE_FACTOR = 5;

  private static final int MAX_FURTHER_INPUTS = 100;

  private final RoutineText text;
  private final TupleGenerator generator;
  private final UnaryOperator<List<Input>> assumption;
  private final long seed;
  private final List<Object> keys = new ArrayList<>();
  private final List<Input> all;

  /**
   * Reads the tables that the routine reads, which the sessions must have.
   *
   * @param assumption keeps those of some inputs that the routine is meant for
   */
  Inputs(
      RoutineText text,
      List<Session> sessions,
      UnaryOperator<List<Input>> assumption,
      VerifierConfig config) {
    this.text = text;
    this.assumption = assumption;
    Routine routine = text.routine();
    seed = routine.toString().hashCode() + config.seed();
    List<List<RowSampler.Cell>> rows = readRows(sessions);
    List<Object> cells =
        rows.stream()
            .flatMap(List::stream)
            .sorted(Comparator.comparingInt(cell -> -text.affinity(cell.column())))
            .map(RowSampler.Cell::value)
            .distinct()
            .toList();
    keys.addAll(text.bodyLiterals());
    keys.addAll(cells);
    generator = TupleGenerator.of(routine.overload().signature(), text.hints(cells)).orElseThrow();

    List<Input> examples = text.testArguments().stream().map(generator::nearest).toList();
    List<Input> aimed =
        Input.alternating(
            List.of(
                generator.holding(text.changedLiterals(), examples, Comparison.BATCH_SIZE, seed),
                examples,
                new RowSampler(generator, text.parameterNames(), text::affinity)
                    .sample(rows, seed)));
    all = choose(aimed, config.inputs());
  }

  /**
   * Fills whole batches with the aimed inputs and generated ones. Up to half a batch of the former
   * take the place of the latter, since each batch costs a statement.
   */
  private List<Input> choose(List<Input> aimed, int count) {
    int batch = Comparison.BATCH_SIZE;
    int wanted = count + (aimed.size() + batch / 2 - 1) / batch * batch;
    List<Input> generated =
        generator.generate(count, seed).limit((long) count * SPARE_FACTOR).toList();
    List<Input> first = generated.stream().limit(wanted - aimed.size()).toList();
    List<Input> candidates =
        Stream.concat(Input.alternating(List.of(aimed, first)).stream(), generated.stream())
            .distinct()
            .toList();
    List<Input> chosen = new ArrayList<>();
    for (List<Input> some : Lists.partition(candidates, batch)) {
      if (chosen.size() < wanted) {
        assumption.apply(some).stream().limit(wanted - chosen.size()).forEach(chosen::add);
      }
    }
    return chosen;
  }

  List<Input> all() {
    return all;
  }

  /** The usual user, and then each other that may get other answers. */
  List<Optional<String>> users() {
    return Stream.concat(
            Stream.of(Optional.<String>empty()), text.users().stream().map(Optional::of))
        .toList();
  }

  boolean isRepeatable() {
    return text.isRepeatable();
  }

  /** Whether one input tells as much as all do, since the body reads nothing. */
  boolean isAnswerConstant() {
    return text.isConstant();
  }

  /**
   * Whether each argument is a constant of the body or a cell of its tables. A mapping or a lookup
   * has answers for no other inputs, however few these are.
   */
  boolean isKey(Input input) {
    return IntStream.range(0, input.values().size())
        .allMatch(
            i ->
                generator.valuesLike(i, keys).stream()
                    .anyMatch(key -> isSameKey(key, input.values().get(i))));
  }

  List<Input> around(List<Input> inputs) {
    return assumption.apply(generator.around(inputs, MAX_FURTHER_INPUTS, seed));
  }

  /** It takes about as many for each of the inputs. */
  List<Input> smallerThan(List<Input> inputs) {
    int share = Math.max(10, MAX_FURTHER_INPUTS / inputs.size());
    return assumption.apply(
        inputs.stream()
            .flatMap(input -> generator.smallerThan(input).stream().limit(share))
            .distinct()
            .limit(MAX_FURTHER_INPUTS)
            .toList());
  }

  /** Blank text is no key, since parsers too have a branch for it. */
  private static boolean isSameKey(Object key, @Nullable Object value) {
    return (key instanceof String one && value instanceof String other)
        ? !one.isBlank() && LetterCase.matches(one, other)
        : key.equals(value);
  }

  /** Each engine has run the set-up for itself. The order of the rows depends on neither. */
  private List<List<RowSampler.Cell>> readRows(List<Session> sessions) {
    Map<Dialect, List<Result.Rows>> tables =
        Session.inEach(
            sessions,
            session ->
                text.tables(session.dialect()).stream()
                    .flatMap(table -> session.rowsOf(table).stream())
                    .toList());
    return tables.values().stream()
        .flatMap(List::stream)
        .flatMap(table -> table.rows().stream().map(row -> cells(table.columns(), row)))
        .distinct()
        .sorted(Comparator.comparing(List::toString))
        .toList();
  }

  private static List<RowSampler.Cell> cells(
      List<Result.Column> columns, List<@Nullable Object> row) {
    List<RowSampler.Cell> cells = new ArrayList<>();
    for (int i = 0; i < row.size(); i++) {
      Object value = row.get(i);
      if (value != null && !(value instanceof List<?> || value instanceof Map<?, ?>)) {
        cells.add(new RowSampler.Cell(LetterCase.fold(columns.get(i).name()), value));
      }
    }
    return cells;
  }
}
