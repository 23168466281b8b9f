package dev.icebergudf.cli;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Iterables;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.callers.CallerSearch;
import dev.icebergudf.cli.callers.Callers;
import dev.icebergudf.cli.callers.SearchScope;
import dev.icebergudf.cli.callers.Target;
import dev.icebergudf.cli.callers.Unread;
import dev.icebergudf.cli.callers.Usage;
import dev.icebergudf.cli.library.Parsers;
import dev.icebergudf.cli.text.Names;
import dev.icebergudf.cli.text.TextTable;
import dev.icebergudf.server.command.StoreOption;
import dev.icebergudf.server.command.Subcommand;
import dev.icebergudf.server.store.Contents;
import dev.icebergudf.server.store.FunctionStore;
import dev.icebergudf.text.Printable;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "callers",
    description = "Print the functions, views and queries that call a function.")
final class CallersCommand extends Subcommand {
  @Parameters(paramLabel = "NAME", description = "A dotted name, such as fin.eu.vat.")
  private String name;

  @Mixin private StoreOption store = new StoreOption();
  @Mixin private SearchOptions search = new SearchOptions();
  @Mixin private Warnings warnings = new Warnings();

  @Override
  protected void run(PrintWriter out) throws IOException {
    FunctionIdentifier function = FunctionIdentifier.parse(name);
    SearchScope scope = search.scope();
    CallerSearch.Result result;
    try (FunctionStore opened = store.location().open();
        Parsers parsers = new Parsers(warnings::progress)) {
      Contents contents = opened.contents();
      checkKnown(contents, function);
      result =
          new CallerSearch(contents, Map.of(function, contents.current(function)), parsers, scope)
              .find(List.of(new Target.Any(function)));
    }
    Callers callers = result.callers().get(0);
    result.notes().forEach(warnings::note);
    for (Unread each : callers.unread()) {
      warnings.warn("could not check for calls in " + each.what() + ": " + each.why());
    }
    print(out, callers);
    out.println(
        Printable.line(
            "%s has %s direct and %s indirect callers in %s.%s"
                .formatted(
                    function,
                    count(callers.direct()),
                    count(callers.indirect()),
                    Names.all(result.searched()),
                    callers.unread().isEmpty()
                        ? ""
                        : " What could not be checked may hold more.")));
    warnings.failIfStrict();
  }

  /** A misspelt name would have no callers. One that was dropped may still have some. */
  private void checkKnown(Contents contents, FunctionIdentifier function) throws IOException {
    if (!contents.functions().contains(function)) {
      checkArgument(
          !contents.history(function).changes().isEmpty(),
          "The store has no function %s",
          function);
      warnings.note(function + " is dropped, so these calls fail");
    }
  }

  private static void print(PrintWriter out, Callers callers) {
    if (!callers.direct().isEmpty()) {
      TextTable table = new TextTable(List.of("KIND", "CALLER", "CALL"));
      for (Usage usage : Iterables.concat(callers.direct(), callers.indirect())) {
        table.add(
            List.of(usage.caller().kind().toString(), usage.caller().place(), usage.describe()));
      }
      table.lines().forEach(out::println);
    }
  }

  private static long count(List<Usage> usages) {
    return usages.stream().map(Usage::caller).distinct().count();
  }
}
