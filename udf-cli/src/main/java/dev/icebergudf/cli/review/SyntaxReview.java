package dev.icebergudf.cli.review;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.library.Parsers;
import dev.icebergudf.cli.library.Routine;
import dev.icebergudf.cli.publish.Edit;
import dev.icebergudf.cli.source.InvalidSourcesException;
import dev.icebergudf.cli.source.Problem;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.cli.syntax.Body;
import dev.icebergudf.cli.syntax.Call;
import dev.icebergudf.cli.syntax.Heading;
import dev.icebergudf.cli.syntax.ParsedBody;
import dev.icebergudf.cli.syntax.SyntaxError;
import dev.icebergudf.cli.text.Names;
import dev.icebergudf.metadata.Definition;
import dev.icebergudf.metadata.FunctionMetadata;
import dev.icebergudf.metadata.SqlRepresentation;
import dev.icebergudf.sandbox.process.EngineException;
import dev.icebergudf.sandbox.sql.Dialect;
import dev.icebergudf.server.store.Contents;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Refuses the bodies of a library that their engines' parsers do not take, by throwing {@link
 * InvalidSourcesException}. It starts only the parsers that it needs, and warns if it cannot.
 */
public final class SyntaxReview {
  /** How many functions a warning names, before it only counts the others. */
  private static final int MAX_NAMES = 10;

  /** A body, with all that decides whether it parses. The dialect is in lower case. */
  private record Text(Routine routine, Heading heading, String dialect, String sql) {}

  private record Parsed(Routine routine, Dialect dialect, Body body) {}

  private final List<Parsed> parsed = new ArrayList<>();
  private final Parsers parsers;
  private final Findings findings;
  private final Map<FunctionIdentifier, SourceFile> sources;

  public SyntaxReview(Parsers parsers, Findings findings, List<SourceFile> sources) {
    this.parsers = parsers;
    this.findings = findings;
    this.sources = Maps.uniqueIndex(sources, SourceFile::identifier);
  }

  public void checkAll() {
    check(sources.values().stream().flatMap(each -> texts(each.identifier(), each.metadata())));
  }

  /** Checks the bodies that the store does not serve yet. Each edit must come from a source. */
  public void checkChanged(List<Edit> edits) {
    check(edits.stream().flatMap(SyntaxReview::changedTexts));
  }

  /**
   * Warns of each call of a function that will not exist, in the bodies that have parsed so far.
   *
   * @param allowed names that the engines have from elsewhere
   */
  public void checkCallees(Contents stored, List<String> allowed) throws IOException {
    if (parsed.isEmpty()) {
      return;
    }
    MissingCallees missing =
        new MissingCallees(Sets.union(sources.keySet(), Set.copyOf(stored.functions())), allowed);
    for (Parsed each : parsed) {
      SourceFile source = requireNonNull(sources.get(each.routine().function()));
      for (Call call : missing.in(each.routine(), each.dialect(), each.body())) {
        // The name is a part of the body, which is not shown if it is secure.
        String callee = source.metadata().secure() ? "a function" : call.name().toString();
        Definition overload = each.routine().overload();
        String message =
            "the %s body of (%s) calls %s, which is not built in, and is not in the sources or the store"
                .formatted(each.dialect(), overload.definitionId(), callee);
        findings.warn(
            source
                .problemInBody(overload, each.dialect(), call.span().start(), message, List.of())
                .toString());
      }
    }
  }

  private static Stream<Text> changedTexts(Edit edit) {
    Set<Text> served =
        edit.before().stream().flatMap(old -> texts(edit.function(), old)).collect(toSet());
    return edit.after().stream()
        .flatMap(next -> texts(edit.function(), next))
        .filter(text -> !served.contains(text));
  }

  private static Stream<Text> texts(FunctionIdentifier function, FunctionMetadata metadata) {
    List<Text> texts = new ArrayList<>();
    for (Routine routine : Routine.allOf(function, metadata)) {
      for (SqlRepresentation body : routine.overload().currentVersion().sqlRepresentations()) {
        String dialect = body.dialect().toLowerCase(Locale.ROOT);
        texts.add(new Text(routine, routine.heading(), dialect, body.sql()));
      }
    }
    return texts.stream();
  }

  private void check(Stream<Text> texts) {
    Map<String, List<Text>> byDialect =
        texts.collect(groupingBy(Text::dialect, TreeMap::new, toList()));
    List<Dialect> dialects =
        Stream.of(Dialect.values()).filter(each -> byDialect.containsKey(each.toString())).toList();
    parsers.prepare(dialects);
    List<Problem> problems = new ArrayList<>();
    for (Dialect dialect : dialects) {
      check(dialect, requireNonNull(byDialect.remove(dialect.toString())), problems);
    }
    byDialect
        .keySet()
        .forEach(
            name -> findings.note("the " + name + " bodies are not checked: there is no parser"));
    if (!problems.isEmpty()) {
      throw new InvalidSourcesException(
          problems,
          "A body that is one text must parse in both trino and spark. --no-parse skips this check.");
    }
  }

  private void check(Dialect dialect, List<Text> texts, List<Problem> problems) {
    for (int i = 0; i < texts.size(); i++) {
      try {
        problemIn(dialect, texts.get(i)).ifPresent(problems::add);
      } catch (EngineException e) {
        findings.warn(
            "could not parse the %s bodies: %s; not checked: %s"
                .formatted(dialect, e.getMessage(), names(texts.subList(i, texts.size()))));
        return;
      }
    }
  }

  private Optional<Problem> problemIn(Dialect dialect, Text text) {
    ParsedBody body = parsers.body(dialect, text.heading(), text.sql());
    if (!(body instanceof SyntaxError error)) {
      parsed.add(new Parsed(text.routine(), dialect, (Body) body));
      return Optional.empty();
    }
    SourceFile source = requireNonNull(sources.get(text.routine().function()));
    String message =
        "the %s body of (%s) does not parse at its %s"
            .formatted(
                dialect, text.routine().overload().definitionId(), error.placeIn(text.sql()));
    // The parser's message may quote the body.
    String why = source.metadata().secure() && !error.isPastLimit() ? "" : ": " + error.message();
    return Optional.of(
        source.problemInBody(
            text.routine().overload(), dialect, error.position(), message + why, List.of()));
  }

  private static String names(List<Text> texts) {
    List<String> names =
        texts.stream().map(text -> text.routine().function().toString()).distinct().toList();
    return Names.some(names, MAX_NAMES);
  }
}
