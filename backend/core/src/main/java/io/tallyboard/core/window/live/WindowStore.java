package io.tallyboard.core.window.live;

import io.tallyboard.core.bytes.ByteReader;
import io.tallyboard.core.bytes.ByteWriter;
import io.tallyboard.core.event.EventView;
import io.tallyboard.core.json.Json;
import io.tallyboard.core.shard.LateEvents;
import io.tallyboard.core.store.Changes;
import io.tallyboard.core.store.Keys;
import io.tallyboard.core.store.Store;
import io.tallyboard.core.window.result.Block;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One window's part of the derived store. Results are only ever added: a later row overrides an earlier one. They are
 * written together with the checkpoint, so whatever a crash leaves is a state that the window was once in.
 */
final class WindowStore {
    private static final char CHECKPOINTS = 'C';
    private static final char NEXT_BLOCK = 'N';
    private static final char LATE = 'T';
    private static final char BLOCKS = 'W';

    private final Store store;
    private final long id;
    private final List<Block> unsaved = new ArrayList<>();
    private final LateList late;
    private final RecentBlocks recent;
    private @Nullable Checkpoint saved;
    private boolean lateChanged;
    private long unsavedBytes;

    WindowStore(Store store, long id) {
        this.store = store;
        this.id = id;
        byte[] checkpoint = store.get(Keys.of(CHECKPOINTS, id));
        saved = checkpoint == null ? null : Json.read(checkpoint, Checkpoint.class);
        byte[] next = store.get(Keys.of(NEXT_BLOCK, id));
        recent = new RecentBlocks(next == null ? 0 : Json.read(next, Long.class));
        byte[] listed = store.get(Keys.of(LATE, id));
        late = new LateList(
                listed == null
                        ? List.of()
                        : Json.read(listed, LateEvents.Answer.class).late());
    }

    static Set<Long> idsIn(Store store) {
        Set<Long> ids = new HashSet<>();
        store.scan(Keys.of(CHECKPOINTS), Keys.after(CHECKPOINTS), (key, value) -> ids.add(Keys.number(key, 0)));
        return ids;
    }

    static void erase(Store store, long id) {
        store.write(new Changes()
                .delete(Keys.of(CHECKPOINTS, id))
                .delete(Keys.of(NEXT_BLOCK, id))
                .delete(Keys.of(LATE, id))
                .deleteRange(Keys.of(BLOCKS, id), Keys.of(BLOCKS, id, Long.MAX_VALUE)));
    }

    @Nullable
    Checkpoint saved() {
        return saved;
    }

    void add(List<Block> blocks) {
        unsaved.addAll(blocks);
        blocks.forEach(block -> unsavedBytes += block.bytes().length);
    }

    long unsavedBytes() {
        return unsavedBytes;
    }

    long heapBytes() {
        return unsavedBytes + recent.heapBytes();
    }

    void addLate(EventView event) {
        late.add(event);
        lateChanged = true;
    }

    /** The newest first. */
    List<LateEvents.Late> late() {
        return late.newestFirst();
    }

    RecentBlocks recent() {
        return recent;
    }

    /** If it throws, nothing is lost, and it can be tried again. */
    void save(Checkpoint checkpoint) {
        if (unsaved.isEmpty() && saved != null && isSameButForTime(checkpoint, saved)) {
            return;
        }
        Changes changes = new Changes().put(Keys.of(CHECKPOINTS, id), Json.write(checkpoint));
        long sequence = recent.next();
        for (Block block : unsaved) {
            changes.put(Keys.of(BLOCKS, id, block.bucket(), sequence++), valueOf(block));
        }
        changes.put(Keys.of(NEXT_BLOCK, id), Json.write(sequence));
        if (lateChanged) {
            changes.put(Keys.of(LATE, id), Json.write(new LateEvents.Answer(late())));
        }
        store.write(changes);
        unsaved.forEach(recent::add);
        unsaved.clear();
        unsavedBytes = 0;
        lateChanged = false;
        saved = checkpoint;
    }

    /** Visits the saved blocks of the buckets in {@code [from, to)}, oldest first, while the visitor returns true. */
    void scan(long from, long to, Predicate<Block> visitor) {
        if (from < to) {
            store.scan(Keys.of(BLOCKS, id, from), Keys.of(BLOCKS, id, to), visiting(visitor));
        }
    }

    void scanBackwards(long from, long to, Predicate<Block> visitor) {
        if (from < to) {
            store.scanBackwards(Keys.of(BLOCKS, id, from), Keys.of(BLOCKS, id, to), visiting(visitor));
        }
    }

    /** An idle window writes nothing: time that passed without a firing can pass again. */
    private static boolean isSameButForTime(Checkpoint one, Checkpoint other) {
        return one.position() == other.position()
                && one.catalogue() == other.catalogue()
                && one.dirt().equals(other.dirt());
    }

    private static byte[] valueOf(Block block) {
        ByteWriter value = new ByteWriter(Integer.BYTES + block.bytes().length);
        value.writeInt(block.rows());
        value.writeBytes(block.bytes(), 0, block.bytes().length);
        return value.array();
    }

    private static Store.Visitor visiting(Predicate<Block> visitor) {
        return (key, value) -> {
            byte[] rows = Arrays.copyOfRange(value, Integer.BYTES, value.length);
            return visitor.test(new Block(Keys.number(key, 1), new ByteReader(value).readInt(), rows));
        };
    }
}
