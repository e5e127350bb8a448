package io.tallyboard.core.window.engine;

import io.tallyboard.core.window.Mergeable;
import io.tallyboard.core.window.definition.Definition;
import io.tallyboard.core.window.result.Collected;
import io.tallyboard.core.window.result.Distribution;
import io.tallyboard.core.window.result.Summary;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** The aggregate that every kind of window keeps. A sum that overflows throws {@link ArithmeticException}. */
class Tally implements Summary, Mergeable<Tally> {
    private static final int OWN_BYTES = 112;
    private static final int BYTES_PER_USER = 10;

    private long events;
    private long sum;
    private long min = Long.MAX_VALUE;
    private long max = Long.MIN_VALUE;

    // Most tallies of a window with many keys have one user, and need no set.
    private int firstUser = Sample.GUEST;
    private @Nullable IntOpenHashSet otherUsers;

    private final @Nullable Distribution distribution;
    private final @Nullable Collected collected;

    Tally(Definition definition) {
        distribution = definition.percentiles() ? new Distribution() : null;
        collected = definition.collect() == null ? null : new Collected();
    }

    /** Returns whether the sample's user is new to this tally. */
    final boolean add(Sample sample) {
        events++;
        sum = Math.addExact(sum, sample.value);
        min = Math.min(min, sample.value);
        max = Math.max(max, sample.value);
        if (distribution != null) {
            distribution.add(sample.value);
        }
        if (collected != null) {
            for (String value : sample.collected) {
                collected.add(sample.time, value);
            }
        }
        return addUser(sample.user);
    }

    @Override
    public final void merge(Tally other) {
        events += other.events;
        sum = Math.addExact(sum, other.sum);
        min = Math.min(min, other.min);
        max = Math.max(max, other.max);
        if (distribution != null && other.distribution != null) {
            distribution.merge(other.distribution);
        }
        if (collected != null && other.collected != null) {
            collected.merge(other.collected);
        }
        if (otherUsers != null && other.otherUsers != null) {
            // Copying a hash set, in its order, into a smaller one piles the entries up.
            otherUsers.ensureCapacity(other.otherUsers.size());
        }
        other.forEachUser(this::addUser);
    }

    final void forEachUser(IntConsumer visitor) {
        if (firstUser != Sample.GUEST) {
            visitor.accept(firstUser);
        }
        if (otherUsers != null) {
            otherUsers.forEach(visitor);
        }
    }

    final void countInto(Census census, int key) {
        census.keys.set(key);
        census.tallies++;
        census.heapBytes += OWN_BYTES + users() * BYTES_PER_USER;
        census.heapBytes += distribution == null ? 0 : distribution.heapBytes();
        census.heapBytes += collected == null ? 0 : collected.heapBytes();
        if (census.listsUsers) {
            forEachUser(census.users::set);
        }
    }

    @Override
    public final long events() {
        return events;
    }

    @Override
    public final long sum() {
        return sum;
    }

    @Override
    public final long min() {
        return min;
    }

    @Override
    public final long max() {
        return max;
    }

    @Override
    public final long users() {
        return (firstUser == Sample.GUEST ? 0L : 1L) + (otherUsers == null ? 0 : otherUsers.size());
    }

    @Override
    public final @Nullable Distribution distribution() {
        return distribution;
    }

    @Override
    public final @Nullable Collected collected() {
        return collected;
    }

    private boolean addUser(int user) {
        if (user == firstUser || user == Sample.GUEST) {
            return false;
        }
        if (firstUser == Sample.GUEST) {
            firstUser = user;
            return true;
        }
        if (otherUsers == null) {
            otherUsers = new IntOpenHashSet();
        }
        return otherUsers.add(user);
    }
}
