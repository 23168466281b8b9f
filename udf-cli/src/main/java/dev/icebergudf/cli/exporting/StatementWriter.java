package dev.icebergudf.cli.exporting;

import com.google.common.primitives.Ints;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.library.Routine;
import dev.icebergudf.cli.syntax.Body;
import dev.icebergudf.cli.syntax.Call;
import dev.icebergudf.cli.syntax.Literal;
import dev.icebergudf.cli.syntax.Span;
import dev.icebergudf.cli.syntax.Splice;
import dev.icebergudf.engine.CastTarget;
import dev.icebergudf.sandbox.sql.Dialect;
import dev.icebergudf.types.PrimitiveType;
import dev.icebergudf.types.Type;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Writes the statements of one engine. */
abstract sealed class StatementWriter permits TrinoWriter, SparkWriter {
  final LibraryView library;
  final ExportOptions options;
  final Dialect dialect;
  final Set<String> notes = new LinkedHashSet<>();

  StatementWriter(LibraryView library, ExportOptions options) {
    this.library = library;
    this.options = options;
    this.dialect = options.dialect();
  }

  /** Spells the schema that is to hold a function, unless the engine is to choose it. */
  abstract Optional<String> schema(FunctionIdentifier function);

  /** The overload whose statement defines this one too, which may be itself. */
  abstract Routine definedWith(Routine routine) throws NotExportableException;

  /** An overload's body, unless the engine's own functions cannot have it. */
  abstract Body body(Routine routine) throws NotExportableException;

  /** The statements that define an overload. Those that it calls have been written. */
  abstract List<String> write(Routine routine, Body body) throws NotExportableException;

  /** Adds what must run before and after all the statements. */
  List<String> enclose(List<String> statements) {
    return statements;
  }

  final String name(FunctionIdentifier function) {
    return schema(function).map(schema -> schema + ".").orElse("") + dialect.quote(function.name());
  }

  final String inCatalog(Optional<String> catalog, String name) {
    return catalog.map(each -> dialect.quote(each) + ".").orElse("") + name;
  }

  final String type(Type type) throws NotExportableException {
    return dialect
        .types()
        .toEngine(type)
        .orElseThrow(() -> new NotExportableException("the engine has no type for " + type));
  }

  static CastTarget resultOf(Routine routine) {
    return new CastTarget(routine.toString(), "the result", routine.overload().returnType());
  }

  /**
   * The brackets of a call of the library. Where one overload fits, the arguments go by position,
   * which every release takes, and a literal gets the cast that a plugin would have given it.
   */
  final String arguments(Routine caller, Body body, Call call, Splice splice) {
    List<Routine> candidates = library.candidates(caller, call);
    if (candidates.size() > 1) {
      return splice.text(new Span(call.name().span().end(), call.span().end()));
    }
    Routine callee = candidates.get(0);
    List<Span> values = callee.bind(call).orElseThrow();
    List<String> arguments = new ArrayList<>();
    for (int i = 0; i < values.size(); i++) {
      Span value = values.get(i);
      Type type = callee.parameters().get(i).type();
      String text = splice.text(value);
      boolean converts = body.literalAt(value).filter(each -> converts(each, type)).isPresent();
      arguments.add(converts ? dialect.types().cast(text, type) : text);
    }
    return "(" + String.join(", ", arguments) + ")";
  }

  private static boolean converts(Literal literal, Type type) {
    return switch (literal.kind()) {
      case STRING -> type != PrimitiveType.STRING;
      case NUMBER ->
          type != PrimitiveType.DOUBLE
              && !((type == PrimitiveType.INT || type == PrimitiveType.LONG)
                  && Ints.tryParse(literal.value()) != null);
      case TYPED -> type == PrimitiveType.TIMESTAMP;
      case NULL, BOOLEAN, OTHER -> false;
    };
  }
}
