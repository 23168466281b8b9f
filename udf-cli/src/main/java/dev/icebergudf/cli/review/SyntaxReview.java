package dev.icebergudf.cli.review;

import dev.icebergudf.cli.engines.EngineException;
import dev.icebergudf.cli.source.Problem;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.cli.sql.Dialect;
import dev.icebergudf.cli.syntax.Heading;
import dev.icebergudf.cli.syntax.Parsers;
import dev.icebergudf.cli.syntax.SyntaxError;
import dev.icebergudf.metadata.Definition;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Reports each body of a library that its engine's parser does not take. */
public final class SyntaxReview {
  private final Parsers parsers;
  private final Findings findings;

  public SyntaxReview(Parsers parsers, Findings findings) {
    this.parsers = parsers;
    this.findings = findings;
  }

  public void check(List<SourceFile> sources) {
    SortedSet<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    sources.stream()
        .flatMap(source -> source.metadata().definitions().stream())
        .forEach(overload -> names.addAll(overload.currentVersion().dialects()));
    List<Dialect> dialects =
        Stream.of(Dialect.values()).filter(each -> names.contains(each.toString())).toList();
    parsers.prepare(dialects);
    for (Dialect dialect : dialects) {
      names.remove(dialect.toString());
      try {
        sources.forEach(source -> check(source, dialect));
      } catch (EngineException e) {
        findings.warn("could not parse the %s bodies: %s".formatted(dialect, e.getMessage()));
      }
    }
    names.forEach(
        name -> findings.note("the " + name + " bodies are not checked: there is no parser"));
  }

  private void check(SourceFile source, Dialect dialect) {
    for (Definition overload : source.metadata().definitions()) {
      Optional<String> sql = dialect.bodyOf(overload);
      if (sql.isPresent()
          && parsers.body(dialect, Heading.of(source.identifier(), overload), sql.get())
              instanceof SyntaxError error) {
        String message =
            "the %s body of (%s) does not parse at its %s"
                .formatted(dialect, overload.definitionId(), error.placeIn(sql.get()));
        // The parser's message may quote the body.
        String why = source.metadata().secure() ? "" : ": " + error.message();
        findings.warn(new Problem(source.file(), message + why).toString());
      }
    }
  }
}
