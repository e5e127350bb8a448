package io.tallyboard.server.shops;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.databind.JsonNode;
import io.smallrye.mutiny.infrastructure.Infrastructure;
import io.tallyboard.core.shop.Delivery;
import io.tallyboard.core.shop.Shop;
import io.tallyboard.server.buyers.BuyerKey;
import io.tallyboard.server.web.Problem;
import io.vertx.core.MultiMap;
import io.vertx.core.http.HttpServerRequest;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import java.util.concurrent.CompletionStage;
import java.util.regex.Pattern;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jspecify.annotations.Nullable;

/** Where shops call. They send no token: the signature stands for one. */
@Path("/api/webhooks")
@Produces(MediaType.APPLICATION_JSON)
public class WebhooksResource {
    /** WooCommerce sends this, unsigned, when a webhook is saved, and reports any answer but 200 as an error. */
    private static final Pattern PING = Pattern.compile("webhook_id=\\d{1,20}");

    private static final int PING_BYTES = 40;
    private static final int HEADER_LENGTH = 150;

    public record DeliveryAnswer(
            Entry.Outcome outcome, @Nullable String detail) {}

    private final Secrets secrets;
    private final Arrivals arrivals;
    private final Deliveries deliveries;
    private final BuyerKey buyerKey;

    /** Once read, a delivery can take many times its size. */
    private final Object oneLargeAtATime = new Object();

    WebhooksResource(Secrets secrets, Arrivals arrivals, Deliveries deliveries, BuyerKey buyerKey) {
        this.secrets = secrets;
        this.arrivals = arrivals;
        this.deliveries = deliveries;
        this.buyerKey = buyerKey;
    }

    @POST
    @Path("shopify")
    @Operation(summary = "Take a signed delivery from Shopify")
    public CompletionStage<DeliveryAnswer> shopify(@Context HttpServerRequest request) {
        return receive(Shop.SHOPIFY, request);
    }

    @POST
    @Path("woocommerce")
    @Operation(summary = "Take a signed delivery from WooCommerce")
    public CompletionStage<DeliveryAnswer> wooCommerce(@Context HttpServerRequest request) {
        return receive(Shop.WOOCOMMERCE, request);
    }

    private CompletionStage<DeliveryAnswer> receive(Shop shop, HttpServerRequest request) {
        if (!secrets.hasOneFor(shop)) {
            throw new Problem(404, "This shop is not connected. Set " + Secrets.settingOf(shop) + " to connect it.");
        }
        MultiMap headers = request.headers();
        Arrivals.Arrival arrival = arrivals.read(request);
        return arrival.body()
                .thenApplyAsync(body -> take(shop, headers, body), Infrastructure.getDefaultWorkerPool())
                .whenComplete((entry, failure) -> arrival.release())
                .thenApply(entry -> new DeliveryAnswer(entry.outcome(), entry.detail()));
    }

    private Entry take(Shop shop, MultiMap headers, byte[] body) {
        if (shop.equals(Shop.WOOCOMMERCE) && isPing(body)) {
            return deliveries.note(shop, "ping", "WooCommerce checked that this address answers.");
        }
        if (!secrets.signed(shop, body, headers.get(shop.headers().signature()))) {
            deliveries.note(
                    shop,
                    "unsigned",
                    "A call was refused: its signature does not fit " + Secrets.settingOf(shop) + ".");
            throw new Problem(401, "The signature in " + shop.headers().signature() + " does not fit the body.");
        }
        if (shop.equals(Shop.SHOPIFY) && "true".equalsIgnoreCase(headers.get("X-Shopify-Test"))) {
            return deliveries.note(shop, "test", "Shopify's test notification arrived, and its signature fits.");
        }
        if (body.length <= Arrivals.SMALL_BYTES) {
            return count(shop, headers, body);
        }
        synchronized (oneLargeAtATime) {
            return count(shop, headers, body);
        }
    }

    private Entry count(Shop shop, MultiMap headers, byte[] body) {
        JsonNode kept = shop.fields().keep(body, email -> buyerKey.pseudonyms().of(email));
        String topic = shortened(headers.get(shop.headers().topic()));
        return deliveries.take(
                shop, new Delivery(topic, shortened(headers.get(shop.headers().site())), kept));
    }

    private static boolean isPing(byte[] body) {
        return body.length <= PING_BYTES
                && PING.matcher(new String(body, ISO_8859_1)).matches();
    }

    private static @Nullable String shortened(@Nullable String header) {
        return header == null || header.length() <= HEADER_LENGTH ? header : header.substring(0, HEADER_LENGTH);
    }
}
