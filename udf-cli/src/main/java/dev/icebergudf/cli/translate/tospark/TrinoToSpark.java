package dev.icebergudf.cli.translate.tospark;

import com.google.common.base.Strings;
import com.google.common.collect.Sets;
import dev.icebergudf.cli.library.Parsers;
import dev.icebergudf.cli.library.Routine;
import dev.icebergudf.cli.syntax.Body;
import dev.icebergudf.cli.syntax.Name;
import dev.icebergudf.cli.syntax.ParsedBody;
import dev.icebergudf.cli.syntax.Parser;
import dev.icebergudf.cli.syntax.Span;
import dev.icebergudf.cli.syntax.SyntaxError;
import dev.icebergudf.cli.syntax.SyntaxNode;
import dev.icebergudf.cli.translate.Draft;
import dev.icebergudf.cli.translate.Original;
import dev.icebergudf.cli.translate.SourceEngine;
import dev.icebergudf.cli.translate.Translation;
import dev.icebergudf.cli.translate.Translator;
import dev.icebergudf.cli.translate.UntranslatableException;
import dev.icebergudf.cli.translate.sql.Layout;
import dev.icebergudf.cli.translate.sql.SqlType;
import dev.icebergudf.cli.translate.tospark.invocation.OnError;
import dev.icebergudf.cli.translate.tospark.rules.Rules;
import dev.icebergudf.sandbox.sql.Dialect;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * Translates a body from Trino to Spark.
 *
 * <p>Trino first analyzes the body, and describes its result and its tables. The rules then derive
 * the type of each expression from those of its operands, as Trino does. A translation is refused
 * if Trino does not confirm the types of its result and of its decimal arithmetic.
 */
public final class TrinoToSpark implements Translator {
  private static final String ANSI = "spark.sql.ansi.enabled";

  private final Parsers parsers;

  public TrinoToSpark(Parsers parsers) {
    this.parsers = parsers;
  }

  @Override
  public Dialect source() {
    return Dialect.TRINO;
  }

  @Override
  public Dialect target() {
    return Dialect.SPARK;
  }

  @Override
  public Map<String, SortedSet<String>> ruleNames() {
    Map<String, SortedSet<String>> names = new LinkedHashMap<>();
    names.put("Logic and choices", new TreeSet<>(ExpressionTranslator.RULES));
    names.putAll(Rules.names());
    names.put(
        "Queries", new TreeSet<>(Sets.union(QueryTranslator.RULES, RelationTranslator.RULES)));
    return names;
  }

  @Override
  public Translation translate(Original original, SourceEngine engine) {
    Draft draft = new Draft(original, Dialect.SPARK);
    return draft.complete(() -> translate(original, engine, draft));
  }

  private Layout translate(Original original, SourceEngine engine, Draft draft) {
    if ("false".equalsIgnoreCase(original.properties().get(ANSI))) {
      throw new UntranslatableException("the body", 0, "its function turns off Spark's ANSI mode");
    }
    Routine routine = new Routine(original.function(), original.overload());
    Body body = parse(routine, original.sql());
    String text = withNumbersForRowCounts(body);
    Parser parser = parsers.of(Dialect.TRINO);
    SyntaxNode root =
        (SyntaxNode) (body.isQuery() ? parser.statement(text) : parser.expression(text));
    Analyzer analyzer = new Analyzer(engine, new TypeReader(parser));
    Context context = new Context(original, body, draft, analyzer);
    List<SqlType> described = analyzer.resultOf(routine, body, text, root);
    Scope parameters = context.parameters();
    Relation result =
        body.isQuery()
            ? context
                .queries()
                .query(
                    root.all().filter(node -> node.is("Query")).findFirst().orElseThrow(),
                    parameters)
            : Relation.of(
                context.expressions().translate(root.rules().get(0), parameters, OnError.RAISE));
    analyzer.confirm(root, result.types(), described);
    result.types().forEach(type -> Context.checkType(root, type));
    return result.layout();
  }

  private Body parse(Routine routine, String sql) {
    ParsedBody parsed = parsers.body(Dialect.TRINO, routine.heading(), sql);
    if (parsed instanceof SyntaxError error) {
      throw new UntranslatableException(
          "the body", error.position(), "Trino does not parse it: " + error.message());
    }
    return (Body) parsed;
  }

  /** Trino's grammar takes no parameter for a LIMIT. Every other offset stays as it was. */
  private static String withNumbersForRowCounts(Body body) {
    StringBuilder text = new StringBuilder(body.sql().substring(0, body.span().end()));
    for (Name count : body.rowCounts()) {
      Span span = count.span();
      text.replace(span.start(), span.end(), Strings.padEnd("1", span.end() - span.start(), ' '));
    }
    return text.toString();
  }
}
