package io.tallyboard.core.window.engine;

import io.tallyboard.core.window.Grid;
import io.tallyboard.core.window.WallClock;
import io.tallyboard.core.window.definition.Shape;
import java.time.ZoneId;

/** Where tumbling and sliding windows start and end. A window is known by its start. */
public interface Schedule {
    Grid starts();

    /** Time cut at every start and every end, so that each window is a whole number of panes. */
    Grid panes();

    long endOf(long start);

    /** The first window that ends after this time. It starts after the time too if the time falls between windows. */
    long firstEndingAfter(long time);

    static Schedule of(Shape.Timed shape) {
        ZoneId zone = shape.zone();
        if (zone == null) {
            return even(shape.sizeMillis(), shape.slideMillis(), shape.offsetMillis());
        }
        WallClock starts = new WallClock(zone, shape.slideMillis(), shape.offsetMillis());
        return new Calendar(starts, shape.sizeMillis() / shape.slideMillis());
    }

    static Schedule even(long size, long slide, long offset) {
        return new Even(size, new Grid.Fixed(slide, offset), new Grid.Fixed(slide, offset + size));
    }

    /** Cutting twice a slide, rather than at the greatest common divisor, keeps panes few for any size and slide. */
    record Even(long size, Grid starts, Grid ends) implements Schedule {
        @Override
        public Grid panes() {
            return new Grid() {
                @Override
                public long startOf(long time) {
                    return Math.max(starts.startOf(time), ends.startOf(time));
                }

                @Override
                public long endOf(long time) {
                    return Math.min(starts.endOf(time), ends.endOf(time));
                }
            };
        }

        @Override
        public long endOf(long start) {
            return start + size;
        }

        @Override
        public long firstEndingAfter(long time) {
            return starts.endOf(time - size);
        }
    }

    record Calendar(WallClock starts, long slides) implements Schedule {
        @Override
        public Grid panes() {
            return starts;
        }

        @Override
        public long endOf(long start) {
            return starts.step(start, slides);
        }

        @Override
        public long firstEndingAfter(long time) {
            return starts.step(starts.startOf(time), 1 - slides);
        }
    }
}
