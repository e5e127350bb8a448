package io.tallyboard.files.orders;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tallyboard.core.dashboard.Summary;
import io.tallyboard.core.event.Event;
import io.tallyboard.core.event.EventRules;
import io.tallyboard.core.event.EventType;
import io.tallyboard.core.event.Money;
import io.tallyboard.core.event.Refusal;
import io.tallyboard.core.event.Submission;
import io.tallyboard.files.group.Sequence;
import io.tallyboard.files.mapping.FileOptions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** All that the reader gives for a file, for tests to look at. */
public record Read(
        Summary totals, List<Event> events, List<Refusal> refusals, Map<String, String> mapping, String notes) {
    public static FileOptions inUtc() {
        return new FileOptions().zone("UTC");
    }

    public static Read text(String text) {
        return text(text, inUtc());
    }

    public static Read text(String text, FileOptions options) {
        return bytes(text.getBytes(UTF_8), options);
    }

    public static Read bytes(byte[] bytes, FileOptions options) {
        return bytes(bytes, options, null, Sequence.BY_TIME);
    }

    public static Read bytes(byte[] bytes, FileOptions options, EventRules shop, Sequence sequence) {
        try {
            Path path = Files.write(Files.createTempFile("orders", null), bytes);
            try (OrderFile file = OrderFile.read(path, options, shop, sequence)) {
                return of(file);
            } finally {
                Files.delete(path);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The events as {@code id amount}, with a minus sign on refunds. */
    public List<String> amounts() {
        return events.stream()
                .map(event -> event.orderId()
                        + (event.type() == EventType.REFUND ? " -" : " ")
                        + Money.format(event.amount()))
                .toList();
    }

    /** The refusals as {@code line field}. */
    public List<String> refused() {
        return refusals.stream()
                .map(refusal -> refusal.line() + " " + refusal.field())
                .toList();
    }

    private static Read of(OrderFile file) {
        FileTotals totals = new FileTotals(file.rules().zone());
        List<Event> events = new ArrayList<>();
        for (Submission batch = file.next(); batch != null; batch = file.next()) {
            totals.add(batch.events());
            events.addAll(batch.events().toEvents());
        }
        return new Read(
                totals.summary(), events, file.refusals().byLine(), file.mapping(), String.join("\n", file.notes()));
    }
}
