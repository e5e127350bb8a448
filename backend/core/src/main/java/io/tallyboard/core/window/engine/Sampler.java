package io.tallyboard.core.window.engine;

import io.tallyboard.core.event.EventView;
import io.tallyboard.core.event.LineView;
import io.tallyboard.core.event.Money;
import io.tallyboard.core.window.definition.Definition;
import io.tallyboard.core.window.definition.Durations;
import io.tallyboard.core.window.definition.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns an event into samples: one for each key among the lines that the filter keeps. */
final class Sampler {
    private final Names names;
    private final Filter filter;
    private final FieldReader measure;
    private final @Nullable FieldReader groupBy;
    private final @Nullable FieldReader collect;
    private final @Nullable FieldReader gapField;
    private final long fixedGapMillis;
    private final boolean byReceipt;
    private final boolean byUser;
    private final boolean needsUser;

    private final List<Sample> samples = new ArrayList<>();
    private int count;

    Sampler(Definition definition, Map<String, String> categoryByProduct, Names names) {
        Shape.Session session = definition.shape() instanceof Shape.Session shape ? shape : null;
        this.names = names;
        this.filter = new Filter(definition.filter(), categoryByProduct);
        this.measure = new FieldReader(definition.measure(), categoryByProduct);
        this.groupBy = readerOf(definition.groupBy(), categoryByProduct);
        this.collect = readerOf(definition.collect(), categoryByProduct);
        this.gapField = readerOf(session == null ? null : session.gapField(), categoryByProduct);
        this.fixedGapMillis = session == null ? 0 : session.gapMillis();
        this.byReceipt = definition.timing().byReceipt();
        this.byUser = definition.isByUser();
        this.needsUser = byUser && session != null;
    }

    /** Returns {@link Verdict#TAKEN} if the event gave samples, or else why not. */
    Verdict sample(EventView event, int userHash) {
        return keeps(event) ? sampleAs(event, names.userOf(event, userHash)) : Verdict.FILTERED;
    }

    /** The same for an event that no window will take, so that it does not matter whose it is. */
    Verdict sampleWithoutUser(EventView event) {
        return keeps(event) ? sampleAs(event, Names.NO_KEY) : Verdict.FILTERED;
    }

    long timeOf(EventView event) {
        return byReceipt ? event.receivedAt() : event.time();
    }

    int count() {
        return count;
    }

    Sample get(int index) {
        return samples.get(index);
    }

    /** It also forgets the samples of the event before. */
    private boolean keeps(EventView event) {
        count = 0;
        return filter.keeps(event) && (!needsUser || event.hasUser());
    }

    private Verdict sampleAs(EventView event, int user) {
        sampleLines(event, byUser ? user : keyOfWhole(event));
        if (count == 0) {
            return Verdict.FILTERED;
        }
        long value = measure.isSumOfLines() ? 0 : measure.number(event);
        long gapMillis = gapField == null ? fixedGapMillis : gapMillisOf(gapField.number(event));
        if (value == FieldReader.NO_NUMBER || gapMillis < 0) {
            return Verdict.SKIPPED;
        }
        for (int i = 0; i < count; i++) {
            Sample sample = samples.get(i);
            sample.time = timeOf(event);
            sample.user = event.hasUser() ? user : Sample.GUEST;
            sample.value += value;
            sample.gapMillis = gapMillis;
            if (collect != null && !collect.isOfLines()) {
                collectInto(sample, collect.read(event));
            }
        }
        return Verdict.TAKEN;
    }

    private int keyOfWhole(EventView event) {
        return groupBy == null || groupBy.isOfLines() ? Names.NO_KEY : names.keyOf(groupBy.read(event));
    }

    private void sampleLines(EventView event, int keyOfWhole) {
        LineView line = event.lines();
        if (!line.next()) {
            sampleLine(event, null, keyOfWhole);
            return;
        }
        do {
            sampleLine(event, line, keyOfWhole);
        } while (line.next());
    }

    private void sampleLine(EventView event, @Nullable LineView line, int keyOfWhole) {
        if (!filter.keeps(event, line)) {
            return;
        }
        int key = groupBy != null && groupBy.isOfLines() ? names.keyOf(groupBy.read(event, line)) : keyOfWhole;
        Sample sample = sampleOf(key);
        if (line != null && measure.isSumOfLines()) {
            sample.value += measure.numberOf(line);
        }
        if (collect != null && collect.isOfLines()) {
            collectInto(sample, collect.read(event, line));
        }
    }

    private Sample sampleOf(int key) {
        for (int i = 0; i < count; i++) {
            if (samples.get(i).key == key) {
                return samples.get(i);
            }
        }
        if (count == samples.size()) {
            samples.add(new Sample());
        }
        Sample sample = samples.get(count++);
        sample.key = key;
        sample.value = 0;
        if (collect != null) {
            sample.collected.clear();
        }
        return sample;
    }

    private static void collectInto(Sample sample, FieldReader field) {
        if (!field.isAbsent()) {
            sample.collected.add(field.text());
        }
    }

    /** -1 for anything but a usable gap. */
    private static long gapMillisOf(long units) {
        long millis = units / Money.ONE;
        return millis >= 1 && millis <= Durations.MAX_MILLIS ? millis : -1;
    }

    private static @Nullable FieldReader readerOf(@Nullable String name, Map<String, String> categoryByProduct) {
        return name == null ? null : new FieldReader(name, categoryByProduct);
    }
}
