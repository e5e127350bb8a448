package io.tallyboard.server.node;

import io.tallyboard.core.index.Receipt;
import java.util.List;

/**
 * The CDI event that a host fires when reads have begun to include new events. Observers run on the writer's thread, so
 * they must be quick. The receipts are those settled on this node: none when the change was on another.
 */
public record Committed(List<Receipt> receipts) {}
