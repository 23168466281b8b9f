package dev.icebergudf.trino.inliner.bridge;

import static io.trino.spi.StandardErrorCode.FUNCTION_NOT_FOUND;
import static io.trino.spi.connector.StandardWarningCode.DEPRECATED_FUNCTION;
import static io.trino.spi.security.AccessDeniedException.denyExecuteFunction;

import dev.icebergudf.trino.inliner.contract.Callee;
import dev.icebergudf.trino.inliner.contract.ContractProxy;
import dev.icebergudf.trino.inliner.contract.Inliner;
import dev.icebergudf.trino.inliner.contract.Pick;
import dev.icebergudf.trino.inliner.internals.Caller;
import dev.icebergudf.trino.inliner.shim.TrinoRelease;
import io.trino.Session;
import io.trino.metadata.FunctionResolver;
import io.trino.metadata.ResolvedFunction;
import io.trino.security.SecurityContext;
import io.trino.spi.TrinoException;
import io.trino.spi.TrinoWarning;
import io.trino.spi.connector.CatalogSchemaName;
import io.trino.spi.function.BoundSignature;
import io.trino.spi.function.CatalogSchemaFunctionName;
import io.trino.spi.function.FunctionId;
import io.trino.spi.function.FunctionKind;
import io.trino.spi.function.FunctionNullability;
import io.trino.spi.type.Type;
import io.trino.sql.tree.Identifier;
import io.trino.sql.tree.QualifiedName;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the overload that a call means. It follows Trino's own path, and then tries the function
 * catalogs that the table catalog's name stands for.
 */
public final class CalleeLookup {
  private static final ContractProxy<Callee> MIRROR = new ContractProxy<>(Callee.class);

  /** What is at a name on the path that is outside the function catalogs. */
  public enum Other {
    NOTHING,
    /** A function that does not take the call's arguments. */
    MISFIT,
    /** The function that the call means, or an error that is for Trino to report. */
    MATCH
  }

  /** How one kind of call is looked up. */
  public interface Search {
    /**
     * Looks outside the function catalogs.
     *
     * @param last whether no function catalog is left on the path, so that a misfit may count as a
     *     match
     */
    Other other(CatalogSchemaFunctionName name, boolean last);

    /** Picks among a function's overloads. */
    Pick pick(Callee function);
  }

  private CalleeLookup() {}

  /** Throws unless the connector's copy of {@link Callee} is the same as the inliner's. */
  public static void checkContract(Class<?> callee) {
    MIRROR.check(callee);
  }

  /** Whether an ID is one that the connector gave, or a copy of one. */
  public static boolean isOurs(FunctionId id) {
    return id.toString().startsWith(Inliner.CONNECTOR_NAME + ":");
  }

  /** The overload, or null if the call is for Trino to analyze. */
  public static @Nullable Pick find(Caller caller, QualifiedName name, Search search) {
    List<CatalogSchemaFunctionName> path =
        FunctionResolver.toPath(caller.session(), name, caller.accessControl());
    List<CatalogSchemaFunctionName> candidates = new ArrayList<>(path);
    aliases(caller.session(), name, path)
        .filter(alias -> !path.contains(alias))
        .forEach(candidates::add);
    if (candidates.stream().noneMatch(CalleeLookup::isInFunctionCatalog)) {
      return null;
    }

    TrinoException misfit = null;
    boolean denied = false;
    for (int i = 0; i < candidates.size(); i++) {
      CatalogSchemaFunctionName candidate = candidates.get(i);
      if (!isInFunctionCatalog(candidate)) {
        boolean last = path.stream().skip(i).noneMatch(CalleeLookup::isInFunctionCatalog);
        switch (search.other(candidate, last)) {
          case MATCH -> {
            return null;
          }
          // A built-in's name never leads to the current schema, so that it costs no request.
          case MISFIT -> candidates = path;
          case NOTHING -> {}
        }
        continue;
      }
      Callee function = anyOverload(caller, candidate);
      if (function != null && !canExecute(caller, candidate)) {
        denied = true;
      } else if (function != null) {
        checkSpelling(function, name);
        try {
          Pick pick = search.pick(function);
          function.deprecation().ifPresent(text -> warnOfDeprecation(caller, text));
          return pick;
        } catch (TrinoException e) {
          if (!e.getErrorCode().equals(FUNCTION_NOT_FOUND.toErrorCode())) {
            throw e;
          }
          misfit = misfit == null ? e : misfit;
        }
      }
    }
    if (denied) {
      denyExecuteFunction(name.toString());
    }
    if (misfit != null) {
      throw misfit;
    }
    return null;
  }

