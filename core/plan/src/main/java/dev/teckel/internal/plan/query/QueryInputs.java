package dev.teckel.internal.plan.query;

import dev.teckel.internal.plan.bind.Relation;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.source.AssetRef;
import java.time.Instant;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * What a query can ask of its step.
 *
 * @param hasRows computes a relation now, and tells whether it has any
 */
public record QueryInputs(
    Origin origin, Instant now, Function<AssetRef, Relation> assets, Predicate<Relation> hasRows) {}
