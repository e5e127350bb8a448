package io.tallyboard.server.imports;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.tallyboard.core.dashboard.Summary;
import io.tallyboard.core.event.Refusal;
import io.tallyboard.core.event.Submission;
import io.tallyboard.files.orders.FileTotals;
import io.tallyboard.files.orders.OrderFile;
import io.tallyboard.server.node.Recorder;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;

/**
 * What a file holds and, unless it was a dry run, what became of it.
 *
 * @param totals of the file's valid rows, whether or not they were stored already
 * @param unlisted how many more rows were refused than {@code rejected} has room for
 * @param accepted events that were new; null after a dry run, as is {@code duplicates}
 * @param queued a cluster has the events, so {@code accepted} includes duplicates that it has yet to find
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record ImportReport(
        @JsonUnwrapped Summary totals,
        String zone,
        String currency,
        Map<String, String> mapping,
        List<String> columns,
        List<String> notes,
        List<Refusal> rejected,
        @JsonInclude(JsonInclude.Include.NON_DEFAULT) int unlisted,
        @Nullable Long accepted,
        @Nullable Long duplicates,
        @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean queued) {

    /** Goes through a file that was read in time order, and stores it unless {@code recorder} is null. */
    public static ImportReport of(
            OrderFile file, @Nullable Recorder recorder, boolean queues, DoubleConsumer progress) {
        FileTotals totals = new FileTotals(file.rules().zone());
        Loader loader = recorder == null ? null : new Loader(recorder, file.refusals());
        long done = 0;
        for (Submission batch = file.next(); batch != null; batch = file.next()) {
            totals.add(batch.events());
            if (loader != null) {
                loader.load(batch);
            }
            done += batch.events().size();
            progress.accept((double) done / file.eventCount());
        }
        if (loader != null) {
            loader.finish();
        }
        List<Refusal> rejected = file.refusals().byLine();
        return new ImportReport(
                totals.summary(),
                file.rules().zone().getId(),
                file.rules().currency(),
                file.mapping(),
                file.columns(),
                file.notes(),
                rejected,
                file.refusals().count() - rejected.size(),
                loader == null ? null : loader.accepted(),
                loader == null ? null : loader.duplicates(),
                loader != null && queues);
    }
}
