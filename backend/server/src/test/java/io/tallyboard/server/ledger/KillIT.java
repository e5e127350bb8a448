package io.tallyboard.server.ledger;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.tallyboard.server.TestServer;
import io.tallyboard.server.live.TestViewer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code -Dkill.rounds=100} makes the long run, and {@code -Dkill.seed} repeats one as far as timing allows. */
class KillIT {
    private enum Moment {
        UNDER_LOAD,
        WHILE_STARTING,
        WHILE_SAVING
    }

    private final long seed = Long.getLong("kill.seed", System.nanoTime());
    private final Random random = new Random(seed);
    private final Shopper shopper = new Shopper();

    @Test
    void nothingAcknowledgedIsLostAndNothingCountsTwice(@TempDir Path data) throws InterruptedException {
        System.out.println("KillIT seed " + seed);
        try (TestServer server = new TestServer(data)) {
            long began = System.nanoTime();
            server.start();
            int startMillis = (int) Duration.ofNanos(System.nanoTime() - began).toMillis();
            int rounds = Integer.getInteger("kill.rounds", 3);
            for (int round = 0; round < rounds; round++) {
                List<Thread> senders = startLoad(server);
                Moment moment = Moment.values()[round % Moment.values().length];
                if (moment == Moment.WHILE_SAVING) {
                    killWhileSaving(server);
                } else {
                    Thread.sleep(random.nextInt(200));
                    server.kill();
                }
                join(senders);
                if (moment == Moment.WHILE_STARTING) {
                    server.launch();
                    Thread.sleep(random.nextInt(startMillis));
                    server.kill();
                }
                shopper.settleAndCheck(server.start());
            }
            System.out.printf("KillIT passed %d rounds with %d orders%n", rounds, shopper.acknowledgedOrders());

            List<Thread> senders = startLoad(server);
            try (TestViewer viewer = new TestViewer(server, "/ws/dashboard", TestServer.VIEW)) {
                viewer.awaitDashboard(dashboard -> true);
                assertThat(server.stop()).as("the status after SIGTERM").isZero();
            }
            join(senders);
            assertThat(server.output()).doesNotContain("ERROR", "WARN", "Exception");
            long stored = server.start().get(Shopper.SUMMARY).get("orders").asLong();
            assertThat(stored).as("all that was stored was answered").isEqualTo(shopper.acknowledgedOrders());
        }
    }

    /** A stop saves the derived state. The kill comes as the first of its files appears. */
    private void killWhileSaving(TestServer server) throws InterruptedException {
        Path state = server.data().resolve("derived/state");
        List<String> before = List.of(state.toFile().list());
        BooleanSupplier saving =
                () -> !before.containsAll(List.of(state.toFile().list()));
        server.process().destroy();
        while (server.process().isAlive() && !saving.getAsBoolean()) {
            Thread.sleep(1);
        }
        Thread.sleep(random.nextInt(5));
        server.kill();
    }

    private List<Thread> startLoad(TestServer server) {
        long before = shopper.acknowledgedOrders();
        List<Thread> senders = Stream.generate(() -> new Thread(() -> sendUntilRefused(server)))
                .limit(4)
                .toList();
        senders.forEach(Thread::start);
        await().atMost(Duration.ofMinutes(1)).until(() -> shopper.acknowledgedOrders() > before + 2_000);
        return senders;
    }

    private void sendUntilRefused(TestServer server) {
        int status = 200;
        while (status == 200) {
            status = shopper.sendNext(server);
        }
    }

    private static void join(List<Thread> threads) throws InterruptedException {
        for (Thread thread : threads) {
            thread.join();
        }
    }
}
