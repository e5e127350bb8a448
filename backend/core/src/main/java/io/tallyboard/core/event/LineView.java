package io.tallyboard.core.event;

import io.tallyboard.core.bytes.ByteReader;
import org.jspecify.annotations.Nullable;

/** Steps through the lines of a packed event. Ranges are of {@link EventView#bytes()}. */
public final class LineView {
    private byte[] bytes = new byte[0];
    private final ByteReader reader = new ByteReader(bytes);

    private int remaining;
    private int listingStart;
    private int categoryStart;
    private int categoryEnd;
    private int productStart;
    private int productEnd;
    private long quantity;
    private long amount;

    LineView moveTo(byte[] newBytes, int linesStart) {
        bytes = newBytes;
        reader.moveTo(newBytes, linesStart);
        remaining = reader.readVarInt();
        return this;
    }

    /** Moves to the next line; false if there is none. */
    public boolean next() {
        if (remaining == 0) {
            return false;
        }
        remaining--;
        listingStart = reader.position();
        categoryStart = reader.skipText();
        categoryEnd = reader.position();
        productStart = reader.skipText();
        productEnd = reader.position();
        quantity = reader.readVarLong();
        amount = reader.readVarLong();
        return true;
    }

    /** From here to {@link #productEnd} lie the category and the product, each as a length and its text. */
    public int listingStart() {
        return listingStart;
    }

    public int categoryStart() {
        return categoryStart;
    }

    public int categoryEnd() {
        return categoryEnd;
    }

    public int productStart() {
        return productStart;
    }

    public int productEnd() {
        return productEnd;
    }

    public @Nullable String category() {
        return EventView.text(bytes, categoryStart, categoryEnd);
    }

    public @Nullable String product() {
        return EventView.text(bytes, productStart, productEnd);
    }

    public long quantity() {
        return quantity;
    }

    public long amount() {
        return amount;
    }

    /** Where the next line starts. */
    int position() {
        return reader.position();
    }

    /** Steps past the last line and returns where the lines end. */
    int skipAll() {
        while (remaining > 0) {
            next();
        }
        return reader.position();
    }
}
