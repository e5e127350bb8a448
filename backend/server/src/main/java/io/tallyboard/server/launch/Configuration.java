package io.tallyboard.server.launch;

import io.smallrye.config.PropertiesConfigSource;
import io.smallrye.config.SmallRyeConfig;
import io.smallrye.config.SmallRyeConfigBuilder;
import io.tallyboard.core.event.InvalidField;
import io.tallyboard.core.event.NumberField;
import io.tallyboard.server.node.StartRefused;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The settings that are needed before Quarkus starts, read from where it reads them, and checked. */
final class Configuration {
    private static final String FILE_NAME = "tallyboard.properties";
    private static final String RATES = "tallyboard.rates.";
    private static final int MAX_PORT = 65_535;

    private final SmallRyeConfig config;

    /** Also hands Quarkus the options and the file. */
    Configuration(ServeOptions options) {
        options.settings().forEach(System::setProperty);
        Path file = options.configFile() == null ? options.data().resolve(FILE_NAME) : options.configFile();
        Map<String, String> inFile =
                options.configFile() != null || Files.exists(file) ? SettingsFile.read(file) : Map.of();
        config = new SmallRyeConfigBuilder()
                .addSystemSources()
                .withSources(new PropertiesConfigSource(inFile, file.toString()))
                .build();
        // Quarkus gets the values that won. If it read the file itself, it would rank that above the variables.
        for (String name : inFile.keySet()) {
            System.setProperty(name, config.getConfigValue(name).getValue());
        }
    }

    @Nullable
    String get(String name) {
        return config.getOptionalValue("tallyboard." + name, String.class)
                .map(String::strip)
                .filter(value -> !value.isEmpty())
                .orElse(null);
    }

    /** For a feature that reads and checks its own settings. */
    SmallRyeConfig all() {
        return config;
    }

    String host() {
        String host = get("host");
        return host == null ? "127.0.0.1" : host;
    }

    int port() {
        String port = get("port");
        if (port != null && (!port.matches("\\d{1,5}") || Integer.parseInt(port) > MAX_PORT)) {
            throw new StartRefused("the port must be a number from 0 to " + MAX_PORT + ", got " + port);
        }
        return port == null ? 8080 : Integer.parseInt(port);
    }

    @Nullable
    ZoneId zone() {
        String zone = get("zone");
        try {
            return zone == null ? null : ZoneId.of(zone);
        } catch (DateTimeException e) {
            throw new StartRefused("unknown zone " + zone + "; use a name such as Europe/London or Asia/Shanghai");
        }
    }

    @Nullable
    String currency() {
        String currency = get("currency");
        if (currency != null && !currency.matches("[A-Za-z]{3}")) {
            throw new StartRefused("the currency must be a three-letter code such as USD, got " + currency);
        }
        return currency == null ? null : currency.toUpperCase(Locale.ROOT);
    }

    Map<String, BigDecimal> rates() {
        Map<String, BigDecimal> rates = new HashMap<>();
        for (String name : config.getPropertyNames()) {
            if (name.startsWith(RATES)) {
                rates.put(name.substring(RATES.length()).toUpperCase(Locale.ROOT), rate(name));
            }
        }
        return Map.copyOf(rates);
    }

    private BigDecimal rate(String name) {
        if (!name.substring(RATES.length()).matches("[A-Za-z]{3}")) {
            throw new StartRefused(name + " must end in a three-letter code, as " + RATES + "EUR does");
        }
        try {
            BigDecimal rate =
                    NumberField.parse(name, config.getConfigValue(name).getValue());
            if (rate.signum() <= 0) {
                throw new InvalidField(name, "must be above zero");
            }
            return rate;
        } catch (InvalidField e) {
            throw new StartRefused(e.field() + " " + e.reason());
        }
    }
}
