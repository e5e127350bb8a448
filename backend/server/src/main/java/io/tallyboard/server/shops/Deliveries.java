package io.tallyboard.server.shops;

import io.tallyboard.core.event.EventRules;
import io.tallyboard.core.event.InvalidField;
import io.tallyboard.core.event.Refusal;
import io.tallyboard.core.event.Source;
import io.tallyboard.core.event.Submission;
import io.tallyboard.core.index.Receipt;
import io.tallyboard.core.json.Json;
import io.tallyboard.core.shop.Delivery;
import io.tallyboard.core.shop.Shop;
import io.tallyboard.core.shop.Translation;
import io.tallyboard.server.node.Recorder;
import io.tallyboard.server.node.ShopProfile;
import io.tallyboard.server.shops.Entry.Outcome;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Takes a signed delivery to the ledger or, failing that, to the failed ones. Each call blocks until it is durable. */
@Singleton
class Deliveries {
    private static final Logger LOG = Logger.getLogger(Deliveries.class);

    private record Result(Outcome outcome, @Nullable String detail) {}

    private final Recorder recorder;
    private final EventRules rules;
    private final Outcome whenAccepted;
    private final Clock clock;
    private final RecentDeliveries recent;
    private final FailedDeliveries failed;
    private final ConnectedShops connected;

    Deliveries(
            Recorder recorder,
            ShopProfile profile,
            Clock clock,
            RecentDeliveries recent,
            FailedDeliveries failed,
            ConnectedShops connected) {
        this.recorder = recorder;
        this.rules = profile.rules();
        this.whenAccepted = profile.queuesEvents() ? Outcome.QUEUED : Outcome.COUNTED;
        this.clock = clock;
        this.recent = recent;
        this.failed = failed;
        this.connected = connected;
    }

    Entry take(Shop shop, Delivery delivery) {
        Result result = count(shop, delivery);
        // A failure goes by its content, so that the shop's repeats of it are kept once.
        UUID id = result.outcome() == Outcome.FAILED ? UUID.nameUUIDFromBytes(Json.write(delivery)) : UUID.randomUUID();
        return file(id.toString(), clock.instant(), shop, delivery, result);
    }

    Entry retry(FailedDeliveries.Failure failure) {
        Entry before = failure.entry();
        Shop shop = Shop.named(before.shop());
        Delivery delivery = failure.unpack();
        Entry after = file(before.id(), before.receivedAt(), shop, delivery, count(shop, delivery));
        if (after.outcome() != Outcome.FAILED) {
            failed.forget(before.id());
        }
        return after;
    }

    /** Lists a call that is not for counting. Each kind has one place in the list, so it cannot fill it. */
    Entry note(Shop shop, String kind, String detail) {
        Entry entry =
                new Entry(shop.name() + "-" + kind, shop.name(), null, clock.instant(), null, Outcome.IGNORED, detail);
        recent.add(entry);
        return entry;
    }

    private Entry file(String id, Instant receivedAt, Shop shop, Delivery delivery, Result result) {
        String orderId = orderIdOf(shop, delivery);
        Entry entry =
                new Entry(id, shop.name(), delivery.topic(), receivedAt, orderId, result.outcome(), result.detail());
        if (result.outcome() == Outcome.FAILED) {
            failed.keep(entry, delivery);
        } else {
            recent.add(entry);
        }
        return entry;
    }

    private Result count(Shop shop, Delivery delivery) {
        Translation translation;
        try {
            translation = shop.translate(delivery, rules);
        } catch (InvalidField invalid) {
            return failure(invalid.field(), invalid.reason());
        } catch (ArithmeticException overflow) {
            return failure("amount", "is too large");
        } catch (RuntimeException bug) {
            // WooCommerce would never send it again, and a later release may be able to read it.
            LOG.error("A delivery could not be translated", bug);
            return failure("body", "could not be read; the server's log says why");
        }
        if (translation.events().isEmpty()) {
            return new Result(Outcome.IGNORED, translation.whyNoSale());
        }
        Submission submission = Submission.of(translation.events(), rules, Source.SHOP, clock.millis());
        // All of it or none: an order without one of its refunds would be a wrong total.
        if (submission.refusals().count() > 0) {
            return failure(submission.refusals().byLine());
        }
        connected.add(shop);
        Receipt receipt = recorder.record(submission).toCompletableFuture().join();
        if (receipt.rejectedCount() > 0) {
            return failure(receipt.rejected());
        }
        if (translation.whyNoSale() != null) {
            return new Result(Outcome.IGNORED, translation.whyNoSale());
        }
        return new Result(receipt.accepted() > 0 ? whenAccepted : Outcome.DUPLICATE, null);
    }

    private static Result failure(List<Refusal> refusals) {
        return failure(refusals.get(0).field(), refusals.get(0).message());
    }

    private static Result failure(String field, String reason) {
        return new Result(Outcome.FAILED, field + ": " + reason);
    }

    private static @Nullable String orderIdOf(Shop shop, Delivery delivery) {
        try {
            return shop.orderId(delivery);
        } catch (InvalidField none) {
            return null;
        }
    }
}
