package io.tallyboard.server.cli;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.tallyboard.core.dashboard.Summary;
import io.tallyboard.core.event.EventRules;
import io.tallyboard.core.event.EventView;
import io.tallyboard.core.event.Refusal;
import io.tallyboard.core.event.Refusals;
import io.tallyboard.core.event.Submission;
import io.tallyboard.core.shop.Shop;
import io.tallyboard.files.group.Sequence;
import io.tallyboard.files.mapping.FileOptions;
import io.tallyboard.files.orders.FileTotals;
import io.tallyboard.files.orders.OrderFile;
import io.tallyboard.files.reconcile.Reconciliation;
import io.tallyboard.files.reconcile.Verdict;
import io.tallyboard.server.imports.Loader;
import io.tallyboard.server.imports.ShopifyExports;
import io.tallyboard.server.node.ShopProfile;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "reconcile",
        description = "List, order by order, how a file differs from what is stored for its days.",
        sortOptions = false)
final class ReconcileCommand implements Callable<Integer> {
    /**
     * @param days the totals of both, from which a difference in one day is quick to see
     * @param rejected rows of the file that could not be read or, with {@code --fix}, stored
     * @param loaded with {@code --fix}, how many events were stored; the verdict is the one after that
     */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Result(
            @JsonUnwrapped Verdict verdict,
            List<Day> days,
            Map<String, String> mapping,
            List<String> notes,
            List<Refusal> rejected,
            @JsonInclude(JsonInclude.Include.NON_DEFAULT) int unlisted,
            @Nullable Long loaded) {}

    record Day(LocalDate day, Summary.Day file, Summary.Day stored) {}

    private record Comparison(Reconciliation reconciliation, Result result) {
        long missing() {
            return result.verdict.counts().missing();
        }
    }

    private static final Duration CLUSTER_PATIENCE = Duration.ofSeconds(30);
    private static final long PAUSE_MILLIS = 500;

    @Mixin
    private FileArguments source;

    @Option(names = "--fix", description = "Load the missing orders and refunds. Nothing stored is changed.")
    private boolean fix;

    @Option(names = "--json", description = "Print the result as JSON.")
    private boolean json;

    @Mixin
    private ServerAccess server;

    @Override
    public Integer call() throws InterruptedException {
        FileOptions options = source.options();
        RemoteShop shop = new RemoteShop(server);
        ShopProfile profile = shop.profile();
        EventRules rules = profile.rules();
        Refusals refusals = new Refusals();
        Comparison comparison = compare(options, shop, rules, refusals, fix ? 0L : null);
        if (fix && comparison.missing() > 0) {
            long loaded = loadMissing(options, shop, rules, comparison.reconciliation, refusals);
            Supplier<Comparison> again = () -> compare(options, shop, rules, refusals, loaded);
            comparison = profile.queuesEvents() && loaded > 0 ? onceCounted(again) : again.get();
        }
        Result result = comparison.result;
        if (json) {
            FilePrinter.json(result);
        } else {
            ReconcilePrinter.print(result, rules.zone());
        }
        return result.verdict.equal() && result.rejected.isEmpty() ? 0 : 1;
    }

    /** A cluster counts after it has answered, and may yet refuse an event. So this waits while fewer go on missing. */
    private static Comparison onceCounted(Supplier<Comparison> compare) throws InterruptedException {
        Comparison latest = compare.get();
        Instant deadline = Instant.now().plus(CLUSTER_PATIENCE);
        while (latest.missing() > 0 && Instant.now().isBefore(deadline)) {
            Thread.sleep(PAUSE_MILLIS);
            long missingBefore = latest.missing();
            latest = compare.get();
            if (latest.missing() < missingBefore) {
                deadline = Instant.now().plus(CLUSTER_PATIENCE);
            }
        }
        return latest;
    }

    private Comparison compare(
            FileOptions options, RemoteShop shop, EventRules rules, Refusals byServer, @Nullable Long loaded) {
        Reconciliation reconciliation = new Reconciliation(rules.zone());
        FileTotals totals = new FileTotals(rules.zone());
        try (OrderFile file = source.read(options, rules, Sequence.BY_TIME)) {
            ShopifyExports.check(file, () -> shop.hasDeliveriesFrom(Shop.SHOPIFY));
            EventView event = new EventView();
            for (Submission batch = file.next(); batch != null; batch = file.next()) {
                totals.add(batch.events());
                for (int row = 0; row < batch.events().size(); row++) {
                    reconciliation.addFromFile(event.moveTo(batch.events(), row), batch.lineOf(row));
                }
            }
            if (reconciliation.fileIsEmpty()) {
                throw new CommandFailed("the file gives no orders to compare; `import --dry-run` shows how it is read");
            }
            LocalDate first = reconciliation.firstDay();
            LocalDate last = reconciliation.lastDay();
            shop.forEachStored(first.minusDays(1), last.plusDays(1), reconciliation::addStored);
            file.refusals().addAll(byServer);
            List<Refusal> rejected = file.refusals().byLine();
            int unlisted = file.refusals().count() - rejected.size();
            List<Day> days = sideBySide(totals.summary(), shop.summary(first, last));
            return new Comparison(
                    reconciliation,
                    new Result(
                            reconciliation.verdict(), days, file.mapping(), file.notes(), rejected, unlisted, loaded));
        }
    }

    private long loadMissing(
            FileOptions options, RemoteShop shop, EventRules rules, Reconciliation reconciliation, Refusals refusals) {
        try (OrderFile file = source.read(options, rules, Sequence.BY_TIME)) {
            Loader loader = new Loader(shop.importer(), refusals);
            EventView event = new EventView();
            for (Submission batch = file.next(); batch != null; batch = file.next()) {
                Submission missing = new Submission(batch.receivedAt(), 0);
                for (int row = 0; row < batch.events().size(); row++) {
                    if (reconciliation.isMissing(event.moveTo(batch.events(), row))) {
                        missing.add(event, batch.lineOf(row));
                    }
                }
                loader.load(missing);
            }
            loader.finish();
            return loader.accepted();
        }
    }

    private static List<Day> sideBySide(Summary file, Summary stored) {
        Map<LocalDate, Summary.Day> inFile = byDate(file);
        Map<LocalDate, Summary.Day> inStore = byDate(stored);
        Set<LocalDate> dates = new TreeSet<>(inFile.keySet());
        dates.addAll(inStore.keySet());
        List<Day> days = new ArrayList<>();
        for (LocalDate date : dates) {
            Summary.Day quiet = new Summary.Day(date, "0.00", "0.00", "0.00", 0, 0);
            days.add(new Day(date, inFile.getOrDefault(date, quiet), inStore.getOrDefault(date, quiet)));
        }
        return days;
    }

    private static Map<LocalDate, Summary.Day> byDate(Summary summary) {
        return summary.days().stream().collect(Collectors.toMap(Summary.Day::day, day -> day));
    }
}
