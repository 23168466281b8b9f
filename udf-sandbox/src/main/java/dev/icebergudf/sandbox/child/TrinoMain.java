package dev.icebergudf.sandbox.child;

import java.io.IOException;

/** A Trino server. It is called by reflection, since its classes are for a later Java than ours. */
final class TrinoMain {
  private TrinoMain() {}

  public static void main(String[] args) throws IOException, ReflectiveOperationException {
    Parent parent = new Parent();
    Class<?> server = Class.forName("io.trino.server.Server");
    server
        .getMethod("start", String.class)
        .invoke(server.getConstructor().newInstance(), System.getProperty("trino.version"));
    parent.reply("ready");
  }
}
