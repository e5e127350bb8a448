package io.tallyboard.files.table;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Lets a table be parsed on one core while a visitor makes sense of its rows, still in order, on another. */
public final class ReadAhead implements Table.Visitor {
    private static final int BLOCK_CHARS = 1 << 18;

    private final Table.Visitor visitor;
    private final Background background = new Background();
    private List<Cells> filling = new ArrayList<>();
    private List<Cells> visiting = new ArrayList<>();
    private int rows;
    private int chars;
    private volatile boolean wanted = true;

    private ReadAhead(Table.Visitor visitor) {
        this.visitor = visitor;
    }

    /** Like {@link Table#read}. When it returns or throws, the visitor is no longer in use. */
    public static void read(Table table, Collection<Integer> used, Table.Visitor visitor) {
        ReadAhead ahead = new ReadAhead(visitor);
        try {
            table.read(used, ahead);
            ahead.catchUp();
        } finally {
            ahead.background.await();
        }
    }

    @Override
    public boolean row(Cells cells) {
        if (rows == filling.size()) {
            filling.add(new Cells());
        }
        chars += filling.get(rows++).copyFrom(cells) + cells.size();
        if (chars >= BLOCK_CHARS) {
            background.start(takeBlock());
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
        takeBlock().run();
    }

    /** Waits until the block before is done with, since its rows are the next to be filled. */
    private Runnable takeBlock() {
        background.await();
        List<Cells> block = filling;
        int count = rows;
        filling = visiting;
        visiting = block;
        rows = 0;
        chars = 0;
        return () -> {
            boolean more = wanted;
            for (int row = 0; more && row < count; row++) {
                more = visitor.row(block.get(row));
            }
            wanted = more;
        };
    }
}
