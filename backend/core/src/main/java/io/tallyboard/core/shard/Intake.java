package io.tallyboard.core.shard;

import io.tallyboard.core.bytes.ByteReader;
import io.tallyboard.core.bytes.ByteWriter;
import io.tallyboard.core.event.EventView;
import io.tallyboard.core.event.Minutes;
import io.tallyboard.core.event.Refusal;
import io.tallyboard.core.index.Receipt;
import io.tallyboard.core.json.Json;
import io.tallyboard.core.log.Chunk;
import io.tallyboard.core.store.Changes;
import io.tallyboard.core.store.Keys;
import io.tallyboard.core.store.Store;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Counts of what was received, by minute of receipt, and the latest refusals. Duplicates and refusals leave no trace in
 * the log, so these are stored beside it, in the same write.
 */
public final class Intake {
    public static final int REFUSALS_KEPT = 1_000;

    private static final char COUNTS = 'C';
    private static final char REFUSALS = 'E';
    private static final byte[] REFUSALS_EVER = Keys.of('F');

    private final Store ledger;
    private final EventView event = new EventView();

    Intake(Store ledger) {
        this.ledger = ledger;
    }

    public IntakeCounts between(long from, long to) {
        IntakeCounts[] sum = {IntakeCounts.NONE};
        ledger.scan(Keys.of(COUNTS, from), Keys.of(COUNTS, to), (key, value) -> {
            sum[0] = sum[0].plus(IntakeCounts.fromBytes(value));
            return true;
        });
        return sum[0];
    }

    List<RefusedEvent> refusals() {
        List<RefusedEvent> kept = new ArrayList<>();
        ledger.scanBackwards(Keys.of(REFUSALS), Keys.after(REFUSALS), (key, value) -> {
            kept.add(Json.read(value, RefusedEvent.class));
            return true;
        });
        return kept;
    }

    /** Accepted and late events are counted from the rows, so a receipt may come from an index on another node. */
    Changes changesFor(List<Chunk> chunks, List<Receipt> receipts) {
        Map<Long, IntakeCounts> byMinute = new HashMap<>();
        chunks.forEach(chunk -> countRows(chunk, byMinute));
        List<RefusedEvent> refused = new ArrayList<>();
        for (Receipt receipt : receipts) {
            IntakeCounts counts = new IntakeCounts(0, receipt.duplicates(), receipt.rejectedCount(), 0);
            byMinute.merge(Minutes.startOf(receipt.receivedAt()), counts, IntakeCounts::plus);
            for (Refusal refusal : receipt.rejected()) {
                Instant receivedAt = Instant.ofEpochMilli(receipt.receivedAt());
                refused.add(new RefusedEvent(
                        receivedAt, refusal.line(), refusal.orderId(), refusal.field(), refusal.message()));
            }
        }

        Changes changes = new Changes();
        byMinute.forEach((minute, counts) -> {
            byte[] key = Keys.of(COUNTS, minute);
            byte[] before = ledger.get(key);
            changes.put(key, (before == null ? counts : counts.plus(IntakeCounts.fromBytes(before))).toBytes());
        });
        if (!refused.isEmpty()) {
            keep(refused.subList(Math.max(0, refused.size() - REFUSALS_KEPT), refused.size()), changes);
        }
        return changes;
    }

    /** Neighbouring rows nearly always share their time of receipt, so each such run is counted as one. */
    private void countRows(Chunk chunk, Map<Long, IntakeCounts> byMinute) {
        int size = chunk.rows().size();
        for (int row = 0; row < size; ) {
            long receivedAt = event.moveTo(chunk.rows(), row).receivedAt();
            int accepted = 0;
            int late = 0;
            for (; row < size && event.moveTo(chunk.rows(), row).receivedAt() == receivedAt; row++) {
                if (!event.isRetraction()) {
                    accepted++;
                    late += event.isLate() ? 1 : 0;
                }
            }
            byMinute.merge(Minutes.startOf(receivedAt), new IntakeCounts(accepted, 0, 0, late), IntakeCounts::plus);
        }
    }

    /** The refusals form a ring: each new one takes the place of the oldest. */
    private void keep(List<RefusedEvent> refused, Changes changes) {
        byte[] stored = ledger.get(REFUSALS_EVER);
        long number = stored == null ? 0 : new ByteReader(stored).readLong();
        for (RefusedEvent refusal : refused) {
            changes.put(Keys.of(REFUSALS, number++ % REFUSALS_KEPT), Json.write(refusal));
        }
        ByteWriter ever = new ByteWriter();
        ever.writeLong(number);
        changes.put(REFUSALS_EVER, ever.toArray());
    }
}
