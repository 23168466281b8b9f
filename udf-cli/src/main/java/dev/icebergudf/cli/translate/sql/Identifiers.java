package dev.icebergudf.cli.translate.sql;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.icebergudf.sandbox.sql.Dialect;
import java.util.Set;
import java.util.regex.Pattern;

/** Spells names, with quotes only where a dialect needs them. */
public final class Identifiers {
  private static final Pattern PLAIN = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");

  private static final Set<String> RESERVED_IN_TRINO =
      words(
          """
          alter and as auto between by case cast constraint create cross cube current_catalog
          current_date current_path current_role current_schema current_time current_timestamp
          current_user deallocate delete describe distinct drop else end escape except exists
          extract false for from full group grouping having in inner insert intersect into is join
          json_array json_exists json_object json_query json_table json_value left like listagg
          localtime localtimestamp natural normalize not null on or order outer prepare recursive
          right rollup select skip table then trim true uescape union unnest using values when where
          with""");

  /** Spark reserves few words by default, but misreads these in some place where a name stands. */
  private static final Set<String> RESERVED_IN_SPARK =
      words(
          """
          all and anti any as between by case cast cross distinct else end except exists false
          from full group having in inner intersect interval is join lateral left like limit minus
          natural not null offset on or order right select semi some table then true union using
          when where window with""");

  private Identifiers() {}

  public static String spell(String name, Dialect dialect) {
    Set<String> reserved = dialect == Dialect.TRINO ? RESERVED_IN_TRINO : RESERVED_IN_SPARK;
    return isPlain(name) && !reserved.contains(Ascii.toLowerCase(name))
        ? name
        : dialect.quote(name);
  }

  /** Whether it is made of letters, digits and underscores, as a name that an author types is. */
  public static boolean isPlain(String name) {
    return PLAIN.matcher(name).matches();
  }

  private static Set<String> words(String text) {
    return Set.copyOf(Splitter.on(CharMatcher.whitespace()).splitToList(text));
  }
}
