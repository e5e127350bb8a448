package peers;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;

/** Wall time and process CPU time between the first {@link #start} and the last {@link #stop}. */
public final class Stopwatch {
    private volatile boolean started;
    private long wallStart;
    private long wallNanos;
    private double cpuStart;
    private double cpu;

    public void start() {
        if (!started) {
            synchronized (this) {
                cpuStart = cpuSeconds(ProcessHandle.current());
                wallStart = System.nanoTime();
                started = true;
            }
        }
    }

    public synchronized void stop() {
        wallNanos = System.nanoTime() - wallStart;
        cpu = cpuSeconds(ProcessHandle.current()) - cpuStart;
    }

    public synchronized String report(long lines) throws IOException {
        double wall = wallNanos / 1e9;
        return String.format(
                Locale.ROOT,
                "orders_per_s=%.0f wall_s=%.2f cpu_s=%.2f peak_rss_mb=%d",
                lines / wall,
                wall,
                cpu,
                peakRssMb(ProcessHandle.current()));
    }

    public static double cpuSeconds(ProcessHandle process) {
        return process.info().totalCpuDuration().orElse(Duration.ZERO).toMillis() / 1e3;
    }

    /** Linux only; -1 elsewhere. */
    public static long peakRssMb(ProcessHandle process) throws IOException {
        Path status = Path.of("/proc", Long.toString(process.pid()), "status");
        if (!Files.exists(status)) {
            return -1;
        }
        return Files.readAllLines(status).stream()
                .filter(line -> line.startsWith("VmHWM"))
                .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")) / 1024)
                .findFirst()
                .orElse(-1);
    }
}
