package io.tallyboard.core.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.BitSet;

/**
 * Numbers byte strings 0, 1, 2… in the order first seen. A million users cost three arrays, not a million objects, so
 * the garbage collector has nothing to trace.
 */
public final class Dictionary {
    public static final int ABSENT = -1;

    // An entry is its id, its length and its bytes, side by side, so that a hit reads one place besides the slot.
    private static final int LENGTH_AT = Integer.BYTES;
    private static final int TEXT_AT = 2 * Integer.BYTES;

    private ByteWriter entries = new ByteWriter();
    private int[] entryOfId = new int[8];
    /** They hold where each entry starts. */
    private Slots slots = new Slots();

    private final IntArrayList freedIds = new IntArrayList();

    @SuppressWarnings("UnusedVariable") // Written so that the compiler keeps the loads of prefetch().
    private long prefetched;

    private int[] candidates = {};

    public static int hash(byte[] bytes, int start, int end) {
        return (int) Bytes.hash(bytes, start, end);
    }

    /** The id of these bytes, which are added if they are new. */
    public int idOf(byte[] bytes, int start, int end) {
        return idOf(bytes, start, end, hash(bytes, start, end));
    }

    public int idOf(byte[] bytes, int start, int end, int hash) {
        int slot = slotOf(bytes, start, end, hash);
        return slots.isFree(slot) ? add(bytes, start, end, hash, slot) : idIn(slot);
    }

    public boolean holds(byte[] bytes, int start, int end) {
        return find(bytes, start, end) != ABSENT;
    }

    /** The length of all entries together. */
    public long textBytes() {
        return entries.size() - (long) size() * TEXT_AT;
    }

    /** The id of a text, or {@link #ABSENT}. */
    public int find(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        return find(bytes, 0, bytes.length);
    }

    public int find(byte[] bytes, int start, int end) {
        int slot = slotOf(bytes, start, end, hash(bytes, start, end));
        return slots.isFree(slot) ? ABSENT : idIn(slot);
    }

    /** Pulls what these look-ups will need into the cache, with the trips to memory overlapping. */
    public void prefetch(int[] hashes, int count) {
        if (candidates.length < count) {
            candidates = new int[count];
        }
        slots.guess(hashes, count, candidates);
        byte[] text = entries.array();
        // An entry of the usual length lies in one cache line or two.
        int length = entries.size() / Math.max(1, size());
        long sum = 0;
        for (int i = 0; i < count; i++) {
            sum += text[candidates[i]] + text[Math.min(candidates[i] + length, text.length - 1)];
        }
        prefetched = sum;
    }

    /** The id that the look-up in this place of the last {@link #prefetch} will most likely find. */
    public int likelyId(int place) {
        return Bytes.getInt(entries.array(), candidates[place]);
    }

    public int size() {
        return slots.size();
    }

    /** Forgets every entry but these, which keep their ids. New entries take the freed ids, so ids stay small. */
    public void retain(BitSet ids) {
        byte[] text = entries.array();
        int idLimit = size() + freedIds.size();
        entries = new ByteWriter();
        int sizeBefore = size();
        slots = new Slots();
        slots.makeRoomFor(sizeBefore);
        for (int id = ids.nextSetBit(0); id >= 0; id = ids.nextSetBit(id + 1)) {
            int start = start(id);
            int end = start + Bytes.getInt(text, entryOfId[id] + LENGTH_AT);
            int hash = hash(text, start, end);
            write(id, text, start, end, hash, slotOf(text, start, end, hash));
        }
        freedIds.clear();
        for (int id = ids.previousClearBit(idLimit - 1); id >= 0; id = ids.previousClearBit(id - 1)) {
            freedIds.push(id);
        }
    }

    /** The array that holds every entry, between its {@link #start} and {@link #end}. */
    public byte[] bytes() {
        return entries.array();
    }

    public int start(int id) {
        return entryOfId[id] + TEXT_AT;
    }

    public int end(int id) {
        return start(id) + Bytes.getInt(entries.array(), entryOfId[id] + LENGTH_AT);
    }

    public String text(int id) {
        return new String(bytes(), start(id), end(id) - start(id), UTF_8);
    }

    public long heapBytes() {
        return entries.array().length + (long) entryOfId.length * Integer.BYTES + slots.heapBytes();
    }

    private int slotOf(byte[] bytes, int start, int end, int hash) {
        int slot = slots.first(hash);
        while (!slots.isFree(slot) && !isEntryOf(slots.value(slot), bytes, start, end)) {
            slot = slots.next(slot, hash);
        }
        return slot;
    }

    private boolean isEntryOf(int entry, byte[] bytes, int start, int end) {
        byte[] text = entries.array();
        int length = Bytes.getInt(text, entry + LENGTH_AT);
        return Arrays.equals(text, entry + TEXT_AT, entry + TEXT_AT + length, bytes, start, end);
    }

    private int add(byte[] bytes, int start, int end, int hash, int slot) {
        int id = freedIds.isEmpty() ? size() : freedIds.popInt();
        if (id == entryOfId.length) {
            entryOfId = Arrays.copyOf(entryOfId, id * 2);
        }
        write(id, bytes, start, end, hash, slot);
        return id;
    }

    private void write(int id, byte[] bytes, int start, int end, int hash, int slot) {
        entryOfId[id] = entries.size();
        slots.add(slot, hash, entries.size());
        entries.writeInt(id);
        entries.writeInt(end - start);
        entries.writeBytes(bytes, start, end);
    }

    private int idIn(int slot) {
        return Bytes.getInt(entries.array(), slots.value(slot));
    }
}
