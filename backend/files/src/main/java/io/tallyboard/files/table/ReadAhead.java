package io.tallyboard.files.table;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Collection;

/** Lets a table be parsed on one core while a visitor makes sense of its rows, still in order, on another. */
public final class ReadAhead implements Table.Visitor {
    private static final int BLOCK_CHARS = 1 << 17;

    private static final class Block {
        final Cells cells = new Cells();
        final IntArrayList widths = new IntArrayList();
        final LongArrayList lines = new LongArrayList();

        void add(Cells row) {
            cells.append(row);
            widths.add(row.size());
            lines.add(row.line());
        }

        boolean isFull() {
            return cells.size() + cells.start(cells.size()) >= BLOCK_CHARS;
        }

        void clear() {
            cells.begin(0);
            widths.clear();
            lines.clear();
        }
    }

    private final Table.Visitor visitor;
    private final Relay<Block> relay = new Relay<>(Block::new, this::visit);
    private Block filling = new Block();
    private volatile boolean wanted = true;

    private ReadAhead(Table.Visitor visitor) {
        this.visitor = visitor;
    }

    /** Like {@link Table#read}. When it returns or throws, the visitor is no longer in use. */
    public static void read(Table table, Collection<Integer> used, Table.Visitor visitor) {
        ReadAhead ahead = new ReadAhead(visitor);
        try (ahead.relay) {
            table.read(used, ahead);
            ahead.catchUp();
        }
    }

    @Override
    public boolean row(Cells cells) {
        filling.add(cells);
        if (filling.isFull()) {
            filling = relay.hand(filling);
        }
        return wanted;
    }

    @Override
    public void broken(long line, String reason) {
        catchUp();
        if (wanted) {
            visitor.broken(line, reason);
        }
    }

    private void catchUp() {
        relay.finish();
        visit(filling);
    }

    private void visit(Block block) {
        boolean more = wanted;
        int firstCell = 0;
        for (int row = 0; more && row < block.widths.size(); row++) {
            int width = block.widths.getInt(row);
            more = visitor.row(block.cells.moveTo(firstCell, width, block.lines.getLong(row)));
            firstCell += width;
        }
        wanted = more;
        block.clear();
    }
}
