package io.tallyboard.core.window.offline;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tallyboard.core.event.Batch;
import io.tallyboard.core.event.EventView;
import io.tallyboard.core.window.definition.Definition;
import io.tallyboard.core.window.definition.Timing;
import io.tallyboard.core.window.definition.Timing.LatePolicy;
import io.tallyboard.core.window.engine.Engine;
import io.tallyboard.core.window.result.Output;
import io.tallyboard.core.window.result.Row;
import io.tallyboard.core.window.result.Rows;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A window run over a whole file, for its final results. */
public final class FileRun {
    public static final int LATE_LISTED = 1_000;

    /** For events sorted by time. One more millisecond lets an event join a session that ends just then. */
    private static final Timing IN_ORDER = new Timing(false, 1, 0, LatePolicy.RECOMPUTE);

    private static final Timing NEVER_CLOSING = new Timing(false, 2 * Engine.DUSK, 0, LatePolicy.RECOMPUTE);

    private record Run(Engine engine, Playback playback) {}

    private final Definition definition;
    private final boolean watermarked;
    private final List<byte[]> missingAttributes = new ArrayList<>();

    /** The first says which events are late, and the last gives the results. They differ if late events still count. */
    private final List<Run> runs = new ArrayList<>();

    /** Unless it is {@code watermarked}, the file is taken to be complete, and nothing in it is late. */
    public FileRun(Definition definition, boolean watermarked) {
        Playback.checkUsable(definition);
        this.definition = definition;
        this.watermarked = watermarked;
        definition.attributes().forEach(name -> missingAttributes.add(name.getBytes(UTF_8)));
        addRun(watermarked ? definition.timing() : IN_ORDER);
        if (watermarked && definition.timing().late() == LatePolicy.RECOMPUTE && !definition.isCounted()) {
            addRun(NEVER_CLOSING);
        }
    }

    /** Whether events must come in the file's own order. Otherwise they must come sorted by time. */
    public boolean needsFileOrder() {
        return watermarked || definition.isCounted();
    }

    public void add(Batch events) {
        EventView event = new EventView();
        for (int row = 0; row < events.size() && !missingAttributes.isEmpty(); row++) {
            event.moveTo(events, row);
            missingAttributes.removeIf(name -> event.attributes().find(name));
        }
        for (Run run : runs) {
            run.engine().addAll(events, run.playback());
        }
    }

    /** Closes every window, and gives the results by start. They are unpacked as they are asked for. */
    public Iterator<Row> finish() {
        Engine engine = runs.get(runs.size() - 1).engine();
        engine.advance(Engine.DUSK);
        Output output = engine.output();
        return output.buckets()
                .longStream()
                .mapToObj(bucket -> Objects.requireNonNull(output.take(bucket)))
                .flatMap(block -> Rows.ranked(Rows.standing(List.of(block)), definition.top()).stream())
                .iterator();
    }

    /** The attributes that the window reads and no event had, which is likely a slip in a name. */
    public List<String> missingAttributes() {
        return missingAttributes.stream().map(name -> new String(name, UTF_8)).toList();
    }

    public boolean countsLateEvents() {
        return runs.size() > 1;
    }

    /** The order ids of the first late events. */
    public List<String> late() {
        return runs.get(0).playback().late;
    }

    public long lateCount() {
        return runs.get(0).playback().lateCount;
    }

    public long skipped() {
        return runs.get(0).playback().skipped;
    }

    private void addRun(Timing timing) {
        Engine engine = new Engine(definition, Map.of(), Engine.Limits.NONE);
        runs.add(new Run(engine, new Playback(engine, timing, LATE_LISTED)));
    }
}
