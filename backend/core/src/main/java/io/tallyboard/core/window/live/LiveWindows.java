package io.tallyboard.core.window.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tallyboard.core.bytes.Bytes;
import io.tallyboard.core.log.Chunk;
import io.tallyboard.core.shard.Projection;
import io.tallyboard.core.shard.ShardParts;
import io.tallyboard.core.store.StoreException;
import io.tallyboard.core.window.definition.Definition;
import io.tallyboard.core.window.engine.Engine;
import io.tallyboard.core.window.result.Outgrown;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A shard's live windows. Whatever goes wrong in one stops that one, and reaches neither the others nor the ledger. */
public final class LiveWindows implements Projection {
    public static final int MAX_KEYS = 2_000_000;

    private static final System.Logger LOG = System.getLogger(LiveWindows.class.getName());
    private static final long CHORES_EVERY_MILLIS = 500;

    private final ShardParts shard;
    private final Supplier<Setup> setups;
    private final Engine.Limits limits;
    private final Recount.Pace pace;
    private final Map<Long, LiveWindow> running = new HashMap<>();
    private final Map<Long, String> problems = new HashMap<>();

    private final Allowance allowance;
    private @Nullable Setup setup;
    private boolean caughtUp;
    private long choresAt;

    LiveWindows(ShardParts shard, Supplier<Setup> setups, Engine.Limits limits, Recount.Pace pace) {
        this.shard = shard;
        this.setups = setups;
        this.limits = limits;
        this.pace = pace;
        this.allowance = new Allowance(limits.heapBytes(), running);
    }

    /** {@code heapBytes} is for all windows together, and is shared out among the shards. */
    public static Projection.Factory factory(Supplier<Setup> setups, long heapBytes) {
        return shard -> {
            Engine.Limits limits =
                    new Engine.Limits(MAX_KEYS, heapBytes / shard.placement().count());
            return new LiveWindows(shard, setups, limits, Recount.Pace.within(limits.heapBytes()));
        };
    }

    /** Each window catches up by itself, so none makes a start take longer. */
    @Override
    public long savedThrough() {
        return shard.history().end();
    }

    @Override
    public void apply(Chunk chunk) {
        forEach(window -> window.apply(chunk));
        keepWithinMemory();
    }

    @Override
    public void caughtUp(long now) {
        caughtUp = true;
    }

    @Override
    public void tick(long now) {
        if (!caughtUp) {
            return;
        }
        refresh();
        forEach(window -> window.passTime(now));
        if (Math.abs(now - choresAt) >= CHORES_EVERY_MILLIS) {
            choresAt = now;
            work(now);
            forEach(LiveWindow::save);
        }
        keepWithinMemory();
    }

    @Override
    public void save(long position) {
        forEach(LiveWindow::save);
    }

    /** Gives each window a step. Returns whether any had one to take. */
    boolean work(long now) {
        refresh();
        boolean[] busy = {false};
        forEach(window -> {
            if (!window.isAboutToRecount() || allowance.letsAnotherRecount()) {
                busy[0] |= window.work(now, false);
            }
            window.passTime(now);
            keepWithinMemory();
        });
        return busy[0];
    }

    /** The window with its results stored, after a step towards being exact if it was not. Null if it is not running. */
    @Nullable
    LiveWindow prepare(long id, long exactAt, long now) {
        refresh();
        guard(id, window -> {
            window.passTime(now);
            if (!window.isExactAt(exactAt, now) && exactAt != Long.MIN_VALUE) {
                window.work(now, true);
                window.passTime(now);
            }
        });
        keepWithinMemory();
        LiveWindow window = running.get(id);
        if (window != null) {
            window.save();
        }
        return window;
    }

    Map<Long, LiveWindow> running() {
        return running;
    }

    Map<Long, String> problems() {
        return problems;
    }

    Map<String, String> categoryByProduct() {
        return setups.get().categoryByProduct();
    }

