package dev.icebergudf.spark.expression;

import com.google.common.base.Splitter;
import dev.icebergudf.spark.catalyst.Scala;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.codegen.Block;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeBlock;
import org.apache.spark.sql.catalyst.expressions.codegen.JavaCode;

/** Generated code, for which Scala has a string interpolator. */
final class JavaBlocks {
  private JavaBlocks() {}

  /** Each question mark in the text stands for the next part. */
  static Block of(String text, JavaCode... parts) {
    return new CodeBlock(Scala.seq(Splitter.on('?').splitToList(text)), Scala.seq(List.of(parts)));
  }
}