  /**
   * What Trino's own resolution would give for an overload. Its ID is plain, since Trino's history
   * of queries keeps their analyses, and must not keep the connector's state.
   */
  public static ResolvedFunction resolved(Caller caller, Callee callee, FunctionKind kind) {
    CatalogSchemaName schema = callee.schema();
    List<Type> parameters = callee.parameterTypes();
    BoundSignature signature =
        new BoundSignature(
            new CatalogSchemaFunctionName(
                schema.getCatalogName(), schema.getSchemaName(), callee.functionName()),
            callee.returnType(),
            parameters);
    return TrinoRelease.resolvedFunction(
        caller.metadata(),
        caller.session(),
        signature,
        new FunctionId(callee.id().toString()),
        kind,
        new FunctionNullability(
            true, Collections.nCopies(parameters.size(), !callee.returnsNullOnNullInput())));
  }

  /** A bare name is also looked up in the current schema, which Trino's path does not have. */
  private static Stream<CatalogSchemaFunctionName> aliases(
      Session session, QualifiedName name, List<CatalogSchemaFunctionName> path) {
    List<CatalogSchemaName> schemas = List.of();
    if (name.getParts().size() > 1) {
      schemas = FunctionCatalogs.beside(TrinoRelease.schemaOf(path.getFirst()));
    } else if (session.getCatalog().isPresent() && session.getSchema().isPresent()) {
      CatalogSchemaName current =
          new CatalogSchemaName(session.getCatalog().get(), session.getSchema().get());
      schemas =
          FunctionCatalogs.contains(current.getCatalogName())
              ? List.of(current)
              : FunctionCatalogs.beside(current);
    }
    return schemas.stream()
        .map(
            schema ->
                new CatalogSchemaFunctionName(
                    schema.getCatalogName(), schema.getSchemaName(), name.getSuffix()));
  }

  /** The code and the first words are those of Trino's own warning, in its FunctionResolver. */
  private static void warnOfDeprecation(Caller caller, String text) {
    caller
        .warnings()
        .add(new TrinoWarning(DEPRECATED_FUNCTION, "Use of deprecated function: " + text));
  }

  private static void checkSpelling(Callee function, QualifiedName name) {
    List<String> parts = spelling(name);
    if (parts.equals(name.getParts())) {
      return;
    }
    // The schema is the end of the qualifier, of which it may be several parts in a body.
    String qualifier = String.join(".", parts.subList(0, parts.size() - 1));
    String schema = function.schema().getSchemaName();
    String end = qualifier.substring(Math.max(0, qualifier.length() - schema.length()));
    function.checkSpelling(end.equalsIgnoreCase(schema) ? end : schema, parts.getLast());
  }

  /** The parts of a name, in the letter case in which they are written. */
  public static List<String> spelling(QualifiedName name) {
    return name.getOriginalParts().stream().map(Identifier::getValue).toList();
  }

  private static boolean isInFunctionCatalog(CatalogSchemaFunctionName name) {
    return FunctionCatalogs.contains(TrinoRelease.schemaOf(name).getCatalogName());
  }

  private static @Nullable Callee anyOverload(Caller caller, CatalogSchemaFunctionName name) {
    return caller.metadata().getFunctions(caller.session(), name).stream()
        .findFirst()
        .map(function -> MIRROR.reflect(function.functionMetadata().getFunctionId()))
        .orElse(null);
  }

  private static boolean canExecute(Caller caller, CatalogSchemaFunctionName name) {
    return caller
        .accessControl()
        .canExecuteFunction(SecurityContext.of(caller.session()), TrinoRelease.objectName(name));
  }
}
