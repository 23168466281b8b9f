package dev.icebergudf.cli.translate.tospark;

import static dev.icebergudf.cli.translate.sql.Expressions.NULL;
import static dev.icebergudf.cli.translate.sql.Expressions.enclose;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.BIGINT;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.UNKNOWN;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Streams;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.library.Callee;
import dev.icebergudf.cli.library.Routine;
import dev.icebergudf.cli.syntax.BuiltIns;
import dev.icebergudf.cli.syntax.Name;
import dev.icebergudf.cli.syntax.SyntaxNode;
import dev.icebergudf.cli.translate.Original;
import dev.icebergudf.cli.translate.sql.Layout;
import dev.icebergudf.cli.translate.sql.Precedence;
import dev.icebergudf.cli.translate.sql.Sql;
import dev.icebergudf.cli.translate.sql.SqlType;
import dev.icebergudf.cli.translate.sql.SqlType.RowOf;
import dev.icebergudf.cli.translate.tospark.invocation.OnError;
import dev.icebergudf.cli.translate.tospark.invocation.Rule;
import dev.icebergudf.cli.translate.tospark.value.Coercions;
import dev.icebergudf.cli.translate.tospark.value.Value;
import dev.icebergudf.metadata.Definition;
import dev.icebergudf.sandbox.sql.Dialect;
import dev.icebergudf.types.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A call of a function of the library, which stays a call of the same overload. */
record LibraryCall(Place place, Name name, List<SyntaxNode> arguments, boolean isTable) {
  Value scalar() {
    if (place.onError() != OnError.RAISE) {
      throw place.refusal("Spark has no TRY for the errors of another function");
    }
    List<Value> values = values();
    Sql result = write(values).orNull();
    SqlType type =
        declaredType()
            .orElseGet(
                () ->
                    analyzer()
                        .columnsOf("SELECT " + standIn(values), place.node())
                        .get(0)
                        .value()
                        .type());
    Context.checkType(place.node(), type);
    boolean isDeterministic =
        overloads().stream().allMatch(each -> each.currentVersion().deterministic());
    return Value.of(isDeterministic ? result : result.with(Sql.Trait.VOLATILE), type);
  }

  Relation table() {
    List<Value> values = values();
    Layout layout =
        Layout.sequence(Layout.text("TABLE("), write(values).layout(), Layout.text(")"));
    return new Relation(
        layout,
        declaredType()
            .map(RowOf.class::cast)
            .map(
                row ->
                    Streams.zip(
                            row.names().stream(),
                            row.parts().stream(),
                            (column, type) -> new Column("", column, Value.of(NULL, type)))
                        .toList())
            .orElseGet(
                () ->
                    analyzer()
                        .columnsOf("SELECT * FROM TABLE(" + standIn(values) + ")", place.node())));
  }

  private List<Value> values() {
    List<SyntaxNode> nodes = arguments.stream().map(Syntax::last).toList();
    return place.operands(Rule.Kind.READS_NULL, nodes).values();
  }

  private Analyzer analyzer() {
    return place.context().analyzer();
  }

  private Optional<FunctionIdentifier> function() {
    Original original = place.context().original();
    return place
        .context()
        .callees()
        .find(Dialect.TRINO, original.function().namespace(), name)
        .map(Callee::function);
  }

  /** The overloads that take this many arguments. A body does not call its own. */
  private List<Definition> overloads() {
    Original original = place.context().original();
    return function().stream()
        .flatMap(
            function ->
                Routine.allOf(function, requireNonNull(original.library().get(function))).stream())
        .filter(each -> !each.equals(new Routine(original.function(), original.overload())))
        .filter(
            each ->
                each.isTableFunction() == isTable && each.parameters().size() == arguments.size())
        .map(Routine::overload)
        .toList();
  }

  /** The type of the result, if it does not depend on which overload Trino picks. */
  private Optional<SqlType> declaredType() {
    List<Type> types = overloads().stream().map(Definition::returnType).distinct().toList();
    return types.size() == 1 ? Optional.of(analyzer().types().of(types.get(0))) : Optional.empty();
  }

  private Sql write(List<Value> values) {
    if (overloads().isEmpty()) {
      throw place.refusal("it is no built-in with a rule, and no function of the library");
    }
    place.context().use(isTable ? "table functions of the library" : "calls of the library");
    List<String> parts = new ArrayList<>(Syntax.inSpark(name.parts()));
    if (BuiltIns.has(Dialect.SPARK, name)) {
      parts.addAll(0, function().orElseThrow().namespace());
    }
    List<Sql> written = new ArrayList<>();
    for (int i = 0; i < values.size(); i++) {
      Sql value = argument(values.get(i));
      written.add(
          Syntax.ownName(arguments.get(i))
              .map(
                  each ->
                      Sql.of(
                          "=>",
                          List.of(value),
                          Precedence.OR,
                          Layout.sequence(
                              Layout.identifier(each), Layout.text(" => "), value.layout())))
              .orElse(value));
    }
    return enclose("call", Layout.identifier(parts).format(Dialect.SPARK) + "(", written, ")");
  }

  /** An argument has Trino's very type, unless it can only widen to that of the one overload. */
  private Sql argument(Value value) {
    boolean widens = value.type() == BIGINT && overloads().size() == 1;
    return widens ? value.sql() : Coercions.exactly(value).sql();
  }

  /** The call for Trino, with a null of its type for each argument that is no literal. */
  private String standIn(List<Value> values) {
    List<String> texts = new ArrayList<>();
    for (int i = 0; i < values.size(); i++) {
      Value value = values.get(i);
      String label =
          Syntax.ownName(arguments.get(i))
              .map(each -> Dialect.TRINO.quote(each) + " => ")
              .orElse("");
      texts.add(
          value.sql().isConstant() || value.type().contains(UNKNOWN::equals)
              ? arguments.get(i).text()
              : label + "CAST(NULL AS " + value.type().spell(Dialect.TRINO) + ")");
    }
    return Layout.identifier(name.parts()).format(Dialect.TRINO)
        + "("
        + String.join(", ", texts)
        + ")";
  }
}
