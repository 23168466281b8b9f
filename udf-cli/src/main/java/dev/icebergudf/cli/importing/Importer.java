package dev.icebergudf.cli.importing;

import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Sets;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.library.Parsers;
import dev.icebergudf.cli.syntax.Parser;
import dev.icebergudf.cli.syntax.SyntaxNode;
import dev.icebergudf.metadata.InvalidMetadataException;
import dev.icebergudf.sandbox.sql.Dialect;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Works out the sources for some files of statements. It writes nothing to the library. */
public final class Importer {
  /** The sources to write, and what became of the other statements. */
  public record Plan(List<NewSource> sources, Report report) {}

  private final Parsers parsers;
  private final Dialect dialect;
  private final StatementReader reader;
  private final Report report;

  private Importer(Parsers parsers, Dialect dialect, Report report) {
    this.parsers = parsers;
    this.dialect = dialect;
    this.report = report;
    this.reader =
        switch (dialect) {
          case TRINO -> new TrinoReader();
          case SPARK -> new SparkReader();
        };
  }

  /**
   * Reads the files in order, as one session would run them but that each starts afresh.
   *
   * @param namespace for a function whose name has none, until a USE statement gives one
   */
  public static Plan plan(
      Parsers parsers, Dialect dialect, List<Path> files, List<String> namespace, Path into)
      throws IOException {
    Map<Path, String> texts = new LinkedHashMap<>();
    for (Path file : files) {
      texts.put(file, SqlFile.read(file));
    }
    Importer importer = new Importer(parsers, dialect, new Report(files));
    Parser parser = parsers.of(dialect);
    ScriptInterpreter interpreter = new ScriptInterpreter(parser, importer.reader, importer.report);
    List<String> levels = namespace.stream().map(level -> level.toLowerCase(Locale.ROOT)).toList();
    Session first = new Session(dialect, Optional.empty(), levels, false, Optional.empty());
    texts.forEach((file, text) -> interpreter.run(SqlFile.split(parser, file, text), first));
    return new Plan(
        importer.sources(interpreter.standing(), new SourceFolder(into)), importer.report);
  }

  private List<NewSource> sources(
      ListMultimap<FunctionIdentifier, FunctionStatement> standing, SourceFolder folder)
      throws IOException {
    ListMultimap<String, Session.FullName> created = ArrayListMultimap.create();
    standing
        .keySet()
        .forEach(function -> created.put(function.name(), standing.get(function).get(0).name()));
    List<NewSource> sources = new ArrayList<>();
    List<ImportedOverload> placed = new ArrayList<>();
    Set<FunctionIdentifier> whole = new HashSet<>();
    for (FunctionIdentifier function : standing.keySet()) {
      List<ImportedOverload> overloads = overloads(standing.get(function), created);
      try {
        if (!overloads.isEmpty()) {
          sources.add(folder.place(function, overloads));
          placed.addAll(overloads);
        }
        if (overloads.size() == standing.get(function).size()) {
          whole.add(function);
        }
      } catch (NotImportableException e) {
        overloads.forEach(
            each -> report.notTaken(each.creation().notTaken(String.valueOf(e.getMessage()))));
      }
    }
    for (ImportedOverload taken : placed) {
      Stream.concat(
              taken.notes().stream(),
              Sets.difference(taken.callees(), whole).stream()
                  .map(callee -> "it calls " + callee + ", of which a statement is not taken"))
          .forEach(
              note ->
                  report.note(
                      taken
                          .creation()
                          .statement()
                          .problem(taken.creation().function() + ": " + note)));
    }
    return sources;
  }

  /** Where two overloads come to one signature, only one that has those very types may stay. */
  private List<ImportedOverload> overloads(
      List<FunctionStatement> creations, ListMultimap<String, Session.FullName> created) {
    List<ImportedOverload> all = new ArrayList<>();
    for (FunctionStatement creation : creations) {
      try {
        all.add(take(creation, created));
      } catch (NotImportableException | InvalidMetadataException | IllegalArgumentException e) {
        report.notTaken(creation.notTaken(String.valueOf(e.getMessage())));
      }
    }
    List<ImportedOverload> kept = new ArrayList<>();
    for (ImportedOverload one : all) {
      Optional<ImportedOverload> twin =
          all.stream()
              .filter(
                  other ->
                      !other.equals(one)
                          && other.overload().signature().equals(one.overload().signature()))
              .filter(other -> !hasExactTypes(one) || hasExactTypes(other))
              .findFirst();
      twin.ifPresentOrElse(
          other ->
              report.notTaken(
                  one.creation()
                      .notTaken(
                          "in Iceberg's types it has the signature of the overload at "
                              + other.creation().place())),
          () -> kept.add(one));
    }
    return kept;
  }

  private boolean hasExactTypes(ImportedOverload taken) {
    String exact =
        taken.overload().signature().stream()
            .map(type -> dialect.types().toEngine(type).orElseThrow())
            .collect(joining(","));
    CharMatcher noise = CharMatcher.anyOf(" \"");
    return noise.removeFrom(exact).equalsIgnoreCase(noise.removeFrom(taken.creation().signature()));
  }

  private ImportedOverload take(
      FunctionStatement creation, ListMultimap<String, Session.FullName> created)
      throws NotImportableException {
    ParsedFunction draft = reader.read(creation.tree(), creation.statement().text());
    BodyRewriter rewriter = new BodyRewriter(parsers, creation, created);
    String sql = rewriter.body(draft.overload());
    Map<Integer, String> defaults = new HashMap<>();
    for (Map.Entry<Integer, String> value : draft.defaults().entrySet()) {
      defaults.put(
          value.getKey(),
          rewriter.defaultValue(value.getValue(), draft.overload(), value.getKey()));
    }
    List<String> notes = Stream.concat(draft.notes().stream(), rewriter.notes().stream()).toList();
    return new ImportedOverload(
        creation,
        draft,
        sql,
        defaults,
        comments(creation.statement(), draft),
        notes,
        rewriter.callees());
  }

  /** All that lies between tokens is blanks and comments. */
  private List<String> comments(Statement statement, ParsedFunction draft) {
    String text = statement.text();
    String outside =
        text.substring(0, draft.body().start()) + " " + text.substring(draft.body().end());
    List<String> gaps = new ArrayList<>(List.of(statement.before()));
    int end = 0;
    for (SyntaxNode token : parsers.of(dialect).tokens(outside)) {
      gaps.add(outside.substring(end, token.span().start()));
      end = token.span().end();
    }
    gaps.add(outside.substring(end));
    gaps.addAll(draft.remarks());
    return gaps.stream()
        .flatMap(String::lines)
        .filter(line -> !line.isBlank())
        .map(line -> line.strip().replaceFirst("^-- ?", ""))
        .toList();
  }
}
