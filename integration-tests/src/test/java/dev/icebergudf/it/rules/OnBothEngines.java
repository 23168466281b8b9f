package dev.icebergudf.it.rules;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.lang.reflect.Method;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.ArgumentsProvider;
import org.junit.jupiter.params.provider.ArgumentsSource;
import org.junit.jupiter.params.support.ParameterDeclarations;

/**
 * Runs a test once with Trino's {@link Session} and once with Spark's. Engines start once a run.
 *
 * <p>While one engine takes a test, the other takes another test of the class. They share one
 * store, so two tests of a class must not give one function different texts. A test that needs the
 * server to itself gets a class of its own. {@code @Isolated} will not do: JUnit runs such a class
 * last, after these engines have been stopped.
 */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
@Execution(ExecutionMode.CONCURRENT)
@ParameterizedTest(name = "{0}")
@ArgumentsSource(OnBothEngines.Sessions.class)
@ExtendWith(OnBothEngines.OneAtATime.class)
@interface OnBothEngines {
  /** Keeps an engine to one test, and a test to one engine unless it runs {@link SideBySide}. */
  final class OneAtATime implements InvocationInterceptor {
    @Override
    public void interceptTestTemplateMethod(
        Invocation<Void> test, ReflectiveInvocationContext<Method> call, ExtensionContext context)
        throws Throwable {
      Object session = call.getArguments().getFirst();
      // The two runs of a test have one parent, whose store gives both the same lock.
      Object testLock =
          call.getExecutable().isAnnotationPresent(SideBySide.class)
              ? session
              : context
                  .getParent()
                  .orElseThrow()
                  .getStore(ExtensionContext.Namespace.GLOBAL)
                  .getOrComputeIfAbsent(OneAtATime.class, key -> new Object(), Object.class);
      synchronized (testLock) {
        synchronized (session) {
          test.proceed();
        }
      }
    }
  }

  final class Sessions implements ArgumentsProvider {
    @Override
    public Stream<Arguments> provideArguments(
        ParameterDeclarations parameters, ExtensionContext context) {
      return Platform.of(context).sessions().stream().map(Arguments::of);
    }
  }
}
