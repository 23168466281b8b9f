package dev.icebergudf.cli.publish;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.icebergudf.cli.Workspace;
import dev.icebergudf.testing.S3Server;
import java.nio.file.Path;

/** The kinds of store, for tests that both must pass. */
enum StoreKind {
  FOLDER,
  S3;

  /** A workspace whose store is yet to be made. Without MinIO, a test of S3 is skipped. */
  Workspace workspace(Path folder) throws Exception {
    if (this == FOLDER) {
      return new Workspace(folder);
    }
    assumeTrue(S3Server.isInstalled(), "MinIO is not installed");
    return new Workspace(folder, S3Server.use().newStore());
  }

  /** The folder in which a store's files, or MinIO's copies of its objects, appear. */
  Path onDisk(Workspace workspace) throws Exception {
    return this == FOLDER ? workspace.store() : S3Server.use().onDisk(workspace.location());
  }
}
