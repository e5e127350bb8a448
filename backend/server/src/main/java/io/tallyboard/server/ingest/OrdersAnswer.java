package io.tallyboard.server.ingest;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.tallyboard.core.event.Refusal;
import io.tallyboard.core.index.Receipt;
import java.util.List;

/** What became of a request's events. {@code unlisted} says how many more were refused than {@code rejected} holds. */
public record OrdersAnswer(
        int accepted,
        int duplicates,
        List<Refusal> rejected,
        @JsonInclude(JsonInclude.Include.NON_DEFAULT) int unlisted) {
    static OrdersAnswer of(Receipt receipt) {
        int unlisted = receipt.rejectedCount() - receipt.rejected().size();
        return new OrdersAnswer(receipt.accepted(), receipt.duplicates(), receipt.rejected(), unlisted);
    }
}
