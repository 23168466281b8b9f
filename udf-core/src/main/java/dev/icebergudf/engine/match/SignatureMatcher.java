package dev.icebergudf.engine.match;

import static java.util.stream.Collectors.partitioningBy;

import dev.icebergudf.engine.match.Coercion.Step;
import dev.icebergudf.metadata.Definition;
import dev.icebergudf.metadata.FunctionType;
import dev.icebergudf.types.Type;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Finds the definition that a call means. The first {@link Step} at which any definition takes all
 * the arguments gives the contenders, and {@link Ranking} chooses among them.
 */
public final class SignatureMatcher {
  private final Widening widening;
  private final Function<Type, Optional<String>> spelling;

  private SignatureMatcher(Widening widening, Function<Type, Optional<String>> spelling) {
    this.widening = widening;
    this.spelling = spelling;
  }

  /**
   * For an engine that has a type of its own for {@code uuid}.
   *
   * @param spelling a type in the engine's SQL, or nothing if the engine lacks it
   */
  public static SignatureMatcher withUuidType(Function<Type, Optional<String>> spelling) {
    return new SignatureMatcher(Widening.COMMON, spelling);
  }

  /** As {@link #withUuidType}, for an engine that holds a {@code uuid} in a string. */
  public static SignatureMatcher withUuidAsString(Function<Type, Optional<String>> spelling) {
    return new SignatureMatcher(Widening.UUID_AS_STRING, spelling);
  }

  /** Matches a call that stands in an expression or in a FROM clause, as {@code wanted} says. */
  public Match match(
      List<Definition> definitions, FunctionType wanted, List<CallArgument> arguments) {
    List<Integer> all = IntStream.range(0, definitions.size()).boxed().toList();
    List<Integer> ofKind =
        all.stream().filter(i -> definitions.get(i).functionType() == wanted).toList();
    if (ofKind.isEmpty() && !all.isEmpty()) {
      return noMatch(misplaced(wanted), all);
    }
    ArgumentNames names = new ArgumentNames(arguments);
    Optional<String> malformation = names.malformation();
    if (malformation.isPresent()) {
      return noMatch(malformation.get(), ofKind);
    }
    List<Candidate> candidates = new ArrayList<>();
    for (int index : ofKind) {
      Definition definition = definitions.get(index);
      names
          .bind(definition)
          .ifPresent(positions -> candidates.add(new Candidate(index, definition, positions)));
    }
    return candidates.isEmpty()
        ? noMatch(names.mismatch(ofKind.stream().map(definitions::get).toList()), ofKind)
        : matchTypes(candidates, arguments, ofKind);
  }

  private Match matchTypes(
      List<Candidate> candidates, List<CallArgument> arguments, List<Integer> listed) {
    Map<Boolean, List<Candidate>> byTypes =
        candidates.stream().collect(partitioningBy(this::hasAllTypes));
    List<Candidate> usable = byTypes.getOrDefault(true, List.of());
    List<ApplicableCandidate> applicable =
        usable.stream().flatMap(each -> applicable(each, arguments).stream()).toList();
    if (!applicable.isEmpty()) {
      return choose(applicable, arguments);
    }
    String casts =
        advice(arguments).toReach(usable, (each, i) -> coercion(each, i, arguments).isEmpty());
    Optional<Integer> lacking =
        byTypes.getOrDefault(false, List.of()).stream()
            .filter(each -> usable.isEmpty() || widensTo(each, arguments))
            .map(Candidate::index)
            .findFirst();
    return new Match.Failed(
        false, "no overload takes these arguments without a cast" + casts, listed, lacking);
  }

  private Match choose(List<ApplicableCandidate> applicable, List<CallArgument> arguments) {
    Step first =
        applicable.stream()
            .map(ApplicableCandidate::step)
            .min(Comparator.naturalOrder())
            .orElseThrow();
    List<ApplicableCandidate> found =
        applicable.stream().filter(each -> each.step() == first).toList();
    Ranking ranking = new Ranking(arguments, widening);
    Optional<ApplicableCandidate> best = ranking.best(found);
    if (best.isPresent()) {
      return best.get().toMatch();
    }
    List<Candidate> tied =
        ranking.contenders(found).stream().map(ApplicableCandidate::candidate).toList();
    String casts =
        advice(arguments)
            .toReach(
                tied,
                (each, i) ->
                    tied.stream().anyMatch(other -> !other.typeFor(i).equals(each.typeFor(i)))
                        && !arguments.get(i).type().equals(Optional.of(each.typeFor(i))));
    return new Match.Failed(
        true,
        "the call is ambiguous, and needs a cast" + casts,
        tied.stream().map(Candidate::index).toList(),
        Optional.empty());
  }

  private Optional<ApplicableCandidate> applicable(
      Candidate candidate, List<CallArgument> arguments) {
    List<Coercion> coercions =
        candidate
            .arguments()
            .mapToObj(i -> coercion(candidate, i, arguments))
            .takeWhile(Optional::isPresent)
            .map(Optional::orElseThrow)
            .toList();
    return coercions.size() == arguments.size()
        ? Optional.of(new ApplicableCandidate(candidate, coercions))
        : Optional.empty();
  }

  private Optional<Coercion> coercion(Candidate candidate, int i, List<CallArgument> arguments) {
    return Coercion.find(arguments.get(i), candidate.typeFor(i), widening);
  }

  private boolean widensTo(Candidate candidate, List<CallArgument> arguments) {
    return candidate
        .arguments()
        .allMatch(
            i ->
                arguments
                    .get(i)
                    .type()
                    .filter(type -> widening.allows(type, candidate.typeFor(i)))
                    .isPresent());
  }

  private boolean hasAllTypes(Candidate candidate) {
    return candidate.definition().parameters().stream()
        .allMatch(each -> each.unknownType().isEmpty() && spelling.apply(each.type()).isPresent());
  }

  private CastAdvice advice(List<CallArgument> arguments) {
    return new CastAdvice(arguments, type -> spelling.apply(type).orElseThrow());
  }

  private static String misplaced(FunctionType wanted) {
    return switch (wanted) {
      case UDF -> "it is a table function, which belongs in a FROM clause";
      case UDTF -> "it is a scalar function, which belongs in an expression";
    };
  }

  private static Match noMatch(String problem, List<Integer> listed) {
    return new Match.Failed(false, problem, listed, Optional.empty());
  }
}
