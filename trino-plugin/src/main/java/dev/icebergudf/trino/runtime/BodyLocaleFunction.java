package dev.icebergudf.trino.runtime;

import static java.lang.invoke.MethodType.methodType;

import dev.icebergudf.trino.inliner.contract.BodyLocale;
import dev.icebergudf.trino.inliner.contract.RuntimeFunction;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.function.BoundSignature;
import io.trino.spi.function.FunctionDependencies;
import io.trino.spi.function.InvocationConvention;
import io.trino.spi.function.ScalarFunctionImplementation;
import io.trino.spi.security.ConnectorIdentity;
import io.trino.spi.type.TimeZoneKey;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.time.Instant;
import java.util.Locale;
import java.util.Optional;

/** Implements {@link RuntimeFunction#IN_BODY_LOCALE}. */
final class BodyLocaleFunction {
  private static final MethodHandle IN_BODY =
      Handles.of(
          MethodHandles.lookup(),
          "inBody",
          methodType(ConnectorSession.class, ConnectorSession.class));

  private BodyLocaleFunction() {}

  static ScalarFunctionImplementation implementation(
      BoundSignature signature,
      FunctionDependencies dependencies,
      InvocationConvention convention) {
    ScalarFunctionImplementation builtIn =
        dependencies.getScalarFunctionImplementation(
            signature.getName(), signature.getArgumentTypes(), convention);
    MethodHandle handle = builtIn.getMethodHandle();
    int session = handle.type().parameterList().indexOf(ConnectorSession.class);
    ScalarFunctionImplementation.Builder wrapper =
        ScalarFunctionImplementation.builder()
            .methodHandle(
                session < 0 ? handle : MethodHandles.filterArguments(handle, session, IN_BODY));
    builtIn.getInstanceFactory().ifPresent(wrapper::instanceFactory);
    return wrapper.build();
  }

  static ConnectorSession inBody(ConnectorSession caller) {
    return new BodySession(caller);
  }

  private record BodySession(ConnectorSession caller) implements ConnectorSession {
    @Override
    public Locale getLocale() {
      return BodyLocale.LOCALE;
    }

    @Override
    public String getQueryId() {
      return caller.getQueryId();
    }

    @Override
    public Optional<String> getSource() {
      return caller.getSource();
    }

    @Override
    public ConnectorIdentity getIdentity() {
      return caller.getIdentity();
    }

    @Override
    public TimeZoneKey getTimeZoneKey() {
      return caller.getTimeZoneKey();
    }

    @Override
    public Optional<String> getTraceToken() {
      return caller.getTraceToken();
    }

    @Override
    public Instant getStart() {
      return caller.getStart();
    }

    @Override
    public <T> T getProperty(String name, Class<T> type) {
      return caller.getProperty(name, type);
    }
  }
}
