package io.tallyboard.files.mapping;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tallyboard.core.event.EventRules;
import io.tallyboard.core.event.InvalidField;
import io.tallyboard.core.json.Field;
import io.tallyboard.files.value.DateOrder;
import io.tallyboard.files.value.DecimalMark;
import java.nio.charset.Charset;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Currency;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How to read an order file, set from what a user typed. A setter given null leaves its default, and throws {@link
 * InvalidField} for a value that it does not take.
 */
public final class FileOptions {
    /** Rows count if their {@code column} is, or with {@code negated} is not, {@code value}. */
    public record Condition(String column, String value, boolean negated) {}

    private static final String ORDER_TOTAL = "order_total";
    private static final Set<Role> UNMAPPABLE = Set.of(Role.TIME_OF_DAY, Role.ATTRIBUTES);

    private final Map<Role, String> map = new EnumMap<>(Role.class);
    private final List<Condition> where = new ArrayList<>();
    private final Set<String> keep = new LinkedHashSet<>();
    private @Nullable ZoneId zone;
    private @Nullable String currency;
    private @Nullable DateOrder dateOrder;
    private @Nullable DecimalMark decimal;
    private @Nullable String sheet;
    private Charset encoding = UTF_8;
    private long heapBytes = 1 << 24;
    private boolean anyDate;
    private boolean amountIsOrderTotal;

    /** Takes {@code FIELD=COLUMN}. With no column, the field is left unread. */
    public FileOptions map(String assignment) {
        String[] sides = assignment.split("=", 2);
        if (sides.length == 2 && sides[0].strip().equalsIgnoreCase(ORDER_TOTAL)) {
            amountIsOrderTotal = true;
            return map(Role.AMOUNT.label() + "=" + sides[1]);
        }
        List<Role> roles = Arrays.stream(Role.values())
                .filter(role -> !UNMAPPABLE.contains(role))
                .toList();
        for (Role role : roles) {
            if (sides.length == 2 && role.label().equalsIgnoreCase(sides[0].strip())) {
                map.put(role, sides[1].strip());
                return this;
            }
        }
        String fields = roles.stream().map(Role::label).collect(Collectors.joining(", "));
        throw invalid("map", "FIELD=COLUMN, where FIELD is one of " + fields + ", " + ORDER_TOTAL, assignment);
    }

    /** Takes {@code COLUMN=VALUE} or {@code COLUMN!=VALUE}. */
    public FileOptions where(String condition) {
        Matcher parts = Pattern.compile("(.+?)(!?)=(.*)").matcher(condition);
        if (!parts.matches()) {
            throw invalid("where", "COLUMN=VALUE or COLUMN!=VALUE", condition);
        }
        where.add(new Condition(
                parts.group(1).strip(), parts.group(3).strip(), !parts.group(2).isEmpty()));
        return this;
    }

    /** Keeps a column, if the file has it, as an attribute under exactly this name. */
    public FileOptions keep(String column) {
        if (Field.named(column) == Field.OTHER) {
            keep.add(column);
        }
        return this;
    }

    /** How much of the heap the rows may take before they go to a temporary file. The default suits a busy server. */
    public FileOptions heapBytes(long bytes) {
        heapBytes = bytes;
        return this;
    }

    public FileOptions zone(@Nullable String name) {
        zone = parse("zone", "a time zone such as Europe/London", name, ZoneId::of);
        return this;
    }

    public FileOptions currency(@Nullable String code) {
        currency = parse(
                "currency",
                "a three-letter code such as EUR",
                code,
                text -> Currency.getInstance(upper(text)).getCurrencyCode());
        return this;
    }

    public FileOptions dateOrder(@Nullable String order) {
        dateOrder = parse("date_order", "mdy, dmy or ymd", order, text -> DateOrder.valueOf(upper(text)));
        return this;
    }

    public FileOptions decimal(@Nullable String mark) {
        decimal = parse("decimal", "point or comma", mark, text -> DecimalMark.valueOf(upper(text)));
        return this;
    }

    public FileOptions encoding(@Nullable String name) {
        Charset named = parse("encoding", "an encoding such as windows-1252 or GB18030", name, Charset::forName);
        encoding = Objects.requireNonNullElse(named, UTF_8);
        return this;
    }

    public FileOptions sheet(@Nullable String name) {
        sheet = parse("sheet", "a sheet's name", name, text -> text);
        return this;
    }

    /** Reads as {@link EventRules#withAnyDate} does. */
    public FileOptions anyDate() {
        anyDate = true;
        return this;
    }

    public Map<Role, String> mapped() {
        return map;
    }

    public List<Condition> conditions() {
        return where;
    }

    public Set<String> kept() {
        return keep;
    }

    public @Nullable ZoneId zone() {
        return zone;
    }

    public @Nullable String currency() {
        return currency;
    }

    public @Nullable DateOrder dateOrder() {
        return dateOrder;
    }

    public @Nullable DecimalMark decimal() {
        return decimal;
    }

    public long heapBytes() {
        return heapBytes;
    }

    public Charset encoding() {
        return encoding;
    }

    public @Nullable String sheet() {
        return sheet;
    }

    /** Whether the amount was mapped as {@code order_total}, which counts once however many rows repeat it. */
    public boolean amountIsOrderTotal() {
        return amountIsOrderTotal;
    }

    public boolean takesAnyDate() {
        return anyDate;
    }

    /** Whether a text is a column name that is usual, or that these options mention. */
    public Predicate<String> expectedNames() {
        Set<String> named = map.values().stream()
                .flatMap(columns -> Stream.concat(Stream.of(columns), Arrays.stream(columns.split("\\+"))))
                .map(ColumnNames::key)
                .collect(Collectors.toSet());
        Set<String> usual =
                Arrays.stream(Role.values()).flatMap(Role::usualKeys).collect(Collectors.toSet());
        return name -> {
            String key = ColumnNames.key(name);
            return !key.isEmpty() && (named.contains(key) || usual.contains(key));
        };
    }

    private static <T> @Nullable T parse(String field, String form, @Nullable String text, Function<String, T> parser) {
        if (text == null || text.isBlank()) {
            return null;
        }
        try {
            return parser.apply(text.strip());
        } catch (IllegalArgumentException | DateTimeException e) {
            throw invalid(field, form, text);
        }
    }

    private static InvalidField invalid(String field, String form, String text) {
        return new InvalidField(field, "must be " + form + ", got " + InvalidField.quote(text));
    }

    private static String upper(String text) {
        return text.toUpperCase(Locale.ROOT);
    }
}
