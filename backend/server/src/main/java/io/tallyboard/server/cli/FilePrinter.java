package io.tallyboard.server.cli;

import io.tallyboard.core.event.Refusal;
import io.tallyboard.core.json.Json;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** What the file commands print for people. */
final class FilePrinter {
    static final int MAX_LISTED = 50;

    private FilePrinter() {}

    static void reading(Map<String, String> mapping, List<String> notes) {
        System.out.println("Columns read:");
        mapping.forEach((field, column) -> line("  %-11s %s".formatted(field, column)));
        notes.forEach(FilePrinter::line);
        System.out.println();
    }

    static void refusals(List<Refusal> listed, int unlisted) {
        if (listed.isEmpty()) {
            return;
        }
        System.out.println();
        line("Refused: " + count(listed.size() + (long) unlisted, "row"));
        for (Refusal refusal : listed.subList(0, Math.min(listed.size(), MAX_LISTED))) {
            String order = refusal.orderId() == null ? "" : ", order " + refusal.orderId();
            line("  line %d%s: %s %s".formatted(refusal.line(), order, refusal.field(), refusal.message()));
        }
        if (listed.size() > MAX_LISTED) {
            System.out.println("  … --json lists more.");
        }
    }

    /** The first {@code textColumns} are set to the left, and the others, which are numbers, to the right. */
    static void table(List<List<String>> rows, int textColumns) {
        StringBuilder format = new StringBuilder();
        for (int column = 0; column < rows.get(0).size(); column++) {
            int width = 1;
            for (List<String> row : rows) {
                width = Math.max(width, row.get(column).length());
            }
            format.append(column < textColumns ? "%-" : "%").append(width).append("s  ");
        }
        rows.forEach(row -> line(String.format(format.toString(), row.toArray()).stripTrailing()));
    }

    static String count(long count, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
    }

    static void json(Object result) {
        System.out.writeBytes(Json.write(result));
        System.out.println();
    }

    /** A file's text must not reach the terminal as control codes. */
    static void line(String text) {
        System.out.println(printable(text));
    }

    static String printable(String text) {
        return text.replaceAll("\\p{Cc}", " ");
    }
}
