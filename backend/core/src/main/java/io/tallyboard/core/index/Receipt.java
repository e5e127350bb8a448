package io.tallyboard.core.index;

import io.tallyboard.core.event.Refusal;
import java.util.List;

/**
 * What became of a submission.
 *
 * @param rejectedCount all that were refused; past a bound, {@code rejected} lists only some
 */
public record Receipt(long receivedAt, int accepted, int duplicates, int rejectedCount, List<Refusal> rejected) {}
