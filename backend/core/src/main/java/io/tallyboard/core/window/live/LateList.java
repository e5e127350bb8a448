package io.tallyboard.core.window.live;

import io.tallyboard.core.event.Batch;
import io.tallyboard.core.event.EventView;
import io.tallyboard.core.shard.LateEvents;
import java.util.ArrayList;
import java.util.List;

/** A window's last late events. In a backfill every event is one, so they stay packed until someone asks. */
final class LateList {
    /** Large events are unpacked sooner, since the list shows little of each. */
    private static final int MAX_PACKED_BYTES = 256 << 10;

    private List<LateEvents.Late> unpacked;
    private Batch older = new Batch();
    private Batch newer = new Batch();

    LateList(List<LateEvents.Late> saved) {
        unpacked = saved;
    }

    void add(EventView event) {
        if (newer.size() == LateEvents.LISTED) {
            older = newer;
            newer = new Batch(older.sizeInBytes());
        }
        newer.add(event);
        if (newer.sizeInBytes() > MAX_PACKED_BYTES) {
            unpack();
        }
    }

    List<LateEvents.Late> newestFirst() {
        unpack();
        return unpacked;
    }

    private void unpack() {
        List<LateEvents.Late> all = new ArrayList<>();
        EventView event = new EventView();
        for (Batch batch : List.of(newer, older)) {
            for (int row = batch.size() - 1; row >= 0; row--) {
                all.add(LateEvents.Late.of(event.moveTo(batch, row)));
            }
        }
        all.addAll(unpacked);
        unpacked = all.stream().limit(LateEvents.LISTED).toList();
        older = new Batch();
        newer = new Batch();
    }
}
