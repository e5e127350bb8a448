package io.tallyboard.core.dashboard;

import io.tallyboard.core.day.Totals;
import io.tallyboard.core.shard.IntakeCounts;
import io.tallyboard.core.window.Mergeable;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** The dashboard's sums before anything is ranked or divided. No two shards share a user, so all of them just add. */
public final class DashboardPartial implements Mergeable<DashboardPartial> {
    public Totals today = new Totals();
    public Map<Long, Totals> minutes = new HashMap<>();
    public Map<Long, Long> presentByMinute = new HashMap<>();
    public Map<String, Long> todayByCategory = new HashMap<>();
    public Map<String, Long> recentByCategory = new HashMap<>();
    public Map<String, Long> recentByProduct = new HashMap<>();
    public IntakeCounts intake = IntakeCounts.NONE;
    public @Nullable Long firstDay;
    public @Nullable Long latestDay;
    public @Nullable Long lastOrderMinute;

    @Override
    public void merge(DashboardPartial other) {
        today.merge(other.today);
        addMinutes(other.minutes);
        addSums(presentByMinute, other.presentByMinute);
        addSums(todayByCategory, other.todayByCategory);
        addSums(recentByCategory, other.recentByCategory);
        addSums(recentByProduct, other.recentByProduct);
        intake = intake.plus(other.intake);
        firstDay = pick(firstDay, other.firstDay, Math::min);
        latestDay = pick(latestDay, other.latestDay, Math::max);
        lastOrderMinute = pick(lastOrderMinute, other.lastOrderMinute, Math::max);
    }

    void addMinutes(Map<Long, Totals> more) {
        more.forEach((start, minute) ->
                minutes.computeIfAbsent(start, key -> new Totals()).merge(minute));
    }

    static <K> void addSums(Map<K, Long> into, Map<K, Long> more) {
        more.forEach((key, value) -> into.merge(key, value, Math::addExact));
    }

    private static @Nullable Long pick(@Nullable Long one, @Nullable Long other, BinaryOperator<Long> choose) {
        if (one == null || other == null) {
            return one == null ? other : one;
        }
        return choose.apply(one, other);
    }
}
