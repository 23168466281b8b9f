package dev.icebergudf.testing;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.catalog.LoadedFunction;
import dev.icebergudf.metadata.Definition;
import dev.icebergudf.metadata.DefinitionBuilder;
import dev.icebergudf.metadata.DefinitionVersion;
import dev.icebergudf.metadata.FunctionMetadata;
import dev.icebergudf.metadata.FunctionMetadataBuilder;
import dev.icebergudf.metadata.OnNullInput;
import dev.icebergudf.resolve.Overload;
import dev.icebergudf.resolve.ResolutionSettings;
import dev.icebergudf.types.StructType;
import dev.icebergudf.types.Type;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A function that a test is writing. Each overload is a signature, then any settings, and last its
 * body:
 *
 * <pre>{@code
 * server.define("lib.pad(s:string, n:int) string").strict().is("lpad(s, n, '0')")
 *     .or("(n:int) table<s:string>").is("SELECT pad('', n)");
 * }</pre>
 *
 * Types are spelled as in a definition ID. Each body sends the function, as it then stands, to
 * wherever {@link #sentTo} said.
 */
public final class FunctionDraft {
  private static final Pattern SIGNATURE = Pattern.compile("\\((.*)\\) (.+)");

  private final FunctionIdentifier name;
  private final FunctionMetadataBuilder function = FunctionMetadata.builder();
  private final Map<String, String> properties = new HashMap<>();
  private List<String> dialects = List.of("trino", "spark");
  private BinaryOperator<String> spelling = (dialect, sql) -> sql;
  private Consumer<FunctionDraft> destination = draft -> {};

  /** The overload that has no body yet, or null. */
  private Unfinished unfinished;

  private record Unfinished(DefinitionBuilder definition, DefinitionVersion.Builder version) {}

  private FunctionDraft(FunctionIdentifier name) {
    this.name = name;
  }

  /** Starts a function that goes nowhere, such as {@code lib.all(n:int) table<id:int>}. */
  public static FunctionDraft of(String signature) {
    int open = signature.indexOf('(');
    return new FunctionDraft(FunctionIdentifier.parse(signature.substring(0, open)))
        .or(signature.substring(open));
  }

  public FunctionDraft sentTo(Consumer<FunctionDraft> destination) {
    this.destination = destination;
    return this;
  }

  /** Passes each later body, after its dialect, through a function that gives the text to keep. */
  public FunctionDraft spelledBy(BinaryOperator<String> spelling) {
    this.spelling = spelling;
    return this;
  }

  /** Starts another overload, from a signature with no name. */
  public FunctionDraft or(String signature) {
    Matcher parts = SIGNATURE.matcher(signature);
    if (!parts.matches()) {
      throw new IllegalArgumentException("Expected (parameters) result, but found " + signature);
    }
    String result = parts.group(2);
    DefinitionBuilder definition =
        result.startsWith("table<")
            ? Definition.table((StructType) Type.parse(result.replaceFirst("table", "struct")))
            : Definition.scalar(Type.parse(result));
    StructType parameters = (StructType) Type.parse("struct<" + parts.group(1) + ">");
    parameters.fields().forEach(field -> definition.addParameter(field.name(), field.type()));
    unfinished = new Unfinished(definition, DefinitionVersion.builder());
    return this;
  }

  /** Makes the whole function secure. */
  public FunctionDraft secure() {
    return set(overload -> function.setSecure(true));
  }

  /** Sets a property of the whole function. */
  public FunctionDraft property(String key, String value) {
    properties.put(key, value);
    return set(overload -> function.setProperties(properties));
  }

  /** Documents the whole function. */
  public FunctionDraft functionDoc(String doc) {
    return set(overload -> function.setDoc(doc));
  }

  /** Documents this overload. */
  public FunctionDraft doc(String doc) {
    return set(overload -> overload.definition().doc(doc));
  }

  /** Makes this overload return null on null input. */
  public FunctionDraft strict() {
    return set(overload -> overload.version().onNullInput(OnNullInput.RETURN_NULL));
  }

  /** Claims that this overload is deterministic, whether or not that is so. */
  public FunctionDraft deterministic() {
    return set(overload -> overload.version().deterministic(true));
  }

  /** Claims that this overload never returns null, whether or not that is so. */
  public FunctionDraft neverNull() {
    return set(overload -> overload.definition().returnNullable(false));
  }

  /** Sets the dialects that {@link #is(String)} writes, which are at first trino and spark. */
  public FunctionDraft in(String... dialects) {
    return set(overload -> this.dialects = List.of(dialects));
  }

  /** Ends this overload with one body for all its dialects. */
  public FunctionDraft is(String sql) {
    Map<String, String> bodies = new HashMap<>();
    dialects.forEach(dialect -> bodies.put(dialect, sql));
    return is(bodies);
  }

  /** Ends this overload with a body for each dialect. */
  public FunctionDraft is(Map<String, String> bodies) {
    set(
        overload -> {
          new TreeMap<>(bodies)
              .forEach(
                  (dialect, sql) ->
                      overload.version().addSql(dialect, spelling.apply(dialect, sql)));
          function.addDefinition(overload.definition().build(overload.version().build()));
        });
    unfinished = null;
    destination.accept(this);
    return this;
  }

  public FunctionIdentifier name() {
    return name;
  }

  public FunctionMetadata metadata() {
    return function.build();
  }

  /** The overloads as an engine of a dialect sees them, in a catalog {@code udf} with settings. */
  public List<Overload> overloads(String dialect, Map<String, String> settings) {
    return Overload.allOf(
        "udf",
        new LoadedFunction(name, metadata(), Optional.empty()),
        ResolutionSettings.from(settings, dialect));
  }

  /** A setting after the body would never be sent, and the test would pass without it. */
  private FunctionDraft set(Consumer<Unfinished> setting) {
    if (unfinished == null) {
      throw new IllegalStateException("The last overload of " + name + " already has its body");
    }
    setting.accept(unfinished);
    return this;
  }
}
