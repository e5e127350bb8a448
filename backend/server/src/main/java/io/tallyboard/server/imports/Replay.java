package io.tallyboard.server.imports;

import io.tallyboard.core.event.EventDraft;
import io.tallyboard.core.event.EventRules;
import io.tallyboard.core.event.EventView;
import io.tallyboard.core.event.InvalidField;
import io.tallyboard.core.event.Source;
import io.tallyboard.core.event.Submission;
import io.tallyboard.files.orders.OrderFile;
import java.time.Clock;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;

/** Plays a file's events as if they were happening now, with the pauses between them shortened or stretched. */
public final class Replay {
    /** Events due within this long of each other go in one request. */
    private static final long TICK_MILLIS = 20;

    private final OrderFile file;
    private final Loader loader;
    private final double speed;
    private final Clock clock;
    private final EventDraft draft;
    /** Put before every id, so that a replay neither collides with the real orders nor repeats an earlier replay. */
    private final String mark;

    private long startedAt;
    private long firstTime;
    private Submission due;

    public Replay(OrderFile file, Loader loader, double speed, Clock clock) {
        this.file = file;
        this.loader = loader;
        this.speed = speed;
        this.clock = clock;
        this.draft = new EventDraft(EventRules.CHECKED_BEFORE, Source.LIVE, 0);
        this.mark = "replay-" + Long.toString(clock.millis(), Character.MAX_RADIX) + "-";
        this.due = new Submission(0, 0);
    }

    /** Returns once the last event is stored. Those before {@code from}, in the file's own time, are left out. */
    public void play(long from, DoubleConsumer progress) throws InterruptedException {
        EventView event = new EventView();
        long done = 0;
        for (Submission batch = file.next(); batch != null; batch = file.next()) {
            for (int row = 0; row < batch.events().size(); row++) {
                if (event.moveTo(batch.events(), row).time() >= from) {
                    add(event, batch.lineOf(row));
                }
                progress.accept((double) ++done / file.eventCount());
            }
            send();
        }
        loader.finish();
    }

    private void add(EventView event, int line) throws InterruptedException {
        if (startedAt == 0) {
            startedAt = clock.millis();
            firstTime = event.time();
        }
        long dueAt = startedAt + (long) ((event.time() - firstTime) / speed);
        if (dueAt > clock.millis()) {
            send();
            Thread.sleep(Math.max(TICK_MILLIS, dueAt - clock.millis()));
        }
        try {
            draft.set(event.toEvent());
            // If the server cannot keep up, the replay slows down: its orders are not made late.
            draft.setTime(clock.millis());
            draft.orderId.set(marked(event.orderId()));
            draft.eventId.set(marked(event.eventId()));
            due.add(draft, line);
        } catch (InvalidField invalid) {
            due.refuse(draft, line, invalid);
        }
    }

    private void send() {
        file.refusals().addAll(due.refusals());
        loader.load(due);
        due = new Submission(0, 0);
    }

    private @Nullable String marked(@Nullable String id) {
        return id == null ? null : mark + id;
    }
}
