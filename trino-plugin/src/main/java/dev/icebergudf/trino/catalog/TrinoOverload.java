package dev.icebergudf.trino.catalog;

import static io.trino.spi.function.FunctionKind.SCALAR;
import static io.trino.spi.function.FunctionKind.TABLE;

import dev.icebergudf.resolve.Overload;
import dev.icebergudf.trino.inliner.contract.Inliner;
import dev.icebergudf.trino.shim.SpiRelease;
import dev.icebergudf.trino.sql.BodyParser;
import io.trino.spi.TrinoException;
import io.trino.spi.function.FunctionId;
import io.trino.spi.function.FunctionMetadata;
import io.trino.spi.function.SchemaFunctionName;
import io.trino.spi.function.Signature;
import io.trino.spi.type.Type;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;

/**
 * An overload with Trino's types, and what keeps it from running in Trino, if anything does. It is
 * also the ID under which one query is offered the overload. Trino hands the same object back when
 * it has picked the overload, which is the moment to say that it is unavailable.
 */
public class TrinoOverload extends FunctionId {
  private static final AtomicLong SERIALS = new AtomicLong();

  private final Overload overload;
  private final UdfCatalog catalog;
  private final List<Optional<Type>> parameterTypes;
  private final Optional<Type> returnType;

  TrinoOverload(Overload overload, UdfCatalog catalog) {
    super(Inliner.CONNECTOR_NAME + ":" + SERIALS.incrementAndGet());
    this.overload = overload;
    this.catalog = catalog;
    this.parameterTypes =
        overload.definition().signature().stream().map(catalog.types()::toEngine).toList();
    this.returnType = catalog.types().toEngine(overload.definition().returnType());
  }

  /** The same overload under a new ID. */
  protected TrinoOverload(TrinoOverload other) {
    this(other.overload, other.catalog);
  }

  public Overload overload() {
    return overload;
  }

  public SchemaFunctionName name() {
    return catalog.nameOf(overload.identifier());
  }

  public String schemaName() {
    return SpiRelease.schemaName(name());
  }

  public String functionName() {
    return SpiRelease.functionName(name());
  }

  public List<String> parameterNames() {
    return BodyParser.parameterNames(overload);
  }

  public List<Type> parameterTypes() {
    return parameterTypes.stream().map(type -> type.orElseGet(catalog.types()::unknown)).toList();
  }

  public Type returnType() {
    return returnType.orElseGet(catalog.types()::unknown);
  }

  public boolean hasAllParameterTypes() {
    return parameterTypes.stream().allMatch(Optional::isPresent);
  }

  /** What a call would fail with, as far as that is known without analyzing the body. */
  public Optional<TrinoException> unavailability() {
    return catalog.availability().obstacle(overload).map(UdfErrorCode::translate);
  }

  /** What a secure function says when it fails on a row. */
  public String hiddenFailureMessage() {
    return "Function " + overload + " failed; it is secure, so no more is shown";
  }

  public FunctionMetadata toMetadata() {
    FunctionMetadata.Builder metadata = metadataBuilder(parameterNames());
    SpiRelease.describe(metadata, overload.labels().after(overload.doc().orElse("")));
    return (overload.version().deterministic() ? metadata : metadata.nondeterministic()).build();
  }

  /**
   * Its ID and signature, with these names for its parameters. A parameter whose type Trino lacks
   * takes anything, so that a call gets to hear the reason.
   */
  public FunctionMetadata.Builder metadataBuilder(List<String> names) {
    Signature.Builder signature = Signature.builder().returnType(returnType());
    for (int i = 0; i < names.size(); i++) {
      Optional<Type> type = parameterTypes.get(i);
      if (type.isPresent()) {
        SpiRelease.addParameter(signature, names.get(i), type.get());
      } else {
        SpiRelease.addGenericParameter(signature, names.get(i), "T" + i);
      }
    }
    return FunctionMetadata.builder(functionName(), overload.isTableFunction() ? TABLE : SCALAR)
        .functionId(this)
        .signature(signature.build())
        .nullable()
        .argumentNullability(Collections.nCopies(names.size(), !overload.returnsNullOnNullInput()));
  }
}
