package io.tallyboard.core.shard;

import java.util.Comparator;
import java.util.List;

/** Asks for the latest refusals. */
public record RefusedEvents() implements Question<RefusedEvents.Answer> {
    public record Answer(List<RefusedEvent> rejected) {}

    @Override
    public Answer answer(Shard shard) {
        return new Answer(shard.intake().refusals());
    }

    @Override
    public Class<Answer> answerType() {
        return Answer.class;
    }

    /** The newest first. */
    public static Answer merge(List<Answer> answers) {
        return new Answer(answers.stream()
                .flatMap(answer -> answer.rejected().stream())
                .sorted(Comparator.comparing(RefusedEvent::receivedAt).reversed())
                .limit(Intake.REFUSALS_KEPT)
                .toList());
    }
}
