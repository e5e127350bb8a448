package io.tallyboard.server.cli;

import java.util.concurrent.TimeUnit;
import java.util.function.DoubleConsumer;

/** Shows on standard error how far a long step has got: one line redrawn on a terminal, a line now and then in a log. */
final class ProgressLine implements DoubleConsumer, AutoCloseable {
    @SuppressWarnings("SystemConsoleNull") // Built for Java 17, which has no Console.isTerminal().
    private final boolean terminal = System.console() != null;

    private final long pauseNanos = TimeUnit.MILLISECONDS.toNanos(terminal ? 250 : 2_000);
    private final String step;
    private long lastShown = System.nanoTime();
    private int width;

    ProgressLine(String step) {
        this.step = step;
    }

    @Override
    public void accept(double share) {
        if (System.nanoTime() - lastShown >= pauseNanos) {
            lastShown = System.nanoTime();
            String line = "%s: %3d%%".formatted(step, (int) (share * 100));
            width = line.length();
            System.err.print(terminal ? "\r" + line : line + System.lineSeparator());
        }
    }

    @Override
    public void close() {
        if (terminal && width > 0) {
            System.err.print("\r" + " ".repeat(width) + "\r");
        }
    }
}
