package dev.icebergudf.sandbox.child;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.analysis.UnresolvedAttribute;
import org.apache.spark.sql.catalyst.analysis.UnresolvedFunction$;
import org.apache.spark.sql.catalyst.expressions.CreateNamedStruct;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NamedArgumentExpression;
import org.apache.spark.sql.catalyst.expressions.ScalaUDF;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import scala.Option;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;

/**
 * Stands in for parameters and for calls of the library while Spark analyzes a body. Each is a
 * Scala UDF that is never run: Spark knows its type, and can neither fold it nor look into it. Its
 * name says what it stands for, and its first child is an array of the parts of that thing's name.
 */
final class Placeholders {
  static final String PARAMETER = "Parameter";
  static final String CALL = "Call";
  static final String TABLE_CALL = "TableCall";

  /** A last child that never resolves, so that Spark analyzes nothing above a call with no type. */
  private static final Expression UNTYPED = UnresolvedAttribute.quoted("a call with no type");

  private Placeholders() {}

  static Expression parameter(String name, DataType type, boolean nullable) {
    return udf(PARAMETER, type, nullable, List.of(array(List.of(name))));
  }

  /** Its second child holds the arguments' names, and its third their values. */
  static Expression call(
      String kind, List<String> name, List<Expression> arguments, Optional<DataType> type) {
    List<String> names = new ArrayList<>();
    List<Expression> values = new ArrayList<>();
    for (Expression argument : arguments) {
      names.add(argument instanceof NamedArgumentExpression named ? named.key() : "");
      values.add(Literal.create("_" + names.size(), DataTypes.StringType));
      values.add(argument instanceof NamedArgumentExpression named ? named.value() : argument);
    }
    List<Expression> children =
        new ArrayList<>(List.of(array(name), array(names), new CreateNamedStruct(seq(values))));
    if (type.isEmpty()) {
      children.add(UNTYPED);
    }
    return udf(kind, type.orElse(DataTypes.NullType), true, children);
  }

  /** A message of Spark's, with each parameter's name in place of its placeholder. */
  static String hide(String message) {
    return message.replaceAll(PARAMETER + "\\(array\\((\\w+)\\)\\)", "$1");
  }

  static List<String> name(ScalaUDF placeholder) {
    return strings(placeholder.children().head());
  }

  static List<String> argumentNames(ScalaUDF call) {
    return strings(call.children().apply(1));
  }

  static List<Expression> arguments(ScalaUDF call) {
    return List.copyOf(list(((CreateNamedStruct) call.children().apply(2)).valExprs()));
  }

  /** Whether it is a call whose arguments are analyzed, and which waits for its type. */
  static boolean awaitsType(Expression node) {
    return node instanceof ScalaUDF call
        && call.children().last().equals(UNTYPED)
        && list(call.children()).stream().limit(3).allMatch(Expression::resolved);
  }

  private static Expression udf(
      String kind, DataType type, boolean nullable, List<Expression> children) {
    return new ScalaUDF(
        null,
        type,
        seq(children),
        seq(List.of()),
        Option.empty(),
        Option.apply(kind),
        nullable,
        true);
  }

  /** It starts unresolved, so that Spark goes over a subquery again once it holds a parameter. */
  private static Expression array(List<String> items) {
    List<Expression> literals =
        items.stream().<Expression>map(item -> Literal.create(item, DataTypes.StringType)).toList();
    return UnresolvedFunction$.MODULE$.apply("array", seq(literals), false);
  }

  private static List<String> strings(Expression array) {
    return list(array.children()).stream()
        .map(item -> ((Literal) item).value().toString())
        .toList();
  }

  static <T> Seq<T> seq(List<? extends T> list) {
    return CollectionConverters.asScala(List.<T>copyOf(list)).toVector();
  }

  static <T> List<T> list(scala.collection.Seq<T> seq) {
    return CollectionConverters.asJava(seq);
  }
}
