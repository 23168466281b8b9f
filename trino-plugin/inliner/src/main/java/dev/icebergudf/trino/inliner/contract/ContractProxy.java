package dev.icebergudf.trino.inliner.contract;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import com.google.common.reflect.Reflection;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Lets one class loader call an object that implements the other's copy of a contract. A result
 * whose type is another interface of the contract's package is reflected in turn.
 */
public final class ContractProxy<T> {
  private static final ClassValue<ContractProxy<?>> OF_RESULTS =
      new ClassValue<>() {
        @Override
        protected ContractProxy<?> computeValue(Class<?> type) {
          return new ContractProxy<>(type);
        }
      };

  private final Class<T> contract;

  /** For a class that implements a copy of the contract, that copy's method for each of ours. */
  private final ClassValue<Optional<Map<Method, Method>>> counterparts =
      new ClassValue<>() {
        @Override
        protected Optional<Map<Method, Method>> computeValue(Class<?> type) {
          return Arrays.stream(type.getInterfaces())
              .filter(each -> each.getName().equals(contract.getName()))
              .findFirst()
              .map(ContractProxy.this::match);
        }
      };

  public ContractProxy(Class<T> contract) {
    this.contract = contract;
  }

  /** Throws {@link IllegalStateException} unless another copy has the same methods as ours. */
  public void check(Class<?> copy) {
    check(copy, new HashSet<>());
  }

  private void check(Class<?> copy, Set<Class<?>> checked) {
    if (checked.add(copy)) {
      match(copy)
          .forEach(
              (ours, theirs) -> {
                if (returnsContract(ours)) {
                  OF_RESULTS.get(ours.getReturnType()).check(theirs.getReturnType(), checked);
                }
              });
    }
  }

  /** The object as our copy of the contract, or null if it implements no copy. */
  public @Nullable T reflect(Object counterpart) {
    Map<Method, Method> methods = counterparts.get(counterpart.getClass()).orElse(null);
    if (methods == null) {
      return null;
    }
    return Reflection.newProxy(
        contract,
        (proxy, method, arguments) -> {
          try {
            Object result = methods.getOrDefault(method, method).invoke(counterpart, arguments);
            return returnsContract(method)
                ? OF_RESULTS.get(method.getReturnType()).reflect(result)
                : result;
          } catch (InvocationTargetException e) {
            throw e.getTargetException();
          }
        });
  }

  private boolean returnsContract(Method method) {
    return method.getReturnType().getPackageName().equals(contract.getPackageName());
  }

  private Map<Method, Method> match(Class<?> copy) {
    Map<String, Method> ours = bySignature(contract);
    Map<String, Method> theirs = bySignature(copy);
    checkState(
        ours.keySet().equals(theirs.keySet()),
        "the connector and the inliner disagree on %s",
        Sets.symmetricDifference(ours.keySet(), theirs.keySet()));
    Map<Method, Method> methods = new HashMap<>();
    ours.forEach((signature, method) -> methods.put(method, theirs.get(signature)));
    return methods;
  }

  private static Map<String, Method> bySignature(Class<?> type) {
    return Maps.uniqueIndex(Arrays.asList(type.getMethods()), Method::toGenericString);
  }
}
