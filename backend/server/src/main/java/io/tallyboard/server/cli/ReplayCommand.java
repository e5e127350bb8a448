package io.tallyboard.server.cli;

import io.tallyboard.core.event.EventRules;
import io.tallyboard.core.event.InvalidField;
import io.tallyboard.core.event.Refusal;
import io.tallyboard.core.event.Timestamps;
import io.tallyboard.files.group.Sequence;
import io.tallyboard.files.mapping.FileOptions;
import io.tallyboard.files.orders.OrderFile;
import io.tallyboard.server.imports.Loader;
import io.tallyboard.server.imports.Replay;
import java.io.IOException;
import java.time.Clock;
import java.time.ZoneId;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
        name = "replay",
        description = "Play a file as if it were happening now, on a throw-away server unless --url names another.",
        sortOptions = false)
final class ReplayCommand implements Callable<Integer> {
    private static final double MIN_SPEED = 0.001;

    record Result(long accepted, List<Refusal> rejected) {}

    @Spec
    private CommandSpec command;

    @Mixin
    private FileArguments source;

    @Option(names = "--speed", paramLabel = "N", description = "How many times faster than it happened (default: 60).")
    private double speed = 60;

    @Option(names = "--from", paramLabel = "TIME", description = "Start at this day or time, such as 2026-11-11T20:00.")
    private @Nullable String from;

    @Option(names = "--exit", description = "Stop the throw-away server after the last event.")
    private boolean exit;

    @Option(names = "--json", description = "Print the result as JSON.")
    private boolean json;

    @Mixin
    private ServerAccess server;

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (Double.isNaN(speed) || speed < MIN_SPEED) {
            throw new ParameterException(command.commandLine(), "--speed must be at least " + MIN_SPEED);
        }
        FileOptions options = source.options();
        // TALLYBOARD_URL is not enough: a rehearsal must not reach a real server because of a forgotten variable.
        RemoteShop named =
                command.commandLine().getParseResult().hasMatchedOption("--url") ? new RemoteShop(server) : null;
        Result result;
        try (OrderFile file =
                source.read(options, named == null ? null : named.profile().rules(), Sequence.BY_TIME)) {
            if (!json) {
                FilePrinter.reading(file.mapping(), file.notes());
            }
            long start = start(file.rules().zone());
            result = play(file, start, named == null ? throwAway(file.rules()) : named);
        }
        if (named == null && !exit) {
            System.err.println("The wall stays up. Ctrl-C stops it and removes its data.");
            Thread.sleep(Long.MAX_VALUE);
        }
        return result.rejected.isEmpty() ? 0 : 1;
    }

    private long start(ZoneId zone) {
        try {
            return from == null ? Long.MIN_VALUE : new Timestamps("--from", zone).iso(from);
        } catch (InvalidField invalid) {
            throw new ParameterException(command.commandLine(), invalid.field() + " " + invalid.reason());
        }
    }

    private RemoteShop throwAway(EventRules rules) throws IOException {
        ThrowAwayServer started = ThrowAwayServer.start(rules.zone(), "--currency=" + rules.currency());
        (json ? System.err : System.out).println("Open the wall: " + started.viewLink());
        return new RemoteShop(started.running().url(), started.running().adminToken());
    }

    private Result play(OrderFile file, long start, RemoteShop shop) throws InterruptedException {
        Loader loader = new Loader(shop.till(), file.refusals());
        try (ProgressLine progress = new ProgressLine("Playing")) {
            new Replay(file, loader, speed, Clock.systemUTC()).play(start, progress);
        }
        Result result = new Result(loader.accepted(), file.refusals().byLine());
        if (json) {
            FilePrinter.json(result);
        } else {
            System.out.println("Played " + FilePrinter.count(result.accepted, "event") + ".");
            FilePrinter.refusals(result.rejected, file.refusals().count() - result.rejected.size());
        }
        return result;
    }
}
