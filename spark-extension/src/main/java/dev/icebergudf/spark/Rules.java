package dev.icebergudf.spark;

import com.google.common.base.Suppliers;
import java.util.function.Supplier;
import org.apache.spark.sql.SparkSessionExtensions;

/** Puts each of the extension's rules in its place in Spark's analyzer and optimizer. */
final class Rules {
  private Rules() {}

  static void register(SparkSessionExtensions extensions) {
    Queries queries = new Queries(new FunctionSources());

    // Hint rules run before Spark rejects the functions that it does not know.
    extensions.injectHintResolutionRule(session -> new MarkCalls(session, queries));

    // ExpandCalls must follow the rule in which Iceberg reads views, or Spark would see their calls
    // first. Parsers are built once every extension is registered, and before any analyzer.
    Supplier<Boolean> registerLast =
        Suppliers.memoize(
            () -> {
              extensions.injectResolutionRule(session -> new ExpandCalls(session, queries));
              return true;
            });
    extensions.injectParser(
        (session, parser) -> {
          var unused = registerLast.get();
          if (SparkVersion.isBefore42()) {
            SparkInternals.replaceAstBuilder(
                parser,
                QualifiedTableFunctions.newAstBuilder(
                    () -> MarkCalls.ensureInstalled(session, queries)));
          }
          return parser;
        });

    extensions.injectPostHocResolutionRule(session -> new InlineCalls());
    // Some commands hide their query from that rule, or are not yet rewritten when it runs.
    extensions.injectPlanNormalizationRule(session -> new InlineCalls());
    extensions.injectOptimizerRule(session -> new SubstituteArguments());
  }
}
