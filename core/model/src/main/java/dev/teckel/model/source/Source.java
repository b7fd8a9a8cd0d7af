package dev.teckel.model.source;

import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.source.aggregate.Cube;
import dev.teckel.model.source.aggregate.Describe;
import dev.teckel.model.source.aggregate.Group;
import dev.teckel.model.source.aggregate.GroupingSets;
import dev.teckel.model.source.aggregate.Rollup;
import dev.teckel.model.source.columns.AddColumns;
import dev.teckel.model.source.columns.CastColumns;
import dev.teckel.model.source.columns.Conditional;
import dev.teckel.model.source.columns.DropColumns;
import dev.teckel.model.source.columns.Enrich;
import dev.teckel.model.source.columns.FillNa;
import dev.teckel.model.source.columns.Parse;
import dev.teckel.model.source.columns.RenameColumns;
import dev.teckel.model.source.columns.Replace;
import dev.teckel.model.source.columns.SchemaEnforce;
import dev.teckel.model.source.columns.Select;
import dev.teckel.model.source.columns.Window;
import dev.teckel.model.source.combine.AsOfJoin;
import dev.teckel.model.source.combine.Except;
import dev.teckel.model.source.combine.Intersect;
import dev.teckel.model.source.combine.Join;
import dev.teckel.model.source.combine.LateralJoin;
import dev.teckel.model.source.combine.Merge;
import dev.teckel.model.source.combine.Scd2;
import dev.teckel.model.source.combine.Union;
import dev.teckel.model.source.execution.Coalesce;
import dev.teckel.model.source.execution.Custom;
import dev.teckel.model.source.execution.Hint;
import dev.teckel.model.source.execution.Repartition;
import dev.teckel.model.source.execution.Sql;
import dev.teckel.model.source.reshape.Crosstab;
import dev.teckel.model.source.reshape.Flatten;
import dev.teckel.model.source.reshape.Pivot;
import dev.teckel.model.source.reshape.Transpose;
import dev.teckel.model.source.reshape.Unpivot;
import dev.teckel.model.source.rows.Assertion;
import dev.teckel.model.source.rows.Distinct;
import dev.teckel.model.source.rows.DropNa;
import dev.teckel.model.source.rows.Limit;
import dev.teckel.model.source.rows.Offset;
import dev.teckel.model.source.rows.OrderBy;
import dev.teckel.model.source.rows.Sample;
import dev.teckel.model.source.rows.Split;
import dev.teckel.model.source.rows.Tail;
import dev.teckel.model.source.rows.Where;
import java.util.List;

/** One transformation: the asset that it defines, and how (§8). */
public sealed interface Source
    permits Where,
        OrderBy,
        Distinct,
        Limit,
        Sample,
        Split,
        Assertion,
        Offset,
        Tail,
        DropNa,
        Select,
        AddColumns,
        DropColumns,
        RenameColumns,
        CastColumns,
        Window,
        Conditional,
        Enrich,
        SchemaEnforce,
        FillNa,
        Replace,
        Parse,
        Join,
        Union,
        Intersect,
        Except,
        Scd2,
        Merge,
        AsOfJoin,
        LateralJoin,
        Group,
        Rollup,
        Cube,
        GroupingSets,
        Describe,
        Pivot,
        Unpivot,
        Flatten,
        Transpose,
        Crosstab,
        Sql,
        Repartition,
        Coalesce,
        Custom,
        Hint {
  /** The asset's name and its place in the document. */
  Origin origin();

  /** The assets that it reads, in the order written; one that is read twice is listed twice. */
  List<AssetRef> dependencies();

  /** The name of the asset. */
  default String name() {
    return origin().asset();
  }

  /** The operation's key in a document, such as {@code addColumns}. */
  default String operation() {
    String type = getClass().getSimpleName();
    return Character.toLowerCase(type.charAt(0)) + type.substring(1);
  }
}
