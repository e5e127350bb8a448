package io.tallyboard.server.ledger;

import io.tallyboard.core.event.Submission;
import io.tallyboard.core.index.Receipt;
import io.tallyboard.core.store.StoreException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** The requests that share one sync. */
final class Group {
    record Request(Submission submission, CompletableFuture<Receipt> answer) {}

    private final List<Request> requests = new ArrayList<>();
    private int events;

    void add(Request request) {
        requests.add(request);
        events += request.submission().events().size();
    }

    boolean isEmpty() {
        return requests.isEmpty();
    }

    int events() {
        return events;
    }

    List<Submission> submissions() {
        return requests.stream().map(Request::submission).toList();
    }

    /** The receipts are in the order of the requests. */
    void answer(List<Receipt> receipts) {
        for (int i = 0; i < requests.size(); i++) {
            requests.get(i).answer().complete(receipts.get(i));
        }
    }

    /** Does nothing to a group that has been answered. */
    void fail(StoreException failure) {
        requests.forEach(request -> request.answer().completeExceptionally(failure));
    }
}
