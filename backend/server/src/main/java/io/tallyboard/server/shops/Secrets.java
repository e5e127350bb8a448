package io.tallyboard.server.shops;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.smallrye.config.Expressions;
import io.tallyboard.core.event.Hmac;
import io.tallyboard.core.shop.Shop;
import jakarta.inject.Singleton;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.microprofile.config.Config;
import org.jspecify.annotations.Nullable;

/** The secrets with which shops sign their deliveries. */
@Singleton
class Secrets {
    private static final int MADE_UP_LENGTH = 50;

    /** Fifty random characters, with punctuation that people do not choose. */
    private static final Pattern MADE_UP = Pattern.compile("(?=(.*[\\[\\]{}<>()~`;|^%&*$#]){3}).{50}");

    private final Map<Shop, List<String>> byShop = new HashMap<>();

    Secrets(Config config) {
        for (Shop shop : Shop.ALL) {
            // A "$" in a secret is not an expression.
            String value = Expressions.withoutExpansion(
                    () -> config.getConfigValue(settingOf(shop)).getValue());
            byShop.put(shop, value == null ? List.of() : readings(value));
        }
    }

    static String settingOf(Shop shop) {
        return "tallyboard." + shop.name() + "-secret";
    }

    boolean hasOneFor(Shop shop) {
        return !of(shop).isEmpty();
    }

    boolean signed(Shop shop, byte[] body, @Nullable String signature) {
        if (signature == null) {
            return false;
        }
        byte[] given = signature.strip().getBytes(UTF_8);
        return of(shop).stream()
                .map(secret -> Base64.getEncoder()
                        .encode(Hmac.with(secret.getBytes(UTF_8)).doFinal(body)))
                .anyMatch(expected -> MessageDigest.isEqual(expected, given));
    }

    private List<String> of(Shop shop) {
        return byShop.getOrDefault(shop, List.of());
    }

    /**
     * Commas part secrets, but one that WooCommerce made up may hold commas too. Such a one is kept whole, alone or at
     * either end of a list: a scrap of it would be a secret that could be guessed.
     */
    static List<String> readings(String value) {
        if (MADE_UP.matcher(value).matches()) {
            return List.of(value);
        }
        for (int comma : new int[] {MADE_UP_LENGTH, value.length() - MADE_UP_LENGTH - 1}) {
            if (value.startsWith(",", comma)) {
                String before = value.substring(0, comma);
                String after = value.substring(comma + 1);
                if (MADE_UP.matcher(before).matches() || MADE_UP.matcher(after).matches()) {
                    return Stream.concat(readings(before).stream(), readings(after).stream())
                            .toList();
                }
            }
        }
        return Stream.of(value.split(","))
                .map(String::strip)
                .filter(secret -> !secret.isEmpty())
                .toList();
    }
}
