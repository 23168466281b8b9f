package dev.icebergudf.cli.translate.totrino;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import dev.icebergudf.cli.translate.Draft;
import dev.icebergudf.cli.translate.Original;
import dev.icebergudf.cli.translate.SourceEngine;
import dev.icebergudf.cli.translate.Translation;
import dev.icebergudf.cli.translate.Translator;
import dev.icebergudf.cli.translate.UntranslatableException;
import dev.icebergudf.cli.translate.sql.Layout;
import dev.icebergudf.cli.translate.sql.Sql;
import dev.icebergudf.cli.translate.sql.SqlType;
import dev.icebergudf.cli.translate.sql.Variables;
import dev.icebergudf.cli.translate.totrino.expression.Coercions;
import dev.icebergudf.cli.translate.totrino.expression.ExpressionTranslator;
import dev.icebergudf.cli.translate.totrino.expression.RuleTable;
import dev.icebergudf.cli.translate.totrino.expression.SourceBody;
import dev.icebergudf.cli.translate.totrino.expression.SparkTypes;
import dev.icebergudf.cli.translate.totrino.query.QueryTranslator;
import dev.icebergudf.cli.translate.totrino.rules.Rules;
import dev.icebergudf.metadata.Parameter;
import dev.icebergudf.sandbox.plan.SparkBody;
import dev.icebergudf.sandbox.plan.SparkNode;
import dev.icebergudf.sandbox.result.Result;
import dev.icebergudf.sandbox.sql.Dialect;
import dev.icebergudf.types.DecimalType;
import dev.icebergudf.types.PrimitiveType;
import dev.icebergudf.types.StructType;
import dev.icebergudf.types.Type;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Translates a body from Spark to Trino. It works from Spark's analyzed plan, in which casts are
 * explicit and names, escapes, frames and the order of nulls are resolved.
 */
public final class SparkToTrino implements Translator {
  private static final String ANSI_PROPERTY = "spark.sql.ansi.enabled";
  private static final RuleTable RULES = Rules.table();

  @Override
  public Dialect source() {
    return Dialect.SPARK;
  }

  @Override
  public Dialect target() {
    return Dialect.TRINO;
  }

  @Override
  public Map<String, SortedSet<String>> ruleNames() {
    Map<String, SortedSet<String>> names = new LinkedHashMap<>(RULES.names());
    names.put("Queries", QueryTranslator.ruleNames());
    return names;
  }

  @Override
  public Translation translate(Original original, SourceEngine engine) {
    Draft draft = new Draft(original, target());
    return draft.complete(
        () -> {
          SourceBody body =
              new SourceBody(
                  original,
                  !"false"
                      .equalsIgnoreCase(
                          original.properties().getOrDefault(ANSI_PROPERTY, "true").strip()),
                  draft,
                  new Variables(target(), original.sql()),
                  RULES,
                  new HashMap<>());
          return translate(body, analyze(body, engine));
        });
  }

  private static Layout translate(SourceBody body, SparkNode root) {
    QueryTranslator queries = new QueryTranslator(body, root);
    SparkNode tree = root.child(0);
    Type declared = body.original().overload().returnType();
    if (root.is("Expression")) {
      Sql value = new ExpressionTranslator(body, queries.outermostScope()).translateFilter(tree);
      return result(value, tree, declared).layout();
    }
    List<Type> types =
        body.original().isTableFunction()
            ? ((StructType) declared).fields().stream().map(StructType.Field::type).toList()
            : List.of(declared);
    List<SparkNode> columns = tree.nodes("output");
    if (columns.size() != types.size()) {
      throw refusal(
          "it gives %d columns where %d are declared".formatted(columns.size(), types.size()));
    }
    return queries.translate(tree, (i, value) -> result(value, columns.get(i), types.get(i)));
  }

  /** A call casts a result to the declared type, so the body need not if that gives the same. */
  private static Sql result(Sql value, SparkNode node, Type declared) {
    SqlType actual = value.type();
    SqlType wanted = SparkTypes.of(node);
    boolean staysANumber =
        declared instanceof DecimalType
            || Set.of(PrimitiveType.INT, PrimitiveType.LONG, PrimitiveType.DOUBLE)
                .contains(declared);
    boolean isSame =
        (actual.isIntegral() && wanted.isIntegral())
            || (Coercions.isExact(actual) && Coercions.isExact(wanted) && staysANumber)
            || (actual instanceof SqlType.Decimal c
                && wanted instanceof SqlType.Decimal d
                && c.scale() == d.scale())
            || (actual instanceof SqlType.Timestamp a
                && wanted instanceof SqlType.Timestamp b
                && a.zoned() == b.zoned())
            || (actual instanceof SqlType.ArrayOf x
                && wanted instanceof SqlType.ArrayOf y
                && x.element().isIntegral()
                && y.element().isIntegral());
    return isSame ? value : Coercions.fit(value, wanted);
  }

  /** Spark analyzes the body again each time that it has the types of further calls. */
  private static SparkNode analyze(SourceBody body, SourceEngine engine) {
    Original original = body.original();
    Map<String, String> parameters = new LinkedHashMap<>();
    for (Parameter parameter : original.overload().parameters()) {
      parameters.put(
          parameter.name(),
          Dialect.SPARK
              .types()
              .toEngine(parameter.type())
              .orElseThrow(() -> refusal("Spark has no type " + parameter.type())));
    }
    CallResolver calls = new CallResolver(body);
    while (true) {
      SparkBody request =
          new SparkBody(
              original.sql(),
              original.isTableFunction(),
              original.function().name(),
              parameters,
              !original.returnsNullOnNullInput(),
              body.ansi(),
              calls.types());
      Result answer = engine.run(request.statement());
      if (answer instanceof Result.Failure failure) {
        throw unanalyzed(original, failure.message());
      }
      SparkNode root = (SparkNode) requireNonNull(((Result.Rows) answer).value());
      if (!root.is("UntypedCalls")) {
        return root;
      }
      int known = calls.types().size();
      root.children().forEach(calls::resolve);
      if (calls.types().size() == known) {
        throw body.refusal(root.child(0), "Spark cannot tell its type");
      }
    }
  }

  /** Spark's message ends with the line that it is about. */
  private static UntranslatableException unanalyzed(Original original, String message) {
    Matcher position = Pattern.compile("\\bline (\\d{1,6}),? pos \\d+").matcher(message);
    int line = position.find() ? Integer.parseInt(position.group(1)) : 1;
    int offset =
        Splitter.on('\n')
            .splitToStream(original.sql())
            .limit(Math.max(0, line - 1))
            .mapToInt(each -> each.length() + 1)
            .sum();
    String first = message.strip().lines().findFirst().orElse("").replaceFirst(" SQLSTATE: .*", "");
    return new UntranslatableException("the body", offset, "Spark cannot analyze it: " + first);
  }

  private static UntranslatableException refusal(String reason) {
    return new UntranslatableException("the body", 0, reason);
  }
}
