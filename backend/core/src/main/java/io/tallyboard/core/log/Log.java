package io.tallyboard.core.log;

import io.tallyboard.core.bytes.ByteReader;
import io.tallyboard.core.bytes.ByteWriter;
import io.tallyboard.core.event.Batch;
import io.tallyboard.core.event.EventView;
import io.tallyboard.core.store.Changes;
import io.tallyboard.core.store.Keys;
import io.tallyboard.core.store.Store;
import io.tallyboard.core.store.StoreException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * Every accepted event, in the order accepted, and for each edit a retraction of what it replaced. Rows are staged, then
 * committed together. One thread stages and calls {@link #read}; any thread may {@link #scan}.
 */
public final class Log {
    /** Small enough to fetch for the sake of one row, large enough that storing it costs little for each. */
    private static final int CHUNK_BYTES = 64 * 1024;

    private static final int FIRST_CHUNK_BYTES = 1024;
    private static final char CHUNKS = 'L';
    private static final byte[] HEAD = Keys.of('H');

    private final Store store;
    private final ChunkCache cache = new ChunkCache();
    /** The chunks that are not known to be committed. The first {@link #closed} of them take no more rows. */
    private final List<Chunk> staged = new ArrayList<>();

    private int closed;
    private volatile long head;

    public Log(Store store) {
        this.store = store;
        byte[] storedHead = store.get(HEAD);
        head = storedHead == null ? 0 : new ByteReader(storedHead).readLong();
    }

    /** The position after the last committed row. */
    public long head() {
        return head;
    }

    /** The position that the next staged row will have. */
    public long nextPosition() {
        return staged.isEmpty() ? head : staged.get(staged.size() - 1).end();
    }

    /** The batch to add the next row to. Ask again for each row. */
    public Batch stage() {
        if (staged.size() == closed) {
            staged.add(new Chunk(nextPosition(), new Batch(FIRST_CHUNK_BYTES)));
        }
        Chunk last = staged.get(staged.size() - 1);
        if (last.rows().sizeInBytes() >= CHUNK_BYTES) {
            last = new Chunk(last.end(), new Batch(CHUNK_BYTES + FIRST_CHUNK_BYTES));
            staged.add(last);
        }
        return last.rows();
    }

    /** Gives the rows staged since the last call, to be committed together. Later rows may be staged meanwhile. */
    public List<Chunk> closeStage() {
        List<Chunk> chunks = List.copyOf(staged.subList(closed, staged.size()));
        closed = staged.size();
        return chunks;
    }

    /** Stores the rows that follow the head, in one write with {@code alongside}. Another thread may call it. */
    public void commit(List<Chunk> chunks, Changes alongside) {
        long newHead = head;
        for (Chunk chunk : chunks) {
            if (chunk.position() != newHead) {
                throw new IllegalStateException("rows were committed out of turn");
            }
            alongside.put(Keys.of(CHUNKS, chunk.position()), chunk.rows().toBytes());
            newHead = chunk.end();
        }
        ByteWriter headValue = new ByteWriter();
        headValue.writeLong(newHead);
        store.write(alongside.put(HEAD, headValue.toArray()));
        head = newHead;
    }

    /** For the staging thread to call after a commit, as the rows need no longer be kept in memory. */
    public void releaseCommitted() {
        while (closed > 0 && staged.get(0).end() <= head) {
            cache.add(staged.remove(0));
            closed--;
        }
    }

    /** Forgets the rows that were never committed. No commit may be under way. */
    public void discardStaged() {
        staged.clear();
        closed = 0;
    }

    /** Moves the view to a row, staged or committed. */
    public EventView read(long position, EventView view) {
        boolean isStaged = !staged.isEmpty() && position >= staged.get(0).position();
        Chunk chunk = isStaged ? stagedChunkOf(position) : cache.find(position);
        if (chunk == null) {
            chunk = fetch(position);
            cache.add(chunk);
        }
        return view.moveTo(chunk.rows(), (int) (position - chunk.position()));
    }

    /**
     * Visits the committed chunks from the one that starts at {@code from}, while they start before {@code to} and the
     * visitor returns true. A hole throws: a smaller total is worse than none.
     */
    public void scan(long from, long to, Predicate<Chunk> visitor) {
        if (from >= to) {
            return;
        }
        long[] expected = {from};
        store.scan(Keys.of(CHUNKS, from), Keys.of(CHUNKS, to), (key, value) -> {
            Chunk chunk = new Chunk(Keys.number(key, 0), Batch.fromBytes(value));
            if (chunk.position() != expected[0]) {
                throw missing(expected[0]);
            }
            expected[0] = visitor.test(chunk) ? chunk.end() : to;
            return expected[0] < to;
        });
        if (expected[0] < to) {
            throw missing(expected[0]);
        }
    }

    /** Where the chunk that holds a committed row starts, and so where a {@link #scan} can. */
    public long chunkStartOf(long position) {
        return fetch(position).position();
    }

    /** Reads all that the store holds besides the rows, so that damage to it throws. */
    public void checkOtherTables() {
        store.scan(new byte[] {0}, Keys.of(CHUNKS), (key, value) -> true);
        store.scan(Keys.after(CHUNKS), new byte[] {(byte) 0xff}, (key, value) -> true);
    }

    private Chunk stagedChunkOf(long position) {
        for (int i = staged.size() - 1; ; i--) {
            if (staged.get(i).holds(position)) {
                return staged.get(i);
            }
        }
    }

    private Chunk fetch(long position) {
        List<Chunk> found = new ArrayList<>();
        store.scanBackwards(Keys.of(CHUNKS), Keys.of(CHUNKS, position + 1), (key, value) -> {
            found.add(new Chunk(Keys.number(key, 0), Batch.fromBytes(value)));
            return false;
        });
        if (found.isEmpty() || !found.get(0).holds(position)) {
            throw missing(position);
        }
        return found.get(0);
    }

    private static StoreException missing(long position) {
        return StoreException.damaged("the ledger has lost the events from number " + position + " on", null);
    }
}
