package io.tallyboard.server.cli;

import io.tallyboard.files.reconcile.Verdict;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A reconciliation, for people. */
final class ReconcilePrinter {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm", Locale.ROOT);

    private ReconcilePrinter() {}

    static void print(ReconcileCommand.Result result, ZoneId zone) {
        Verdict verdict = result.verdict();
        FilePrinter.reading(result.mapping(), result.notes());
        printDays(result.days());
        list("Missing: in the file, not stored", verdict.counts().missing(), verdict.missing(), zone);
        list("Extra: stored, not in the file", verdict.counts().extra(), verdict.extra(), zone);
        list("Different", verdict.counts().different(), verdict.different(), zone);
        FilePrinter.refusals(result.rejected(), result.unlisted());
        System.out.println();
        if (result.loaded() != null) {
            System.out.println("Loaded " + FilePrinter.count(result.loaded(), "missing event") + ".");
        }
        if (!verdict.refundsCompared()) {
            System.out.println("The file has no refunds, so refunds were not compared.");
        }
        String file = result.rejected().isEmpty() ? "the file" : "the file's readable rows";
        String outcome = verdict.equal() ? "equals" : "does not equal";
        System.out.printf("From %s to %s the wall %s %s.%n", verdict.from(), verdict.to(), outcome, file);
        if (verdict.counts().missing() > 0 && result.loaded() == null) {
            System.out.println("--fix loads what is missing.");
        }
    }

    private static void printDays(List<ReconcileCommand.Day> days) {
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of("Day", "Orders: file", "wall", "GMV: file", "wall", "Refunds: file", "wall"));
        for (ReconcileCommand.Day day : days) {
            rows.add(List.of(
                    day.day().toString(),
                    Long.toString(day.file().orders()),
                    Long.toString(day.stored().orders()),
                    day.file().gmv(),
                    day.stored().gmv(),
                    day.file().refunds(),
                    day.stored().refunds()));
        }
        FilePrinter.table(rows, 1);
    }

    private static void list(String title, long count, List<Verdict.Difference> differences, ZoneId zone) {
        if (count == 0) {
            return;
        }
        System.out.printf(Locale.ROOT, "%n%s (%,d)%n", title, count);
        for (Verdict.Difference difference :
                differences.subList(0, Math.min(differences.size(), FilePrinter.MAX_LISTED))) {
            List<String> facts = new ArrayList<>();
            if (difference.file() != null) {
                facts.add("line " + difference.line() + " has " + describe(difference.file(), zone));
            }
            if (difference.stored() != null) {
                facts.add("stored as " + describe(difference.stored(), zone));
            }
            if (!difference.differsIn().isEmpty()) {
                facts.add("another " + String.join(" and ", difference.differsIn()));
            }
            String what = difference.type().equals("order") ? "order " : "refunds of ";
            FilePrinter.line("  " + what + difference.orderId() + ": " + String.join("; ", facts));
        }
        if (count > FilePrinter.MAX_LISTED) {
            System.out.println("  … --json lists more.");
        }
    }

    private static String describe(Verdict.Entry entry, ZoneId zone) {
        return entry.amount() + " at " + TIME.format(entry.timestamp().atZone(zone));
    }
}
