package io.tallyboard.server.cli;

import io.tallyboard.core.dashboard.Summary;
import io.tallyboard.core.shop.Shop;
import io.tallyboard.files.group.Sequence;
import io.tallyboard.files.mapping.FileOptions;
import io.tallyboard.files.orders.OrderFile;
import io.tallyboard.server.imports.ImportReport;
import io.tallyboard.server.imports.ShopifyExports;
import io.tallyboard.server.node.ShopProfile;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "import",
        description = "Load an order file into the server. It is safe to interrupt, and to run again.",
        sortOptions = false)
final class ImportCommand implements Callable<Integer> {
    @Mixin
    private FileArguments source;

    @Option(names = "--dry-run", description = "Only print what the file holds. It needs no server.")
    private boolean dryRun;

    @Option(names = "--json", description = "Print the result as JSON.")
    private boolean json;

    @Mixin
    private ServerAccess server;

    @Override
    public Integer call() {
        FileOptions options = source.options();
        RemoteShop shop = dryRun ? null : new RemoteShop(server);
        ShopProfile profile = shop == null ? null : shop.profile();
        ImportReport report;
        try (OrderFile file = source.read(options, profile == null ? null : profile.rules(), Sequence.BY_TIME)) {
            ShopifyExports.check(file, () -> shop != null && shop.hasDeliveriesFrom(Shop.SHOPIFY));
            if (!json) {
                FilePrinter.reading(file.mapping(), file.notes());
            }
            report = load(file, shop, profile != null && profile.queuesEvents());
        }
        if (json) {
            FilePrinter.json(report);
        } else {
            print(report);
        }
        return report.rejected().isEmpty() ? 0 : 1;
    }

    private static ImportReport load(OrderFile file, @Nullable RemoteShop shop, boolean queued) {
        try (ProgressLine progress = new ProgressLine(shop == null ? "Adding up" : "Sending")) {
            return ImportReport.of(file, shop == null ? null : shop.importer(), queued, progress);
        } catch (CommandFailed failed) {
            throw new CommandFailed(failed.getMessage() + "; run the import again to finish it: nothing counts twice");
        }
    }

    private static void print(ImportReport report) {
        Summary totals = report.totals();
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of("Day (" + report.zone() + ")", "Orders", "GMV (" + report.currency() + ")", "Refunds", "Net"));
        for (Summary.Day day : totals.days()) {
            rows.add(List.of(day.day().toString(), Long.toString(day.orders()), day.gmv(), day.refunds(), day.net()));
        }
        rows.add(List.of("Total", Long.toString(totals.orders()), totals.gmv(), totals.refunds(), totals.net()));
        FilePrinter.table(rows, 1);
        FilePrinter.refusals(report.rejected(), report.unlisted());
        System.out.println();
        if (report.accepted() == null || report.duplicates() == null) {
            System.out.println("A dry run: nothing was stored.");
        } else if (report.queued()) {
            System.out.println("Sent " + FilePrinter.count(report.accepted(), "event")
                    + " to the cluster. Those that it already has do not count again.");
            System.out.println(
                    "Any that differ from a stored one will be listed on the admin page for refused events.");
        } else {
            System.out.printf(
                    "Stored %s; the server already had %s.%n",
                    FilePrinter.count(report.accepted(), "new event"), FilePrinter.count(report.duplicates(), "event"));
        }
    }
}
