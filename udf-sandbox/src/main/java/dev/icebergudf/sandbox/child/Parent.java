package dev.icebergudf.sandbox.child;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** A child's end of the pipes to the process that started it. The child halts when they close. */
final class Parent {
  private final ObjectOutputStream replies;
  private final BlockingQueue<String> requests = new LinkedBlockingQueue<>();

  Parent() throws IOException {
    replies = new ObjectOutputStream(System.out);
    System.setOut(System.err);
    // An engine's own threads would keep the JVM alive after main has failed.
    Thread.currentThread()
        .setUncaughtExceptionHandler(
            (thread, failure) -> {
              failure.printStackTrace(System.err);
              Runtime.getRuntime().halt(1);
            });
    new Thread(this::readRequests, "parent").start();
  }

  String nextRequest() throws InterruptedException {
    return requests.take();
  }

  void reply(Serializable reply) throws IOException {
    replies.writeObject(reply);
    replies.reset();
    replies.flush();
  }

  private void readRequests() {
    try (ObjectInputStream input = new ObjectInputStream(System.in)) {
      while (true) {
        requests.add((String) input.readObject());
      }
    } catch (IOException | ClassNotFoundException parentIsGone) {
      Runtime.getRuntime().halt(0);
    }
  }
}
