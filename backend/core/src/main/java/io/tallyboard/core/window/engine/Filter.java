package io.tallyboard.core.window.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tallyboard.core.bytes.Dictionary;
import io.tallyboard.core.event.EventType;
import io.tallyboard.core.event.EventView;
import io.tallyboard.core.event.LineView;
import io.tallyboard.core.event.Money;
import io.tallyboard.core.window.definition.Condition;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A definition's filter. Category and product choose among an event's lines; every other field judges the whole. */
final class Filter {
    private final Set<EventType> types = EnumSet.of(EventType.ORDER);
    private final List<Predicate<EventView>> ofEvents = new ArrayList<>();
    private final List<BiPredicate<EventView, LineView>> ofLines = new ArrayList<>();

    Filter(Map<String, Condition> conditions, Map<String, String> categoryByProduct) {
        conditions.forEach((name, condition) -> {
            FieldReader field = new FieldReader(name, categoryByProduct);
            if (condition instanceof Condition.Between range) {
                addRange(field, Money.units(range.min()), Money.units(range.max()));
            } else if (condition instanceof Condition.OneOf wanted && name.equals("type")) {
                types.clear();
                wanted.values().forEach(label -> types.add(EventType.of(label)));
            } else if (condition instanceof Condition.OneOf wanted) {
                addValues(field, wanted.values());
            }
        });
    }

    boolean keeps(EventView event) {
        for (int i = 0; i < ofEvents.size(); i++) {
            if (!ofEvents.get(i).test(event)) {
                return false;
            }
        }
        return types.contains(event.type());
    }

    /** The line is null for an event that has none. */
    boolean keeps(EventView event, @Nullable LineView line) {
        for (int i = 0; i < ofLines.size(); i++) {
            if (line == null || !ofLines.get(i).test(event, line)) {
                return false;
            }
        }
        return true;
    }

    private void addRange(FieldReader field, long min, long max) {
        ofEvents.add(event -> {
            long number = field.number(event);
            return number >= min && number <= max;
        });
    }

    private void addValues(FieldReader field, List<String> values) {
        Dictionary wanted = new Dictionary();
        for (String value : values) {
            byte[] utf8 = value.getBytes(UTF_8);
            wanted.idOf(utf8, 0, utf8.length);
        }
        if (field.isOfLines()) {
            ofLines.add((event, line) -> holds(wanted, field.read(event, line)));
        } else {
            ofEvents.add(event -> holds(wanted, field.read(event)));
        }
    }

    private static boolean holds(Dictionary wanted, FieldReader field) {
        return wanted.find(field.bytes, field.start, field.end) != Dictionary.ABSENT;
    }
}
