package io.tallyboard.server.cluster.pipeline;

import io.tallyboard.core.event.Batch;
import io.tallyboard.core.event.EventView;
import io.tallyboard.core.index.Receipt;
import io.tallyboard.core.log.Log;
import io.tallyboard.core.shard.Placement;
import io.tallyboard.core.shard.Projection;
import io.tallyboard.core.shard.Question;
import io.tallyboard.core.shard.Shard;
import io.tallyboard.core.store.Store;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/** A shard that Kafka Streams may take away at any moment, while other threads ask it questions and keep its time. */
final class HostedShard implements Hosted {
    private final Log log;
    private final Shard shard;
    private final Clock clock;
    // Fair, or a backlog would keep the wall waiting.
    private final Lock lock = new ReentrantLock(true);
    private boolean usable = true;

    HostedShard(Placement placement, Store events, Store derived, List<Projection.Factory> projections, Clock clock) {
        this.log = new Log(events);
        this.shard = new Shard(placement, log, events, derived, projections, clock.millis());
        this.clock = clock;
    }

    /** Returns what became of the events. If it throws, Kafka Streams discards the partition and restores it. */
    List<Receipt> commit(Bundle parcels) {
        List<Receipt> receipts = new ArrayList<>();
        while (parcels.next()) {
            Parcel parcel = Parcel.read(parcels);
            receipts.addAll(parcel.receipts());
            if (parcel.events().size() > 0) {
                receipts.add(stage(parcel.events()));
            }
        }
        lock.lock();
        try {
            // Left false by a commit that fails part-way.
            usable = false;
            shard.commit(receipts);
            usable = true;
            shard.tick(clock.millis());
        } finally {
            lock.unlock();
        }
        return receipts;
    }

    void tick() {
        lock.lock();
        try {
            if (usable) {
                shard.tick(clock.millis());
            }
        } finally {
            lock.unlock();
        }
    }

    <A> A ask(Question<A> question) {
        lock.lock();
        try {
            if (!usable) {
                throw LocalShards.away(shard.placement().number());
            }
            return shard.ask(question);
        } finally {
            lock.unlock();
        }
    }

    @Override
    public void close() {
        lock.lock();
        try {
            if (usable) {
                usable = false;
                shard.save();
            }
        } finally {
            lock.unlock();
        }
    }

    /** The receipt is for the node's metrics, and bears the first event's time. */
    private Receipt stage(Batch rows) {
        EventView event = new EventView();
        int accepted = 0;
        for (int row = 0; row < rows.size(); row++) {
            log.stage().add(event.moveTo(rows, row));
            accepted += event.isRetraction() ? 0 : 1;
        }
        return new Receipt(event.moveTo(rows, 0).receivedAt(), accepted, 0, 0, List.of());
    }
}
