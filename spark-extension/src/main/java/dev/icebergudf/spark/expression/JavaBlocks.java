package dev.icebergudf.spark.expression;

import com.google.common.base.Splitter;
import dev.icebergudf.spark.catalyst.Scala;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.codegen.Block;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeBlock;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.catalyst.expressions.codegen.JavaCode;

/** Generated code, for which Scala has a string interpolator. */
public final class JavaBlocks {
  private JavaBlocks() {}

  /** Each question mark in the text stands for the next part. */
  public static Block of(String text, JavaCode... parts) {
    return new CodeBlock(Scala.seq(Splitter.on('?').splitToList(text)), Scala.seq(List.of(parts)));
  }

  /** Runs the code of a value, and copies its result to variables that are already declared. */
  public static Block assign(ExprCode target, ExprCode source) {
    return source
        .code()
        .$plus(
            of("? = ?;\n? = ?;", target.isNull(), source.isNull(), target.value(), source.value()));
  }
}
