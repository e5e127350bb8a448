package io.tallyboard.core.window.definition;

import com.fasterxml.jackson.databind.JsonNode;
import io.tallyboard.core.event.InvalidField;
import io.tallyboard.core.json.Field;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A window, checked and with its defaults filled in.
 *
 * @param top how many keys each window keeps; 0 for all
 */
public record Definition(
        Shape shape,
        Timing timing,
        @Nullable String groupBy,
        Map<String, Condition> filter,
        String measure,
        int top,
        @Nullable String collect,
        boolean percentiles,
        boolean pinned) {

    /** The fields that the view role must never see. */
    public static final Set<String> IDS = Set.of("user_id", "order_id", "event_id");

    /** Throws {@link InvalidField}, which names the key at fault. */
    public static Definition parse(JsonNode json) {
        return new DefinitionReader(json).read();
    }

    public boolean isCounted() {
        return shape instanceof Shape.Counted;
    }

    public boolean isByUser() {
        return "user_id".equals(groupBy);
    }

    /** The attributes that it reads: the fields that it names, less those that every event has a place for. */
    public List<String> attributes() {
        String gapField = shape instanceof Shape.Session session ? session.gapField() : null;
        return Stream.concat(Stream.of(groupBy, measure, collect, gapField), filter.keySet().stream())
                .filter(name -> name != null && Field.named(name) == Field.OTHER)
                .distinct()
                .toList();
    }

    /** Whether a change to the catalogue can change its results. */
    public boolean readsCategories() {
        return "category".equals(groupBy) || "category".equals(collect) || filter.containsKey("category");
    }

    /** Whether both count the same things. The rest, such as ranking, is applied when results are read. */
    public boolean countsLike(Definition other) {
        return equals(new Definition(
                other.shape,
                other.timing,
                other.groupBy,
                other.filter,
                other.measure,
                top,
                other.collect,
                other.percentiles,
                pinned));
    }

    /** Shards split events by user, so a window that needs the order of several users' events cannot run on them. */
    public void checkFitsShards() {
        if (isCounted()) {
            throw new InvalidField("type", "cannot be count in a cluster, where events have no single order");
        }
        if (shape instanceof Shape.Session && !isByUser()) {
            throw new InvalidField("group_by", "must be user_id for a session in a cluster");
        }
    }
}
