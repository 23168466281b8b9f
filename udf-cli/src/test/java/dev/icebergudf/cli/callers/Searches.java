package dev.icebergudf.cli.callers;

import static dev.icebergudf.cli.Workspace.scalar;
import static dev.icebergudf.cli.syntax.SharedParsers.PARSERS;

import com.google.common.collect.Streams;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.Workspace;
import dev.icebergudf.cli.library.Parsers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A store of a few functions, in which to search for callers with the shared parsers. */
record Searches(Workspace workspace) {
  /** Has {@code fin.vat}, {@code hr.vat}, {@code fin.eu.net} and {@code fin.abs}. */
  static Searches in(Path folder) throws IOException {
    Workspace workspace = new Workspace(folder);
    for (String path : List.of("fin/vat", "hr/vat", "fin/eu/net", "fin/abs")) {
      workspace.write(path + ".yaml", scalar("x"));
    }
    workspace.publish().succeeded();
    return new Searches(workspace);
  }

  /** A line for each call, and then one for each thing that was not read. */
  List<String> find(String function, QuerySource source, String... catalogs) throws IOException {
    Callers callers = search(function, PARSERS, source, catalogs).callers().get(0);
    return Streams.concat(
            Streams.concat(callers.direct().stream(), callers.indirect().stream())
                .map(each -> each.caller().place() + " " + each.describe()),
            callers.unread().stream().map(each -> "unread " + each.what() + ": " + each.why()))
        .map(line -> line.replace(workspace.root() + "/", ""))
        .toList();
  }

  CallerSearch.Result search(
      String function, Parsers parsers, QuerySource source, String... catalogs) throws IOException {
    SearchScope scope = new SearchScope(List.of(source), List.of(catalogs));
    return workspace.read(
        contents ->
            new CallerSearch(contents, Map.of(), parsers, scope)
                .find(List.of(new Target.Any(FunctionIdentifier.parse(function)))));
  }

  Path write(String path, String text) throws IOException {
    Path file = workspace.root().resolve(path);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }
}
