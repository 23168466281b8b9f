package dev.icebergudf.cli.source.reader;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Maps;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.source.Finding;
import dev.icebergudf.cli.source.FunctionTest;
import dev.icebergudf.cli.source.OverloadNotes;
import dev.icebergudf.cli.source.SourceSql;
import dev.icebergudf.cli.source.SqlOrigin;
import dev.icebergudf.cli.source.Tolerance;
import dev.icebergudf.cli.source.TranslationMark;
import dev.icebergudf.cli.source.TypeNames;
import dev.icebergudf.cli.translate.Difference;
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
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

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
          TranslationMark.KEY,
          "accept",
          "deterministic",
          "on-null-input",
          "return-nullable",
          "specific-name",
          "doc",
          "assume",
          "tolerance",
          "tests");
  private static final List<String> PARAMETER_KEYS = List.of("name", "type", "doc", "default");
  private static final List<String> COLUMN_KEYS = List.of("name", "type");

  /** The keys whose values each overload that a default makes has a copy of. */
  private static final List<String> REPEATED_KEYS =
      List.of("parameters", "returns", "returns-table", "doc");

  private final FunctionIdentifier function;
  private final Map<List<Type>, Integer> signatureLines = new HashMap<>();
  private final UniqueNames specificNames = new UniqueNames("specific-name");
  private final List<Definition> definitions = new ArrayList<>();
  private final List<FunctionTest> tests = new ArrayList<>();
  private final Map<String, OverloadNotes> notes = new HashMap<>();

  // The parameters of every overload, and of those that a default calls.
  private final List<List<Declaration>> overloads = new ArrayList<>();
  private final List<List<Declaration>> called = new ArrayList<>();

  YamlDefinitions(FunctionIdentifier function) {
    this.function = function;
  }

  List<Definition> definitions() {
    return List.copyOf(definitions);
  }

  List<FunctionTest> tests() {
    return List.copyOf(tests);
  }

  Map<String, OverloadNotes> notes() {
    return Map.copyOf(notes);
  }

  void addAll(List<YamlValue> items) {
    for (YamlValue item : items) {
      int problemsBefore = item.file().problemCount();
      item.fields(KEYS).ifPresent(fields -> add(item, fields, problemsBefore));
      if (overloads.size() > Sources.MAX_OVERLOADS) {
        item.report(Sources.TOO_MANY_OVERLOADS);
        return;
      }
    }
    for (List<Declaration> target : called) {
      overloads.stream()
          .filter(other -> other.size() == target.size())
          .filter(other -> Defaults.lookAlike(target, other) && !id(other).equals(id(target)))
          .forEach(
              other ->
                  target
                      .get(target.size() - 1)
                      .item()
                      .report(
                          "an engine cannot tell (%s) from (%s), so this default could reach the wrong overload"
                              .formatted(id(target), id(other))));
    }
  }

  private void add(YamlValue item, YamlFields fields, int problemsBefore) {
    Optional<List<YamlValue>> parameterItems = fields.list("parameters");
    Optional<List<Declaration>> declared =
        parameterItems.flatMap(items -> declarations(items, "parameter", PARAMETER_KEYS));
    List<Declaration> parameters = declared.orElse(List.of());
    Defaults defaults = new Defaults(function, parameters);
    if (!hasRoomFor(parameters.size() - defaults.required(), item, fields)) {
      return;
    }
    Map<Integer, String> ids = new HashMap<>();
    for (int count = defaults.required();
        declared.isPresent() && count <= parameters.size();
        count++) {
      ids.put(count, claimSignature(parameters.subList(0, count), item));
    }
    Optional<Supplier<DefinitionBuilder>> result = result(item, fields);
    Optional<String> specificName = fields.optional("specific-name").flatMap(specificNames::read);
    Optional<Boolean> nullable = fields.bool("return-nullable");
    Optional<String> doc = fields.text("doc");
    Function<Map<String, String>, DefinitionVersion> version = version(fields);
    Map<String, YamlSql.Body> written =
        fields.required("sql").map(YamlSql::bodies).orElse(Map.of());
    Map<String, String> bodies = Maps.transformValues(written, YamlSql.Body::sql);
    List<String> dialects = List.copyOf(bodies.keySet());
    defaults.check(dialects);
    Optional<SourceSql> assumption = fields.optional("assume").flatMap(YamlSql::read);
    Tolerance tolerance =
        fields.optional("tolerance").flatMap(YamlValue::tolerance).orElse(Tolerance.NONE);
    readTests(fields, ids, tolerance);
    Set<String> accepted = accepted(fields);
    Optional<TranslationMark> mark = fields.own(TranslationMark.KEY).flatMap(YamlDefinitions::mark);
    if (item.file().problemCount() > problemsBefore) {
      return;
    }

    boolean table = fields.optional("returns-table").isPresent();
    for (int count = parameters.size(); count >= defaults.required(); count--) {
      DefinitionBuilder builder = result.orElseThrow().get();
      for (Declaration parameter : parameters.subList(0, count)) {
        builder.addParameter(parameter.name(), parameter.type(), parameter.doc().orElse(null));
      }
      boolean whole = count == parameters.size();
      specificName.filter(name -> whole).ifPresent(builder::specificName);
      nullable.ifPresent(builder::returnNullable);
      doc.ifPresent(builder::doc);
      definitions.add(
          builder.build(version.apply(whole ? bodies : defaults.bodies(count, table, dialects))));
      notes.put(
          id(parameters.subList(0, count)),
          new OverloadNotes(
              item.line(),
              assumption,
              tolerance,
              defaults.omitted(count),
              accepted,
              mark,
              whole ? origins(written) : Map.of()));
      if (!whole) {
        called.add(parameters.subList(0, count + 1));
      }
    }
  }

  private static Map<String, SqlOrigin> origins(Map<String, YamlSql.Body> bodies) {
    Map<String, SqlOrigin> origins = new HashMap<>();
    bodies.forEach((dialect, body) -> origins.put(dialect.toLowerCase(Locale.ROOT), body.origin()));
    return Map.copyOf(origins);
  }

  private static Set<String> accepted(YamlFields fields) {
    List<String> findings = Stream.of(Finding.values()).map(Finding::toString).toList();
    List<String> differences = Stream.of(Difference.values()).map(Difference::toString).toList();
    List<String> known = Stream.concat(findings.stream(), differences.stream()).toList();
    ImmutableSet.Builder<String> accepted = ImmutableSet.builder();
    for (YamlValue item : fields.own("accept").flatMap(YamlValue::list).orElse(List.of())) {
      Optional<String> name = item.nonEmptyText();
      name.ifPresent(accepted::add);
      if (name.isPresent() && !known.contains(name.get())) {
        String guess =
            Spelling.nearest(name.get(), known, 2)
                .map(meant -> " did you mean '" + meant + "'? The")
                .orElse(" the");
        item.report(
            "cannot accept '%s';%s findings are %s; the differences are %s"
                .formatted(
                    name.get(),
                    guess,
                    String.join(", ", findings),
                    String.join(", ", differences)));
      }
    }
    return accepted.build();
  }

  private static Optional<TranslationMark> mark(YamlValue value) {
    String fault =
        " is not as translate writes it; delete it and the translated body, and translate again";
    return value
        .text()
        .flatMap(text -> TranslationMark.parse(text).or(() -> value.refuse(value.label() + fault)));
  }

  /** Counts the overloads that some defaults make, and reports it if the file gets too large. */
  private static boolean hasRoomFor(int defaults, YamlValue item, YamlFields fields) {
    Optional<String> excess =
        REPEATED_KEYS.stream()
            .filter(key -> defaults > 0)
            .flatMap(key -> fields.optional(key).stream())
            .flatMap(value -> item.file().size().add(value.node(), defaults).stream())
            .findFirst();
    excess.ifPresent(
        what ->
            item.report(
                "with an overload written out for each of these %s defaults, the file has %s"
                    .formatted(defaults, what)));
    return excess.isEmpty();
  }

  private String claimSignature(List<Declaration> parameters, YamlValue item) {
    overloads.add(parameters);
    List<Type> signature = parameters.stream().map(Declaration::type).toList();
    Integer first = signatureLines.putIfAbsent(signature, item.line());
    if (first != null) {
      item.report(
          "duplicate signature (%s); the first is on line %s".formatted(id(parameters), first));
    }
    return id(parameters);
  }

  private static String id(List<Declaration> parameters) {
    return parameters.stream().map(each -> each.type().toString()).collect(Collectors.joining(","));
  }

  private void readTests(YamlFields fields, Map<Integer, String> ids, Tolerance tolerance) {
    boolean scalar = fields.optional("returns").isPresent();
    Optional<YamlValue> table = fields.optional("returns-table");
    YamlTests reader =
        new YamlTests(
            ids,
            scalar == table.isPresent() ? Optional.empty() : Optional.of(!scalar),
            table.flatMap(YamlValue::list).map(List::size),
            tolerance);
    fields.list("tests").orElse(List.of()).forEach(test -> reader.read(test).ifPresent(tests::add));
  }

  private static Optional<Supplier<DefinitionBuilder>> result(YamlValue item, YamlFields fields) {
    Optional<YamlValue> scalar = fields.optional("returns");
    Optional<YamlValue> table = fields.optional("returns-table");
    if (scalar.isPresent() && table.isPresent()) {
      return table.get().refuse("give 'returns' or 'returns-table', not both");
    }
    if (table.isPresent()) {
      return columns(table.get()).map(columns -> () -> Definition.table(columns));
    }
    if (scalar.isEmpty() && !fields.isMistyped("returns") && !fields.isMistyped("returns-table")) {
      return item.refuse("missing key 'returns', or 'returns-table' for a table function");
    }
    return scalar.flatMap(YamlDefinitions::type).map(type -> () -> Definition.scalar(type));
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
      item.fields(keys)
          .flatMap(fields -> declaration(item, fields, names))
          .ifPresent(declarations::add);
    }
    return declarations.size() == items.size() ? Optional.of(declarations) : Optional.empty();
  }

  private static Optional<Declaration> declaration(
      YamlValue item, YamlFields fields, UniqueNames names) {
    Optional<String> name = fields.required("name").flatMap(names::read);
    Optional<Type> type = fields.required("type").flatMap(YamlDefinitions::type);
    Optional<String> doc = fields.text("doc");
    Optional<SourceSql> value = fields.given("default").flatMap(YamlSql::read);
    return name.flatMap(
        known -> type.map(parsed -> new Declaration(known, parsed, doc, value, item)));
  }

  private static Optional<Type> type(YamlValue value) {
    try {
      return value.nonEmptyText().map(TypeNames::parse);
    } catch (IllegalArgumentException e) {
      return value.refuse(value.label() + ": " + e.getMessage());
    }
  }

  /** Makes a version with the definition's settings, from its bodies. */
  private static Function<Map<String, String>, DefinitionVersion> version(YamlFields fields) {
    Optional<Boolean> deterministic = fields.bool("deterministic");
    Optional<OnNullInput> onNull =
        fields.optional("on-null-input").flatMap(YamlDefinitions::onNullInput);
    return bodies -> {
      DefinitionVersion.Builder version = DefinitionVersion.builder();
      deterministic.ifPresent(version::deterministic);
      onNull.ifPresent(version::onNullInput);
      bodies.forEach(version::addSql);
      return version.build();
    };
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
