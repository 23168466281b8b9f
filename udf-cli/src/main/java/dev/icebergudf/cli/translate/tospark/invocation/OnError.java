package dev.icebergudf.cli.translate.tospark.invocation;

/**
 * What an error must become at a place in a body. Spark has no general TRY, so within one each
 * operation that can fail is written to give null. That is right only if the null reaches the TRY.
 */
public enum OnError {
  /** Outside of any TRY. */
  RAISE,
  /** Within a TRY, where a null makes the whole of it null. */
  GIVE_NULL,
  /** Within a TRY, but under something such as {@code coalesce} that would act on the null. */
  REFUSE;

  /** For an operand whose null does not make its parent null. */
  public OnError whereNullIsRead() {
    return this == RAISE ? RAISE : REFUSE;
  }
}
