package io.tallyboard.files.group;

import io.tallyboard.core.bytes.ByteWriter;
import io.tallyboard.core.bytes.Bytes;
import io.tallyboard.core.event.EventView;
import java.util.ArrayList;
import java.util.List;

/** Some kilobytes of tagged events in the {@link Spool}. The time and tag of the first are known without reading it. */
record Page(Spool spool, Spool.Ticket ticket, long firstTime, long firstTag) {
    /** Cuts the events that it is given into pages. */
    static final class Writer {
        private final Spool spool;
        private final ByteWriter filling = new ByteWriter();
        private List<Page> pages = new ArrayList<>();
        private long firstTime;

        Writer(Spool spool) {
            this.spool = spool;
        }

        void add(EventView event, long tag) {
            if (filling.size() + Long.BYTES + event.sizeInBytes() > Spool.PAGE_BYTES) {
                endPage();
            }
            if (filling.size() == 0) {
                firstTime = event.time();
            }
            filling.writeLong(tag);
            event.writeTo(filling);
        }

        /** Adds a block's events as a run of pages that is in sequence. */
        void addRun(Block block, Sequence sequence) {
            int[] rows = block.rowsIn(sequence);
            EventView event = new EventView();
            for (int i = 0; i < block.size(); i++) {
                add(event.moveTo(block.events, rows[i]), block.tags.getLong(rows[i]));
            }
            endPage();
        }

        /** The pages so far, which it then forgets. */
        List<Page> takePages() {
            endPage();
            List<Page> all = pages;
            pages = new ArrayList<>();
            return all;
        }

        private void endPage() {
            if (filling.size() > 0) {
                Spool.Ticket ticket = spool.keep(filling.array(), filling.size());
                pages.add(new Page(spool, ticket, firstTime, Bytes.getLong(filling.array(), 0)));
                filling.truncate(0);
            }
        }
    }

    /** Steps through a page's events. It starts on the first. */
    static final class Cursor {
        final EventView event = new EventView();

        private final Spool spool;
        private final byte[] bytes;
        private final int end;
        private int at;

        private Cursor(Spool spool, Spool.Ticket ticket) {
            this.spool = spool;
            bytes = spool.take(ticket);
            end = ticket.size;
            event.moveTo(bytes, Long.BYTES);
        }

        long tag() {
            return Bytes.getLong(bytes, at);
        }

        /** Returns false if there is none, and is then of no more use. */
        boolean next() {
            at += Long.BYTES + event.sizeInBytes();
            if (at == end) {
                spool.giveBack(bytes);
                return false;
            }
            event.moveTo(bytes, at + Long.BYTES);
            return true;
        }
    }

    /** It can be opened once. */
    Cursor open() {
        return new Cursor(spool, ticket);
    }

    void moveInto(Block block) {
        Cursor cursor = open();
        do {
            block.add(cursor.event, cursor.tag());
        } while (cursor.next());
    }
}
