package dev.icebergudf.cli.testing.findings;

import dev.icebergudf.cli.testing.rig.Session;
import java.util.List;

/** Something to ask one engine about a body. */
interface Question {
  /** What is wrong. Both engines word the same mistake alike, so that it is reported once. */
  List<String> ask(Session session);
}
