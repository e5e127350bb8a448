package io.tallyboard.server.shops;

import io.tallyboard.core.shop.Shop;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;

/** What the admin needs to connect a shop. */
@Path("/api/shops")
@Produces(MediaType.APPLICATION_JSON)
public class ShopsResource {
    /** A shop is {@code configured} when it has a secret, and has {@code delivered} once an order has come from it. */
    public record SetUp(
            String shop,
            String path,
            boolean configured,
            String secretSetting,
            List<String> topics,
            boolean delivered) {}

    public record SetUps(List<SetUp> shops) {}

    private final Secrets secrets;
    private final ConnectedShops connected;

    ShopsResource(Secrets secrets, ConnectedShops connected) {
        this.secrets = secrets;
        this.connected = connected;
    }

    @GET
    @Operation(summary = "Each shop's webhook address and topics, and whether it has a secret")
    public SetUps list() {
        return new SetUps(Shop.ALL.stream().map(this::setUpOf).toList());
    }

    private SetUp setUpOf(Shop shop) {
        return new SetUp(
                shop.name(),
                "/api/webhooks/" + shop.name(),
                secrets.hasOneFor(shop),
                Secrets.settingOf(shop),
                shop.topics(),
                connected.hasDelivered(shop));
    }
}
