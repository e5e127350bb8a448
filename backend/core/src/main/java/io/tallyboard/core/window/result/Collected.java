package io.tallyboard.core.window.result;

import io.tallyboard.core.bytes.ByteReader;
import io.tallyboard.core.bytes.ByteWriter;
import io.tallyboard.core.window.Mergeable;
import java.util.ArrayList;
import java.util.List;

/** The earliest values of a field, by their events' time. Those of one millisecond stay in the order added. */
public final class Collected implements Mergeable<Collected> {
    public static final int LIMIT = 100;
    private static final int BYTES_PER_VALUE = 72;

    private record Value(long time, String text) {}

    private final List<Value> values = new ArrayList<>();

    public void add(long time, String text) {
        int at = values.size();
        while (at > 0 && values.get(at - 1).time() > time) {
            at--;
        }
        if (at < LIMIT) {
            values.add(at, new Value(time, text));
        }
        if (values.size() > LIMIT) {
            values.remove(LIMIT);
        }
    }

    @Override
    public void merge(Collected other) {
        other.values.forEach(value -> add(value.time(), value.text()));
    }

    public long heapBytes() {
        return values.stream()
                .mapToLong(value -> (long) BYTES_PER_VALUE + value.text().length())
                .sum();
    }

    List<String> texts() {
        return values.stream().map(Value::text).toList();
    }

    void writeTo(ByteWriter out) {
        out.writeVarLong(values.size());
        for (Value value : values) {
            out.writeLong(value.time());
            out.writeText(value.text());
        }
    }

    static Collected readFrom(ByteReader in) {
        Collected collected = new Collected();
        for (int left = in.readVarInt(); left > 0; left--) {
            collected.values.add(new Value(in.readLong(), in.readText()));
        }
        return collected;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Collected that && values.equals(that.values);
    }

    @Override
    public int hashCode() {
        return values.hashCode();
    }
}
