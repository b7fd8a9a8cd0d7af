package dev.teckel.model.source;

import dev.teckel.model.expr.Expression;
import dev.teckel.model.type.DataType;
import java.util.Optional;

/** A declared column (§8.27). */
public record SchemaColumn(
    ColumnName name, DataType type, boolean nullable, Optional<Expression> defaultValue) {}
