package io.tallyboard.server.cli;

import com.fasterxml.jackson.core.JsonParser;
import io.tallyboard.core.dashboard.Summary;
import io.tallyboard.core.event.EventRules;
import io.tallyboard.core.event.EventView;
import io.tallyboard.core.event.PackedBody;
import io.tallyboard.core.event.Refusal;
import io.tallyboard.core.event.Source;
import io.tallyboard.core.event.Submission;
import io.tallyboard.core.index.Receipt;
import io.tallyboard.core.json.EventReader;
import io.tallyboard.core.json.Json;
import io.tallyboard.core.shop.Shop;
import io.tallyboard.load.api.ServerApi;
import io.tallyboard.server.ingest.OrdersAnswer;
import io.tallyboard.server.node.Recorder;
import io.tallyboard.server.node.ShopProfile;
import io.tallyboard.server.shops.ShopsResource;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.time.LocalDate;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;

/** A running server, as the file commands use it. A call that fails throws {@link CommandFailed}. */
final class RemoteShop {
    private interface Call<T> {
        T make() throws IOException, InterruptedException;
    }

    private final ServerApi api;
    private final ExecutorService senders = Executors.newCachedThreadPool(work -> {
        Thread sender = new Thread(work, "sender");
        sender.setDaemon(true);
        return sender;
    });

    RemoteShop(ServerAccess server) {
        this(server.url(), server.token());
    }

    RemoteShop(String url, String token) {
        api = new ServerApi(URI.create(url), token);
    }

    ShopProfile profile() {
        return call(() -> Json.MAPPER.treeToValue(api.get("/api/imports/shop"), ShopProfile.class));
    }

    boolean hasDeliveriesFrom(Shop shop) {
        return call(() -> Json.MAPPER.treeToValue(api.get("/api/shops"), ShopsResource.SetUps.class)).shops().stream()
                .anyMatch(setUp -> setUp.shop().equals(shop.name()) && setUp.delivered());
    }

    /** Stores events as imported: never late, and never a change to what is stored. */
    Recorder importer() {
        return recorder("/api/orders?source=import");
    }

    /** Stores events as if they had just happened. */
    Recorder till() {
        return recorder("/api/orders");
    }

    /** The body of a GET as it arrives. */
    InputStream download(String pathAndQuery) {
        return call(() -> api.open(pathAndQuery));
    }

    Summary summary(LocalDate from, LocalDate to) {
        return call(() -> Json.MAPPER.treeToValue(api.get("/api/summary?from=" + from + "&to=" + to), Summary.class));
    }

    /** Visits the stored events of some days. The view moves on after each call. */
    void forEachStored(LocalDate from, LocalDate to, Consumer<EventView> visitor) {
        Submission last = new Submission(System.currentTimeMillis(), 0);
        EventReader reader = new EventReader(last, EventRules.CHECKED_BEFORE, Source.IMPORT, attribute -> false);
        EventView event = new EventView();
        try (JsonParser parser =
                Json.MAPPER.createParser(download("/api/export?format=ndjson&from=" + from + "&to=" + to))) {
            while (parser.nextToken() != null) {
                last.mark();
                reader.read(parser, 0);
                visitor.accept(event.moveTo(last.events(), 0));
                last.dropSinceMark();
            }
        } catch (IOException e) {
            throw new CommandFailed("the stored events could not be read to their end: " + e.getMessage());
        }
    }

    private Recorder recorder(String path) {
        return batch -> CompletableFuture.supplyAsync(() -> send(path, batch), senders);
    }

    private Receipt send(String path, Submission batch) {
        OrdersAnswer answer = call(() -> Json.MAPPER.treeToValue(
                api.submit(path, PackedBody.MEDIA_TYPE, batch.events().toBytes()), OrdersAnswer.class));
        List<Refusal> byFileLine = answer.rejected().stream()
                .map(refusal -> new Refusal(
                        batch.lineOf((int) refusal.line() - 1), refusal.orderId(), refusal.field(), refusal.message()))
                .toList();
        int refused = byFileLine.size() + answer.unlisted();
        return new Receipt(batch.receivedAt(), answer.accepted(), answer.duplicates(), refused, byFileLine);
    }

    private static <T> T call(Call<T> call) {
        try {
            return call.make();
        } catch (IOException e) {
            throw new CommandFailed(String.valueOf(e.getMessage()));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CommandFailed("interrupted");
        }
    }
}
