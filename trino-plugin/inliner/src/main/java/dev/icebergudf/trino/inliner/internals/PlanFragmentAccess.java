package dev.icebergudf.trino.inliner.internals;

import static com.google.common.collect.MoreCollectors.onlyElement;
import static dev.icebergudf.trino.inliner.internals.Members.field;
import static dev.icebergudf.trino.inliner.internals.Members.get;
import static dev.icebergudf.trino.inliner.internals.Members.instantiate;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import io.trino.sql.planner.PlanFragment;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Copies a {@link PlanFragment}, whose constructor takes other parts in each release. */
public final class PlanFragmentAccess {
  private static final Constructor<?> NEW =
      Stream.of(PlanFragment.class.getConstructors())
          .filter(constructor -> constructor.isAnnotationPresent(JsonCreator.class))
          .collect(onlyElement());
  private static final List<Field> PARTS =
      Stream.of(NEW.getParameters())
          .map(part -> field(PlanFragment.class, part.getAnnotation(JsonProperty.class).value()))
          .toList();
  private static final Field ROUTINES = field(PlanFragment.class, "languageFunctions");

  private PlanFragmentAccess() {}

  public static PlanFragment withoutRoutines(PlanFragment fragment) {
    return (PlanFragment)
        instantiate(
            NEW,
            PARTS.stream()
                .<Object>map(part -> part.equals(ROUTINES) ? Map.of() : get(part, fragment))
                .toArray());
  }
}
