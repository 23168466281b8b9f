package dev.icebergudf.bench;

/** The ways to write one query. */
enum Form {
  WRITTEN_OUT("Written out"),
  NATIVE("Engine's function"),
  OURS("Our function");

  final String title;

  Form(String title) {
    this.title = title;
  }
}
