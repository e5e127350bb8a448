package io.tallyboard.server.cli;

import io.tallyboard.core.event.InvalidField;
import io.tallyboard.core.window.definition.Durations;
import io.tallyboard.load.driver.Plan;
import io.tallyboard.load.driver.Scenario;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options that make the {@link Plan} of a load run. */
final class LoadOptions {
    private static final int USUAL_RATE = 10_000;
    private static final int LARGEST_USUAL_BATCH = 1_000;
    private static final long LONGEST_USUAL_WARM_UP_MILLIS = 5_000;

    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Option(names = "--rate", paramLabel = "N", description = "Orders a second, outside any peak (default: 10000).")
    private @Nullable Integer rate;

    @Option(names = "--flat-out", description = "Send as fast as the server answers, instead of at a rate.")
    private boolean flatOut;

    @Option(names = "--duration", paramLabel = "TIME", description = "How long to send, such as 5m (default: 30s).")
    private String duration = "30s";

    @Option(
            names = "--warm-up",
            paramLabel = "TIME",
            description = "The first part of the run, left out of the percentiles (default: a fifth, up to 5s).")
    private @Nullable String warmUp;

    @Option(
            names = "--batch",
            paramLabel = "N",
            description = "Orders in a request (default: a hundredth of the rate, up to 1000).")
    private @Nullable Integer batch;

    @Option(names = "--connections", paramLabel = "N", description = "Requests under way at once (default: 8).")
    private int connections = 8;

    @Option(names = "--viewers", paramLabel = "N", description = "Open dashboards (default: 1).")
    private int viewers = 1;

    @Option(names = "--scenario", paramLabel = "NAME", description = "${COMPLETION-CANDIDATES} (default: steady).")
    private Scenario scenario = Scenario.STEADY;

    @Option(names = "--seed", paramLabel = "N", description = "Another number gives other baskets (default: 1).")
    private long seed = 1;

    Plan plan() {
        int ordersPerSecond = ordersPerSecond();
        Duration length = time("--duration", duration);
        if (length.toMillis() < 1 || length.toDays() > 30) {
            throw usage("--duration must be from 1ms to 30d, got " + duration);
        }
        Duration untimed = warmUp == null
                ? Duration.ofMillis(Math.min(length.toMillis() / 5, LONGEST_USUAL_WARM_UP_MILLIS))
                : time("--warm-up", warmUp);
        if (untimed.isNegative()) {
            throw usage("--warm-up must not be negative");
        }
        if (untimed.compareTo(length) >= 0) {
            throw usage("--warm-up is part of --duration, so it must be shorter");
        }
        int usualBatch =
                flatOut ? LARGEST_USUAL_BATCH : Math.max(1, Math.min(ordersPerSecond / 100, LARGEST_USUAL_BATCH));
        return new Plan(
                scenario,
                ordersPerSecond,
                length,
                untimed,
                batch == null ? usualBatch : within("--batch", batch, 1, 100_000),
                within("--connections", connections, 1, 10_000),
                within("--viewers", viewers, 0, 10_000),
                seed);
    }

    private int ordersPerSecond() {
        if (!flatOut) {
            return rate == null ? USUAL_RATE : within("--rate", rate, 1, 100_000_000);
        }
        if (rate != null) {
            throw usage("give --rate or --flat-out, not both");
        }
        if (scenario == Scenario.FLASH_SALE || scenario == Scenario.MIDNIGHT_PEAK) {
            throw usage("the scenario " + scenario + " changes the rate, so it needs --rate instead of --flat-out");
        }
        return Plan.FLAT_OUT;
    }

    private Duration time(String option, String text) {
        try {
            return Duration.ofMillis(Durations.millis(option, text));
        } catch (InvalidField invalid) {
            throw usage(option + " " + invalid.reason());
        }
    }

    private int within(String option, int value, int min, int max) {
        if (value < min || value > max) {
            throw usage(option + " must be from " + min + " to " + max + ", got " + value);
        }
        return value;
    }

    private ParameterException usage(String message) {
        return new ParameterException(command.commandLine(), message);
    }
}
