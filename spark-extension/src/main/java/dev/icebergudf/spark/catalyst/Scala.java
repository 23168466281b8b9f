package dev.icebergudf.spark.catalyst;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import scala.PartialFunction;
import scala.collection.JavaConverters;
import scala.collection.immutable.Seq;
import scala.runtime.AbstractPartialFunction;

/**
 * Scala's collections and functions, in forms that Java can use. Spark's {@code Seq} is the general
 * one in Scala 2.12 and the immutable one in 2.13, so code that takes the first and gives the
 * second compiles against both.
 */
@SuppressWarnings("deprecation") // JavaConverters alone is in both. It can go with Spark 3.5.
public final class Scala {
  private Scala() {}

  public static <T> List<T> list(scala.collection.Seq<T> seq) {
    return JavaConverters.seqAsJavaList(seq);
  }

  public static <K, V> Map<K, V> map(scala.collection.Map<K, V> map) {
    return JavaConverters.mapAsJavaMap(map);
  }

  public static <T> Seq<T> seq(List<? extends T> list) {
    return JavaConverters.asScalaBuffer(Collections.<T>unmodifiableList(list)).toVector();
  }

  public static <T> Seq<T> emptySeq() {
    return scala.collection.immutable.List$.MODULE$.empty();
  }

  /** A partial function that is defined everywhere. */
  static <T> PartialFunction<T, T> total(UnaryOperator<T> function) {
    return new AbstractPartialFunction<>() {
      @Override
      public boolean isDefinedAt(T value) {
        return true;
      }

      @Override
      public T apply(T value) {
        return function.apply(value);
      }
    };
  }
}
