package dev.icebergudf.bench;

/** The ways to write one query. */
enum Form {
  WRITTEN_OUT("Written out"),
  OURS("Our function"),
  NATIVE("Engine's function");

  final String title;

  Form(String title) {
    this.title = title;
  }
}
