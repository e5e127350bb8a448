package io.tallyboard.core.shard;

import io.tallyboard.core.event.EventView;
import io.tallyboard.core.event.Money;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Asks for the events that most recently arrived after their minute had settled. They all count. */
public record LateEvents() implements Question<LateEvents.Answer> {
    public static final int LISTED = 1_000;

    public record Late(@Nullable String orderId, String type, Instant timestamp, Instant receivedAt, String amount) {
        public static Late of(EventView event) {
            return new Late(
                    event.orderId(),
                    event.type().label(),
                    Instant.ofEpochMilli(event.time()),
                    Instant.ofEpochMilli(event.receivedAt()),
                    Money.format(event.amount()));
        }
    }

    public record Answer(List<Late> late) {}

    @Override
    public Answer answer(Shard shard) {
        List<Late> found = new ArrayList<>();
        shard.history()
                .scanLateSpans(
                        event -> {
                            if (event.isLate()) {
                                found.add(Late.of(event));
                            }
                        },
                        () -> found.size() >= LISTED);
        return merge(List.of(new Answer(found)));
    }

    @Override
    public Class<Answer> answerType() {
        return Answer.class;
    }

    /** The newest first. */
    public static Answer merge(List<Answer> answers) {
        return new Answer(answers.stream()
                .flatMap(answer -> answer.late().stream())
                .sorted(Comparator.comparing(Late::receivedAt).reversed())
                .limit(LISTED)
                .toList());
    }
}
