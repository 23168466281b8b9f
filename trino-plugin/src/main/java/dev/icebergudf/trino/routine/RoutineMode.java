package dev.icebergudf.trino.routine;

import dev.icebergudf.engine.Availability;
import dev.icebergudf.resolve.Overload;
import dev.icebergudf.trino.catalog.CallLog;
import dev.icebergudf.trino.catalog.CallMode;
import dev.icebergudf.trino.catalog.CatalogSnapshot;
import dev.icebergudf.trino.catalog.TrinoOverload;
import dev.icebergudf.trino.catalog.TrinoTypes;
import dev.icebergudf.trino.sql.BodyParser;
import io.trino.spi.function.FunctionMetadata;
import io.trino.spi.function.LanguageFunction;
import io.trino.spi.function.SchemaFunctionName;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Without the inliner, a scalar that can run is a routine, and any other overload is a signature
 * that fails once it is picked.
 */
public final class RoutineMode implements CallMode {
  @Override
  public Availability availability(TrinoTypes types) {
    return new Availability(TrinoTypes.ENGINE, types) {
      /** The query's JSON holds each routine, and only the inliner can take it out. */
      @Override
      protected boolean showsBodyInPlan(Overload overload) {
        return true;
      }

      @Override
      protected void checkBody(Overload overload) {
        if (overload.isTableFunction()) {
          throw overload.unsupported("table functions need iceberg-udf.inline=true");
        }
        if (BodyParser.check(overload).holdsQuery()) {
          throw overload.unsupported("a scalar that holds a query needs iceberg-udf.inline=true");
        }
        RoutineNames.check(overload);
        RoutineTypes.checkParameters(overload);
      }
    };
  }

  @Override
  public Offers offersIn(CatalogSnapshot snapshot, CallLog log, Locale locale) {
    return new RoutineOffers(
        snapshot,
        log,
        locale,
        new Deprecations(snapshot),
        new ConcurrentHashMap<>(),
        new ConcurrentHashMap<>());
  }

  private record Offer(List<FunctionMetadata> signatures, List<LanguageFunction> routines) {}

  /** Its hidden offers are the routines behind each {@link DeprecatedRoutine}. */
  private record RoutineOffers(
      CatalogSnapshot snapshot,
      CallLog log,
      Locale locale,
      Deprecations deprecations,
      Map<SchemaFunctionName, Offer> offers,
      Map<SchemaFunctionName, Offer> hidden)
      implements Offers {
    @Override
    public List<FunctionMetadata> signatures(SchemaFunctionName name) {
      return offers.computeIfAbsent(name, this::resolve).signatures();
    }

    @Override
    public Optional<List<LanguageFunction>> routines(SchemaFunctionName name) {
      return Optional.ofNullable(offers.get(name)).map(Offer::routines);
    }

    private Offer resolve(SchemaFunctionName name) {
      Offer routine = hidden.get(name);
      if (routine != null) {
        return routine;
      }
      snapshot.checkAnySpelling(name);
      List<FunctionMetadata> signatures = new ArrayList<>();
      List<LanguageFunction> routines = new ArrayList<>();
      for (TrinoOverload overload : Candidates.among(snapshot.find(name))) {
        TrinoOverload inLocale = new RoutineOverload(overload, locale);
        if (inLocale.unavailability().isEmpty()) {
          log.uses(overload.overload()); // Trino does not tell which of them it picks.
          RoutineText text = new RoutineText(snapshot, overload);
          deprecations
              .warningFor(overload)
              .ifPresentOrElse(
                  warning -> signatures.add(hide(overload, text, warning)),
                  () -> routines.add(text.toLanguageFunction(overload.functionName())));
        } else {
          signatures.add(inLocale.toMetadata());
        }
      }
      return new Offer(List.copyOf(signatures), List.copyOf(routines));
    }

    /** Offers a routine under another name, and returns the function that stands in for it. */
    private FunctionMetadata hide(TrinoOverload overload, RoutineText text, String warning) {
      DeprecatedRoutine standIn = DeprecatedRoutine.of(overload);
      hidden.put(
          standIn.name(),
          new Offer(List.of(), List.of(text.toLanguageFunction(standIn.routine()))));
      return text.toDeprecatedMetadata(standIn, warning);
    }
  }
}
