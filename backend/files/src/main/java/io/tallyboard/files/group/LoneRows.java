package io.tallyboard.files.group;

import java.util.List;

/** Rows that each seem to be a whole event. They need no joining, so each block is sorted into a run at once. */
final class LoneRows {
    /** The merge may need a page of every run in memory. */
    private static final int MAX_RUNS = 4_096;

    private final Sequence sequence;
    private final Page.Writer runs;
    private final Identities identities = new Identities();
    private long runsLeft;
    private long count;

    /** It takes at most {@code heapBytes} of rows, since their hashes stay in the heap. */
    LoneRows(Spool spool, Sequence sequence, long heapBytes) {
        this.sequence = sequence;
        runs = new Page.Writer(spool);
        runsLeft = Math.min(MAX_RUNS, heapBytes / Rows.BLOCK_BYTES);
    }

    /** Returns false if some of these rows need joining, or there is no room. Then only {@link #takePages} is of use. */
    boolean add(Block block) {
        if (runsLeft-- == 0 || !areWhole(block) || !identities.addIfDistinct(block)) {
            return false;
        }
        runs.addRun(block, sequence);
        count += block.size();
        return true;
    }

    /** Whether no row has the identity of one in another block. */
    boolean areAllDistinct() {
        return identities.areAllDistinct();
    }

    long count() {
        return count;
    }

    List<Page> takePages() {
        return runs.takePages();
    }

    private static boolean areWhole(Block block) {
        for (int row = 0; row < block.size(); row++) {
            if (!block.partOf(row).canStandAlone()) {
                return false;
            }
        }
        return true;
    }
}
