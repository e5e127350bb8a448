package io.tallyboard.server.cluster.pipeline;

import io.tallyboard.core.bytes.Bytes;
import io.tallyboard.core.event.Batch;
import io.tallyboard.core.event.EventView;
import io.tallyboard.core.event.Refusal;
import io.tallyboard.core.event.Refusals;
import io.tallyboard.core.event.Submission;
import io.tallyboard.core.index.Receipt;
import io.tallyboard.core.log.Chunk;
import io.tallyboard.core.shard.Intake;
import io.tallyboard.server.cluster.broker.Topics;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Sorts events into {@link Parcel}s, one partition to a parcel, in order and small enough for Kafka. */
public final class Sorter {
    /** Leaves room in a record for the rest of a parcel, or of a chunk of the log. */
    private static final int MAX_EVENT_BYTES = Topics.MAX_RECORD_BYTES - (1 << 20);

    private static final int PARCEL_BYTES = 256 << 10;
    private static final long MIX = 0xD1342543DE82EF95L;

    /** Where full parcels go. */
    public interface Outlet {
        void send(int partition, byte[] parcel);
    }

    private final @Nullable Parcel[] open;
    private final long receivedAt;
    private final int expectedBytes;
    private final Outlet outlet;
    private final EventView event = new EventView();

    private Sorter(int partitions, long receivedAt, long totalBytes, Outlet outlet) {
        this.open = new Parcel[partitions];
        this.receivedAt = receivedAt;
        this.expectedBytes = (int) Math.min(PARCEL_BYTES, totalBytes / partitions * 5 / 4) + 256;
        this.outlet = outlet;
    }

    /** Sends events to the indexes. The receipt tells how many were sent on and which were refused. */
    public static Receipt byIdentity(Submission submission, int partitions, Outlet outlet) {
        return byIdentity(submission, partitions, outlet, UnaryOperator.identity());
    }

    static Receipt byIdentity(Submission submission, int partitions, Outlet outlet, UnaryOperator<Refusal> explain) {
        Batch events = submission.events();
        Sorter sorter = new Sorter(partitions, submission.receivedAt(), events.sizeInBytes(), outlet);
        Refusals refusals = new Refusals();
        refusals.addAll(submission.refusals());
        int sent = 0;
        for (int row = 0; row < events.size(); row++) {
            EventView event = sorter.event.moveTo(events, row);
            if (event.sizeInBytes() > MAX_EVENT_BYTES) {
                refusals.add(tooLarge(event, submission.lineOf(row)));
            } else {
                // An index settles an order's refunds against the order, so they go to the same one.
                sorter.add(event.orderHash(), submission.lineOf(row));
                sent++;
            }
        }
        List<Refusal> refused = refusals.byLine().stream().map(explain).toList();
        Receipt receipt = new Receipt(submission.receivedAt(), sent, 0, refusals.count(), refused);
        sorter.add(Math.floorMod(submission.receivedAt(), partitions), receipt);
        sorter.sendAll();
        return receipt;
    }

    /** Sends an index's new rows to the shards, and its receipts to the shard of its own number. */
    static void byUser(List<Chunk> chunks, List<Receipt> receipts, int from, int partitions, Outlet outlet) {
        long bytes =
                chunks.stream().mapToLong(chunk -> chunk.rows().sizeInBytes()).sum();
        Sorter sorter = new Sorter(partitions, 0, bytes, outlet);
        for (Chunk chunk : chunks) {
            for (int row = 0; row < chunk.rows().size(); row++) {
                sorter.add(userHash(sorter.event.moveTo(chunk.rows(), row)), 0);
            }
        }
        receipts.forEach(receipt -> sorter.add(from, receipt));
        sorter.sendAll();
    }

    /**
     * Stored data lies where this put it, so it must never change. The hash is mixed again because the index and the
     * shard place their own entries by it, and would fill only a part of their tables.
     */
    static int partitionOf(long hash, int partitions) {
        return (int) ((((hash * MIX) >>> 32) * partitions) >>> 32);
    }

    /** A guest's event goes by its identity, so that its retraction finds it. */
    private static long userHash(EventView event) {
        return event.hasUser() ? Bytes.hash(event.bytes(), event.userStart(), event.userEnd()) : event.identityHash();
    }

    private static Refusal tooLarge(EventView event, int line) {
        String message = "make the event larger than " + (MAX_EVENT_BYTES >> 20) + " MB, the most that Kafka carries";
        return new Refusal(line, event.orderId(), "items", message);
    }

    private void add(long hash, int line) {
        int partition = partitionOf(hash, open.length);
        parcelFor(partition).add(event, line);
    }

    /** A shard counts accepted events from their rows, and keeps only the latest refusals. */
    private void add(int partition, Receipt receipt) {
        if (receipt.duplicates() + receipt.rejectedCount() > 0) {
            List<Refusal> all = receipt.rejected();
            List<Refusal> kept = all.subList(Math.max(0, all.size() - Intake.REFUSALS_KEPT), all.size());
            parcelFor(partition)
                    .add(new Receipt(receipt.receivedAt(), 0, receipt.duplicates(), receipt.rejectedCount(), kept));
        }
    }

    private Parcel parcelFor(int partition) {
        Parcel parcel = open[partition];
        if (parcel != null && parcel.sizeInBytes() < PARCEL_BYTES) {
            return parcel;
        }
        send(partition);
        parcel = new Parcel(receivedAt, new Batch(expectedBytes));
        open[partition] = parcel;
        return parcel;
    }

    private void sendAll() {
        for (int partition = 0; partition < open.length; partition++) {
            send(partition);
        }
    }

    private void send(int partition) {
        Parcel parcel = open[partition];
        if (parcel != null) {
            outlet.send(partition, parcel.toBytes());
            open[partition] = null;
        }
    }
}
