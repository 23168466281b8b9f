package dev.icebergudf.cli.callers;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.library.Library;
import dev.icebergudf.cli.library.Mentions;
import dev.icebergudf.cli.library.Parsers;
import dev.icebergudf.cli.script.Statement;
import dev.icebergudf.cli.syntax.Parser;
import dev.icebergudf.sandbox.process.EngineException;
import dev.icebergudf.sandbox.sql.Dialect;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Collects the calls of some functions from queries. It parses only those that have their names.
 */
final class QuerySearch implements QuerySource.Sink {
  /**
   * A quote that ends a string in Trino and does not in Spark, so that the two may both parse it.
   */
  private static final Pattern ESCAPED_QUOTE = Pattern.compile("\\\\['\"]");

  /** What one parser left of a query. The better reading is the one that left less. */
  private record Reading(List<Unread> unread, int syntaxErrors) {
    static final Comparator<Reading> BEST_FIRST =
        Comparator.<Reading>comparingInt(each -> each.unread().size())
            .thenComparingInt(Reading::syntaxErrors);
  }

  final ListMultimap<FunctionIdentifier, Usage> usages = ArrayListMultimap.create();
  final List<Unread> unread = new ArrayList<>();
  final List<String> notes = new ArrayList<>();

  private final Library library;
  private final Parsers parsers;
  private final Mentions mentions;

  QuerySearch(Library library, Parsers parsers, Set<FunctionIdentifier> wanted) {
    this.library = library;
    this.parsers = parsers;
    this.mentions = new Mentions(wanted);
  }

  /**
   * Tries each dialect until one reads the whole query. A call that any finds counts, and what is
   * reported as unread is what the best of them left.
   */
  @Override
  public void accept(Query query) {
    List<Statement> scripts = query.script().scripts(mentions::anyIn);
    Set<FunctionIdentifier> mentioned =
        scripts.stream().flatMap(each -> mentions.in(each.text()).stream()).collect(toSet());
    if (mentioned.isEmpty()) {
      return;
    }
    boolean isSparks = scripts.get(0).origin() != Statement.Origin.SCRIPT;
    Query meant =
        isSparks
            ? new Query(query.caller(), query.script(), List.of(Dialect.SPARK), query.scope())
            : query;
    List<Reading> readings = new ArrayList<>();
    for (Dialect dialect : meant.dialects()) {
      Reading reading = read(meant, scripts, mentioned, dialect);
      readings.add(reading);
      if (reading.unread().isEmpty() && !ESCAPED_QUOTE.matcher(query.script().text()).find()) {
        break;
      }
    }
    unread.addAll(Collections.min(readings, Reading.BEST_FIRST).unread());
  }

  @Override
  public void unread(Unread piece) {
    unread.add(piece);
  }

  @Override
  public void note(String line) {
    notes.add(line);
  }

  @Override
  public Set<FunctionIdentifier> mentionedIn(String text) {
    return mentions.in(text);
  }

  /** Keeps the calls that one engine's parser finds, and returns what it could not read. */
  private Reading read(
      Query query, List<Statement> scripts, Set<FunctionIdentifier> mentioned, Dialect dialect) {
    try {
      Parser parser = parsers.of(dialect);
      ScriptReader reader = new ScriptReader(library, mentions, query, mentioned, dialect, parser);
      query.script().split(parser, scripts).forEach(reader::read);
      reader.usages.forEach(usage -> usages.put(usage.callee(), usage));
      return new Reading(reader.unread, reader.syntaxErrors);
    } catch (EngineException | IllegalArgumentException e) {
      // The parser cannot be had, or the script has too many statements.
      String why = SqlFolders.reason(query.script().path(), e);
      return new Reading(List.of(new Unread(query.caller(), why, mentioned)), Integer.MAX_VALUE);
    }
  }
}
