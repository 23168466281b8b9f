package dev.icebergudf.cli.exporting;

import com.google.common.base.CharMatcher;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.library.Routine;
import dev.icebergudf.cli.syntax.Body;
import dev.icebergudf.cli.syntax.BuiltIns;
import dev.icebergudf.cli.syntax.Call;
import dev.icebergudf.cli.syntax.Literal;
import dev.icebergudf.cli.syntax.Name;
import dev.icebergudf.cli.syntax.Span;
import dev.icebergudf.cli.syntax.Splice;
import dev.icebergudf.cli.syntax.SyntaxNode;
import dev.icebergudf.engine.CastTarget;
import dev.icebergudf.metadata.Parameter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Writes Trino's SQL routines. They are scalars, and hold no query. */
final class TrinoWriter extends StatementWriter {
  /** The text of a typed literal that surely names no zone. */
  private static final Pattern WITHOUT_ZONE = Pattern.compile("([0-9]+-[0-9]+-[0-9]+)?[ 0-9:.]*");

  private final Set<Routine> volatileRoutines = new HashSet<>();

  TrinoWriter(LibraryView library, ExportOptions options) {
    super(library, options);
  }

  /** Trino takes a function's full name, or its own name alone. */
  @Override
  Optional<String> schema(FunctionIdentifier function) {
    return options
        .catalog()
        .map(catalog -> inCatalog(options.catalog(), dialect.quote(function.namespace())));
  }

  @Override
  Routine definedWith(Routine routine) throws NotExportableException {
    String name = routine.function().name();
    if (CharMatcher.anyOf("@$").matchesAnyOf(name)) {
      throw new NotExportableException("Trino takes no @ or $ in a function's name");
    }
    if (options.catalog().isEmpty() && BuiltIns.has(dialect, name)) {
      throw new NotExportableException(
          "a built-in function has its name; pass --catalog to keep its namespace");
    }
    for (Routine other : library.all().overloads(routine.function())) {
      if (!other.equals(routine)
          && signature(other).equals(signature(routine))
          && !signature(routine).contains(Optional.<String>empty())) {
        throw new NotExportableException("Trino cannot tell it from " + other);
      }
    }
    return routine;
  }

  @Override
  Body body(Routine routine) throws NotExportableException {
    if (routine.isTableFunction()) {
      throw new NotExportableException("Trino has no table functions in SQL");
    }
    Body body = library.body(routine);
    for (Optional<String> inner = bareExpression(body);
        inner.isPresent();
        inner = bareExpression(body)) {
      body = library.parse(routine, inner.get());
    }
    if (body.holdsQuery()) {
      throw new NotExportableException("Trino's own functions cannot hold a query");
    }
    return body;
  }

  @Override
  List<String> write(Routine routine, Body body) throws NotExportableException {
    List<String> parameters = new ArrayList<>();
    for (Parameter parameter : routine.parameters()) {
      parameters.add(dialect.quote(parameter.name()) + " " + type(parameter.type()));
    }
    String result = type(routine.overload().returnType());
    List<String> lines = new ArrayList<>();
    lines.add(
        "CREATE OR REPLACE FUNCTION %s(%s)"
            .formatted(name(routine.function()), String.join(", ", parameters)));
    lines.add("RETURNS " + result);
    // Trino works this out for itself, and refuses a statement that says otherwise.
    if (body.calls().stream().anyMatch(call -> isVolatile(routine, call))) {
      volatileRoutines.add(routine);
      lines.add("NOT DETERMINISTIC");
    }
    if (routine.returnsNullOnNullInput()) {
      lines.add("RETURNS NULL ON NULL INPUT");
    }
    lines.add("SECURITY INVOKER");
    library.doc(routine).ifPresent(doc -> lines.add("COMMENT " + dialect.string(doc)));
    lines.add(
        "RETURN "
            + TrinoConversions.result(
                expression(routine, body), resultOf(routine), choosesZone(routine, body)));
    if (options.catalog().isEmpty()) {
      notes.add(
          "the names have no namespace, so they go to Trino's default function schema,"
              + " which must be on the path; pass --catalog to keep the namespaces");
    }
    return List.of(String.join("\n", lines));
  }

  private List<Optional<String>> signature(Routine routine) {
    return routine.overload().signature().stream().map(dialect.types()::toEngine).toList();
  }

  /** The {@code e} of a body that is {@code SELECT e}, or that in brackets, and no more. */
  private Optional<String> bareExpression(Body body) {
    if (!body.holdsQuery()) {
      return Optional.empty();
    }
    String sql = body.span().of(body.sql());
    if (!(library.parser().statement(sql) instanceof SyntaxNode root)) {
      return Optional.empty();
    }
    return root.as("Subquery")
        .map(brackets -> brackets.rules().get(0).text())
        .or(
            () ->
                root.as("QuerySpecification")
                    .filter(select -> select.children().size() == 2)
                    .flatMap(select -> select.child("SelectSingle"))
                    .map(item -> item.rules().get(0).text()));
  }

  private boolean isVolatile(Routine caller, Call call) {
    return BuiltIns.has(dialect, call.name())
        ? BuiltIns.isVolatileInTrino(call.name().last().text())
        : library.candidates(caller, call).stream().anyMatch(volatileRoutines::contains);
  }

  /**
   * Whether a body may make an instant in a zone of its own. Arguments and the library's results
   * have the session's.
   */
  private boolean choosesZone(Routine routine, Body body) {
    return body.calls().stream()
            .anyMatch(
                call ->
                    BuiltIns.has(dialect, call.name())
                        ? BuiltIns.choosesZoneInTrino(call.name().last().text())
                        : library.callee(routine, call).isEmpty())
        || body.literals().stream()
            .anyMatch(
                literal ->
                    literal.kind() == Literal.Kind.TYPED
                        && !WITHOUT_ZONE.matcher(literal.value()).matches())
        || library.parser().tokens(body.sql()).stream().anyMatch(token -> token.says("ZONE"));
  }

  private String expression(Routine routine, Body body) throws NotExportableException {
    Splice splice = new Splice(dialect, body);
    for (Name reference : body.references()) {
      Optional<Parameter> parameter = routine.parameterOf(reference);
      if (parameter.isEmpty()) {
        continue;
      }
      String name = parameter.get().name();
      boolean qualified = routine.isQualifiedParameter(reference);
      if (qualified && body.aliases().stream().anyMatch(alias -> alias.name().is(name))) {
        throw new NotExportableException(
            "Trino has no name for the parameter %s where a lambda's variable hides it; rename the variable"
                .formatted(name));
      }
      Span span =
          reference.first().span().through(reference.identifiers().get(qualified ? 1 : 0).span());
      String value =
          TrinoConversions.argument(
              qualified ? dialect.quote(name) : span.of(body.sql()),
              CastTarget.parameter(routine.toString(), parameter.get()));
      splice.replace(span, () -> value);
    }
    for (Call call : body.calls()) {
      library
          .callee(routine, call)
          .ifPresent(
              callee ->
                  splice.replace(
                      call.span(), () -> name(callee) + arguments(routine, body, call, splice)));
    }
    return splice.text(body.span());
  }
}
