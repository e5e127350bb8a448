package io.tallyboard.core.bytes;

/**
 * Who may take how much of the heap, in bytes. The shares fit together from a heap of 512 MB up, beside 80 MB for the
 * program and the newest identities.
 */
public record HeapShares(long heap) {
    public static final HeapShares OF_THIS_PROCESS =
            new HeapShares(Runtime.getRuntime().maxMemory());

    private static final long MB = 1L << 20;

    /** The days in use, together. Beyond a heap of 16 GB a day's arrays would outgrow what Java can index. */
    public long days() {
        return Math.min(heap, 16_384 * MB) / 5;
    }

    /** Days that are open but not in use. */
    public long spareDays() {
        return Math.min(heap / 16, 128 * MB);
    }

    /** All live windows. A small heap has little to spare, since the largest request must fit whatever its size. */
    public long windows() {
        return Math.max(heap / 5 - 60 * MB, 16 * MB);
    }

    /** Requests under way. Viewers, the catalogue and failed deliveries take theirs out of it. */
    public long requests() {
        return Math.max(heap / 5, 184 * MB);
    }

    /** Shops' deliveries as they arrive, which bulk ingest must not crowd out. */
    public long deliveries() {
        return Math.max(heap / 32, 24 * MB);
    }

    /** The most for the engine of a preview or an evaluation, which takes it out of {@link #requests}. */
    public long trial() {
        return heap < 900 * MB ? 32 * MB : 64 * MB;
    }

    /** The filters over older identities. With less than 2.5 bytes an event they only make storing slower. */
    public long indexFilters() {
        return Math.max((heap - 400 * MB) / 6, 16 * MB);
    }

    /** The most that the catalogue may take out of {@link #requests}. Replacing it takes twice as much besides. */
    public long catalogue() {
        return Math.min(Math.min(heap / 12, requests() / 4), 256 * MB);
    }
}
