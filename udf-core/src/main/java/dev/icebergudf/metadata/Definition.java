package dev.icebergudf.metadata;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import dev.icebergudf.types.StructType;
import dev.icebergudf.types.Type;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** One overload of a function: a signature, and the versions that implement it. */
public final class Definition extends JsonBacked {
  private final String definitionId;
  private final Optional<String> specificName;
  private final List<Parameter> parameters;
  private final List<Type> signature;
  private final FunctionType functionType;
  private final Type returnType;
  private final List<String> unknownTypes;
  private final boolean returnNullable;
  private final List<DefinitionVersion> versions;
  private final DefinitionVersion currentVersion;
  private final Optional<String> doc;

  Definition(JsonCursor json) {
    super(json);
    this.parameters = readParameters(json.required("parameters"));
    this.signature = parameters.stream().map(Parameter::type).toList();
    JsonCursor id = json.required("definition-id");
    this.definitionId = hasKnownSignature() ? readId(id, signature) : id.asString();
    this.specificName = json.optional("specific-name").map(JsonCursor::asName);
    this.functionType = json.required("function-type").asOneOf(FunctionType.values());
    TypeJson.Read result = readReturnType(json.required("return-type"), functionType);
    this.returnType =
        result.unknownName().isPresent() && functionType == FunctionType.UDTF
            ? new StructType(List.of())
            : result.type();
    this.unknownTypes =
        Stream.concat(
                parameters.stream().map(Parameter::unknownType), Stream.of(result.unknownName()))
            .flatMap(Optional::stream)
            .distinct()
            .toList();
    this.returnNullable = json.optional("return-nullable").map(JsonCursor::asBoolean).orElse(true);
    this.versions = readVersions(json.required("versions"));
    JsonCursor current = json.required("current-version-id");
    this.currentVersion =
        version(current.asInt())
            .orElseThrow(() -> current.unexpected("the version-id of one of the versions"));
    this.doc = json.optional("doc").map(JsonCursor::asString);
  }

  private static List<Parameter> readParameters(JsonCursor json) {
    UniqueValues names = new UniqueValues();
    return json.asList(
        parameter -> {
          names.addName(parameter.required("name"));
          return new Parameter(parameter);
        });
  }

  private static String readId(JsonCursor json, List<Type> signature) {
    String canonical = DefinitionIds.of(signature);
    json.expect(
        DefinitionIds.comparable(json.asString()).equals(DefinitionIds.comparable(canonical)),
        "\"" + Ascii.truncate(canonical, 200, "...") + "\", the types of the parameters");
    return json.asString();
  }

  private static TypeJson.Read readReturnType(JsonCursor json, FunctionType functionType) {
    TypeJson.Read type = TypeJson.read(json);
    json.expect(
        functionType == FunctionType.UDF
            || type.type() instanceof StructType
            || type.unknownName().isPresent(),
        "a struct, since function-type is \"udtf\"");
    return type;
  }

  private static List<DefinitionVersion> readVersions(JsonCursor json) {
    UniqueValues ids = new UniqueValues();
    return json.asList(
        version -> {
          JsonCursor id = version.required("version-id");
          ids.add(Integer.toString(id.asInt()), id);
          return new DefinitionVersion(version);
        });
  }

  /** Starts the definition of a scalar function. */
  public static DefinitionBuilder scalar(Type returnType) {
    return new DefinitionBuilder(FunctionType.UDF, returnType);
  }

  /** Starts the definition of a table function. */
  public static DefinitionBuilder table(StructType columns) {
    return new DefinitionBuilder(FunctionType.UDTF, columns);
  }

  /** The ID as it was written. Compare {@link #signature()} instead: IDs escape nothing. */
  public String definitionId() {
    return definitionId;
  }

  public Optional<String> specificName() {
    return specificName;
  }

  public List<Parameter> parameters() {
    return parameters;
  }

  /** The types of the parameters, which set this definition apart from the function's others. */
  public List<Type> signature() {
    return signature;
  }

  public FunctionType functionType() {
    return functionType;
  }

  public boolean isTableFunction() {
    return functionType == FunctionType.UDTF;
  }

  /** The type of the result: a {@link StructType} of the columns, for a table function. */
  public Type returnType() {
    return returnType;
  }

  /** The columns of a table function. A scalar has none. */
  public List<StructType.Field> columns() {
    return isTableFunction() ? ((StructType) returnType).fields() : List.of();
  }

  /** Such as {@code int}, or {@code table(name string, price long)}. */
  public String describeResult() {
    if (!isTableFunction()) {
      return returnType.toString();
    }
    return columns().stream()
        .map(column -> column.name() + " " + column.type())
        .collect(joining(", ", "table(", ")"));
  }

  /**
   * The types in a catalog's answer that this library does not know, as they are written. With any,
   * the definition cannot be called: such a parameter or result has the type {@code unknown}, and
   * such a table has no columns.
   */
  public List<String> unknownTypes() {
    return unknownTypes;
  }

  boolean hasKnownSignature() {
    return parameters.stream().allMatch(parameter -> parameter.unknownType().isEmpty());
  }

  public boolean returnNullable() {
    return returnNullable;
  }

  public List<DefinitionVersion> versions() {
    return versions;
  }

  public Optional<DefinitionVersion> version(int versionId) {
    return versions.stream().filter(version -> version.versionId() == versionId).findFirst();
  }

  /** The version that {@code current-version-id} names, which need not be the newest. */
  public DefinitionVersion currentVersion() {
    return currentVersion;
  }

  public Optional<String> doc() {
    return doc;
  }

  @Override
  public String toString() {
    return functionType + "(" + definitionId + ") " + currentVersion;
  }
}
