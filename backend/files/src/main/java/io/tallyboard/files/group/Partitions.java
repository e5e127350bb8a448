package io.tallyboard.files.group;

import io.tallyboard.core.event.EventView;
import io.tallyboard.core.event.Refusals;
import io.tallyboard.files.table.FileProblem;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Rows dealt out by identity, into partitions small enough to be joined in memory. */
final class Partitions {
    private static final int BITS = 9;
    /** Several for each core, so that none is left to finish alone. */
    private static final int SHARES = 16;
    /** Ids spread evenly, so with a 1 GB heap only a 16 GB file, or one id on most of its rows, reaches this. */
    private static final long MAX_BYTES = Math.min(Runtime.getRuntime().maxMemory() / 32, 1 << 27);

    private record Share(List<Page> runs, JoinCounts counts, Refusals refusals) {}

    private final Spool spool;
    private final List<Page.Writer> partitions;

    Partitions(Spool spool) {
        this.spool = spool;
        partitions =
                Stream.generate(() -> new Page.Writer(spool)).limit(1 << BITS).toList();
    }

    void deal(Block rows) {
        EventView event = new EventView();
        for (int row = 0; row < rows.size(); row++) {
            long hash = Identities.hashOf(event.moveTo(rows.events, row));
            partitions.get(Identities.partOf(hash, BITS)).add(event, rows.tags.getLong(row));
        }
    }

    /** Gives a sorted run of events for each partition, and adds to {@code counts} and {@code refusals}. */
    List<Page> join(Sequence sequence, long receivedAt, JoinCounts counts, Refusals refusals) {
        List<Share> shares = IntStream.range(0, SHARES)
                .parallel()
                .mapToObj(share -> joinShare(share, sequence, new Joiner(receivedAt)))
                .toList();
        List<Page> runs = new ArrayList<>();
        for (Share share : shares) {
            runs.addAll(share.runs);
            counts.add(share.counts);
            refusals.addAll(share.refusals);
        }
        return runs;
    }

    private Share joinShare(int share, Sequence sequence, Joiner joiner) {
        Page.Writer runs = new Page.Writer(spool);
        for (int partition = share; partition < partitions.size(); partition += SHARES) {
            List<Page> pages = partitions.get(partition).takePages();
            if (pages.stream().mapToLong(page -> page.ticket().size).sum() > MAX_BYTES) {
                throw new FileProblem("A great many rows have one and the same order id."
                        + " Check which column is read as the id, and name another with --map order_id=COLUMN.");
            }
            runs.addRun(joiner.join(pages), sequence);
        }
        return new Share(runs.takePages(), joiner.counts(), joiner.refusals());
    }
}
