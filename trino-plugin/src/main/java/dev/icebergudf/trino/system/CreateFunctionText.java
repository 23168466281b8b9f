package dev.icebergudf.trino.system;

import static io.trino.spi.StandardErrorCode.PERMISSION_DENIED;
import static java.util.stream.Collectors.joining;

import dev.icebergudf.metadata.Parameter;
import dev.icebergudf.resolve.Overload;
import dev.icebergudf.trino.catalog.TrinoOverload;
import dev.icebergudf.trino.catalog.TrinoTypes;
import dev.icebergudf.trino.sql.Quoting;
import io.trino.spi.TrinoException;
import io.trino.spi.function.LanguageFunction;
import io.trino.spi.type.RowType;
import io.trino.sql.SqlFormatter;
import io.trino.sql.tree.Identifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What SHOW CREATE FUNCTION prints for an overload: Trino's syntax, with the body as written. */
public final class CreateFunctionText {
  private CreateFunctionText() {}

  public static LanguageFunction of(TrinoOverload target) {
    Overload overload = target.overload();
    if (overload.isSecure()) {
      throw new TrinoException(
          PERMISSION_DENIED,
          "Function %s is secure, so its body is not shown; its signatures are in %s.system.functions"
              .formatted(overload.name(), overload.catalog()));
    }
    List<String> lines = new ArrayList<>();
    lines.add("FUNCTION " + name(target) + parameters(target));
    lines.add("RETURNS " + returns(target));
    overload.doc().ifPresent(doc -> lines.add("COMMENT " + Quoting.literal(doc)));
    lines.add(overload.version().deterministic() ? "DETERMINISTIC" : "NOT DETERMINISTIC");
    if (overload.returnsNullOnNullInput()) {
      lines.add("RETURNS NULL ON NULL INPUT");
    }
    lines.add("SECURITY INVOKER");
    notes(target).stream().flatMap(String::lines).forEach(line -> lines.add("-- " + line));
    overload.findBody().ifPresent(body -> lines.add("RETURN " + body.sql().strip()));
    return new LanguageFunction(
        overload.definition().definitionId(),
        String.join("\n", lines),
        List.of(),
        Optional.empty());
  }

  private static List<String> notes(TrinoOverload target) {
    Overload overload = target.overload();
    List<String> notes = new ArrayList<>(overload.labels().describe());
    for (Parameter parameter : overload.parameters()) {
      parameter.doc().ifPresent(doc -> notes.add(parameter.name() + ": " + doc));
    }
    notes.add(
        "Version %s, in dialects: %s"
            .formatted(
                overload.version().versionId(), String.join(", ", overload.version().dialects())));
    target.unavailability().ifPresent(failure -> notes.add(failure.getMessage()));
    return notes;
  }

  private static String name(TrinoOverload target) {
    return Stream.of(target.overload().catalog(), target.schemaName(), target.functionName())
        .map(CreateFunctionText::identifier)
        .collect(joining("."));
  }

  private static String parameters(TrinoOverload target) {
    List<String> names = target.parameterNames();
    return IntStream.range(0, names.size())
        .mapToObj(
            i -> identifier(names.get(i)) + " " + TrinoTypes.toSql(target.parameterTypes().get(i)))
        .collect(joining(", ", "(", ")"));
  }

  private static String returns(TrinoOverload target) {
    return target.overload().isTableFunction() && target.returnType() instanceof RowType columns
        ? "TABLE(" + TrinoTypes.fieldsToSql(columns) + ")"
        : TrinoTypes.toSql(target.returnType());
  }

  private static String identifier(String name) {
    return SqlFormatter.formatSql(new Identifier(name));
  }
}
