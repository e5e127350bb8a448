package io.tallyboard.core.index;

import io.tallyboard.core.bytes.HeapShares;
import io.tallyboard.core.event.Batch;
import io.tallyboard.core.event.EventType;
import io.tallyboard.core.event.EventView;
import io.tallyboard.core.event.InvalidField;
import io.tallyboard.core.event.Money;
import io.tallyboard.core.event.Refusal;
import io.tallyboard.core.event.Refusals;
import io.tallyboard.core.event.Source;
import io.tallyboard.core.event.Submission;
import io.tallyboard.core.log.Log;
import io.tallyboard.core.store.Store;
import it.unimi.dsi.fastutil.longs.LongArrayList;

/**
 * Lets each event into a log once. It is derived from that log, and one thread uses both: {@link #admit}, commit the
 * log, {@link #sealIfDue}. If the commit fails, {@link #reload}.
 */
public final class Index {
    /** As many entries as a table of 64 MB holds. */
    public static final int DEFAULT_RUN_LENGTH = 5_000_000;

    public static final int MAX_REFUNDS_PER_ORDER = 1_000;

    private static final int BLOCK = Positions.BLOCK;

    private static final long NONE = -1;

    private final Log log;
    private final Positions positions;
    private final DayVolumes volumes;

    private final EventView sent = new EventView();
    private final EventView stored = new EventView();
    private final long[] fingerprints = new long[BLOCK];
    private final boolean[] maybeSealed = new boolean[BLOCK];

    /**
     * @param runLength how many log rows are indexed in memory before they are sealed to {@code store}
     * @param indexCount how many indexes share the shop's identities between them
     */
    public Index(Log log, Store store, int runLength, int indexCount) {
        this.log = log;
        this.volumes = new DayVolumes(indexCount);
        this.positions = new Positions(store, runLength, HeapShares.OF_THIS_PROCESS.indexFilters() / indexCount);
        reload();
    }

    /** Stages on the log what is new or edited. Nothing is stored until the log commits. */
    public Receipt admit(Submission submission) {
        return admit(submission, Quota.NONE);
    }

    /** The same, but what the quota has no room for is refused. */
    public Receipt admit(Submission submission, Quota quota) {
        Batch events = submission.events();
        Refusals refusals = new Refusals();
        refusals.addAll(submission.refusals());
        int accepted = 0;
        int duplicates = 0;
        for (int row = 0; row < events.size(); row++) {
            int slot = row % BLOCK;
            if (slot == 0) {
                prepareBlock(events, row);
            }
            sent.moveTo(events, row);
            try {
                if (sent.source() == Source.SHOP
                        ? admitFromShop(quota)
                        : admitSent(fingerprints[slot], maybeSealed[slot], quota)) {
                    accepted++;
                } else {
                    duplicates++;
                }
            } catch (InvalidField refused) {
                refusals.add(new Refusal(submission.lineOf(row), sent.orderId(), refused.field(), refused.reason()));
            }
        }
        return new Receipt(submission.receivedAt(), accepted, duplicates, refusals.count(), refusals.byLine());
    }

    public boolean isSealDue() {
        return positions.isSealDue(log.nextPosition());
    }

    /** Moves the recent entries to disk once there are enough. Call it with nothing staged. */
    public void sealIfDue() {
        positions.sealIfDue(log.head(), volumes);
    }

    /** Forgets all that is not committed, and indexes the part of the log that no sealed run covers. */
    public void reload() {
        log.discardStaged();
        long tail = positions.load(volumes, log.head());
        boolean[] edited = {false};
        log.scan(tail, log.head(), chunk -> {
            for (int row = 0; row < chunk.rows().size(); row++) {
                if (row % BLOCK == 0) {
                    prepareBlock(chunk.rows(), row);
                }
                sent.moveTo(chunk.rows(), row);
                replaySent(fingerprints[row % BLOCK], chunk.position() + row, edited[0]);
                edited[0] = sent.isRetraction();
            }
            // A retraction and its replacement stay in one run.
            if (!edited[0]) {
                positions.sealIfDue(chunk.end(), volumes);
            }
            return true;
        });
    }

    private void prepareBlock(Batch events, int firstRow) {
        int count = Math.min(BLOCK, events.size() - firstRow);
        for (int i = 0; i < count; i++) {
            fingerprints[i] =
                    Entries.fingerprint(sent.moveTo(events, firstRow + i).identityHash());
        }
        positions.prepare(fingerprints, count, maybeSealed);
    }

