package io.tallyboard.core.shard;

import io.tallyboard.core.store.Store;

/**
 * What a shard gives its projections.
 *
 * @param derived shared by all projections; each keeps to tables of its own, named by a letter
 */
public record ShardParts(Placement placement, Store derived, History history) {}
