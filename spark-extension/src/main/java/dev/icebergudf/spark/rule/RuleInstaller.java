package dev.icebergudf.spark.rule;

import com.google.common.base.Suppliers;
import dev.icebergudf.spark.body.ExpansionRegistry;
import dev.icebergudf.spark.shim.LineShim;
import dev.icebergudf.spark.shim.ParserShim;
import dev.icebergudf.spark.shortcut.TakeShortcuts;
import dev.icebergudf.spark.subquery.Barrier;
import java.util.function.Supplier;
import org.apache.spark.sql.SparkSessionExtensions;

/** Puts each of the extension's rules in its place in Spark's analyzer and optimizer. */
public final class RuleInstaller {
  private RuleInstaller() {}

  public static void install(SparkSessionExtensions extensions) {
    ExpansionRegistry expansions = new ExpansionRegistry();

    LineShim.injectBeforeLookup(extensions, session -> new MarkCalls(session, expansions));

    // ExpandCalls must follow the rule in which Iceberg reads views, or Spark would see their calls
    // first. Parsers are built once every extension is registered, and before any analyzer.
    Supplier<Boolean> registerLast =
        Suppliers.memoize(
            () -> {
              extensions.injectResolutionRule(session -> new ExpandCalls(session, expansions));
              return true;
            });
    extensions.injectParser(
        (session, parser) -> {
          var unused = registerLast.get();
          ParserShim.extend(
              parser,
              new ParserShim.Listener() {
                @Override
                public void beforeAnalysis() {
                  MarkCalls.ensureInstalled(session, expansions);
                }
              });
          return parser;
        });

    extensions.injectPostHocResolutionRule(InlineCalls::new);
    extensions.injectPostHocResolutionRule(session -> new GuardCorrelation(session, expansions));
    // Some commands hide their query from these two, or are not yet rewritten when they run.
    extensions.injectPlanNormalizationRule(InlineCalls::new);
    extensions.injectPlanNormalizationRule(session -> new GuardCorrelation(session, expansions));
    extensions.injectOptimizerRule(session -> new SubstituteArguments());
    extensions.injectOptimizerRule(session -> new Barrier());
    extensions.injectPreCBORule(session -> new HideNullOperands());
    extensions.injectColumnar(session -> new TakeShortcuts());
  }
}