    /** Returns false for a duplicate, and throws for a refusal. */
    private boolean admitSent(long fingerprint, boolean searchSealed, Quota quota) {
        LongArrayList candidates = positions.find(fingerprint, searchSealed);
        long position = candidates.isEmpty() ? NONE : findStored(candidates);
        if (position == NONE) {
            if (sent.type() == EventType.REFUND) {
                checkOtherRefunds(candidates);
            }
            quota.claim(sent, sent.time());
            reserveVolume(sent.time());
            positions.add(fingerprint, log.nextPosition());
            log.stage().add(sent);
            return true;
        }
        if (!Repeats.isEdit(sent, stored)) {
            return false;
        }
        replaceStored(fingerprint, position, quota);
        return true;
    }

    /** A shop's refund is a {@link Claim}. Both it and a new version of the order may change what the others take. */
    private boolean admitFromShop(Quota quota) {
        Settlement settlement = new Settlement(sent.receivedAt());
        if (sent.type() == EventType.REFUND) {
            settlement.claim(sent.toEvent());
        } else if (!admitSent(Entries.fingerprint(sent.identityHash()), true, quota)) {
            return false;
        }
        readOrder(sent.orderHash(), settlement);
        readOrder(sent.refundsHash(), settlement);
        boolean isOrder = sent.type() == EventType.ORDER;
        Batch revisions = settlement.revisions();
        for (int row = 0; row < revisions.size(); row++) {
            admitSent(Entries.fingerprint(sent.moveTo(revisions, row).identityHash()), true, Quota.NONE);
        }
        return isOrder || revisions.size() > 0;
    }

    private void readOrder(long hash, Settlement into) {
        LongArrayList candidates = positions.find(Entries.fingerprint(hash), true);
        for (int i = 0; i < candidates.size(); i++) {
            if (log.read(candidates.getLong(i), stored).hasOrderIdOf(sent)) {
                into.stored(stored.toEvent(), stored.source());
            }
        }
    }

    private void replaceStored(long fingerprint, long position, Quota quota) {
        long time = sent.wasTimedNow() ? stored.time() : sent.time();
        quota.claim(sent, time);
        volumes.add(stored.time(), -stored.amount());
        try {
            reserveVolume(time);
        } catch (InvalidField refused) {
            volumes.add(stored.time(), stored.amount());
            throw refused;
        }
        log.stage().addRetraction(stored, sent);
        positions.replace(fingerprint, position, log.nextPosition());
        log.stage().addEdit(sent, time);
    }

    private void replaySent(long fingerprint, long position, boolean isEdit) {
        volumes.add(sent.time(), sent.sign() * sent.amount());
        if (isEdit) {
            positions.replace(fingerprint, findStored(positions.find(fingerprint, false)), position);
        } else if (!sent.isRetraction()) {
            positions.add(fingerprint, position);
        }
    }

    /** The position of the sent event's newest stored version, with {@link #stored} left on it; or {@link #NONE}. */
    private long findStored(LongArrayList candidates) {
        for (int i = 0; i < candidates.size(); i++) {
            if (log.read(candidates.getLong(i), stored).hasIdentityOf(sent)) {
                return candidates.getLong(i);
            }
        }
        return NONE;
    }

    /** An order's refunds share a fingerprint, so the candidates of a new one are the others. */
    private void checkOtherRefunds(LongArrayList candidates) {
        if (candidates.size() >= MAX_REFUNDS_PER_ORDER) {
            throw new InvalidField("order_id", "already has " + MAX_REFUNDS_PER_ORDER + " refunds, which is the limit");
        }
        if (sent.source() != Source.IMPORT) {
            return;
        }
        for (int i = 0; i < candidates.size(); i++) {
            log.read(candidates.getLong(i), stored);
            if (stored.type() == EventType.REFUND && stored.hasOrderIdOf(sent) && stored.source() != Source.IMPORT) {
                throw new InvalidField(
                        "order_id",
                        "already has refunds that did not come from a file, so this one of "
                                + Money.format(sent.amount()) + " may be among them. An import does not add to those");
            }
        }
    }

    private void reserveVolume(long time) {
        if (!volumes.tryAdd(time, sent.amount())) {
            throw new InvalidField(
                    "amount", "would take its day past " + DayVolumes.LIMIT / Money.ONE + ", the most a day can hold");
        }
    }
}
