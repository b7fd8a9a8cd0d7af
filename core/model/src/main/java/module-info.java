/**
 * The model is a named module so that the variants of the sealed Source can live in several
 * packages.
 */
module dev.teckel.model {
  requires static transitive org.jspecify;

  exports dev.teckel.internal.common;
  exports dev.teckel.model;
  exports dev.teckel.model.diagnostic;
  exports dev.teckel.model.expr;
  exports dev.teckel.model.metadata;
  exports dev.teckel.model.quality;
  exports dev.teckel.model.query;
  exports dev.teckel.model.run;
  exports dev.teckel.model.source;
  exports dev.teckel.model.source.aggregate;
  exports dev.teckel.model.source.columns;
  exports dev.teckel.model.source.combine;
  exports dev.teckel.model.source.execution;
  exports dev.teckel.model.source.reshape;
  exports dev.teckel.model.source.rows;
  exports dev.teckel.model.type;
}
