package dev.icebergudf.cli.site;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Maps;
import com.google.common.graph.GraphBuilder;
import com.google.common.graph.MutableGraph;
import com.google.common.io.Resources;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.library.Parsers;
import dev.icebergudf.cli.review.Findings;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.server.store.Contents;
import dev.icebergudf.server.store.Parallel;
import dev.icebergudf.text.LetterCase;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The pages of a library. They need no server, and load nothing from outside their folder. */
public final class Site {
  private static final Comparator<FunctionIdentifier> BY_NAME =
      Comparator.comparing(FunctionIdentifier::toString, LetterCase.IGNORED);

  private final Map<FunctionIdentifier, FunctionDoc> functions;
  private final MutableGraph<FunctionIdentifier> calls = GraphBuilder.directed().build();

  /** Sentences that say why a page may lack a caller. */
  private final List<String> caveats = new ArrayList<>();

  private Site(List<FunctionDoc> docs, boolean parsedAll) {
    if (docs.stream().anyMatch(FunctionDoc::secure)) {
      caveats.add("Calls from secure functions are not shown.");
    }
    if (!parsedAll) {
      caveats.add("Some bodies were not parsed, so calls may be missing.");
    }
    functions = Maps.uniqueIndex(docs, FunctionDoc::name);
    for (FunctionDoc function : docs) {
      calls.addNode(function.name());
      function.callees().forEach(callee -> calls.putEdge(function.name(), callee));
    }
  }

  /**
   * Works out what the pages will say.
   *
   * @param store gives each function's history, if there is one
   * @param findings takes a warning for each body or history that cannot be read
   */
  public static Site of(
      List<SourceFile> sources, Optional<Contents> store, Parsers parsers, Findings findings)
      throws IOException {
    SqlReader reader = new SqlReader(sources, parsers, findings);
    List<Optional<ChangeLog>> logs =
        Parallel.map(
            sources,
            source ->
                store.isPresent()
                    ? Optional.of(ChangeLog.read(store.get(), source))
                    : Optional.empty());
    List<FunctionDoc> docs = new ArrayList<>();
    for (int i = 0; i < sources.size(); i++) {
      SourceFile source = sources.get(i);
      logs.get(i)
          .flatMap(ChangeLog::damage)
          .ifPresent(
              why ->
                  findings.warn("the history of " + source.identifier() + " is cut short: " + why));
      docs.add(FunctionDoc.of(source, logs.get(i), reader));
    }
    docs.sort(Comparator.comparing(FunctionDoc::name, BY_NAME));
    return new Site(docs, reader.parsedAll());
  }

  /** Writes the site in place of an earlier one. Returns how many old pages it removed. */
  public int writeTo(Path folder) throws IOException {
    Map<String, SiteFolder.Content> files = new LinkedHashMap<>();
    for (String asset : List.of(FileNames.STYLE, FileNames.SCRIPT)) {
      files.put(asset, () -> Resources.toString(Resources.getResource(Site.class, asset), UTF_8));
    }
    for (FunctionDoc function : functions.values()) {
      FunctionIdentifier name = function.name();
      files.put(
          FileNames.pageOf(name),
          () ->
              FunctionPage.render(
                  function,
                  sorted(calls.predecessors(name)),
                  sorted(calls.successors(name)),
                  caveats));
    }
    files.put(FileNames.INDEX, () -> IndexPage.render(List.copyOf(functions.values())));
    return new SiteFolder(folder).replaceWith(files);
  }

  /** The page to open first, in a folder that a site was written to. */
  public static Path indexIn(Path folder) {
    return folder.resolve(FileNames.INDEX);
  }

  private List<FunctionDoc> sorted(Collection<FunctionIdentifier> names) {
    return names.stream().sorted(BY_NAME).map(functions::get).toList();
  }
}
