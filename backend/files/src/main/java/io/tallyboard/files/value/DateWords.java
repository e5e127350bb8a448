package io.tallyboard.files.value;

import java.time.DayOfWeek;
import java.time.Month;
import java.time.format.TextStyle;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The words that may stand in a date, in lower case. Loading them is slow, so it waits for the first one met. */
final class DateWords {
    private static final Map<String, Integer> MONTHS = months();
    private static final Set<String> FILLERS = fillers();

    /** Only abbreviations with one meaning. CST, IST and BST each have several. */
    private static final Map<String, Integer> ZONE_HOURS = Map.ofEntries(
            Map.entry("utc", 0),
            Map.entry("gmt", 0),
            Map.entry("cet", 1),
            Map.entry("cest", 2),
            Map.entry("eet", 2),
            Map.entry("eest", 3),
            Map.entry("jst", 9),
            Map.entry("edt", -4),
            Map.entry("est", -5),
            Map.entry("mdt", -6),
            Map.entry("mst", -7),
            Map.entry("pdt", -7),
            Map.entry("pst", -8));

    private DateWords() {}

    static @Nullable Integer month(String word) {
        return MONTHS.get(word);
    }

    static @Nullable Integer zoneHours(String word) {
        return ZONE_HOURS.get(word);
    }

    static boolean isFiller(String word) {
        return FILLERS.contains(word);
    }

    private static Map<String, Integer> months() {
        Map<String, Integer> months = new HashMap<>(Map.of("sept", 9, "mrz", 3, "mär", 3));
        for (String language : List.of("en", "de", "fr", "es", "it", "pt", "nl")) {
            for (Month month : Month.values()) {
                for (TextStyle style : List.of(TextStyle.FULL, TextStyle.SHORT)) {
                    months.putIfAbsent(
                            key(month.getDisplayName(style, Locale.forLanguageTag(language))), month.getValue());
                }
            }
        }
        return months;
    }

    private static Set<String> fillers() {
        Set<String> fillers = new HashSet<>(List.of("st", "nd", "rd", "th", "of", "at", "de", "um", "uhr", "à"));
        for (DayOfWeek day : DayOfWeek.values()) {
            fillers.add(key(day.getDisplayName(TextStyle.SHORT, Locale.ENGLISH)));
            for (Locale language : List.of(Locale.ENGLISH, Locale.GERMAN, Locale.FRENCH)) {
                fillers.add(key(day.getDisplayName(TextStyle.FULL, language)));
            }
        }
        return fillers;
    }

    private static String key(String name) {
        return name.toLowerCase(Locale.ROOT).replace(".", "");
    }
}
