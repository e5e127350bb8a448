package io.tallyboard.server.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tallyboard.server.data.DataDirectory;
import io.tallyboard.server.node.StartRefused;
import java.net.URLEncoder;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The three bearer tokens. */
public final class Tokens {
    public static final String FILE = "tokens.json";

    private static final int TOKEN_BYTES = 20;
    private static final SecureRandom RANDOM = new SecureRandom();

    private record Stored(String view, String ingest, String admin) {
        Stored {
            if (view.isBlank() || ingest.isBlank() || admin.isBlank()) {
                throw new IllegalArgumentException("a token is empty");
            }
        }

        Stored with(Role role, String token) {
            return new Stored(
                    role == Role.VIEW ? token : view,
                    role == Role.INGEST ? token : ingest,
                    role == Role.ADMIN ? token : admin);
        }

        String of(Role role) {
            return switch (role) {
                case VIEW -> view;
                case INGEST -> ingest;
                case ADMIN -> admin;
            };
        }
    }

    private final Map<Role, String> byRole;
    private volatile Stored generated;

    private Tokens(Map<Role, String> byRole, Stored generated) {
        this.generated = generated;
        this.byRole = new ConcurrentHashMap<>(byRole);
    }

    /** Each role's configured token, or else the one in the data directory, which the first start generates. */
    public static Tokens settle(DataDirectory data, Function<Role, @Nullable String> configured) {
        Stored stored = data.read(FILE, Stored.class);
        if (stored == null) {
            stored = new Stored(generate(), generate(), generate());
            data.write(FILE, stored);
        }
        Map<Role, String> byRole = new EnumMap<>(Role.class);
        for (Role role : Role.values()) {
            byRole.put(role, Objects.requireNonNullElse(configured.apply(role), stored.of(role)));
        }
        if (new HashSet<>(byRole.values()).size() < byRole.size()) {
            throw new StartRefused("the view, ingest and admin tokens must all differ");
        }
        return new Tokens(byRole, stored);
    }

    public String of(Role role) {
        return Objects.requireNonNull(byRole.get(role));
    }

    /** False if the operator set this role's token. */
    public boolean isGenerated(Role role) {
        return of(role).equals(generated.of(role));
    }

    /** For a generated token. The old one works until the new one is on disk, and not after. */
    synchronized void rotate(Role role, DataDirectory data) {
        Stored rotated = generated.with(role, generate());
        data.write(FILE, rotated);
        generated = rotated;
        byRole.put(role, rotated.of(role));
    }

    public String inLink(Role role) {
        return URLEncoder.encode(of(role), UTF_8);
    }

    /** Takes the same time however much of a guess is right. */
    public @Nullable Role roleOf(String token) {
        byte[] offered = token.getBytes(UTF_8);
        Role found = null;
        for (Map.Entry<Role, String> entry : byRole.entrySet()) {
            if (MessageDigest.isEqual(offered, entry.getValue().getBytes(UTF_8))) {
                found = entry.getKey();
            }
        }
        return found;
    }

    private static String generate() {
        byte[] random = new byte[TOKEN_BYTES];
        RANDOM.nextBytes(random);
        return HexFormat.of().formatHex(random);
    }
}
