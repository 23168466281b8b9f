package dev.icebergudf.metadata;

import com.google.common.base.Ascii;
import dev.icebergudf.types.StructType;
import dev.icebergudf.types.Type;
import java.util.List;
import java.util.Optional;

/** One overload of a function: a signature, and the versions that implement it. */
public final class Definition extends JsonBacked {
  private final String definitionId;
  private final Optional<String> specificName;
  private final List<Parameter> parameters;
  private final List<Type> signature;
  private final FunctionType functionType;
  private final Type returnType;
  private final boolean returnNullable;
  private final List<DefinitionVersion> versions;
  private final DefinitionVersion currentVersion;
  private final Optional<String> doc;

  Definition(JsonCursor json) {
    super(json);
    this.parameters = readParameters(json.required("parameters"));
    this.signature = parameters.stream().map(Parameter::type).toList();
    this.definitionId = readId(json.required("definition-id"), signature);
    this.specificName = json.optional("specific-name").map(JsonCursor::asName);
    this.functionType = json.required("function-type").asOneOf(FunctionType.values());
    this.returnType = readReturnType(json.required("return-type"), functionType);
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

  private static Type readReturnType(JsonCursor json, FunctionType functionType) {
    Type type = TypeJson.read(json);
    json.expect(
        functionType == FunctionType.UDF || type instanceof StructType,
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

  /** The type of the result: a {@link StructType} of the columns, for a table function. */
  public Type returnType() {
    return returnType;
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
