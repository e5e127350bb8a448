package io.tallyboard.server.data;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import io.tallyboard.server.node.StartRefused;
import java.nio.file.Files;
import java.time.ZoneId;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a data directory says of itself: the format of its ledger, and the shop's zone and currency. */
@JsonIgnoreProperties(ignoreUnknown = true)
public record ShopFile(int format, ZoneId zone, String currency) {
    public static final String NAME = "shop.json";
    public static final int FORMAT = 1;
    public static final String DEFAULT_CURRENCY = "USD";

    /** The one member that every format has. The others may differ in a later one. */
    @JsonIgnoreProperties(ignoreUnknown = true)
    private record Header(int format) {}

    public ShopFile {
        Objects.requireNonNull(zone);
        Objects.requireNonNull(currency);
    }

    /** Null if there is none. A format newer than this version's is refused, naming {@code source}. */
    public static @Nullable ShopFile read(DataDirectory data, String source) {
        Header header = data.read(NAME, Header.class);
        if (header != null && header.format() > FORMAT) {
            throw new StartRefused("%s holds data of format %d, but this version reads only up to %d; use a newer one"
                    .formatted(source, header.format(), FORMAT));
        }
        return data.read(NAME, ShopFile.class);
    }

    /** What is stored, updated with what the operator asked for, where that is allowed. */
    public static ShopFile settle(DataDirectory data, @Nullable ZoneId zone, @Nullable String currency) {
        ShopFile stored = read(data, data.root().toString());
        if (stored == null && Files.exists(data.root().resolve("ledger")) && (zone == null || currency == null)) {
            throw new StartRefused(
                    data.root().resolve(NAME) + " is missing; give the shop's --zone and --currency to write it again");
        }
        ShopFile before = stored != null
                ? stored
                : new ShopFile(FORMAT, ZoneId.systemDefault(), currency == null ? DEFAULT_CURRENCY : currency);
        if (currency != null && !currency.equals(before.currency())) {
            throw new StartRefused("%s holds sales in %s, so its currency cannot be %s; choose another --data"
                    .formatted(data.root(), before.currency(), currency));
        }
        ShopFile settled = new ShopFile(FORMAT, zone == null ? before.zone() : zone, before.currency());
        if (!settled.equals(stored)) {
            data.write(NAME, settled);
        }
        return settled;
    }
}
