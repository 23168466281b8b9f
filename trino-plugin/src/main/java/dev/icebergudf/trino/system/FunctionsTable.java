package dev.icebergudf.trino.system;

import static io.trino.spi.type.BooleanType.BOOLEAN;
import static io.trino.spi.type.IntegerType.INTEGER;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static java.util.Locale.ROOT;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.icebergudf.cache.NamespaceFunctions;
import dev.icebergudf.catalog.FunctionLabels;
import dev.icebergudf.catalog.LoadedFunction;
import dev.icebergudf.metadata.Parameter;
import dev.icebergudf.resolve.Overload;
import dev.icebergudf.trino.catalog.CatalogSnapshot;
import dev.icebergudf.trino.catalog.TrinoOverload;
import dev.icebergudf.trino.catalog.UdfCatalog;
import dev.icebergudf.trino.shim.SpiRelease;
import io.airlift.slice.Slice;
import io.trino.spi.block.BlockBuilder;
import io.trino.spi.connector.ColumnMetadata;
import io.trino.spi.connector.ConnectorAccessControl;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorSplit;
import io.trino.spi.connector.ConnectorTableMetadata;
import io.trino.spi.connector.ConnectorTransactionHandle;
import io.trino.spi.connector.InMemoryRecordSet;
import io.trino.spi.connector.RecordCursor;
import io.trino.spi.connector.SchemaTableName;
import io.trino.spi.connector.SystemTable;
import io.trino.spi.function.SchemaFunctionName;
import io.trino.spi.metrics.Distribution;
import io.trino.spi.predicate.Domain;
import io.trino.spi.predicate.TupleDomain;
import io.trino.spi.type.ArrayType;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** {@code system.functions}: a row for each overload that the user may see. */
public record FunctionsTable(UdfCatalog catalog) implements SystemTable {
  private static final int SCHEMA_COLUMN = 0;
  private static final int REASON_COLUMN = 9;
  private static final ConnectorTableMetadata METADATA =
      new ConnectorTableMetadata(
          new SchemaTableName(UdfCatalog.SYSTEM_SCHEMA, "functions"),
          List.of(
              new ColumnMetadata("schema_name", VARCHAR),
              new ColumnMetadata("function_name", VARCHAR),
              new ColumnMetadata("function_type", VARCHAR),
              new ColumnMetadata("parameters", VARCHAR),
              new ColumnMetadata("return_type", VARCHAR),
              new ColumnMetadata("version", INTEGER),
              new ColumnMetadata("dialects", VARCHAR),
              new ColumnMetadata("secure", BOOLEAN),
              new ColumnMetadata("doc", VARCHAR),
              new ColumnMetadata("unavailable_reason", VARCHAR),
              new ColumnMetadata("owner", VARCHAR),
              new ColumnMetadata("tags", new ArrayType(VARCHAR)),
              new ColumnMetadata("deprecated", BOOLEAN),
              new ColumnMetadata("deprecation_advice", VARCHAR)));

  @Override
  public Distribution getDistribution() {
    return Distribution.SINGLE_COORDINATOR;
  }

  @Override
  public ConnectorTableMetadata getTableMetadata() {
    return METADATA;
  }

  @Override
  public RecordCursor cursor(
      ConnectorTransactionHandle transaction,
      ConnectorSession session,
      TupleDomain<Integer> constraint,
      Set<Integer> requiredColumns,
      ConnectorSplit split,
      ConnectorAccessControl accessControl) {
    InMemoryRecordSet.Builder rows = InMemoryRecordSet.builder(METADATA);
    for (NamespaceFunctions namespace : load(session, constraint)) {
      // The engine supplies the security context itself, and wants null for it.
      Set<SchemaFunctionName> visible = accessControl.filterFunctions(null, names(namespace));
      for (LoadedFunction function : namespace.loaded()) {
        if (visible.contains(catalog.nameOf(function.identifier()))) {
          catalog.overloadsOf(function).forEach(overload -> addOverload(rows, overload));
        }
      }
      for (NamespaceFunctions.Broken broken : namespace.broken()) {
        SchemaFunctionName name = catalog.nameOf(broken.identifier());
        if (visible.contains(name)) {
          addBroken(rows, name, broken);
        }
      }
    }
    return rows.build().cursor();
  }

  /** A filter on the schema's name spares the other namespaces their requests. */
  private List<NamespaceFunctions> load(ConnectorSession session, TupleDomain<Integer> constraint) {
    CatalogSnapshot snapshot = new CatalogSnapshot(catalog, catalog.userOf(session));
    Domain schemas = constraint.getDomain(SCHEMA_COLUMN, VARCHAR);
    if (!schemas.getValues().isDiscreteSet()) {
      return snapshot.loadAll();
    }
    return schemas.getValues().getDiscreteSet().stream()
        .map(schema -> ((Slice) schema).toStringUtf8())
        .filter(schema -> schema.equals(schema.toLowerCase(ROOT)))
        .map(snapshot::loadAll)
        .toList();
  }

  private Set<SchemaFunctionName> names(NamespaceFunctions namespace) {
    return Stream.concat(
            namespace.loaded().stream().map(LoadedFunction::identifier),
            namespace.broken().stream().map(NamespaceFunctions.Broken::identifier))
        .map(catalog::nameOf)
        .collect(toSet());
  }

  private static void addOverload(InMemoryRecordSet.Builder rows, TrinoOverload target) {
    Overload overload = target.overload();
    FunctionLabels labels = overload.labels();
    BlockBuilder tags = VARCHAR.createBlockBuilder(null, labels.tags().size());
    labels.tags().forEach(tag -> VARCHAR.writeString(tags, tag));
    rows.addRow(
        target.schemaName(),
        target.functionName(),
        overload.isTableFunction() ? "table" : "scalar",
        overload.parameters().stream().map(Parameter::toString).collect(joining(", ")),
        overload.definition().describeResult(),
        overload.version().versionId(),
        String.join(", ", overload.version().dialects()),
        overload.isSecure(),
        overload.doc().orElse(null),
        target.unavailability().map(Throwable::getMessage).orElse(null),
        labels.owner().orElse(null),
        tags.build(),
        labels.deprecated(),
        labels.advice().orElse(null));
  }

  private static void addBroken(
      InMemoryRecordSet.Builder rows, SchemaFunctionName name, NamespaceFunctions.Broken broken) {
    Object[] row = new Object[METADATA.getColumns().size()];
    row[0] = SpiRelease.schemaName(name);
    row[1] = SpiRelease.functionName(name);
    row[REASON_COLUMN] = broken.failure().getMessage();
    rows.addRow(row);
  }
}
