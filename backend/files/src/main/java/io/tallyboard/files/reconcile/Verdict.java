package io.tallyboard.files.reconcile;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a file differs from what is stored for its days.
 *
 * @param missing in the file and not stored
 * @param extra stored and not in the file
 * @param counts of each kind of difference; the lists hold only the first of very many
 */
public record Verdict(
        boolean equal,
        LocalDate from,
        LocalDate to,
        boolean refundsCompared,
        Counts counts,
        List<Difference> missing,
        List<Difference> extra,
        List<Difference> different) {

    public record Counts(long same, long missing, long extra, long different) {}

    /**
     * An order, or all the refunds of one.
     *
     * @param differsIn {@code amount}, {@code day} or {@code buyer}
     */
    @JsonInclude(JsonInclude.Include.NON_EMPTY)
    public record Difference(
            String type,
            String orderId,
            @Nullable Integer line,
            @Nullable Entry file,
            @Nullable Entry stored,
            List<String> differsIn) {}

    public record Entry(Instant timestamp, String amount) {}
}
