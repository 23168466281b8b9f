package dev.icebergudf.trino.inliner.internals;

import static com.google.common.collect.MoreCollectors.onlyElement;
import static dev.icebergudf.trino.inliner.internals.Members.field;
import static dev.icebergudf.trino.inliner.internals.Members.get;
import static dev.icebergudf.trino.inliner.internals.Members.instantiate;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import io.trino.sql.ir.Expression;
import io.trino.sql.planner.PlanFragment;
import io.trino.sql.planner.plan.JoinNode;
import io.trino.sql.planner.plan.PlanNode;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Copies the parts of a plan whose constructors take other arguments in each release. */
public final class PlanCopies {
  private static final Copier ROUTINES = Copier.of(PlanFragment.class, "languageFunctions");
  private static final Copier ROOT = Copier.of(PlanFragment.class, "root");
  private static final Copier JOIN_FILTER = Copier.of(JoinNode.class, "filter");

  private PlanCopies() {}

  public static PlanFragment withoutRoutines(PlanFragment fragment) {
    return (PlanFragment) ROUTINES.copy(fragment, Map.of());
  }

  public static PlanFragment withRoot(PlanFragment fragment, PlanNode root) {
    return (PlanFragment) ROOT.copy(fragment, root);
  }

  public static JoinNode withFilter(JoinNode join, Optional<Expression> filter) {
    return (JoinNode) JOIN_FILTER.copy(join, filter);
  }

  /** Changes one field, by the constructor that a worker uses to read the object from JSON. */
  private record Copier(Constructor<?> constructor, List<Field> parts, Field changed) {
    static Copier of(Class<?> type, String changed) {
      Constructor<?> constructor =
          Stream.of(type.getConstructors())
              .filter(each -> each.isAnnotationPresent(JsonCreator.class))
              .collect(onlyElement());
      List<Field> parts =
          Stream.of(constructor.getParameters())
              .map(part -> part.getAnnotation(JsonProperty.class).value())
              .map(name -> field(isInherited(type, name) ? PlanNode.class : type, name))
              .toList();
      return new Copier(constructor, parts, field(type, changed));
    }

    private static boolean isInherited(Class<?> type, String name) {
      return PlanNode.class.isAssignableFrom(type) && name.equals("id");
    }

    Object copy(Object original, Object value) {
      return instantiate(
          constructor,
          parts.stream()
              .<Object>map(part -> part.equals(changed) ? value : get(part, original))
              .toArray());
    }
  }
}
