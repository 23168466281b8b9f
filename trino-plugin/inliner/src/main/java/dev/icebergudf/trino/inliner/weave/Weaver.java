package dev.icebergudf.trino.inliner.weave;

import static java.util.stream.Collectors.groupingBy;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import net.bytebuddy.ByteBuddy;
import net.bytebuddy.dynamic.ClassFileLocator;
import net.bytebuddy.dynamic.DynamicType;
import org.jspecify.annotations.Nullable;

/** Puts the advice of each {@link AdviceSite} into the engine: all of them, or none. */
public final class Weaver implements ClassFileTransformer {

  private final Map<Class<?>, List<AdviceSite>> sites =
      AdviceSite.all().stream().collect(groupingBy(site -> site.method().getDeclaringClass()));
  private final Set<Class<?>> woven = ConcurrentHashMap.newKeySet();
  private volatile @Nullable RuntimeException failure;

  private Weaver() {}

  public static void install(Instrumentation instrumentation) {
    Weaver weaver = new Weaver();
    Class<?>[] classes = weaver.sites.keySet().toArray(Class<?>[]::new);
    instrumentation.addTransformer(weaver, true);
    try {
      instrumentation.retransformClasses(classes);
      if (weaver.woven.size() < classes.length) {
        instrumentation.removeTransformer(weaver);
        instrumentation.retransformClasses(classes);
        throw new IllegalStateException("Cannot advise Trino: " + weaver.failure, weaver.failure);
      }
    } catch (UnmodifiableClassException | LinkageError e) {
      instrumentation.removeTransformer(weaver);
      throw new IllegalStateException("The JVM refused the advice: " + e, e);
    }
  }

  @Override
  public byte @Nullable [] transform(
      @Nullable ClassLoader loader,
      String name,
      @Nullable Class<?> type,
      ProtectionDomain domain,
      byte[] bytes) {
    if (type == null || !sites.containsKey(type)) {
      return null;
    }
    try {
      DynamicType.Builder<?> builder =
          new ByteBuddy().decorate(type, ClassFileLocator.Simple.of(type.getName(), bytes));
      for (AdviceSite site : sites.get(type)) {
        builder = builder.visit(site.advice().on(site.matcher()));
      }
      byte[] advised = builder.make().getBytes();
      woven.add(type);
      return advised;
    } catch (RuntimeException e) {
      failure = e; // The JVM would drop it.
      return null;
    }
  }
}
