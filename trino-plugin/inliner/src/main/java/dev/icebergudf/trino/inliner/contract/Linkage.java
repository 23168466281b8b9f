package dev.icebergudf.trino.inliner.contract;

import static java.lang.invoke.MethodType.methodType;

import com.google.common.reflect.TypeToken;
import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.constantpool.FieldRefEntry;
import java.lang.classfile.constantpool.MemberRefEntry;
import java.lang.classfile.constantpool.PoolEntry;
import java.lang.invoke.TypeDescriptor;
import java.net.URISyntaxException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Finds the methods and fields that our classes use directly and that Trino lacks. The JVM would
 * miss one only when a query first needs it, as it would in a fork of Trino or another release.
 */
public final class Linkage {
  private Linkage() {}

  /** Reads the whole jar that holds a class. */
  public static Set<String> missingFromJarOf(Class<?> member) {
    try (FileSystem jar =
            FileSystems.newFileSystem(
                Path.of(member.getProtectionDomain().getCodeSource().getLocation().toURI()));
        Stream<Path> files = Files.walk(jar.getPath("/"))) {
      Set<String> missing = new TreeSet<>();
      for (Path file :
          files
              .filter(
                  each ->
                      each.toString().endsWith(".class")
                          && !each.toString().contains("/bytebuddy/"))
              .toList()) {
        missing.addAll(missing(Files.readAllBytes(file), member.getClassLoader()));
      }
      return missing;
    } catch (IOException | URISyntaxException e) {
      throw new IllegalStateException("Cannot read the jar of " + member + ": " + e, e);
    }
  }

  /**
   * The members of Trino that a class file names, and that a class loader's Trino does not have.
   */
  static List<String> missing(byte[] classFile, ClassLoader loader) {
    List<String> missing = new ArrayList<>();
    for (PoolEntry entry : ClassFile.of().parse(classFile).constantPool()) {
      if (entry instanceof MemberRefEntry member
          && member.owner().asInternalName().startsWith("io/trino/")
          && !exists(member, loader)) {
        missing.add(ownerOf(member) + "." + member.name().stringValue());
      }
    }
    return missing;
  }

  private static boolean exists(MemberRefEntry member, ClassLoader loader) {
    try {
      Class<?> owner = Class.forName(ownerOf(member), false, loader);
      if (member.name().equalsString("<init>")) {
        return Stream.of(owner.getDeclaredConstructors())
            .anyMatch(each -> hasType(member, methodType(void.class, each.getParameterTypes())));
      }
      return Stream.concat(
              TypeToken.of(owner).getTypes().rawTypes().stream(), Stream.of(Object.class))
          .anyMatch(type -> declares(type, member));
    } catch (ClassNotFoundException | LinkageError e) {
      return false;
    }
  }

  private static boolean declares(Class<?> type, MemberRefEntry member) {
    if (member instanceof FieldRefEntry) {
      return Stream.of(type.getDeclaredFields())
          .filter(each -> member.name().equalsString(each.getName()))
          .anyMatch(each -> hasType(member, each.getType()));
    }
    return Stream.of(type.getDeclaredMethods())
        .filter(each -> member.name().equalsString(each.getName()))
        .map(each -> methodType(each.getReturnType(), each.getParameterTypes()))
        .anyMatch(each -> hasType(member, each));
  }

  private static boolean hasType(MemberRefEntry member, TypeDescriptor type) {
    return member.type().equalsString(type.descriptorString());
  }

  private static String ownerOf(MemberRefEntry member) {
    return member.owner().asInternalName().replace('/', '.');
  }
}