    @SuppressWarnings("ReferenceEquality") // A setup stays the same object until it changes.
    private void refresh() {
        Setup wanted = setups.get();
        if (wanted == setup) {
            return;
        }
        try {
            Set<Long> ids = wanted.windows().keySet();
            running.keySet().retainAll(ids);
            problems.keySet().retainAll(ids);
            for (long stored : WindowStore.idsIn(shard.derived())) {
                if (!ids.contains(stored)) {
                    WindowStore.erase(shard.derived(), stored);
                }
            }
            long catalogue = fingerprint(wanted.categoryByProduct());
            wanted.windows().forEach((id, definition) -> {
                open(id, definition, wanted.categoryByProduct(), definition.readsCategories() ? catalogue : 0);
            });
            setup = wanted;
        } catch (StoreException unavailable) {
            LOG.log(System.Logger.Level.DEBUG, "Windows wait for the store", unavailable);
        }
    }

    /** A window that is running is opened again, as after a restart, if the categories that it reads have changed. */
    private void open(long id, Definition definition, Map<String, String> categories, long catalogue) {
        LiveWindow open = running.get(id);
        if (problems.containsKey(id) || (open != null && open.catalogue() == catalogue)) {
            return;
        }
        if (open != null) {
            open.save();
        }
        WindowStore store = open == null ? new WindowStore(shard.derived(), id) : open.parts.store();
        Checkpoint saved = store.saved();
        if (saved != null && !canResume(definition, saved, catalogue)) {
            WindowStore.erase(shard.derived(), id);
            store = new WindowStore(shard.derived(), id);
        }
        Checkpoint resumed = Objects.requireNonNullElse(store.saved(), Checkpoint.beginning(catalogue));
        Reach reach = new Reach(definition, resumed.longestSessionMillis());
        WindowParts parts = new WindowParts(definition, shard.history(), store, reach, pace);
        running.put(id, new LiveWindow(parts, resumed, categories, catalogue, limits));
    }

    private boolean canResume(Definition definition, Checkpoint saved, long catalogue) {
        boolean logWentBack = saved.position() > shard.history().end();
        return !logWentBack && !(definition.isCounted() && saved.catalogue() != catalogue);
    }

    /** A window is stopped only if the rest do not fit once all have let go of what they can. */
    private void keepWithinMemory() {
        if (!allowance.mayBeExceeded()) {
            return;
        }
        forEach(window -> window.measure(false));
        if (allowance.isExceeded()) {
            forEach(window -> window.measure(true));
        }
        while (allowance.isExceeded()) {
            stop(allowance.largest(), allowance.refusal());
        }
    }

    private void forEach(Consumer<LiveWindow> action) {
        for (long id : List.copyOf(running.keySet())) {
            guard(id, action);
        }
    }

    private void guard(long id, Consumer<LiveWindow> action) {
        LiveWindow window = running.get(id);
        try {
            if (window != null) {
                action.accept(window);
            }
        } catch (StoreException failure) {
            if (failure.isDamage()) {
                stop(id, "the stored data that it needs is damaged");
            } else {
                // A step may have been left half done, so the window goes back to what is stored.
                running.remove(id);
                setup = null;
            }
        } catch (Outgrown | ArithmeticException tooMuch) {
            stop(id, Outgrown.reasonOf(tooMuch));
        } catch (RuntimeException failure) {
            LOG.log(System.Logger.Level.ERROR, "A window failed", failure);
            stop(id, Outgrown.reasonOf(failure));
        }
    }

    private void stop(long id, String reason) {
        running.remove(id);
        problems.put(id, reason);
        LOG.log(System.Logger.Level.WARNING, "A window stopped: " + reason);
    }

    /** A sum, since the order of a map means nothing. */
    private static long fingerprint(Map<String, String> categoryByProduct) {
        long sum = 0;
        for (Map.Entry<String, String> entry : categoryByProduct.entrySet()) {
            byte[] pair = (entry.getKey() + '\n' + entry.getValue()).getBytes(UTF_8);
            sum += Bytes.hash(pair, 0, pair.length);
        }
        return sum;
    }
}
