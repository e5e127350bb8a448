package io.tallyboard.load.driver;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import io.tallyboard.load.driver.Report.Difference;
import io.tallyboard.load.driver.Report.Percentiles;
import io.tallyboard.load.driver.Report.Sent;
import io.tallyboard.load.driver.Report.Verdict;
import io.tallyboard.load.driver.Report.Viewers;
import java.util.Formatter;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A {@link Report} for people, or for programs. */
public final class ReportPrinter {
    private ReportPrinter() {}

    public static String json(Report report) throws JsonProcessingException {
        return new ObjectMapper()
                .setPropertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
                .writerWithDefaultPrettyPrinter()
                .writeValueAsString(report);
    }

    public static String text(Report report) {
        Formatter out = new Formatter(Locale.ROOT);
        printSent(out, report.sent());
        printViewers(out, report.viewers());
        out.format("Driver    used %.2f cores%n%n", report.driverCores());
        out.format("%-16s %9s %9s %9s %9s %9s%n", "ms from when due", "p50", "p90", "p99", "p99.9", "max");
        printPercentiles(out, "answer", report.answer());
        printPercentiles(out, "order to viewer", report.orderToViewer());
        printVerdict(out, report.verdict());
        return out.toString();
    }

    private static void printSent(Formatter out, Sent sent) {
        out.format(
                "Sent      %,d orders in %,d requests over %.1f s: %,d orders/s%n",
                sent.orders(), sent.requests(), sent.seconds(), sent.ordersPerSecond());
        out.format(
                "Answers   %,d accepted, %,d duplicates; resent after %,d busy answers and %,d failures%n",
                sent.accepted(), sent.duplicates(), sent.busy(), sent.failures());
        if (sent.unsent() > 0) {
            out.format("Behind    the rate was not held: %,d more were due, and are in no percentile%n", sent.unsent());
        }
    }

    private static void printViewers(Formatter out, Viewers viewers) {
        out.format(
                "Viewers   %,d got %,d messages; %,d dropped%n",
                viewers.connected(), viewers.messages(), viewers.dropped());
        if (!viewers.sawAll()) {
            out.format("Unseen    some orders never reached a viewer, and are in no percentile%n");
        }
    }

    private static void printPercentiles(Formatter out, String name, @Nullable Percentiles times) {
        if (times != null) {
            out.format(
                    "%-16s %9.1f %9.1f %9.1f %9.1f %9.1f%n",
                    name, times.p50Ms(), times.p90Ms(), times.p99Ms(), times.p999Ms(), times.maxMs());
        }
    }

    private static void printVerdict(Formatter out, Verdict verdict) {
        if (verdict.exact()) {
            out.format(
                    "%nVerdict   EXACT: all %d figures grew by what the recount says%n",
                    verdict.recount().size());
            return;
        }
        out.format("%nVerdict   DIFFERENT (orders from another sender during the run would also cause this)%n");
        for (Difference difference : verdict.differences()) {
            out.format("  %s: recount %s, server %s%n", difference.figure(), difference.recount(), difference.server());
        }
    }
}
