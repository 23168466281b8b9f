package dev.icebergudf.cli.source;

import dev.icebergudf.metadata.Definition;
import dev.icebergudf.metadata.DefinitionBuilder;
import dev.icebergudf.metadata.DefinitionVersion;
import dev.icebergudf.metadata.OnNullInput;
import dev.icebergudf.types.StructType;
import dev.icebergudf.types.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;

/**
 * Reads the items of one file's {@code definitions:}. The metadata model checks the same rules, but
 * stops at the first fault and knows no lines.
 */
final class YamlDefinitions {
  private static final List<String> KEYS =
      List.of(
          "parameters",
          "returns",
          "returns-table",
          "sql",
          "deterministic",
          "on-null-input",
          "return-nullable",
          "specific-name",
          "doc",
          "tests");
  private static final List<String> PARAMETER_KEYS = List.of("name", "type", "doc");
  private static final List<String> COLUMN_KEYS = List.of("name", "type");

  /** A parameter or a column. */
  private record Declaration(String name, Type type, Optional<String> doc) {}

  private final Map<List<Type>, Integer> signatureLines = new HashMap<>();
  private final UniqueNames specificNames = new UniqueNames("specific-name");
  private final List<Definition> definitions = new ArrayList<>();
  private final List<FunctionTest> tests = new ArrayList<>();

  List<Definition> definitions() {
    return List.copyOf(definitions);
  }

  List<FunctionTest> tests() {
    return List.copyOf(tests);
  }

  void add(YamlValue item) {
    int problemsBefore = item.file().problemCount();
    item.fields(KEYS).ifPresent(fields -> add(item, fields, problemsBefore));
  }

  private void add(YamlValue item, YamlFields fields, int problemsBefore) {
    Optional<List<YamlValue>> parameterItems = fields.list("parameters");
    Optional<List<Declaration>> parameters =
        parameterItems.flatMap(items -> declarations(items, "parameter", PARAMETER_KEYS));
    String id = parameters.map(declared -> claimSignature(declared, item)).orElse("");
    Optional<DefinitionBuilder> result = result(item, fields);
    Optional<String> specificName = specificName(fields);
    Optional<Boolean> nullable = fields.bool("return-nullable");
    Optional<String> doc = fields.text("doc");
    DefinitionVersion.Builder version = version(fields);
    readTests(fields, id, parameterItems);

    if (item.file().problemCount() == problemsBefore) {
      DefinitionBuilder builder = result.orElseThrow();
      for (Declaration parameter : parameters.orElseThrow()) {
        builder.addParameter(parameter.name(), parameter.type(), parameter.doc().orElse(null));
      }
      specificName.ifPresent(builder::specificName);
      nullable.ifPresent(builder::returnNullable);
      doc.ifPresent(builder::doc);
      definitions.add(builder.build(version.build()));
    }
  }

  private String claimSignature(List<Declaration> parameters, YamlValue item) {
    List<Type> signature = parameters.stream().map(Declaration::type).toList();
    String id = signature.stream().map(Type::toString).collect(Collectors.joining(","));
    Integer first = signatureLines.putIfAbsent(signature, item.line());
    if (first != null) {
      item.report("duplicate signature (%s); the first is on line %s".formatted(id, first));
    }
    return id;
  }

  private Optional<String> specificName(YamlFields fields) {
    return fields.optional("specific-name").flatMap(specificNames::read);
  }

  private void readTests(YamlFields fields, String id, Optional<List<YamlValue>> parameters) {
    boolean scalar = fields.optional("returns").isPresent();
    Optional<YamlValue> table = fields.optional("returns-table");
    YamlTests reader =
        new YamlTests(
            id,
            size(parameters),
            scalar == table.isPresent() ? Optional.empty() : Optional.of(!scalar),
            size(table.flatMap(YamlValue::list)));
    fields.list("tests").orElse(List.of()).forEach(test -> reader.read(test).ifPresent(tests::add));
  }

  private static OptionalInt size(Optional<List<YamlValue>> items) {
    return items.stream().mapToInt(List::size).findFirst();
  }

  private static Optional<DefinitionBuilder> result(YamlValue item, YamlFields fields) {
    Optional<YamlValue> scalar = fields.optional("returns");
    Optional<YamlValue> table = fields.optional("returns-table");
    if (scalar.isPresent() && table.isPresent()) {
      return table.get().refuse("give 'returns' or 'returns-table', not both");
    }
    if (table.isPresent()) {
      return columns(table.get()).map(Definition::table);
    }
    if (scalar.isEmpty() && !fields.isMistyped("returns") && !fields.isMistyped("returns-table")) {
      return item.refuse("missing key 'returns', or 'returns-table' for a table function");
    }
    return scalar.flatMap(YamlDefinitions::type).map(Definition::scalar);
  }

  private static Optional<StructType> columns(YamlValue table) {
    return table
        .nonEmptyList()
        .flatMap(items -> declarations(items, "column", COLUMN_KEYS))
        .map(
            columns ->
                new StructType(
                    columns.stream()
                        .map(column -> new StructType.Field(column.name(), column.type()))
                        .toList()));
  }

  /** All of the declarations, or nothing if one is at fault. */
  private static Optional<List<Declaration>> declarations(
      List<YamlValue> items, String kind, List<String> keys) {
    UniqueNames names = new UniqueNames(kind);
    List<Declaration> declarations = new ArrayList<>();
    for (YamlValue item : items) {
      item.fields(keys).flatMap(fields -> declaration(fields, names)).ifPresent(declarations::add);
    }
    return declarations.size() == items.size() ? Optional.of(declarations) : Optional.empty();
  }

  private static Optional<Declaration> declaration(YamlFields fields, UniqueNames names) {
    Optional<String> name = fields.required("name").flatMap(names::read);
    Optional<Type> type = fields.required("type").flatMap(YamlDefinitions::type);
    Optional<String> doc = fields.text("doc");
    return name.flatMap(known -> type.map(parsed -> new Declaration(known, parsed, doc)));
  }

  private static Optional<Type> type(YamlValue value) {
    try {
      return value.nonEmptyText().map(Type::parse);
    } catch (IllegalArgumentException e) {
      return value.refuse(value.label() + ": " + e.getMessage());
    }
  }

  private static DefinitionVersion.Builder version(YamlFields fields) {
    DefinitionVersion.Builder version = DefinitionVersion.builder();
    fields.bool("deterministic").ifPresent(version::deterministic);
    fields
        .optional("on-null-input")
        .flatMap(YamlDefinitions::onNullInput)
        .ifPresent(version::onNullInput);
    fields.required("sql").flatMap(YamlSql::read).ifPresent(sql -> addBodies(version, sql));
    return version;
  }

  private static void addBodies(DefinitionVersion.Builder version, SourceSql sql) {
    if (sql instanceof SourceSql.PerDialect bodies) {
      bodies.texts().forEach(version::addSql);
    } else {
      YamlSql.DEFAULT_DIALECTS.forEach(name -> version.addSql(name, sql.in(name).orElseThrow()));
    }
  }

  private static Optional<OnNullInput> onNullInput(YamlValue value) {
    return value
        .text()
        .flatMap(
            text ->
                Arrays.stream(OnNullInput.values())
                    .filter(known -> known.toString().equals(text))
                    .findFirst()
                    .or(
                        () ->
                            value.refuse(
                                "'on-null-input' must be call or return-null, not '"
                                    + text
                                    + "'")));
  }
}
