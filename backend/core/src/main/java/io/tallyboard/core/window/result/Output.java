package io.tallyboard.core.window.result;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tallyboard.core.bytes.ByteWriter;
import io.tallyboard.core.bytes.Dictionary;
import io.tallyboard.core.window.Grid;
import io.tallyboard.core.window.Panes;
import io.tallyboard.core.window.definition.Definition;
import io.tallyboard.core.window.definition.Shape;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows as they are emitted, packed into a {@link Block} for each bucket until someone takes them. */
public final class Output {
    private static final long SESSION_BUCKET_MILLIS = 60_000;
    private static final int BYTES_PER_BUCKET = 160;

    private static final class Bucket {
        final ByteWriter bytes = new ByteWriter();
        int rows;
    }

    private final Grid grid;
    private final long maxBytes;
    private Panes<Bucket> buckets;
    private long heapBytes;

    /** It throws {@link Outgrown} rather than hold more than {@code maxBytes}. */
    public Output(Definition definition, long maxBytes) {
        this.grid = bucketsOf(definition);
        this.maxBytes = maxBytes;
        this.buckets = new Panes<>(grid, Bucket::new);
    }

    /** Sessions start at any time, and share a bucket by the minute. Any other window has a bucket to itself. */
    public static Grid bucketsOf(Definition definition) {
        return new Grid.Fixed(definition.shape() instanceof Shape.Session ? SESSION_BUCKET_MILLIS : 1, 0);
    }

    public void add(Row.Kind kind, long start, long end, Dictionary keys, int key, Summary summary) {
        add(kind, start, end, keys.bytes(), keys.start(key), keys.end(key), summary);
    }

    public void add(Row.Kind kind, Row row) {
        byte[] key = row.key().getBytes(UTF_8);
        add(kind, row.start(), row.end(), key, 0, key.length, row.figures());
    }

    public boolean isEmpty() {
        return buckets.all().isEmpty();
    }

    public long heapBytes() {
        return heapBytes;
    }

    /** The buckets that hold rows, ascending. */
    public LongArrayList buckets() {
        return new LongArrayList(buckets.all().keySet());
    }

    public @Nullable Block take(long bucket) {
        Bucket taken = buckets.remove(bucket);
        if (taken == null) {
            return null;
        }
        heapBytes -= BYTES_PER_BUCKET + taken.bytes.size();
        return new Block(bucket, taken.rows, taken.bytes.toArray());
    }

    /** Empties it, and gives the blocks by bucket. */
    public List<Block> takeAll() {
        List<Block> blocks = new ArrayList<>();
        buckets.all().forEach((start, bucket) -> blocks.add(new Block(start, bucket.rows, bucket.bytes.toArray())));
        buckets = new Panes<>(grid, Bucket::new);
        heapBytes = 0;
        return blocks;
    }

    @SuppressWarnings("EnumOrdinal") // The ordinal is the stored form.
    private void add(Row.Kind kind, long start, long end, byte[] key, int keyStart, int keyEnd, Summary summary) {
        Bucket bucket = buckets.at(start);
        ByteWriter out = bucket.bytes;
        int sizeBefore = bucket.rows++ == 0 ? -BYTES_PER_BUCKET : out.size();
        out.writeByte(kind.ordinal());
        out.writeVarLong(start - grid.startOf(start));
        out.writeVarLong(end - start);
        out.writeText(key, keyStart, keyEnd);
        Figures.write(kind == Row.Kind.RETRACTED ? Figures.NONE : summary, out);
        heapBytes += out.size() - sizeBefore;
        if (heapBytes > maxBytes) {
            throw new Outgrown("it gives more than %d MB of results at once; use a longer slide or fewer keys"
                    .formatted(maxBytes >> 20));
        }
    }
}
