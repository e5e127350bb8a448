package io.tallyboard.server.cli;

import io.quarkus.runtime.Quarkus;
import io.tallyboard.load.api.ServerApi;
import io.tallyboard.load.demo.DemoShop;
import io.tallyboard.load.shop.Shop;
import io.tallyboard.server.access.Role;
import io.tallyboard.server.data.DataDirectory;
import io.tallyboard.server.launch.ServeOptions;
import io.tallyboard.server.launch.Server;
import io.tallyboard.server.node.ShopProfile;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "demo", description = "Run a server with a simulated shop, on throw-away data.", sortOptions = false)
final class DemoCommand implements Callable<Integer> {
    @Mixin
    private ShopOptions options;

    @Option(names = "--seed", paramLabel = "N", description = "Another number gives another shop (default: 1).")
    private long seed = 1;

    private final ExecutorService shopThread = Executors.newSingleThreadExecutor(work -> new Thread(work, "demo-shop"));

    @Override
    public Integer call() throws IOException {
        Path data = Files.createTempDirectory("tallyboard-demo-");
        Runtime.getRuntime().addShutdownHook(new Thread(() -> cleanUp(data)));
        Map<String, String> settings = options.settings();
        // Whatever the environment says, made-up orders must not reach a real cluster.
        settings.put("tallyboard.kafka", "");
        Server.run(new ServeOptions(data, null, settings), server -> {
            server.beforeStop(shopThread::shutdownNow);
            shopThread.execute(() -> play(server));
        });
        return 0;
    }

    private void play(Server.Started server) {
        ShopProfile profile = server.profile();
        DemoShop shop = new DemoShop(
                new ServerApi(URI.create(server.url()), server.tokens().of(Role.ADMIN)),
                new Shop(seed, profile.zone(), profile.currency()),
                Clock.system(profile.zone()));
        try {
            shop.sendToday();
            shop.setTarget();
            System.out.printf("The demo is running at %s (%s, %s)%n", server.url(), profile.zone(), profile.currency());
            System.out.println("Open the wall: " + server.link(Role.VIEW));
            System.out.println("Admin pages:   " + server.link(Role.ADMIN));
            shop.sendEarlierSales();
            System.out.println("Eight days of sales are in. Ctrl-C stops the demo and removes its data.");
            shop.sendEarlierBrowsing();
            shop.trade();
        } catch (InterruptedException stopping) {
            Thread.currentThread().interrupt();
        } catch (IOException e) {
            if (!shopThread.isShutdown()) {
                System.err.println("tallyboard: the simulated shop failed: " + e.getMessage());
                Quarkus.asyncExit(1);
            }
        }
    }

    private void cleanUp(Path data) {
        shopThread.shutdownNow();
        // The server writes to the directory until it has stopped.
        Quarkus.blockingExit();
        DataDirectory.delete(data);
    }
}
