package io.tallyboard.core.event;

/** How an event came in. The ledger stores the ordinal, so new sources go last. */
public enum Source {
    /** Sent as it happened, by HTTP or Kafka. */
    LIVE,
    /** Loaded from a file: never late, and never a change to what is stored. */
    IMPORT,
    /** Translated from a shop's webhook. */
    SHOP;

    /** A submission's events all come in one way. One without any counts as live. */
    public static Source of(Submission submission) {
        Batch events = submission.events();
        return events.size() == 0 ? LIVE : new EventView().moveTo(events, 0).source();
    }
}
