package io.tallyboard.server.shops;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tallyboard.core.json.Json;
import io.tallyboard.core.shop.Delivery;
import io.tallyboard.server.node.Settings;
import io.tallyboard.server.web.Problem;
import io.tallyboard.server.web.Room;
import jakarta.inject.Singleton;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.Collection;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** Signed deliveries that could not be counted, kept in the settings until they are, or until the admin lets them go. */
@Singleton
class FailedDeliveries {
    private static final String FAILED = "shops/failed/";

    // Settings are held in memory. When these are full the shop is told so: no kept delivery ever makes way.
    private static final int MAX_DELIVERIES = 10_000;
    private static final long MAX_BYTES = 32L << 20;

    /** @param delivery its JSON, gzipped and in Base64, so that even an order of thousands of lines fits a setting */
    record Failure(Entry entry, String delivery) {
        Delivery unpack() {
            byte[] zipped = Base64.getDecoder().decode(delivery);
            try (InputStream json = new GZIPInputStream(new ByteArrayInputStream(zipped))) {
                return Json.read(json.readAllBytes(), Delivery.class);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    private final Settings settings;
    private volatile int count;
    private volatile long bytes;

    FailedDeliveries(Settings settings, Room room) {
        this.settings = settings;
        settings.watch(FAILED, this::measure);
        room.setAside(() -> bytes);
    }

    /** It blocks until the delivery is durable. */
    void keep(Entry entry, Delivery delivery) {
        String key = FAILED + entry.id();
        if (settings.get(key) == null && (count >= MAX_DELIVERIES || bytes >= MAX_BYTES)) {
            throw Problem.unavailable(
                    "There is no room for more failed deliveries. Retry or delete those that are kept.");
        }
        settings.put(key, new String(Json.write(new Failure(entry, pack(delivery))), UTF_8));
    }

    Failure get(String id) {
        String json = settings.get(FAILED + id);
        if (json == null) {
            throw new Problem(404, "No failed delivery has this id.");
        }
        return read(json);
    }

    void forget(String id) {
        if (settings.get(FAILED + id) != null) {
            settings.delete(FAILED + id);
        }
    }

    /** Each is read only when the stream reaches it. */
    Stream<Failure> all() {
        return settings.list(FAILED).values().stream().map(FailedDeliveries::read);
    }

    private void measure() {
        Collection<String> kept = settings.list(FAILED).values();
        count = kept.size();
        bytes = kept.stream().mapToLong(String::length).sum();
    }

    private static Failure read(String json) {
        return Json.read(json.getBytes(UTF_8), Failure.class);
    }

    private static String pack(Delivery delivery) {
        ByteArrayOutputStream zipped = new ByteArrayOutputStream();
        try (GZIPOutputStream out = new GZIPOutputStream(zipped)) {
            out.write(Json.write(delivery));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Base64.getEncoder().encodeToString(zipped.toByteArray());
    }
}
