package dev.icebergudf.cli.importing;

import static java.util.stream.Collectors.joining;

import dev.icebergudf.cli.syntax.Identifier;
import dev.icebergudf.cli.syntax.Span;
import dev.icebergudf.cli.syntax.SyntaxNode;
import dev.icebergudf.metadata.Definition;
import dev.icebergudf.metadata.DefinitionBuilder;
import dev.icebergudf.metadata.DefinitionVersion;
import dev.icebergudf.sandbox.sql.Dialect;
import dev.icebergudf.types.PrimitiveType;
import dev.icebergudf.types.StructType;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Reads Spark's SQL functions. */
final class SparkReader implements StatementReader {
  static final String VARIABLE =
      "Spark puts a variable's value in place of its ${...} or :name; write the value there";

  private static final String[] TYPES = {"PrimitiveDataType", "ComplexDataType"};

  @Override
  public List<Identifier> name(SyntaxNode statement) {
    return statement.child("IdentifierReference").orElseThrow().identifiers();
  }

  /** Spark has no overloads. */
  @Override
  public String signature(SyntaxNode statement) {
    return "";
  }

  @Override
  public ParsedFunction read(SyntaxNode statement, String text) throws NotImportableException {
    if (!statement.is("CreateUserDefinedFunction")) {
      throw new NotImportableException("it is a Java class, and has no body in SQL");
    }
    if (statement.text().contains("${")) {
      throw new NotImportableException(VARIABLE);
    }
    TypeReader types = new TypeReader(Dialect.SPARK);
    Set<ParsedFunction.Inferred> inferred = EnumSet.noneOf(ParsedFunction.Inferred.class);
    Optional<DefinitionBuilder> declared = result(statement, types);
    if (declared.isEmpty()) {
      inferred.add(ParsedFunction.Inferred.RESULT);
    }
    DefinitionBuilder overload = declared.orElseGet(() -> withoutResult(statement));
    Map<Integer, String> defaults = new HashMap<>();
    List<SyntaxNode> parameters = itemsOf(statement, "ColDefinitionList");
    for (int i = 0; i < parameters.size(); i++) {
      SyntaxNode parameter = parameters.get(i);
      overload.addParameter(
          nameOf(parameter),
          types.read(parameter.child(TYPES).orElseThrow()),
          option(parameter, "CommentSpec").flatMap(SyntaxNode::string).orElse(null));
      Optional<SyntaxNode> value = option(parameter, "DefaultExpression");
      if (value.isPresent()) {
        defaults.put(i, value.get().rules().get(0).text());
      }
    }
    Optional<SyntaxNode> traits = statement.child("RoutineCharacteristics");
    traits
        .flatMap(each -> each.child("CommentSpec"))
        .flatMap(SyntaxNode::string)
        .ifPresent(overload::doc);
    Span body = StatementReader.afterReturn(statement, text.length());
    Optional<SyntaxNode> determinism = traits.flatMap(each -> each.child("Deterministic"));
    if (determinism.isEmpty()) {
      inferred.add(ParsedFunction.Inferred.DETERMINISM);
    }
    DefinitionVersion version =
        DefinitionVersion.builder()
            .addSql(Dialect.SPARK.toString(), body.of(text))
            .deterministic(determinism.filter(each -> each.says("DETERMINISTIC")).isPresent())
            .build();
    List<String> notes = new ArrayList<>(types.notes());
    if (hasRights(statement, "DEFINER")) {
      notes.add(DEFINER);
    }
    return new ParsedFunction(
        overload.build(version), body, defaults, notes, remarks(statement), inferred);
  }

  /** Spark has no rights of its own, and Databricks reads a function's tables as its owner. */
  @Override
  public boolean runsAsDefiner(FunctionStatement statement) {
    return !hasRights(statement.tree(), "INVOKER");
  }

  private static boolean hasRights(SyntaxNode statement, String whose) {
    return statement
        .child("RoutineCharacteristics")
        .flatMap(each -> each.child("RightsClause"))
        .stream()
        .flatMap(SyntaxNode::all)
        .anyMatch(token -> token.says(whose));
  }

  /** Stands in until Spark has worked the result out. */
  private static DefinitionBuilder withoutResult(SyntaxNode statement) {
    return statement.children().stream().anyMatch(each -> each.says("TABLE"))
        ? Definition.table(new StructType(List.of()))
        : Definition.scalar(PrimitiveType.UNKNOWN);
  }

  private static Optional<DefinitionBuilder> result(SyntaxNode statement, TypeReader types)
      throws NotImportableException {
    List<StructType.Field> columns = new ArrayList<>();
    for (SyntaxNode column : itemsOf(statement, "ColTypeList")) {
      columns.add(
          new StructType.Field(nameOf(column), types.read(column.child(TYPES).orElseThrow())));
    }
    if (!columns.isEmpty()) {
      return Optional.of(Definition.table(new StructType(columns)));
    }
    Optional<SyntaxNode> type = statement.child(TYPES).filter(each -> !each.says("TABLE"));
    return type.isEmpty()
        ? Optional.empty()
        : Optional.of(Definition.scalar(types.read(type.get())));
  }

  /** The comments on a table function's columns, and on the fields of a struct. */
  private static List<String> remarks(SyntaxNode statement) {
    return statement
        .all()
        .filter(node -> node.is("ColType", "ComplexColType"))
        .flatMap(
            field ->
                field
                    .child("CommentSpec")
                    .flatMap(SyntaxNode::string)
                    .map(text -> nameOf(field) + ": " + text)
                    .stream())
        .toList();
  }

  private static List<SyntaxNode> itemsOf(SyntaxNode statement, String list) {
    return statement.child(list).map(SyntaxNode::rules).orElse(List.of());
  }

  private static Optional<SyntaxNode> option(SyntaxNode parameter, String kind) {
    return parameter.children("ColDefinitionOption").stream()
        .flatMap(each -> each.child(kind).stream())
        .findFirst();
  }

  private static String nameOf(SyntaxNode declaration) {
    return declaration.rules().get(0).identifiers().stream()
        .map(Identifier::text)
        .collect(joining());
  }
}
