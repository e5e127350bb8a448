package io.tallyboard.core.window.result;

import io.tallyboard.core.bytes.ByteReader;
import io.tallyboard.core.bytes.ByteWriter;
import io.tallyboard.core.window.Mergeable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A {@link Summary} that no longer changes, and its packed form. */
public record Figures(
        long events,
        long sum,
        long min,
        long max,
        long users,
        @Nullable Distribution distribution,
        @Nullable Collected collected)
        implements Summary {

    static final Figures NONE = new Figures(0, 0, 0, 0, 0, null, null);

    private static final int HAS_DISTRIBUTION = 1;
    private static final int HAS_COLLECTED = 2;

    /** Adds another shard's part of the same window. No two shards share a user, so the users add up too. */
    Figures plus(Figures other) {
        return new Figures(
                events + other.events,
                Math.addExact(sum, other.sum),
                Math.min(min, other.min),
                Math.max(max, other.max),
                users + other.users,
                both(distribution, other.distribution, Distribution::new),
                both(collected, other.collected, Collected::new));
    }

    static void write(Summary summary, ByteWriter out) {
        Distribution distribution = summary.distribution();
        Collected collected = summary.collected();
        out.writeByte((distribution == null ? 0 : HAS_DISTRIBUTION) | (collected == null ? 0 : HAS_COLLECTED));
        out.writeVarLong(summary.events());
        out.writeVarLong(summary.sum());
        out.writeVarLong(summary.min());
        out.writeVarLong(summary.max());
        out.writeVarLong(summary.users());
        if (distribution != null) {
            distribution.writeTo(out);
        }
        if (collected != null) {
            collected.writeTo(out);
        }
    }

    static Figures readFrom(ByteReader in) {
        int parts = in.readByte();
        return new Figures(
                in.readVarLong(),
                in.readVarLong(),
                in.readVarLong(),
                in.readVarLong(),
                in.readVarLong(),
                (parts & HAS_DISTRIBUTION) == 0 ? null : Distribution.readFrom(in),
                (parts & HAS_COLLECTED) == 0 ? null : Collected.readFrom(in));
    }

    private static <M extends Mergeable<M>> @Nullable M both(@Nullable M one, @Nullable M other, Supplier<M> empty) {
        if (one == null || other == null) {
            return null;
        }
        M merged = empty.get();
        merged.merge(one);
        merged.merge(other);
        return merged;
    }
}
