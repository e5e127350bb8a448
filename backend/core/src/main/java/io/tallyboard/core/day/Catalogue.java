package io.tallyboard.core.day;

import io.tallyboard.core.event.Event;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The categories of products that are sold without one. It is applied when figures are read, so it can change. */
public record Catalogue(Map<String, String> categoryByProduct) {
    public static final Catalogue EMPTY = new Catalogue(Map.of());

    /** The category under which a line shows. */
    public String categoryOf(@Nullable String category, @Nullable String product) {
        if (category != null) {
            return category;
        }
        return product == null ? Event.UNCATEGORISED : categoryByProduct.getOrDefault(product, Event.UNCATEGORISED);
    }
}
