package dev.icebergudf.resolve;

import static java.util.stream.Collectors.joining;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.catalog.FunctionLabels;
import dev.icebergudf.catalog.LoadedFunction;
import dev.icebergudf.metadata.Definition;
import dev.icebergudf.metadata.DefinitionVersion;
import dev.icebergudf.metadata.OnNullInput;
import dev.icebergudf.metadata.Parameter;
import dev.icebergudf.metadata.SqlRepresentation;
import dev.icebergudf.resolve.ResolutionException.Reason;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** One definition of a function at its current version, as one engine's catalog sees it. */
public final class Overload {
  private final String catalog;
  private final LoadedFunction function;
  private final Definition definition;
  private final ResolutionSettings settings;

  private Overload(
      String catalog, LoadedFunction function, Definition definition, ResolutionSettings settings) {
    this.catalog = catalog;
    this.function = function;
    this.definition = definition;
    this.settings = settings;
  }

  /** The overloads of a function, in a catalog that the engine calls {@code catalog}. */
  public static List<Overload> allOf(
      String catalog, LoadedFunction function, ResolutionSettings settings) {
    return function.metadata().definitions().stream()
        .map(definition -> new Overload(catalog, function, definition, settings))
        .toList();
  }

  public String catalog() {
    return catalog;
  }

  public FunctionIdentifier identifier() {
    return function.identifier();
  }

  public Definition definition() {
    return definition;
  }

  public List<Parameter> parameters() {
    return definition.parameters();
  }

  public DefinitionVersion version() {
    return definition.currentVersion();
  }

  public boolean isTableFunction() {
    return definition.isTableFunction();
  }

  /** Whether a null argument gives a null result, or no rows, without running the body. */
  public boolean returnsNullOnNullInput() {
    return version().onNullInput() == OnNullInput.RETURN_NULL;
  }

  /** The owner, tags and deprecation of its function. */
  public FunctionLabels labels() {
    return FunctionLabels.of(function.metadata());
  }

  public boolean isSecure() {
    return function.metadata().secure();
  }

  /** The overload's own doc, or else the function's. */
  public Optional<String> doc() {
    return definition.doc().or(() -> function.metadata().doc());
  }

  /** Such as {@code udf.sales.add_one}. */
  public String name() {
    return catalog + "." + identifier();
  }

  /** Such as {@code udf.sales.add_one(x int)}. */
  public String signature() {
    return parameters().stream().map(Parameter::toString).collect(joining(", ", name() + "(", ")"));
  }

  /** The body in the first of the configured dialects that has one. */
  public Optional<SqlRepresentation> findBody() {
    return settings.dialects().stream()
        .flatMap(each -> version().sqlFor(each).stream())
        .findFirst();
  }

  /**
   * The body in the first of the configured dialects that has one.
   *
   * @throws ResolutionException naming the dialects that exist, if none does, or a type that this
   *     library does not know
   */
  public SqlRepresentation body() {
    checkTypesKnown();
    return findBody().orElseThrow(() -> failure(Reason.MISSING_DIALECT, missingDialect()));
  }

  /**
   * Checks that this library knows the types of the parameters and the result.
   *
   * @throws ResolutionException naming those that it does not
   */
  public void checkTypesKnown() {
    if (!definition.unknownTypes().isEmpty()) {
      throw unsupported(
          "this release of iceberg-udf does not know the type "
              + String.join(" or ", definition.unknownTypes()));
    }
  }

  private String missingDialect() {
    List<String> existing = version().dialects();
    return "it has no body in dialect "
        + String.join(" or ", settings.dialects())
        + (existing.isEmpty()
            ? ", nor in any other"
            : "; its dialects are " + String.join(", ", existing));
  }

  /**
   * Checks that the body may stand in a plan that the caller can read.
   *
   * @throws ResolutionException if the function is secure and the settings do not allow that
   */
  public void checkInlinable() {
    if (isSecure() && !settings.allowSecureInlining()) {
      throw failure(
          Reason.SECURE,
          "it is secure, and the query plan would show its body; "
              + "set allow-secure-inlining on the catalog to accept that");
    }
  }

  /** An error for a type or a feature that the engine lacks. The text must not quote the body. */
  public ResolutionException unsupported(String why) {
    return failure(Reason.UNSUPPORTED, why);
  }

  /** An error for a body that the engine refused. A secure function's gives no detail. */
  public ResolutionException invalidBody(String detail) {
    return failure(
        Reason.INVALID_BODY,
        isSecure() ? "its body is not valid; the function is secure, so no more is shown" : detail);
  }

  /** As {@link #invalidBody(String)}. A secure function's error also leaves out the cause. */
  public ResolutionException invalidBody(String detail, Throwable cause) {
    return isSecure()
        ? invalidBody(detail)
        : new ResolutionException(Reason.INVALID_BODY, cannotCall(detail), cause);
  }

  public ResolutionException failure(Reason reason, String why) {
    return new ResolutionException(reason, cannotCall(why), null);
  }

  private String cannotCall(String why) {
    return "Cannot call " + this + ": " + why;
  }

  /** Lines that describe the overload to a caller. They never hold a secure body. */
  public List<String> describe(boolean withBody) {
    List<String> lines = new ArrayList<>();
    lines.add("Signature: " + signature());
    lines.add("Returns: " + definition.describeResult());
    doc().ifPresent(doc -> lines.add("Doc: " + doc));
    for (Parameter parameter : parameters()) {
      parameter.doc().ifPresent(doc -> lines.add("Parameter " + parameter.name() + ": " + doc));
    }
    definition.specificName().ifPresent(name -> lines.add("Specific name: " + name));
    lines.add("Version: " + version().versionId());
    lines.add("Dialects: " + String.join(", ", version().dialects()));
    lines.add("Deterministic: " + version().deterministic());
    lines.add("On null input: " + version().onNullInput());
    if (isSecure()) {
      lines.add("Secure: true");
    } else if (withBody) {
      findBody().ifPresent(body -> lines.add("Body: " + body.sql()));
    }
    return List.copyOf(lines);
  }

  /** Such as {@code udf.sales.add_one(x int), version 2, dialect trino}. */
  @Override
  public String toString() {
    return signature()
        + ", version "
        + version().versionId()
        + findBody().map(body -> ", dialect " + body.dialect()).orElse("");
  }
}
