package dev.icebergudf.cli.site;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.Workspace;
import dev.icebergudf.cli.review.RecordedFindings;
import dev.icebergudf.cli.source.reader.Sources;
import dev.icebergudf.cli.syntax.SharedParsers;
import dev.icebergudf.server.location.StoreLocation;
import dev.icebergudf.server.store.FunctionStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;

/** Writes and reads the site of a workspace. */
record Sites(Workspace workspace) {
  /** It would end an attribute, a title, a script, a picture or a comment, and then load or run. */
  static final String HOSTILE =
      "\"'></title></script></svg></pre>--><img id=evil src=evil.png><script>document.title='evil'</script>&amp;";

  /** The same for a name, which cannot hold a slash. */
  static final String HOSTILE_NAME = "'><img id=evil src=x onerror=alert(1)>#?%2e&amp;";

  Path folder() {
    return workspace.root().resolve("site");
  }

  /** Runs the command, with no parser. */
  Workspace.Result docs(Object... flags) {
    return Workspace.run(
        Stream.concat(
                Stream.of("docs", workspace.sources(), "--into", folder(), "--no-parse"),
                Stream.of(flags))
            .toArray());
  }

  /** Writes the site with the shared parsers and the store's history, and returns the warnings. */
  List<String> write() throws IOException {
    RecordedFindings findings = new RecordedFindings();
    try (FunctionStore store = StoreLocation.parse(workspace.location()).openOrNew()) {
      Site.of(
              Sources.read(workspace.sources()),
              Optional.of(store.contents()),
              SharedParsers.PARSERS,
              findings)
          .writeTo(folder());
    }
    return findings.lines();
  }

  Path fileOf(String function) {
    return folder().resolve(FileNames.pageOf(FunctionIdentifier.parse(function)));
  }

  Document page(String function) throws IOException {
    return Jsoup.parse(fileOf(function));
  }

  /** The text of every file, by its name. */
  Map<String, String> files() throws IOException {
    Map<String, String> texts = new TreeMap<>();
    try (Stream<Path> files = Files.list(folder())) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        texts.put(file.getFileName().toString(), Files.readString(file));
      }
    }
    return texts;
  }

  /** Publishes a function with hostile text wherever a source can have any, and a caller of it. */
  void publishHostile() throws IOException {
    String literal = "'" + HOSTILE.replace("'", "''") + "'";
    workspace.write(
        HOSTILE_NAME + "/" + HOSTILE_NAME + ".yaml",
        """
        doc: TEXT
        owner: TEXT
        tags: [TEXT]
        deprecated: TEXT
        setup: [TEXT]
        definitions:
          - doc: TEXT
            parameters: [{name: TEXT, type: string, doc: TEXT, default: SQL}]
            returns-table: [{name: TEXT, type: string}]
            sql: SQL
            tests:
              - {name: TEXT, user: TEXT, args: [SQL], expect: [[SQL]]}
              - {args: [SQL], expect-error: TEXT}
          - parameters: [{name: x, type: int}]
            returns: int
            sql: {trino: plain(x), TEXT: SQL}
        """
            .replace("TEXT", TextNode.valueOf(HOSTILE).toString())
            .replace("SQL", TextNode.valueOf(literal).toString()));
    workspace.write(HOSTILE_NAME + "/plain.yaml", Workspace.scalar("x"));
    workspace.publish("--author", HOSTILE, "--message", HOSTILE).succeeded();
  }
}
