package dev.icebergudf.cli.importing;

import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Sets;
import com.google.common.graph.Traverser;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.library.Parsers;
import dev.icebergudf.cli.script.ScriptFile;
import dev.icebergudf.cli.script.Statement;
import dev.icebergudf.cli.syntax.Parser;
import dev.icebergudf.cli.syntax.SyntaxNode;
import dev.icebergudf.cli.translate.SourceEngine;
import dev.icebergudf.metadata.InvalidMetadataException;
import dev.icebergudf.sandbox.sql.Dialect;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Works out the sources for some files of statements. It writes nothing to the library. */
public final class Importer {
  /** The sources to write, and what became of the other statements. */
  public record Plan(List<NewSource> sources, Report report) {}

  private final Parsers parsers;
  private final Dialect dialect;
  private final StatementReader reader;
  private final Report report;
  private final SourceEngine spark;

  private Importer(Parsers parsers, Dialect dialect, Report report, SourceEngine spark) {
    this.spark = spark;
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
   * @param spark is asked only for the result of a function that does not declare one
   */
  public static Plan plan(
      Parsers parsers,
      Dialect dialect,
      List<Path> files,
      List<String> namespace,
      Path into,
      SourceEngine spark)
      throws IOException {
    List<ScriptFile> scripts = new ArrayList<>();
    for (Path file : files) {
      scripts.add(ScriptFile.read(file));
    }
    Importer importer = new Importer(parsers, dialect, new Report(files), spark);
    Parser parser = parsers.of(dialect);
    ScriptInterpreter interpreter =
        new ScriptInterpreter(
            parser, importer.reader, importer.report, Session.first(dialect, namespace));
    scripts.forEach(script -> interpreter.run(script.statements(parser)));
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
    ListMultimap<FunctionIdentifier, ImportedOverload> imported = ArrayListMultimap.create();
    standing
        .keySet()
        .forEach(function -> imported.putAll(function, overloads(standing.get(function), created)));
    if (dialect == Dialect.SPARK) {
      infer(imported, standing.keySet());
    }
    List<NewSource> sources = new ArrayList<>();
    for (FunctionIdentifier function : Sets.filter(standing.keySet(), imported::containsKey)) {
      try {
        sources.add(folder.place(function, imported.get(function)));
      } catch (NotImportableException e) {
        imported.removeAll(function).forEach(each -> refuse(each.statement(), e));
      }
    }
    for (ImportedOverload overload : imported.values()) {
      overload.notes().forEach(note -> report.note(overload.statement().note(note)));
      overload.callees().stream()
          .filter(callee -> imported.get(callee).size() < standing.get(callee).size())
          .forEach(
              callee ->
                  report.note(
                      overload
                          .statement()
                          .note("it calls " + callee + ", of which a statement is not taken")));
    }
    return sources;
  }

  /** What Spark works out for a function depends on its callees, so those come first. */
  private void infer(
      ListMultimap<FunctionIdentifier, ImportedOverload> imported,
      Set<FunctionIdentifier> functions) {
    SparkInference inference = new SparkInference(parsers, spark, functions);
    Traverser<FunctionIdentifier> callees =
        Traverser.forGraph(
            caller ->
                imported.get(caller).stream().flatMap(each -> each.callees().stream()).toList());
    for (FunctionIdentifier function :
        ImmutableList.copyOf(callees.depthFirstPostOrder(functions))) {
      for (ImportedOverload overload : imported.removeAll(function)) {
        try {
          imported.put(function, inference.complete(overload));
        } catch (NotImportableException | InvalidMetadataException | IllegalArgumentException e) {
          refuse(overload.statement(), e);
        }
      }
    }
  }

  private void refuse(FunctionStatement statement, Exception why) {
    report.functionNotTaken(statement.notTaken(String.valueOf(why.getMessage())));
  }

  /** Where two overloads come to one signature, only one that has those very types may stay. */
  private List<ImportedOverload> overloads(
      List<FunctionStatement> statements, ListMultimap<String, Session.FullName> created) {
    List<ImportedOverload> all = new ArrayList<>();
    for (FunctionStatement statement : statements) {
      try {
        all.add(take(statement, created));
      } catch (NotImportableException | InvalidMetadataException | IllegalArgumentException e) {
        refuse(statement, e);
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
              report.functionNotTaken(
                  one.statement()
                      .notTaken(
                          "in Iceberg's types it has the signature of the overload at "
                              + other.statement().place())),
          () -> kept.add(one));
    }
    return kept;
  }

  private boolean hasExactTypes(ImportedOverload taken) {
    TypeReader types = new TypeReader(dialect);
    return taken.overload().signature().stream()
        .map(type -> types.identity(dialect.types().toEngine(type).orElseThrow()))
        .collect(joining(","))
        .equals(taken.statement().signature());
  }

  private ImportedOverload take(
      FunctionStatement statement, ListMultimap<String, Session.FullName> created)
      throws NotImportableException {
    ParsedFunction parsed = reader.read(statement.tree(), statement.statement().text());
    BodyRewriter rewriter = new BodyRewriter(parsers, statement, created);
    String sql = rewriter.body(parsed.overload());
    Map<Integer, String> defaults = new HashMap<>();
    for (Map.Entry<Integer, String> value : parsed.defaults().entrySet()) {
      defaults.put(
          value.getKey(),
          rewriter.defaultValue(value.getValue(), parsed.overload(), value.getKey()));
    }
    Set<String> notes = new LinkedHashSet<>(parsed.notes());
    notes.addAll(statement.notes());
    notes.addAll(rewriter.notes());
    if (rewriter.dependsOnRights() && reader.runsAsDefiner(statement)) {
      notes.add(StatementReader.DEFINER);
    }
    return new ImportedOverload(
        statement,
        parsed,
        parsed.overload(),
        sql,
        defaults,
        comments(statement.statement(), parsed),
        List.copyOf(notes),
        rewriter.callees());
  }

  /** All that lies between tokens is blanks and comments. */
  private List<String> comments(Statement statement, ParsedFunction parsed) {
    String text = statement.text();
    String outside =
        text.substring(0, parsed.body().start()) + " " + text.substring(parsed.body().end());
    List<String> gaps = new ArrayList<>(List.of(statement.before()));
    int end = 0;
    for (SyntaxNode token : parsers.of(dialect).tokens(outside)) {
      gaps.add(outside.substring(end, token.span().start()));
      end = token.span().end();
    }
    gaps.add(outside.substring(end));
    gaps.addAll(parsed.remarks());
    return gaps.stream()
        .flatMap(String::lines)
        .filter(line -> !CharMatcher.whitespace().matchesAllOf(line))
        .map(line -> line.strip().replaceFirst("^-- ?", ""))
        .toList();
  }
}
