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

    // An entry is its id, its length and its bytes, side by side, so that a hit costs one more cache miss than the
    // slot.
    private static final int LENGTH_AT = Integer.BYTES;
    private static final int TEXT_AT = 2 * Integer.BYTES;

    private ByteWriter entries = new ByteWriter();
    private int[] entryOfId = new int[8];
    /** Open addressing. The high half of a slot is the hash, the low half the entry's offset plus one; zero is free. */
    private long[] slots = new long[16];

    private int size;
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
        return slots[slot] == 0 ? add(bytes, start, end, hash, slot) : idIn(slots[slot]);
    }

    public boolean holds(byte[] bytes, int start, int end) {
        return slots[slotOf(bytes, start, end, hash(bytes, start, end))] != 0;
    }

    /** The length of all entries together. */
    public long textBytes() {
        return entries.size() - (long) size * TEXT_AT;
    }

    /** The id of a text, or {@link #ABSENT}. */
    public int find(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        return find(bytes, 0, bytes.length);
    }

    public int find(byte[] bytes, int start, int end) {
        long found = slots[slotOf(bytes, start, end, hash(bytes, start, end))];
        return found == 0 ? ABSENT : idIn(found);
    }

    /**
     * Pulls what these look-ups will need into the cache. In loops this tight the processor waits for many memory loads
     * at once, where the look-ups themselves would wait for each in turn.
     */
    public void prefetch(int[] hashes, int count) {
        int mask = slots.length - 1;
        byte[] text = entries.array();
        long sum = 0;
        for (int i = 0; i < count; i++) {
            sum += slots[hashes[i] & mask] + slots[(hashes[i] + 2) & mask];
        }
        if (candidates.length < count) {
            candidates = new int[count];
        }
        for (int i = 0; i < count; i++) {
            int slot = hashes[i] & mask;
            while (slots[slot] != 0 && hashIn(slots[slot]) != hashes[i]) {
                slot = (slot + 1) & mask;
            }
            candidates[i] = (int) slots[slot];
        }
        // An entry of the usual length lies in one cache line or two.
        int length = entries.size() / Math.max(1, size);
        for (int i = 0; i < count; i++) {
            sum += text[candidates[i]] + text[Math.min(candidates[i] + length, text.length - 1)];
        }
        prefetched = sum;
    }

    public int size() {
        return size;
    }

    /** Forgets every entry but these, which keep their ids. New entries take the freed ids, so ids stay small. */
    public void retain(BitSet ids) {
        byte[] text = entries.array();
        int idLimit = size + freedIds.size();
        entries = new ByteWriter();
        slots = new long[slots.length];
        size = 0;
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
        return entries.array().length + (long) entryOfId.length * Integer.BYTES + (long) slots.length * Long.BYTES;
    }

    private int slotOf(byte[] bytes, int start, int end, int hash) {
        int mask = slots.length - 1;
        int slot = hash & mask;
        while (slots[slot] != 0 && !holds(slots[slot], bytes, start, end, hash)) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    private boolean holds(long slot, byte[] bytes, int start, int end, int hash) {
        if (hashIn(slot) != hash) {
            return false;
        }
        byte[] text = entries.array();
        int entry = (int) slot - 1;
        int length = Bytes.getInt(text, entry + LENGTH_AT);
        return Arrays.equals(text, entry + TEXT_AT, entry + TEXT_AT + length, bytes, start, end);
    }

    private int add(byte[] bytes, int start, int end, int hash, int slot) {
        int id = freedIds.isEmpty() ? size : freedIds.popInt();
        if (id == entryOfId.length) {
            entryOfId = Arrays.copyOf(entryOfId, id * 2);
        }
        write(id, bytes, start, end, hash, slot);
        if (size * 2 > slots.length) {
            doubleSlots();
        }
        return id;
    }

    private void write(int id, byte[] bytes, int start, int end, int hash, int slot) {
        entryOfId[id] = entries.size();
        slots[slot] = ((long) hash << 32) | (entries.size() + 1);
        entries.writeInt(id);
        entries.writeInt(end - start);
        entries.writeBytes(bytes, start, end);
        size++;
    }

    private void doubleSlots() {
        long[] grown = new long[slots.length * 2];
        int mask = grown.length - 1;
        for (long used : slots) {
            if (used != 0) {
                int slot = hashIn(used) & mask;
                while (grown[slot] != 0) {
                    slot = (slot + 1) & mask;
                }
                grown[slot] = used;
            }
        }
        slots = grown;
    }

    private int idIn(long slot) {
        return Bytes.getInt(entries.array(), (int) slot - 1);
    }

    private static int hashIn(long slot) {
        return (int) (slot >>> 32);
    }
}
