package dev.icebergudf.trino;

import static io.trino.spi.function.FunctionKind.SCALAR;
import static io.trino.spi.function.FunctionKind.TABLE;
import static io.trino.spi.type.TypeTemplates.typeVariable;
import static java.util.Locale.ROOT;

import dev.icebergudf.metadata.Parameter;
import dev.icebergudf.resolve.Overload;
import io.trino.spi.TrinoException;
import io.trino.spi.function.FunctionId;
import io.trino.spi.function.FunctionMetadata;
import io.trino.spi.function.SchemaFunctionName;
import io.trino.spi.function.Signature;
import io.trino.spi.type.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** An overload with Trino's types, and what keeps it from running in Trino, if anything does. */
final class TrinoOverload {
  private final Overload overload;
  private final UdfCatalog catalog;
  private final List<Optional<Type>> parameterTypes;
  private final Optional<Type> returnType;

  TrinoOverload(Overload overload, UdfCatalog catalog) {
    this.overload = overload;
    this.catalog = catalog;
    this.parameterTypes =
        overload.definition().signature().stream().map(catalog.types()::toTrino).toList();
    this.returnType = catalog.types().toTrino(overload.definition().returnType());
  }

  Overload overload() {
    return overload;
  }

  SchemaFunctionName name() {
    return catalog.nameOf(overload.identifier());
  }

  /** In lower case, since Trino matches named arguments in their exact case. */
  List<String> parameterNames() {
    return overload.parameters().stream().map(each -> each.name().toLowerCase(ROOT)).toList();
  }

  List<Type> parameterTypes() {
    return parameterTypes.stream().map(type -> type.orElseGet(catalog.types()::unknown)).toList();
  }

  Type returnType() {
    return returnType.orElseGet(catalog.types()::unknown);
  }

  boolean hasAllParameterTypes() {
    return parameterTypes.stream().allMatch(Optional::isPresent);
  }

  /** The body, ready to parse. Throws if the overload is unavailable. */
  String sql() {
    return UdfErrors.translating(
        () -> {
          checkTypes();
          if (overload.isTableFunction()) {
            if (!catalog.config().inline()) {
              throw overload.unsupported("table functions need iceberg-udf.inline=true");
            }
            overload.checkInlinable();
          } else if (!catalog.config().inline()) {
            RoutineNames.check(this);
          }
          return Bodies.checkedSql(overload);
        });
  }

  /** What a call would fail with, as far as that is known without analyzing the body. */
  Optional<TrinoException> unavailability() {
    try {
      sql();
      return Optional.empty();
    } catch (TrinoException e) {
      return Optional.of(e);
    }
  }

  /** What a secure function says when it fails on a row. */
  String hiddenFailureMessage() {
    return "Function " + overload + " failed; it is secure, so no more is shown";
  }

  /** A parameter whose type Trino lacks takes anything, so that a call gets to hear the reason. */
  FunctionMetadata toMetadata(FunctionId id) {
    Signature.Builder signature = Signature.builder().returnType(returnType());
    List<String> names = parameterNames();
    for (int i = 0; i < names.size(); i++) {
      Optional<Type> type = parameterTypes.get(i);
      if (type.isPresent()) {
        signature.argumentType(type.get(), names.get(i));
      } else {
        signature.typeVariable("T" + i).argumentType(typeVariable("T" + i), names.get(i));
      }
    }
    FunctionMetadata.Builder metadata =
        FunctionMetadata.builder(name().functionName(), overload.isTableFunction() ? TABLE : SCALAR)
            .functionId(id)
            .signature(signature.build())
            .nullable()
            .argumentNullability(
                Collections.nCopies(names.size(), !overload.returnsNullOnNullInput()))
            .description(overload.doc().orElse(""));
    return (overload.version().deterministic() ? metadata : metadata.nondeterministic()).build();
  }

  private void checkTypes() {
    List<String> lacking = new ArrayList<>();
    for (int i = 0; i < parameterTypes.size(); i++) {
      Parameter parameter = overload.parameters().get(i);
      if (parameterTypes.get(i).isEmpty()) {
        lacking.add(parameter.type().toString());
      }
    }
    if (returnType.isEmpty()) {
      lacking.add(overload.definition().returnType().toString());
    }
    if (!lacking.isEmpty()) {
      throw overload.unsupported("this Trino has no type for " + String.join(" or ", lacking));
    }
  }
}
