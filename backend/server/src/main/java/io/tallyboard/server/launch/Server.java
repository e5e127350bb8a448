package io.tallyboard.server.launch;

import io.quarkus.runtime.Quarkus;
import io.quarkus.runtime.QuarkusApplication;
import io.tallyboard.core.store.StoreException;
import io.tallyboard.server.access.Role;
import io.tallyboard.server.access.Tokens;
import io.tallyboard.server.data.DataDirectory;
import io.tallyboard.server.data.RocksStore;
import io.tallyboard.server.data.RunningServer;
import io.tallyboard.server.data.ShopFile;
import io.tallyboard.server.ledger.LocalHost;
import io.tallyboard.server.node.Host;
import io.tallyboard.server.node.ShopProfile;
import io.tallyboard.server.node.StartRefused;
import io.tallyboard.server.windows.ConfiguredWindows;
import jakarta.enterprise.inject.spi.CDI;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.time.Clock;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Starts the server: checks the settings, claims the data directory, opens the stores, and hands over to Quarkus. */
public final class Server {
    /** A server that has begun to answer. */
    public record Started(String url, Tokens tokens, ShopProfile profile) {
        public String link(Role role) {
            return url + (role == Role.ADMIN ? "/admin/" : "/") + "?token=" + tokens.inLink(role);
        }

        /** The action runs once the server has been told to stop, and before its port closes. */
        public void beforeStop(Runnable action) {
            BEFORE_STOP.add(action);
        }
    }

    // Quarkus makes its own objects, so what was settled before it started reaches them through these.
    private static volatile @Nullable Launch launch;
    private static volatile Runnable announce = () -> {};
    private static final List<Runnable> BEFORE_STOP = new CopyOnWriteArrayList<>();

    private Server() {}

    /** Runs until the process is told to stop. Throws {@link StartRefused} for what the operator can mend. */
    public static void run(ServeOptions options, Consumer<Started> onStart) {
        Configuration config = new Configuration(options);
        ConfiguredWindows.check(config.all(), config.get("kafka") != null);
        DataDirectory data = new DataDirectory(options.data());
        try (FileChannel unusedLock = data.lock()) {
            int port = freePort(config.host(), config.port());
            Launch settled =
                    config.get("kafka") == null ? settle(config, data) : ClusterLaunch.settle(config, data, port);
            Started started = new Started(urlOf(config.host(), port), settled.tokens(), settled.profile());
            launch = settled;
            announce = () -> {
                long pid = ProcessHandle.current().pid();
                data.write(
                        RunningServer.NAME,
                        new RunningServer(pid, started.url(), settled.tokens().of(Role.ADMIN)));
                if (!settled.host().shards().isCluster()) {
                    FirstRequests.make(started);
                }
                onStart.accept(started);
            };
            System.setProperty("quarkus.http.host", config.host());
            System.setProperty("quarkus.http.port", Integer.toString(port));
            // No callback here needs its caller's context, and carrying it along costs each message to each viewer.
            System.setProperty("mutiny.disableCallBackDecorators", "true");
            Quarkus.run(Application.class);
        } catch (IOException | UncheckedIOException | StoreException e) {
            throw new StartRefused("cannot use " + data.root() + ": " + reasonOf(e));
        }
    }

    static Launch launch() {
        return Objects.requireNonNull(launch, "the server starts through its command line");
    }

    private static Launch settle(Configuration config, DataDirectory data) {
        if (Files.exists(data.root().resolve("kafka"))
                && !Files.exists(data.root().resolve("ledger"))) {
            throw new StartRefused(data.root() + " belongs to a node of a cluster, whose events are in Kafka."
                    + " Give --kafka, or choose another --data");
        }
        ShopFile shop = ShopFile.settle(data, config.zone(), config.currency());
        ShopProfile profile = new ShopProfile(shop.zone(), shop.currency(), config.rates(), false);
        Tokens tokens = Tokens.settle(data, role -> config.get(role.label() + "-token"));
        Clock clock = Clock.systemUTC();
        Host host = new LocalHost(data, profile.zone(), clock);
        return new Launch(data, profile, tokens, host, clock);
    }

    private static String reasonOf(Exception failure) {
        if (failure instanceof StoreException storage) {
            return storage.getMessage() + " (" + RocksStore.detailOf(storage) + ")";
        }
        return DataDirectory.reasonOf(failure);
    }

    /** The port itself, or for 0 one that the system picks. */
    private static int freePort(String host, int port) {
        try (ServerSocket probe = new ServerSocket(port, 1, InetAddress.getByName(host))) {
            return probe.getLocalPort();
        } catch (IOException e) {
            throw new StartRefused("cannot listen on %s port %d (%s); choose another with --port or --host"
                    .formatted(host, port, e.getMessage()));
        }
    }

    static String urlOf(String host, int port) {
        String reachable = host.equals("0.0.0.0") || host.equals("::") ? "127.0.0.1" : host;
        return "http://" + (reachable.contains(":") ? "[" + reachable + "]" : reachable) + ":" + port;
    }

    /** Quarkus runs this once it is listening. */
    public static final class Application implements QuarkusApplication {
        @Override
        public int run(String... args) {
            StopSignals.handleWith(CDI.current().select(Drain.class).get()::stop);
            announce.run();
            Quarkus.waitForExit();
            BEFORE_STOP.forEach(Runnable::run);
            return 0;
        }
    }
}
