package dev.icebergudf.cli.review;

import static dev.icebergudf.types.PrimitiveType.DATE;
import static dev.icebergudf.types.PrimitiveType.FLOAT;
import static dev.icebergudf.types.PrimitiveType.INT;
import static dev.icebergudf.types.PrimitiveType.LONG;
import static dev.icebergudf.types.PrimitiveType.STRING;
import static dev.icebergudf.types.PrimitiveType.TIMESTAMP;
import static dev.icebergudf.types.PrimitiveType.UNKNOWN;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Streams;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.engine.match.CallArgument;
import dev.icebergudf.engine.match.Literal;
import dev.icebergudf.engine.match.Match;
import dev.icebergudf.engine.match.SignatureMatcher;
import dev.icebergudf.metadata.Definition;
import dev.icebergudf.metadata.DefinitionVersion;
import dev.icebergudf.metadata.FunctionMetadata;
import dev.icebergudf.metadata.FunctionType;
import dev.icebergudf.metadata.Parameter;
import dev.icebergudf.text.LetterCase;
import dev.icebergudf.types.DecimalType;
import dev.icebergudf.types.Type;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds calls that a new overload takes from an old one, or makes ambiguous. It puts likely calls
 * to the picker that the engines use, with the overloads as they were and as they will be.
 */
final class PickChanges {
  private static final CallArgument NULL = literal("NULL", UNKNOWN, new Literal.Null());

  /** Arguments that may reach two overloads though neither has their type. */
  private static final List<CallArgument> COMMON =
      List.of(
          typed(INT),
          typed(LONG),
          typed(FLOAT),
          typed(DATE),
          typed(TIMESTAMP),
          literal("1", INT, new Literal.ExactNumber(BigDecimal.ONE)),
          literal("0.5", new DecimalType(1, 1), new Literal.ExactNumber(new BigDecimal("0.5"))),
          text("2025-12-30"),
          text("2025-12-30 10:15"),
          text("0a000000-0000-0000-0000-00000000000b"));

  private static final SignatureMatcher PICKER =
      SignatureMatcher.withUuidType(type -> Optional.of(type.toString()));

  private final FunctionIdentifier function;
  private final FunctionMetadata before;
  private final FunctionMetadata after;

  PickChanges(FunctionIdentifier function, FunctionMetadata before, FunctionMetadata after) {
    this.function = function;
    this.before = before;
    this.after = after;
  }

  List<Breakage> find() {
    List<Definition> added =
        after.definitions().stream()
            .filter(each -> before.definition(each.signature()).isEmpty())
            .toList();
    List<Breakage> found = new ArrayList<>();
    for (Definition old : before.definitions()) {
      if (after.definition(old.signature()).isPresent()) {
        List<Definition> rivals = added.stream().filter(each -> competes(each, old)).toList();
        firstChange(old, rivals, false)
            .or(() -> firstChange(old, rivals, true).map(each -> each.as(Breakage.Kind.NULL_PICK)))
            .ifPresent(found::add);
      }
    }
    return found;
  }

  private static boolean competes(Definition one, Definition other) {
    return one.functionType() == other.functionType()
        && one.parameters().size() == other.parameters().size();
  }

  private Optional<Breakage> firstChange(Definition old, List<Definition> rivals, boolean nulls) {
    return rivals.stream()
        .flatMap(
            rival -> Stream.concat(calls(old, rival, nulls, false), calls(old, rival, nulls, true)))
        .flatMap(call -> change(old, call).stream())
        .findFirst();
  }

  /** Calls that both overloads take. Each differs from the first in one argument. */
  private static Stream<List<CallArgument>> calls(
      Definition old, Definition rival, boolean nulls, boolean named) {
    List<List<CallArgument>> choices = new ArrayList<>();
    for (int i = 0; i < old.parameters().size(); i++) {
      Parameter own = old.parameters().get(i);
      Optional<Parameter> other =
          named
              ? rival.parameters().stream()
                  .filter(each -> LetterCase.matches(each.name(), own.name()))
                  .findFirst()
              : Optional.of(rival.parameters().get(i));
      List<CallArgument> shared =
          other.stream()
              .flatMap(each -> shared(own.type(), each.type(), nulls))
              .map(argument -> named ? named(own.name(), argument) : argument)
              .toList();
      if (shared.isEmpty()) {
        return Stream.empty();
      }
      choices.add(shared);
    }
    return IntStream.range(0, choices.size())
        .boxed()
        .flatMap(
            varied ->
                choices.get(varied).stream()
                    .map(
                        argument ->
                            IntStream.range(0, choices.size())
                                .mapToObj(i -> i == varied ? argument : choices.get(i).get(0))
                                .toList()));
  }

  private static Stream<CallArgument> shared(Type own, Type other, boolean nulls) {
    return Streams.concat(
            Stream.of(typed(other), typed(own)),
            COMMON.stream(),
            nulls ? Stream.of(NULL) : Stream.empty())
        .filter(argument -> takes(own, argument) && takes(other, argument));
  }

  private static boolean takes(Type type, CallArgument argument) {
    Definition alone =
        Definition.scalar(INT)
            .addParameter("x", type, null)
            .build(DefinitionVersion.builder().addSql("trino", "1").build());
    return PICKER.match(List.of(alone), FunctionType.UDF, List.of(argument)) instanceof Match.Found;
  }

  private Optional<Breakage> change(Definition old, List<CallArgument> call) {
    if (pick(before, old.functionType(), call).filter(old::equals).isEmpty()) {
      return Optional.empty();
    }
    Optional<Definition> now = pick(after, old.functionType(), call);
    if (now.filter(each -> each.signature().equals(old.signature())).isPresent()) {
      return Optional.empty();
    }
    String arguments = call.stream().map(CallArgument::toString).collect(joining(", "));
    return Optional.of(
        Breakage.of(
            function,
            old,
            "no longer gets the call %s(%s), which %s"
                .formatted(
                    function.name(),
                    arguments,
                    now.map(each -> "goes to the new (" + each.definitionId() + ")")
                        .orElse("a new overload makes ambiguous"))));
  }

  private static Optional<Definition> pick(
      FunctionMetadata metadata, FunctionType kind, List<CallArgument> call) {
    return PICKER.match(metadata.definitions(), kind, call) instanceof Match.Found found
        ? Optional.of(metadata.definitions().get(found.definition()))
        : Optional.empty();
  }

  private static CallArgument typed(Type type) {
    return CallArgument.of(Optional.empty(), Optional.of(type), type.toString());
  }

  private static CallArgument text(String value) {
    return literal("'" + value + "'", STRING, new Literal.Text(value));
  }

  private static CallArgument literal(String sql, Type type, Literal value) {
    return new CallArgument(Optional.empty(), Optional.of(type), sql, Optional.of(value));
  }

  private static CallArgument named(String name, CallArgument argument) {
    return new CallArgument(
        Optional.of(name), argument.type(), argument.engineType(), argument.literal());
  }
}
